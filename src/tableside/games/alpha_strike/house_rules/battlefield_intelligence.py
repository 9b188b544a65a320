"""The rulebook's optional rule that rewards a force's scouts and headquarters."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from tableside.engine import (
    YES_NO,
    Board,
    Choice,
    Detail,
    Field,
    FrozenMap,
    HouseRule,
    Kept,
    Numbers,
    Offer,
    Options,
    Score,
    Table,
    UnitId,
    Value,
    action,
    options_of,
    query,
)
from tableside.engine.widgets.table_map import Pin
from tableside.games.alpha_strike import turns
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.combat.artillery import artillery_number
from tableside.games.alpha_strike.combat.electronics import JAMMERS, in_enemy_ecm, jammers
from tableside.games.alpha_strike.combat.shells import Shell
from tableside.games.alpha_strike.combat.shots import Shot
from tableside.games.alpha_strike.combat.weapons import unfired_artillery
from tableside.games.alpha_strike.equipment.probes import PROBES, probe_of
from tableside.games.alpha_strike.house_rules import hidden_units
from tableside.games.alpha_strike.positions import Point, within
from tableside.games.alpha_strike.terrain import OPEN_TABLE, why_no_point
from tableside.games.alpha_strike.units import Unit
from tableside.games.alpha_strike.views import board, offers, specials
from tableside.games.alpha_strike.views.table_map import with_pins
from tableside.open_table.views import point_field

battlefield_intelligence = HouseRule(
    "battlefield-intelligence",
    title="Battlefield intelligence",
    summary="Scouts and headquarters add to the initiative, and let the better side hide units.",
    options=Options,
    suggests=["hidden-units"],
    secrets=True,
)

NUMBERS = Numbers(Path(__file__).with_suffix(".toml"), "intelligence")

BONUSES = {"large-headquarters": "Large MHQ", "recon": "RCN", "headquarters": "MHQ"}

#: The unit that a player has named to hold a bonus, by "side/bonus".
HOLDERS: Kept[FrozenMap[str, str]] = Kept("intelligence", FrozenMap[str, str], FrozenMap())
PLOTTED = Kept("plotted_point", str, "")
PLOTTED_AT: Kept[Point | None] = Kept("plotted_at", Point | None, None)  # on a map

AT_PLOTTED = Choice("at_plotted_point", "{0} fires at its plotted point", bool, False, YES_NO)
HIDDEN_IN_ECM = Choice("hidden_in_ecm", "Enemy ECM covers {0}", bool, False, YES_NO, ahead=False)


@query
def is_recon(table: Table, unit: Unit) -> bool:
    """Any probe also gives RCN."""
    return "RCN" in unit.card.specials or probe_of(unit.card) is not None


@query
def headquarters(table: Table, unit: Unit) -> int:
    """A unit's MHQ is as printed."""
    special = unit.card.special("MHQ")
    return int(special.number) if special else 0


@query
def intelligence_score(table: Table, battle: Battle, side: str) -> int:
    """A side scores {intelligence.recon} for each RCN unit, and {intelligence.headquarters} for
    each point of MHQ."""
    each_scout, each_point = NUMBERS(table, "recon"), NUMBERS(table, "headquarters")
    return sum(
        each_scout * is_recon(table, unit) + each_point * headquarters(table, unit)
        for unit in battle.force(side)
    )


def _lead(table: Table, battle: Battle, side: str) -> int:
    theirs = intelligence_score(table, battle, battle.opponent(side))
    return max(0, intelligence_score(table, battle, side) - theirs)


@battlefield_intelligence.adjusts(hidden_units.hiding_limit)
def hide_with_scouts(table: Table, most: int, battle: Battle, side: str) -> int:
    """Where units may hide, only the higher side does: one for each of its RCN units, up to half
    its force."""
    force = battle.force(side)
    scouts = sum(is_recon(table, unit) for unit in force)
    return min(most, scouts, len(force) // 2) if _lead(table, battle, side) else 0


class Plotting(Value):
    """The parameters of plotting an artillery unit's point."""

    unit: UnitId
    where: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    at: Point | None = None  # on a map


def _why_not_plot(table: Table, battle: Battle, unit: Unit) -> str | None:
    if battle.order and not battle.before_play:
        return f"{unit.name} can plot a point only before the first initiative."
    if not unfired_artillery(unit):
        return f"{unit.name} has no artillery."
    others = [u for u in battle.force(unit.side) if PLOTTED.of(u) and u.name != unit.name]
    if len(others) >= _lead(table, battle, unit.side):
        return f"{unit.side} has no lead in intelligence left to plot a point with."
    return None


@action
def plot(table: Table, battle: Battle, plotting: Plotting) -> Battle:
    """For each point of its lead, the higher side notes a secret point for one artillery unit."""
    unit = battle[plotting.unit]
    refuse(_why_not_plot(table, battle, unit) or why_no_point(battle, unit.side, plotting.at))
    place = plotting.where or ("On the map" if battle.ground else "As noted")
    unit = PLOTTED_AT.set(unit, plotting.at)
    table.note(f"{unit.name} plotted a point ({place}).", secret=unit.side)
    return record(table, battle, PLOTTED.set(unit, place))


@battlefield_intelligence.adjusts(artillery_number)
def hit_plotted_point(table: Table, need: Score, shot: Shot, shell: Shell, inches: float) -> Score:
    """That unit hits it on {intelligence.plotted} or more."""
    unit = shot.attacker.unit
    if shot.target or not PLOTTED.of(unit):
        return need
    is_at_it = within(shot.at, PLOTTED_AT.of(unit), OPEN_TABLE.radius)
    if is_at_it is None:
        is_at_it = table.choose(AT_PLOTTED, unit.side, unit.name)
    return Score(NUMBERS(table, "plotted"), "Plotted point") if is_at_it else need


def _qualified(table: Table, battle: Battle, side: str) -> dict[str, list[Unit]]:
    """For each bonus that a side has earned, the units that could hold it."""
    force, one_in = battle.force(side), NUMBERS(table, "one-in")
    large = NUMBERS(table, "large-headquarters")
    shares = {
        "recon": [unit for unit in force if is_recon(table, unit)],
        "headquarters": [unit for unit in force if headquarters(table, unit)],
    }
    earned = {"large-headquarters": [u for u in force if headquarters(table, u) >= large]}
    earned |= {key: units for key, units in shares.items() if len(units) * one_in >= len(force)}
    return {key: units for key, units in earned.items() if units}


def _holders(table: Table, battle: Battle, side: str) -> dict[str, Unit]:
    """The unit that holds each bonus: the one named, or else the toughest."""

    def rank(key: str, unit: Unit) -> tuple[bool, int, str]:
        named = HOLDERS.of(battle).get(f"{side}/{key}") == unit.name
        return not named, -unit.card.armour - unit.card.structure, unit.name

    qualified = _qualified(table, battle, side).items()
    return {key: min(units, key=lambda unit: rank(key, unit)) for key, units in qualified}


@battlefield_intelligence.adjusts(turns.initiative_bonus)
def add_bonuses(table: Table, bonus: Score, battle: Battle, side: str) -> Score:
    """Either side adds {intelligence.bonus} for each of: a unit with MHQ of
    {intelligence.large-headquarters} or more; RCN on one unit in {intelligence.one-in}; MHQ on as
    many. One such unit holds each bonus, which lapses while it is lost or in enemy ECM."""
    holders = list(_holders(table, battle, side).values())
    working = [unit for unit in dict.fromkeys(holders) if _is_working(table, battle, unit)]
    held = sum(unit in working for unit in holders)
    return bonus.plus(NUMBERS(table, "bonus") * held, "Battlefield intelligence")


def _is_working(table: Table, battle: Battle, unit: Unit) -> bool:
    if unit.gone:
        return False
    if battle.ground or unit.name not in battle.concealed:
        return not in_enemy_ecm(table, battle, unit)
    # Only its own side may hear its name.
    return not jammers(battle, unit, JAMMERS) or not table.choose(
        HIDDEN_IN_ECM, unit.side, unit.name
    )


class Naming(Value):
    """The parameters of naming the unit that holds a bonus."""

    side: str
    bonus: str
    holder: UnitId


@action
def name_holder(table: Table, battle: Battle, naming: Naming) -> Battle:
    """The toughest holds it, unless another is named before play."""
    side, name = naming.side, naming.holder
    refuse(None if battle.before_play else f"{side} can name a holder only before play.")
    if name not in (unit.name for unit in _qualified(table, battle, side).get(naming.bonus, ())):
        refuse(f'{name} cannot hold the bonus "{naming.bonus}" for {side}.')
    table.note(f"{name} holds the {BONUSES[naming.bonus]} bonus.", secret=side)
    return HOLDERS.set(battle, HOLDERS.of(battle).set(f"{side}/{naming.bonus}", name))


@battlefield_intelligence.adjusts(offers.table_offers)
def _offer_naming(table: Table, usual: tuple[Offer, ...], battle: Battle) -> tuple[Offer, ...]:
    return (*usual, *_namings(table, battle)) if battle.before_play else usual


def _namings(table: Table, battle: Battle) -> Iterator[Offer]:
    for side in battle.sides:
        holders = _holders(table, battle, side)
        for key, units in _qualified(table, battle, side).items():
            names = options_of({unit.name: unit.name for unit in units})
            field = Field("holder", "Held by", "pick", names, holders[key].name)
            params, label = FrozenMap(side=side, bonus=key), f"Who holds the {BONUSES[key]} bonus"
            if len(units) > 1:
                yield Offer("name-holder", label, side, params, (field,), minor=True, odds=False)


@battlefield_intelligence.adjusts(offers.unit_offers)
def _offer_plotting(
    table: Table, usual: tuple[Offer, ...], battle: Battle, unit: Unit
) -> tuple[Offer, ...]:
    if not battle.before_play or _why_not_plot(table, battle, unit):
        return usual
    where = Field("where", "Where", "text", value=PLOTTED.of(unit), hint="Kept secret")
    where = point_field("at", "Where") if battle.ground else where
    return (*usual, offers.offer(unit, "plot", "Plot a point", None, where, odds=False))


@battlefield_intelligence.adjusts(board.with_secrets)
def _show(table: Table, shown: Board, seen: Board, battle: Battle, side: str) -> Board:
    score, lead = intelligence_score(table, battle, side), _lead(table, battle, side)
    parts = [f"Score {score}" + f", ahead by {lead}" * bool(lead)] * battle.before_play
    for key, unit in _holders(table, battle, side).items():
        parts += [f"{BONUSES[key]} bonus: {unit.name}"] * (not unit.gone)
    parts += (f"{u.name}'s point: {PLOTTED.of(u)}" for u in battle.force(side) if PLOTTED.of(u))
    notice = Detail(f"{side}: intelligence", " · ".join(parts), battlefield_intelligence.name)
    shown = shown.but(notices=(*shown.notices, notice)) if parts else shown
    pins = (
        Pin(at, "item", OPEN_TABLE.radius, "Plot", f"{unit.name}'s plotted point")
        for unit in battle.force(side)
        if (at := PLOTTED_AT.of(unit))
    )
    return with_pins(shown, pins)


@battlefield_intelligence.adjusts(specials.automated_specials)
def _automate(table: Table, codes: frozenset[str]) -> frozenset[str]:
    return codes.union(PROBES, ("RCN", "MHQ"))


battlefield_intelligence.step("Score", intelligence_score, is_recon)
battlefield_intelligence.step("The higher side", hide_with_scouts, plot, hit_plotted_point)
battlefield_intelligence.step("Initiative", add_bonuses, name_holder)
