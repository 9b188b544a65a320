"""Resolving a salvo's hexes: all at once in play, and for odds only those that are looked at."""

from collections.abc import Callable

from tableside.engine import FrozenMap, Table, Value, rule
from tableside.games.assault.attacks import Outcome, forced_moves, record
from tableside.games.assault.battle import Battle
from tableside.games.assault.defence import Site
from tableside.games.assault.dice import Pool
from tableside.games.assault.ground import NUMBERS
from tableside.games.assault.house_rules.off_board_artillery import artillery
from tableside.games.assault.house_rules.off_board_artillery.calling import Spot
from tableside.games.assault.house_rules.off_board_artillery.cards import (
    BATTERIES,
    SALVOS,
    Mode,
    Salvo,
    Shell,
)
from tableside.games.assault.house_rules.off_board_artillery.drift import hex_name
from tableside.games.assault.house_rules.off_board_artillery.modes import Strike
from tableside.games.assault.house_rules.off_board_artillery.shelling import Fall, shell_hex
from tableside.games.assault.retreat import hemmed_in
from tableside.games.assault.settling import aftermath, clear_the_way, narrow
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex
from tableside.geometry.lines import between


def _site(battle: Battle, salvo: Salvo, shell: Shell) -> Site:
    """Who the shells can touch: under suppressive fire not armour, but its riders instead."""
    place = battle.place(shell.hex)
    if not shell.target or salvo.mode is Mode.SMOKE:
        return Site(place)
    unit, riders = battle[shell.target], battle.riders(shell.target)
    if salvo.mode is Mode.SUPPRESSIVE and unit.card.armoured:
        return Site(place, riders[0] if riders else None)
    return Site(place, unit, bool(riders))


def _incoming(battle: Battle, salvo: Salvo, shell: Shell) -> tuple[Fall, Site]:
    what = f"Shells on {hex_name(battle, salvo.impact, shell.hex)}"
    pool = Pool(shell.dice, salvo.single, what=what)
    return Fall(salvo.mode, pool, salvo.card.blast, shell.smoke), _site(battle, salvo, shell)


def _land_one(table: Table, shell: Shell, battle: Battle, salvo: Salvo) -> Outcome:
    return shell_hex(table, *_incoming(battle, salvo, shell))


def land(table: Table, battle: Battle, salvo: Salvo) -> tuple[Battle, dict[str, Outcome]]:
    """Roll every hex before anyone retreats, so that nobody is hit twice.

    Also gives each hex's outcome, by the name that the players know it by.
    """
    outcomes = table.each(_land_one, salvo.shells, battle, salvo)
    ground, report = battle.changed, {}
    for shell, outcome in zip(salvo.shells, outcomes, strict=True):
        where = hex_name(battle, salvo.impact, shell.hex)
        report[where] = outcome
        table.note(f"{where}: {outcome}.")
        battle = record(table, battle, shell.hex, outcome)
    traced_on = battle.but(changed=ground)  # retreats come before craters
    for outcome in outcomes:
        battle = forced_moves(table, battle, outcome, salvo.spotter_at, traced_on)
    return battle, report


def _land_where(table: Table, battle: Battle, wanted: Callable[[Shell], bool]) -> Battle:
    hanging = []
    for salvo in SALVOS.of(battle):
        due = () if salvo.held else tuple(filter(wanted, salvo.shells))
        if due:
            battle, _ = land(table, battle, salvo.but(shells=due))
        if left := tuple(shell for shell in salvo.shells if shell not in due):
            hanging.append(salvo.but(shells=left))
    return SALVOS.set(battle, tuple(hanging))


@rule
def _wipes_out(table: Table, fall: Fall, site: Site) -> bool:
    unit = shell_hex(table, fall, site).after.unit
    return bool(unit and unit.gone)


def _way_cleared(table: Table, battle: Battle, salvo: Salvo, unit: Unit) -> Battle:
    """If other units would block this one's retreat, find out which of them the shells remove."""
    shells = [shell for shell in salvo.shells if shell.target]
    under_fire = len(shells) > 1 and any(shell.hex == unit.at for shell in shells)
    if under_fire and hemmed_in(table, battle, unit, salvo.spotter_at):
        for shell in (each for each in shells if each.hex != unit.at):
            fall, site = _incoming(battle, salvo, shell)
            if site.unit and _wipes_out(table, fall, site):
                battle = battle.with_unit(site.unit.eliminated())
    return battle


@artillery.adjusts(aftermath)
def shells_land(table: Table, now: Battle, battle: Battle, subject: str | None) -> Battle:
    """A critical that survives clears wire or a barricade, and either tests a building or
    fortification for demolition or leaves a crater. Each target hex then gets 1 smoke. A smoke
    screen instead makes 1 smoke for each hit or critical, and 1 more in the impact hex. A strike
    fills a hex to {smoke_cap} smoke at most.
    """
    salvos = SALVOS.of(now)
    if not salvos:
        return now
    if subject is None:
        return _land_where(table, now, lambda shell: True)
    hex: str | None = subject
    if unit := now.units.get(subject):
        now, hex = _way_cleared(table, now, salvos[-1], unit), unit.at
    return _land_where(table, now, lambda shell: shell.hex == hex)


@artillery.adjusts(narrow)
def _only_its_shells(table: Table, now: Battle, battle: Battle, subject: str) -> Battle:
    unit = now.units.get(subject)
    hex = unit.at if unit else subject
    salvos = []
    for salvo in SALVOS.of(now):
        if any(shell.hex == hex for shell in salvo.shells):
            blocked = unit and hemmed_in(table, now, unit, salvo.spotter_at)
            shells = (each for each in salvo.shells if each.hex == hex or (blocked and each.target))
            salvos.append(salvo.but(shells=tuple(shells), impact=hex))
    return SALVOS.set(BATTERIES.set(now, FrozenMap()), tuple(salvos))


def _sight_lines(battle: Battle, params: Spot | Strike) -> set[Hex]:
    """Every hex that the spotter's sight may depend on."""
    if isinstance(params, Spot):
        spotter, ends = params.unit, [params.hex]
    else:
        battery = BATTERIES.of(battle).get(params.card)
        if not (battery and battery.mission and battery.mission.spotter):
            return set()
        spotter, ends = battery.mission.spotter, [battery.mission.marker]
    start = battle[spotter].at
    lines = (between(start, end) for end in ends if start)
    return {hex for line in lines for stretch in line for hex in stretch}


@artillery.intercepts(clear_the_way)
def _only_what_matters(
    table: Table, proceed: Callable[[Battle, Value], Battle], battle: Battle, params: Value
) -> Battle:
    # Calling another strike depends on where the units are and what the spotter sees, no more.
    usual_sight = artillery.options(table).must_see == "marker" and not NUMBERS(
        table, "smoke-in-end-hexes"
    )
    if not (isinstance(params, Spot | Strike) and SALVOS.of(battle) and usual_sight):
        return proceed(battle, params)
    harmful = {
        s for salvo in SALVOS.of(battle) if salvo.mode is not Mode.SMOKE for s in salvo.shells
    }
    occupied = {shell.hex for shell in harmful if shell.target}
    battle = _land_where(table, battle, lambda shell: shell.hex in occupied)
    line = _sight_lines(battle, params)
    return _land_where(table, battle, lambda shell: shell.hex in line)
