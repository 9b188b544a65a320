"""A unit that has been tapped on the map: where it can go, and what it can hit from there."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from math import dist
from typing import Any

from tableside.engine import DESTROYED, Field, FrozenMap, Offer, Refused, Rulebook
from tableside.engine.odds.odds import Impossible, measure_subject, odds
from tableside.engine.play.replay import Speed, play
from tableside.engine.rulebook.steps import read_step
from tableside.engine.rulebook.unattended import Unattended
from tableside.engine.widgets.look import Look, Sighting
from tableside.errors import BadInput
from tableside.geometry.plane import middle, rounded, toward
from tableside.match.position import Position, Stale
from tableside.match.seats import Seat

MOST_ODDS = 6  # targets, the nearest, whose odds are worked out
BUDGET = 8_000  # runs of a rule for each, after which it is sampled
SAMPLES = 200
_INSIDE = 0.2  # inches by which a point is pulled within reach


@dataclass(frozen=True)
class Filled:
    """An offer with some `values` picked. One that is `ready` has nothing more to ask."""

    offer: Offer
    values: dict[str, Any]
    ready: bool = False


@dataclass(frozen=True)
class Target:
    """An enemy in sight, the odds that a shot `harms` or `destroys` it, and its `attacks`."""

    sighting: Sighting
    harms: float | None
    destroys: float
    attacks: list[Filled]


@dataclass(frozen=True)
class Plan:
    """What a unit could do where it is, or after a move `to` a place.

    `reaches` are the fields of all its moves, `moves` those that end there, and `others` the rest
    of its offers. If none ends there, `problem` says why.
    """

    unit: str
    to: Any
    place: str
    reaches: list[Field]
    moves: list[Filled]
    targets: list[Target]
    others: list[Offer]
    problem: str = ""


def plan(position: Position, seat: Seat, unit: str, to: Any = None) -> Plan:
    """The plan for a unit. A point that is out of its reach is taken for the nearest within it."""
    board = position.board(seat)
    card = next((card for card in board.cards if card.unit == unit), None)
    if card is None:
        raise Stale("That unit is not in the battle now.")
    offers = [o for o in position.offers(seat, unit) if not o.blocked and (not o.minor or o.moves)]
    offers = [o for o in offers if not o.minor] or offers
    moving = [offer for offer in offers if offer.moves]
    moves, problem = _moves_to(position, moving, to) if to else ([], "")
    if to and not (moves or problem):
        problem = f"{unit} cannot move now. {board.prompt if board.to_move else ''}".strip()
    start = next((c.at for c in board.map.counters if c.name == unit), None) if board.map else None
    for near in _within_reach(moving, start, to) if start and to and not moves else ():
        if moves := _moves_to(position, moving, near)[0]:
            to, problem = near, ""
            break
    known = position.known_to(seat.side)
    move = moves[0].offer.filled_in({"to": to}) if moves else None
    look = position.game.look(position.table, known, unit, move)
    aiming = [o for o in offers if _unpicked(o) == ["target"] and bool(o.moves) == bool(moves)]
    targets = list(
        _targets(position, look, aiming, to if moves else None, seat.acts_for(card.side))
    )
    others = [offer for offer in offers if not (offer.moves or moves or offer in aiming)]
    reaches = list({offer.moves: None for offer in moving if offer.moves})
    return Plan(unit, to if moves else None, look.place, reaches, moves, targets, others, problem)


def next_step(position: Position, offer: Offer, values: dict[str, Any], step: Field) -> Field:
    """The step that follows a point, with the options barred that cannot be taken from there.

    Raises `Refused` if that leaves none.
    """
    reasons = {
        each.value: _refusal(position, offer, values | {step.name: each.value})
        for each in step.options
    }
    if len(set(reasons.values())) == 1 and all(reasons.values()):
        raise Refused(reasons.popitem()[1])
    if offer.unit and offer.moves and step.name == "target":
        known = position.known_to(offer.side)
        look = position.game.look(position.table, known, offer.unit, offer.filled_in(values))
        seen = {each.target: "" if each.shot else "Out of range" for each in look.sightings}
        reasons = {name: seen.get(name, "Out of sight") or why for name, why in reasons.items()}
    if reasons and all(reasons.values()):
        raise Refused("No enemy is in sight and in range from there.")
    return step.but(options=tuple(each.but(blocked=reasons[each.value]) for each in step.options))


def _refusal(position: Position, offer: Offer, values: dict[str, Any]) -> str | None:
    try:
        with suppress(BadInput):  # a later step is missing, so the rules cannot say yet
            _tried(position, offer, values)
    except Refused as refusal:
        return str(refusal)
    return None


def _unpicked(offer: Offer) -> list[str]:
    return [field.name for field in offer.fields if field.value is None and not field.moves]


def _tried(position: Position, offer: Offer, values: dict[str, Any]) -> Filled:
    """The offer with these values. Raises `Refused` if the rules would not allow it."""
    for field in offer.fields:
        picked = [each for each in field.options if each.value == values.get(field.name)]
        if field.options and field.name in values and (not picked or picked[0].blocked):
            raise Refused((picked and picked[0].blocked) or f"{offer.unit} cannot get there.")
    step = position.step(offer.filled_in(values), position.facts)
    known = position.known_to(offer.side)
    prompts = play(position.rulebook, known, step, {}, Speed.GUIDED, "").prompts
    return Filled(offer, values, all(prompt.side not in (None, offer.side) for prompt in prompts))


def _moves_to(position: Position, offers: list[Offer], to: Any) -> tuple[list[Filled], str]:
    found, problem = [], ""
    for offer in (each for each in offers if not _unpicked(each)):
        assert offer.moves
        try:
            found.append(_tried(position, offer, {offer.moves.name: to}))
        except (Refused, BadInput) as refusal:
            problem = str(refusal)
    return found, "" if found else problem


def _within_reach(offers: list[Offer], start: Any, to: Any) -> list[Any]:
    """Points to try instead of one, nearest first: at the limit of a move, or on the way there."""
    outlines = [outline for offer in offers if offer.moves for outline in offer.moves.within]
    curved = [outline for outline in outlines if outline[4:]]  # so not a zone
    if not curved:
        return []
    limits = (toward(at, middle(outline), _INSIDE) for outline in curved for at in outline)
    farthest = min(dist(start, to), max(dist(start, at) for each in curved for at in each))
    on_the_way = (toward(start, to, inches) for inches in range(1, int(farthest) + 1))
    return [list(rounded(at)) for at in sorted((*limits, *on_the_way), key=partial(dist, to))]


def _targets(
    position: Position, look: Look, aiming: list[Offer], to: Any, own: bool
) -> Iterator[Target]:
    """Only a side's own odds are shown, since they may tell of what it keeps secret."""
    worked = 0
    for sighting in look.sightings:
        chances, attacks = None, []
        if own and sighting.shot and worked < MOST_ODDS:
            chances = _chances(position.rulebook, look.battle, sighting.shot, sighting.target)
            worked += chances is not None
        for offer in aiming if sighting.shot else ():
            values = {"target": sighting.target} | ({offer.moves.name: to} if offer.moves else {})
            try:
                attacks.append(Filled(offer, _tried(position, offer, values).values))
            except (Refused, BadInput):
                continue
        harms, destroys = chances or (None, 0)
        yield Target(sighting, harms, destroys, attacks)


@lru_cache(maxsize=256)
def _chances(
    rulebook: Rulebook, battle: Any, shot: FrozenMap[str, Any], target: str
) -> tuple[float, float] | None:
    """The chance of the likeliest change to a target, and of its destruction."""
    try:
        step = read_step(rulebook, battle, shot)
        found = odds(rulebook, battle, [step], [target], budget=BUDGET, samples=SAMPLES, guess=True)
    except (Impossible, BadInput):
        return None
    now, measures = (
        dict(measure_subject(Unattended(rulebook), battle, target)),
        found.subjects[target],
    )
    harms = max(1 - chances.get(now.get(name, ""), 0) for name, chances in measures.items())
    return float(harms), float(max(chances.get(DESTROYED, 0) for chances in measures.values()))
