"""Officers and command vehicles: who leads whom, and snapping to action."""

from functools import lru_cache

from tableside.engine import YES_NO, Chart, Choice, Fact, Numbers, Row, Table, UnitId, query
from tableside.games.bolt_action.bag import dice_left_out, waiting
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.cards import Card
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.markers import members
from tableside.games.bolt_action.views.text import listed


class Rank(Row):
    """A row of the leaders chart: the morale bonus, the units snapped, and the reach in inches."""

    bonus: int
    dice: int
    reach: int


LEADERS = Chart(chart_file("morale"), "leaders", Rank)
TESTS = Numbers(chart_file("morale"), "tests")

LEADER_NEAR = Fact("leader_near", "Is a leader near {last}?", bool, False, YES_NO)
SNAP: Choice[tuple[str, ...]] = Choice(
    "snap_to_action", "Snap to action", tuple[UnitId, ...], (), many=True
)


def rank_of(unit: Unit) -> str | None:
    """Its row among the leaders, while it has its leader and is on the table."""
    rank = _rank_on(unit.card)
    return rank if rank and unit.on_table and not unit.leader_lost else None


@lru_cache(maxsize=1024)
def _rank_on(card: Card) -> str | None:
    unit = Unit(card.name, "", card, card.models)
    if unit.is_vehicle:
        return "command-vehicle" if unit.is_command_vehicle else None
    return next(filter(unit.has, ("company-commander", "officer")), None)


@query
def command(table: Table, leader: Unit) -> Rank:
    """A leader's morale bonus, the units that it may snap to action, and its reach."""
    return LEADERS.rows(table)[rank_of(leader) or "officer"]


def _leads(table: Table, leader: Unit, unit: Unit) -> bool:
    if leader.is_vehicle or not unit.is_vehicle:
        return leader.is_vehicle == unit.is_vehicle
    return bool(TESTS.rows(table)["officers-lead-vehicles"].value)


def best_leader(table: Table, battle: Battle, unit: UnitId) -> Rank | None:
    """The best leader within reach of a unit, itself included. Bonuses do not add up."""
    led = battle[unit]
    holders: dict[Rank, list[UnitId]] = {}
    friends = [u for u in battle.units.values() if u.side == led.side and u is not led]
    for leader in filter(rank_of, (led, *friends)) if led.on_table else ():
        if _leads(table, leader, led):
            holders.setdefault(table.quietly(command, leader), []).append(leader.name)
    for rank, names in sorted(holders.items(), key=lambda held: -held[0].bonus):
        if unit in names or table.measure(
            LEADER_NEAR,
            *names,
            unit,
            known=battle.within(rank.reach, unit, names),
            wording=f"{rank.label} within {rank.reach}″ of {unit}?",
        ):
            return _relied_on(table, battle[names[0]])
    return None


def _relied_on(table: Table, leader: Unit) -> Rank:
    LEADERS.row(table, rank_of(leader) or "officer")  # which flags a row that is assumed
    return command(table, leader)


@query
def can_be_snapped(table: Table, battle: Battle, leader: UnitId, unit: UnitId) -> bool:
    """An officer snaps infantry and guns; a command vehicle snaps ordinary vehicles. A company
    commander may also snap a command vehicle, which ranks as a platoon commander."""
    group = members(table, battle, unit)
    commands = [member for member in group if member.is_command_vehicle]
    if commands and battle[leader].is_vehicle:
        return False
    if rank_of(battle[leader]) == "company-commander" and any(c.on_table for c in commands):
        return True
    return any(member.on_table and _leads(table, battle[leader], member) for member in group)


@query
def extra_dice(table: Table, battle: Battle, leader: UnitId) -> int:
    """A leader snaps as many units as its rank allows. Orders do not chain through equal ranks."""
    unit, key = battle[leader], rank_of(battle[leader])
    if key is None or unit.banzai:
        return 0
    if unit.snapped_by:
        senior = LEADERS.rows(table).get(rank_of(battle[unit.snapped_by]) or "")
        if senior is None or senior.bonus <= LEADERS.rows(table)[key].bonus:
            return 0
    return _relied_on(table, unit).dice


def choose_snap(table: Table, battle: Battle, unit: UnitId) -> tuple[UnitId, tuple[UnitId, ...]]:
    """The leader among those being ordered, and the units that it is to snap to action."""
    group = members(table, battle, unit)
    leader = next((member for member in group if extra_dice(table, battle, member.name)), None)
    if leader is None:
        return unit, ()
    reach = command(table, leader).reach
    names = [member.name for member in group]
    others = [u for u in waiting(table, battle, leader.side) if u.name not in names]
    # Dice already drawn are not in the bag to be pulled; the leader is about to use one of them.
    drawn = max(battle.hand.count(leader.side) - (not leader.snapped_by), 0)
    in_bag = len(others) - drawn - dice_left_out(table, battle, leader.side)
    dice = min(extra_dice(table, battle, leader.name), in_bag)
    options = {
        other.name: other.name
        for other in sorted(others, key=lambda u: u.card.platoon != leader.card.platoon)
        if dice > 0
        and (battle.distance(leader.name, other.name) or 0) <= reach
        and table.quietly(can_be_snapped, battle, leader.name, other.name)
    }
    wording = f"Snap to action: up to {dice} within {reach}″ of {leader.name}"
    chosen = table.choose(SNAP, leader.side, unit, options=options, most=dice, wording=wording)
    return leader.name, chosen


def snap_to_action(
    table: Table, battle: Battle, leader: UnitId, units: tuple[UnitId, ...]
) -> Battle:
    """Give a leader's extra dice to those of these units that still have no order."""
    for unit in units:
        # Another action may have reached the unit since it was picked.
        idle = [m for m in members(table, battle, unit) if not (m.order or m.snapped_by)]
        if idle:
            table.note(f"{leader} snapped {listed(member.name for member in idle)} to action.")
        for member in idle:
            battle = battle.change(member.name, snapped_by=leader)
    return battle
