"""What the players see of a mission, and what they can correct."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tableside.engine.core.table import Table
from tableside.engine.own_rules.missions.absences import AWAY, bring_back
from tableside.engine.own_rules.missions.scoring import Marker, MissionInPlay
from tableside.engine.own_rules.missions.sentences import sections
from tableside.engine.own_rules.missions.setting_up import in_brief
from tableside.engine.own_rules.missions.state import Status, changed
from tableside.engine.own_rules.missions.turn_end import NOBODY, damaged, in_words
from tableside.engine.widgets.board import Badge, Board, Detail, UnitCard
from tableside.engine.widgets.forms import Dial, Field, options_of
from tableside.engine.widgets.hexmap import Cell, HexMap
from tableside.engine.widgets.table_map import Patch, Pin, TableMap

MOST_POINTS = 99_999
_SCORE = "Score"
_NOBODY = "nobody"  # a form sends no empty value


def with_mission(play: MissionInPlay, board: Board) -> Board:
    """A board with the score, and how each objective stands."""
    mission = play.mission
    score = " · ".join(f"{side} {points}" for side, points in play.as_seen().scores().items())
    stats = (each for each in board.stats if each.label not in (_SCORE, mission.support.score_stat))
    notices = [(mission.rule.title, in_brief(play))]
    if not mission.support.started(play.battle):
        briefing = sections(mission, play.state.results)
        notices += ((heading, " ".join(lines)) for heading, lines in briefing.items())
    notices += ((each.label, in_words(each, play.status(each))) for each in play.markers)
    notices += _secrets(play, play.battle.sides if play.battle.result else ())
    return board.but(
        stats=(Detail(_SCORE, score), *stats),
        notices=(*board.notices, *(Detail(label, text) for label, text in notices if text)),
        map=board.map and _with_objectives(play, board.map),
    )


def _with_objectives(play: MissionInPlay, shown: HexMap | TableMap) -> HexMap | TableMap:
    for marker in play.markers:
        status, place, sides = play.status(marker), play.place_of(marker), play.battle.sides
        text = ": ".join(filter(None, (marker.label, in_words(marker, status))))
        holder = status.holder or marker.owner
        side = sides.index(holder) if holder else None
        if not place or (status.holder and marker.objective.kind in ("carried", "destroyed")):
            continue
        if isinstance(shown, HexMap):
            if isinstance(place, str) and not (marker.objective.marked or play.area_of(marker)):
                cell = shown.cells.get(place, Cell()).but(ring="aim", text=text)
                shown = shown.but(cells=shown.cells.set(place, cell))
        elif area := play.area_of(marker):
            shown = shown.but(patches=(*shown.patches, Patch(area, "zone", text, side=side)))
        elif not isinstance(place, str):
            pin = Pin(place, "objective", play.reach_of(marker), marker.label, text, side)
            shown = shown.but(pins=(*shown.pins, pin))
    return shown


def with_secrets(play: MissionInPlay, board: Board, sides: tuple[str, ...]) -> Board:
    """A board with the secret objectives of these sides."""
    secrets = _secrets(play, () if play.battle.result else sides)
    details = (Detail(label, text) for label, text in secrets)
    return board.but(notices=(*board.notices, *details))


def _secrets(play: MissionInPlay, sides: tuple[str, ...]) -> list[tuple[str, str]]:
    picked = play.state.secrets
    return [(f"{side}’s secret", ", ".join(picked[side])) for side in sides if side in picked]


def with_absent_cards(play: MissionInPlay, board: Board, whole: Board) -> Board:
    """A board on which absent units have their cards from `whole`, so that none looks lost."""
    away, present = play.state.absent, {card.unit: card for card in whole.cards}

    def card(shown: UnitCard) -> UnitCard:
        if shown.unit not in away:
            return shown
        badge = Badge(AWAY[away[shown.unit].why], "good", play.mission.rule.name)
        return present[shown.unit].but(badges=(badge,), ready=False)

    return board.but(cards=tuple(map(card, board.cards)))


def absence_dial(play: MissionInPlay, name: str) -> Dial[Any]:
    """All that can be corrected on a unit that is away."""
    field = Field("absent", AWAY[play.state.absent[name].why], "toggle", value=True)
    return Dial(field, lambda _, now, away: now if away else bring_back(play.after(now), name))


def dials(play: MissionInPlay) -> Iterator[Dial[Any]]:
    """Each objective, and then each side's score, so that a score that is typed stands."""
    for index, marker in enumerate(play.markers):
        field = _field(play, marker).but(name=f"objective-{index}")
        yield Dial(field, partial(_set_objective, play, marker))
    for index, (side, score) in enumerate(play.as_seen().scores().items()):
        field = Field(f"score-{index}", f"{side}’s score", "number", value=score)
        yield Dial(field.but(low=-MOST_POINTS, high=MOST_POINTS), partial(_set_score, play, side))


def _field(play: MissionInPlay, marker: Marker) -> Field:
    objective, status = marker.objective, play.status(marker)
    if objective.hit_points:
        label = f"Damage to {marker.label}"
        return Field("", label, "number", (), status.damage, 0, objective.hit_points)
    if objective.kind == "zone":
        units = options_of({unit.name: unit.name for unit in play.battle.living()})
        there = tuple(each.value for each in units if each.value in status.units)
        return Field("", f"Units at {marker.label}", "many", units, there)
    verb = {"carried": "taken home", "destroyed": "destroyed"}.get(objective.kind, "held")
    sides = options_of({_NOBODY: "Nobody", **{side: side for side in play.battle.sides}})
    return Field("", f"{marker.label} is {verb} by", "pick", sides, status.holder or _NOBODY)


def _set_objective(play: MissionInPlay, marker: Marker, _: Table, battle: Any, value: Any) -> Any:
    play = play.after(battle)
    if marker.objective.hit_points:
        status = damaged(play, marker, value)
    elif marker.objective.kind == "zone":
        status = Status(units=tuple(value))
    else:
        status = play.status(marker).but(holder=NOBODY if value == _NOBODY else value)
    return changed(battle, statuses=play.state.statuses.set(marker.label, status))


def _set_score(play: MissionInPlay, side: str, _: Table, battle: Any, score: int) -> Any:
    play = play.after(battle)
    corrections = play.state.corrections
    added = corrections.get(side, 0) + score - play.as_seen().score(side)
    return changed(battle, corrections=corrections.set(side, added))
