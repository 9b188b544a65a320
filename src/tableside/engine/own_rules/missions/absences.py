"""Units that a mission keeps off the table: in reserve, gone through, or waiting to return."""

from collections.abc import Iterator
from typing import Any

from tableside.engine.core.questions import Choice, Fact, Refused, UnitId
from tableside.engine.core.table import Table
from tableside.engine.own_rules.missions.schema import SHARES, Arrival
from tableside.engine.own_rules.missions.scoring import MissionInPlay
from tableside.engine.own_rules.missions.state import MISSION, Absence, Why, changed
from tableside.engine.own_rules.missions.support import OUTFLANKING, RESERVE, TABLE

_UNITS = tuple[UnitId, ...]
HELD_BACK = Choice[tuple[str, ...]](
    "held_back", "{last}: which units start in reserve?", _UNITS, (), many=True, ahead=False
)
COMING_ON = Fact[tuple[str, ...]](
    "coming_on", "{last}: which units come on next turn?", _UNITS, (), many=True
)
BRINGS_ON = Choice[tuple[str, ...]](  # on a map, where the other side may be a bot
    "brings_on", COMING_ON.prompt, _UNITS, (), many=True, ahead=False
)
QUESTIONS = (HELD_BACK, COMING_ON, BRINGS_ON)

AWAY: dict[Why, str] = {
    "exit": "Gone through",
    "recall": "Pulled out, to return",
    "reserve": "In reserve",
}


def take_off(play: MissionInPlay, name: str, why: Why) -> Any:
    """The battle without a unit and those aboard it, none of which counts as destroyed."""
    support, battle, absent = play.mission.support, play.battle, play.state.absent
    for unit in (*support.riders(battle, name), battle[name]):
        play.table.note(f"{unit.name}: {AWAY[why].lower()}.")
        absent = absent.set(unit.name, Absence(why, support.strength(unit)))
        battle = support.take_off(play.table, battle, unit.name)
    return changed(battle, absent=absent)


def bring_back(play: MissionInPlay, name: str, as_new: bool = False) -> Any:
    """The battle with a unit back in it, as it left or else as new."""
    absent, returned = play.state.absent, play.state.returned
    strength = None if as_new else absent[name].strength
    battle = play.mission.support.bring_back(play.table, play.battle, name, strength)
    again = () if name in absent else (name,)
    return changed(battle, absent=absent.without(name), returned=(*returned, *again))


def ways_off(play: MissionInPlay, unit: Any) -> Iterator[Why]:
    """How a unit may leave the table now."""
    written, arrival = play.mission.written, play.arrival(unit.side)
    if unit.gone or play.battle.result or not play.mission.support.may_leave(unit):
        return
    tallies = play.in_play((*written.scoring, *written.tie_breaks), unit.side)
    is_through = not play.map or play.map.is_by_edge(unit, play.battle.opponent(unit.side))
    if is_through and any(e.per == "exit" and play.holds(e, "units", unit) for e in tallies):
        yield "exit"
    if arrival and arrival.returns:
        yield "recall"


def waiting(play: MissionInPlay, side: str) -> list[Any]:
    """A side's units that could come on in the next turn."""
    arrival = play.arrival(side)
    fallen = filter(play.is_destroyed, play.force(side) if arrival and arrival.returns else ())
    return [*fallen, *play.absent(side, "reserve", "recall")]


def bring_on(play: MissionInPlay) -> Any:
    """The battle with the units that each side brings on for the next turn."""
    reserves = {u.name for side in play.battle.sides for u in play.absent(side, "reserve")}

    def picked(table: Table, side: str) -> tuple[str, ...]:
        options = {unit.name: unit.name for unit in waiting(play, side)}
        about = f"turn {play.turn}", side
        if play.map:
            return table.choose(BRINGS_ON, side, *about, options=options, default=tuple(options))
        usual = tuple(name for name in options if name not in reserves)
        return table.measure(COMING_ON, *about, options=options, default=usual)

    for name in [name for names in play.table.each(picked, play.battle.sides) for name in names]:
        play.table.note(f"{name} comes on in turn {play.turn + 1}.")
        play = play.after(bring_back(play, name, as_new=name not in reserves))
    return play.battle


def hold_back(play: MissionInPlay) -> Any:
    """Each side picks its reserves, in a game that has no rules of its own for them."""

    def picked(table: Any, side: str) -> tuple[str, ...]:
        arrival, units = play.arrival(side), play.battle.living(side)
        least, most = _shares(arrival, len(units)) if arrival else (0, 0)
        options = {unit.name: unit.name for unit in units if most}
        usual = tuple(options)[len(options) - least :]
        names: tuple[str, ...] = table.choose(
            HELD_BACK, side, side, options=options, default=usual, most=most
        )
        if len(names) < least:
            raise Refused(f"{side} must hold at least {least} in reserve.")
        return names

    for name in [name for names in play.table.each(picked, play.battle.sides) for name in names]:
        if name not in MISSION.of(play.battle).absent:  # it may have gone with its transport
            play = play.after(take_off(play, name, "reserve"))
    return play.battle


def with_first_waves(play: MissionInPlay) -> Any:
    """The battle with each first wave off the table, in a game with its own rules for reserves."""
    reserves, battle = play.mission.support.reserves, play.battle
    assert reserves
    for unit in (each for each in play.battle.living() if reserves.place(each) == TABLE):
        arrival = play.arrival(unit.side)
        is_forward = arrival and arrival.forward and play.holds(arrival, "forward", unit)
        if arrival and arrival.first_wave and not is_forward:
            battle = reserves.to_first_wave(play.table, battle, unit.name)
    return battle


def check_reserves(play: MissionInPlay) -> None:
    """Refuse to start while a side has too many or too few reserves, or may not outflank."""
    reserves = play.mission.support.reserves
    for side in play.battle.sides:
        if reserves and (arrival := play.arrival(side)):
            places = list(map(reserves.place, reserves.counted(play.table, play.battle, side)))
            held = places.count(RESERVE) + places.count(OUTFLANKING)
            least, most = _shares(arrival, len(places))
            if OUTFLANKING in places and not arrival.outflank:
                raise Refused(f"{side} may not outflank in this mission. Tap the unit to move it.")
            if not least <= held <= most:
                limit = f"at most {most}" if held > most else f"at least {least}"
                raise Refused(f"{side} has {held} in reserve, and the mission asks for {limit}.")


def _shares(arrival: Arrival, units: int) -> tuple[int, int]:
    least, most = (SHARES[each](units) for each in (arrival.least_reserves, arrival.most_reserves))
    return least, max(least, most)
