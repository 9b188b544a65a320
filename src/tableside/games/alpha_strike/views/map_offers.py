"""Offers on a map, where places are picked, and sight and range bar targets."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import cast

from tableside.engine import Field, FrozenMap, Offer, Option, Refused, Rulebook, Table
from tableside.engine.rulebook.steps import read_step
from tableside.engine.rulebook.unattended import Sampler
from tableside.games.alpha_strike.battle import Battle, Phase
from tableside.games.alpha_strike.combat import shots
from tableside.games.alpha_strike.combat.structures import structures
from tableside.games.alpha_strike.deployment import may_place
from tableside.games.alpha_strike.movement import reach_of
from tableside.games.alpha_strike.terrain import OPEN_TABLE
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.games.alpha_strike.views.offers import in_phase, offer
from tableside.open_table.views import FACES, move_field, point_field

AIM_POINT = point_field("at", "Aim at")
#: The actions that the map may allow or refuse whole, wherever their unit stands.
_BY_PLACE = ("withdraw", "sweep", "crush-sensor", "load")


def unit_offers_on_the_map(
    table: Table, battle: Battle, unit: Unit, offers: Iterable[Offer]
) -> Iterator[Offer]:
    """The usual offers, with what the map adds to them and less what it does by itself."""
    if may_place(battle, unit.name):
        to = move_field([OPEN_TABLE.zone(table, battle, unit.side)])
        yield Offer("place", "Set up", unit.side, FrozenMap(unit=unit.name), (to,), odds=False)
    for each in offers:
        if each.blocked:
            yield each
        elif each.do != "enter-minefield" or not all(f.at for f in battle.minefields.values()):
            yield from _adapted(table, battle, unit, each)
    if in_phase(battle, Phase.COMBAT) and (standing := structures(table, battle, unit.side)):
        field = Field("objective", "Objective", "pick", tuple(Option(n, n) for n in standing))
        blocked = shots.why_not_attack(table, battle, unit)
        yield _barred(table, battle, offer(unit, "attack-objective", "Fire at", blocked, field))


def table_offers_on_the_map(offers: Iterable[Offer]) -> Iterator[Offer]:
    """What is put on the table needs a place on the map."""
    for each in offers:
        placed = each.do in ("place-minefield", "place-smoke")
        yield each.but(fields=(point_field("at", "Where"), *each.fields)) if placed else each


def moving(table: Table, battle: Battle, unit: Unit, mode: Mode, name: str = "to") -> Field:
    """The field that picks where a move ends."""
    return move_field(reach_of(table, battle, unit, mode).outlines(), name)


def _adapted(table: Table, battle: Battle, unit: Unit, usual: Offer) -> Iterator[Offer]:
    first, *others = usual.fields or (None,)
    if usual.do == "move" and not first:
        mode = Mode(usual.params["mode"])
        to = () if mode is Mode.STANDSTILL else (moving(table, battle, unit, mode),)
        yield usual.but(fields=(*to, FACES), instant=False)
    elif usual.do == "load":
        crates = tuple(Option(name, name) for name in battle.crates)
        if crates:
            yield _barred(
                table, battle, usual.but(fields=(Field("cargo", "Crate", "pick", crates),))
            )
    elif first and first.name == "target" and not first.options[-1].value:  # or at open ground
        yield usual.but(fields=(first.but(options=first.options[:-1]), *others))
        yield usual.but(
            label=f"{usual.label}, at open ground", fields=(AIM_POINT, *others), minor=True
        )
    elif first and first.name == "target" and not others:
        yield _barred(table, battle, usual)
    elif usual.do in _BY_PLACE and not first:
        if not _refusal(table, battle, usual):
            yield usual
    else:
        yield usual


def _barred(table: Table, battle: Battle, usual: Offer) -> Offer:
    """An offer with one field, less the options that the rules would refuse."""
    if usual.blocked:
        return usual
    (field,) = usual.fields
    options = tuple(
        each.but(blocked=each.blocked or _refusal(table, battle, usual, **{field.name: each.value}))
        for each in field.options
    )
    blocked = "Nothing is in sight and in reach." if all(o.blocked for o in options) else None
    return usual.but(fields=(field.but(options=options),), blocked=blocked)


def _refusal(table: Table, battle: Battle, usual: Offer, **picked: str) -> str | None:
    rulebook = cast(Rulebook, table.rulebook)
    step = read_step(rulebook, battle, {"do": usual.do, **usual.params, **picked})
    try:
        step.action(Sampler(rulebook, Random(0)), battle, step.params)
    except Refused as refusal:
        return str(refusal)
    return None
