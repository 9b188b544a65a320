"""The End Phase: damage takes effect, heat changes, and the battle may be over."""

from tableside.engine import YES_NO, Fact, FrozenMap, Result, Table, action, query, rule
from tableside.engine.core.results import Scoreline, as_result, as_verdict
from tableside.engine.own_rules import score_turn
from tableside.games.alpha_strike.battle import Battle, Order, Phase, record, refuse
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.criticals import in_order
from tableside.games.alpha_strike.combat.damage import DAMAGE_NUMBERS, suffer
from tableside.games.alpha_strike.combat.electronics import check_links
from tableside.games.alpha_strike.combat.networks import check_standbys
from tableside.games.alpha_strike.deployment import line_up
from tableside.games.alpha_strike.equipment.cargo import shed_cargo
from tableside.games.alpha_strike.equipment.smoke import age_smoke
from tableside.games.alpha_strike.equipment.transport import leave_wrecks
from tableside.games.alpha_strike.objectives import points_won, score_objectives
from tableside.games.alpha_strike.profiles import effective_card, marked_card
from tableside.games.alpha_strike.turns import Nothing, why_not_now
from tableside.games.alpha_strike.units import IDLE, Hit, Unit

IN_WATER = Fact("in_water", "{0}: standing in water of depth 1 or more", bool, False, YES_NO)


@action
def end_turn(table: Table, battle: Battle, _: Nothing) -> Battle:
    """Damage and critical hits take effect, wrecks leave, and heat changes."""
    refuse(why_not_now(battle, Phase.END))
    for name in battle.units:
        unit = battle.units[name]
        if not unit.gone and (after := end_unit_turn(table, unit)) != unit:
            battle = record(table, battle, after)
    battle = check_links(table, leave_wrecks(table, battle))
    battle = check_standbys(table, battle)
    for cloud in battle.smoke:
        battle = age_smoke(table, battle, cloud)
    if battle.order is None:
        return battle
    battle = line_up(table, score_turn(table, score_objectives(table, battle)))
    if result := result_of(table, battle):
        table.note(result.reason)
        return battle.but(result=result)
    return battle.but(order=Order(battle.turn + 1))


@rule
def end_unit_turn(table: Table, unit: Unit) -> Unit:
    """A flying vehicle that is brought to 0″ crashes, for {damage-numbers.crash} damage."""
    unit = _crash(table, unit)
    if unit.doomed:
        table.note(f"{unit.name}: removed from the table.")
        return unit.removed()
    return shed_cargo(table, take_effect(table, unit))


def _crash(table: Table, unit: Unit) -> Unit:
    aloft = unit.card.flies and unit.turn.hits and not effective_card(table, unit).immobile
    if not (aloft and marked_card(table, unit).immobile):
        return unit
    table.note(f"{unit.name} crashed.")
    return suffer(table, unit, Blow(DAMAGE_NUMBERS(table, "crash"), Source.SELF))


@query
def take_effect(table: Table, unit: Unit) -> Unit:
    """All that was marked this turn begins, and a stunned crew recovers."""
    if unit.turn == IDLE and not (unit.heat or unit.jolts or Hit.STUNNED in unit.hits):
        return unit
    lasting = tuple(hit for hit in unit.hits if hit is not Hit.STUNNED)
    heat = next_heat(table, unit)
    if heat >= unit.shutdown_heat:
        table.note(f"{unit.name} overheated and shut down.")
    elif unit.heat >= unit.shutdown_heat:
        table.note(f"{unit.name} restarted.")
    elif heat != unit.heat:
        table.note(f"{unit.name}: now at heat {heat}.")
    return unit.but(
        hits=in_order(unit, lasting + unit.turn.hits),
        heat=heat,
        jolts=unit.turn.jolts,
        light=unit.light != unit.turn.switching_light and heat < unit.shutdown_heat,
        turn=IDLE,
    )


def hurt_at_once(table: Table, battle: Battle, name: str) -> Battle:
    """Make the damage marked on a unit, and on its riders, take effect before the End Phase."""
    for unit in (battle[name], *battle.aboard(name)):
        unit = _crash(table, unit)
        if unit.doomed and not unit.gone:
            table.note(f"{unit.name}: removed from the table.")
            battle = record(table, battle, unit.removed())
        else:
            hits = in_order(unit, unit.marked_hits)
            battle = record(table, battle, unit.but(hits=hits).doing(hits=()))
        if order := battle.order:
            pips = order.pips.set(unit.name, (unit.armour, unit.structure))
            battle = battle.but(order=order.but(pips=pips))
    return leave_wrecks(table, battle)


@query
def engine_heat(table: Table, unit: Unit) -> int:
    """An engine hit adds 1 heat in each turn that a 'Mech fires."""
    return int(Hit.ENGINE in unit.marked_hits)


def heat_from_firing(table: Table, unit: Unit) -> int:
    """Its heat level before water and outside heat."""
    if not (unit.card.is_mech and unit.turn.fired):
        return 0
    return unit.heat + unit.turn.overheat + engine_heat(table, unit)


@query
def next_heat(table: Table, unit: Unit) -> int:
    """A 'Mech that fired keeps its heat and adds its overheat, 1 for an engine hit, and −1 in
    water. One that did not fire cools to 0. Outside heat comes last. Level 4 is shutdown."""
    heat = heat_from_firing(table, unit)
    known = None if unit.faces is None else unit.wading  # only a unit on a map faces any way
    if heat and table.measure(IN_WATER, unit.name, known=known):
        heat -= 1
    return min(unit.shutdown_heat, heat + unit.turn.outside_heat)


def points_lost(battle: Battle, side: str) -> int:
    """The point value of a side's units that were destroyed or withdrew."""
    return sum(u.points for u in battle.units.values() if u.side == side and u.gone)


@query
def score(table: Table, battle: Battle, side: str, points: int) -> int:
    """A side scores only the points that its scenario or mission gives."""
    return points


def _scores(table: Table, battle: Battle) -> FrozenMap[str, int]:
    lost = ((side, points_lost(battle, battle.opponent(side))) for side in battle.sides)
    won = ((side, points + points_won(battle, side)) for side, points in lost)
    return FrozenMap((side, score(table, battle, side, points)) for side, points in won)


def scoreline(table: Table, battle: Battle) -> Scoreline:
    """The score so far: the points that the other side has lost, and any from a map."""
    counted = "victory points" if battle.ground else "enemy points lost"
    return Scoreline(battle.turn or 1, _scores(table, battle), counted)


@query
def verdict(table: Table, battle: Battle) -> str | None:
    """The last side with a unit on the table wins. At a turn limit, the side that has lost fewer
    points does."""
    result = _book_result(table, battle)
    return as_verdict(result) if result else None


def result_of(table: Table, battle: Battle) -> Result | None:
    """How the battle has ended, if it has."""
    sentence = verdict(table, battle)
    return as_result(sentence, battle.sides) if sentence else None


def _book_result(table: Table, battle: Battle) -> Result | None:
    left = [side for side in battle.sides if any(not u.gone for u in battle.force(side))]
    if not left:
        return Result(None, "A draw: neither side has a unit left.")
    if len(left) == 1:
        return Result(left[0], f"Victory for {left[0]}.")
    if battle.order is None or not 0 < battle.scenario.turns <= battle.order.turn:
        return None
    scores = _scores(table, battle)
    (fewer, _), (more, winner) = sorted((points, side) for side, points in scores.items())
    if more == fewer:
        return Result(None, "A draw on points.", scores)
    return Result(winner, f"Victory for {winner}, {more} points to {fewer}.", scores)
