"""Resolving a salvo's hexes: all at once in play, and for odds only those that are looked at."""

from tableside.engine import Table, Value, query, rule
from tableside.games.assault.attacks import Outcome, forced_moves, record
from tableside.games.assault.battle import Battle
from tableside.games.assault.defence import Site
from tableside.games.assault.dice import Pool
from tableside.games.assault.house_rules.off_board_artillery import artillery
from tableside.games.assault.house_rules.off_board_artillery.cards import (
    SALVOS,
    Mode,
    Salvo,
    Shell,
)
from tableside.games.assault.house_rules.off_board_artillery.drift import hex_name
from tableside.games.assault.house_rules.off_board_artillery.shelling import Fall, shell_hex
from tableside.games.assault.retreat import hemmed_in
from tableside.games.assault.settling import aftermath
from tableside.games.assault.turns import thinned
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex


def _site(battle: Battle, salvo: Salvo, shell: Shell) -> Site:
    """Who the shells can touch: under suppressive fire not armour, but its riders instead."""
    place = battle.place(shell.hex)
    if not shell.target or salvo.mode is Mode.SMOKE:
        return Site(place)
    unit, riders = battle[shell.target], battle.riders(shell.target)
    if salvo.mode is Mode.SUPPRESSIVE and unit.card.armoured:
        return Site(place, riders[0] if riders else None)
    return Site(place, unit, bool(riders))


def incoming(battle: Battle, salvo: Salvo, shell: Shell) -> tuple[Fall, Site]:
    what = f"Shells on {hex_name(battle, salvo.impact, shell.hex)}"
    pool = Pool(shell.dice, salvo.single, what=what)
    return Fall(salvo.mode, pool, salvo.card.blast, shell.smoke), _site(battle, salvo, shell)


class _Landing(Value):
    """What is left to do once a salvo's dice are rolled. Odds find it the same for many salvos."""

    battle: Battle
    fades: tuple[tuple[Hex, int], ...]
    spotter_at: Hex | None


@query
def _coming_down(
    table: Table, battle: Battle, salvo: Salvo
) -> tuple[list[tuple[Fall, Site]], _Landing]:
    fades = tuple((shell.hex, shell.fades) for shell in salvo.shells)
    falls = [incoming(battle, salvo, shell) for shell in salvo.shells]
    return falls, _Landing(battle, fades, salvo.spotter_at)


def _land_one(table: Table, coming: tuple[Fall, Site]) -> Outcome:
    return shell_hex(table, *coming)


@rule
def _take_effect(table: Table, landing: _Landing, outcomes: tuple[Outcome, ...]) -> Battle:
    battle = landing.battle
    for (hex, fades), outcome in zip(landing.fades, outcomes, strict=True):
        battle = record(table, battle, hex, outcome)
        for _ in range(fades):
            battle = battle.with_place(hex, thinned(table, battle.place(hex)))
    traced_on = battle.but(changed=landing.battle.changed)  # retreats come before craters
    for outcome in outcomes:
        battle = forced_moves(table, battle, outcome, landing.spotter_at, traced_on)
    return battle


def land(table: Table, battle: Battle, salvo: Salvo) -> tuple[Battle, dict[str, Outcome]]:
    """Roll every hex before anyone retreats, so that nobody is hit twice.

    Also gives each hex's outcome, by the name that the players know it by.
    """
    falls, landing = _coming_down(table, battle, salvo)
    outcomes, report = table.each(_land_one, falls), {}
    for shell, outcome in zip(salvo.shells, outcomes, strict=True):
        where = hex_name(battle, salvo.impact, shell.hex)
        report[where] = outcome
        table.note("{}: {}.", where, outcome)
    return _take_effect(table, landing, outcomes), report


@query
def _due(
    table: Table, battle: Battle, hexes: tuple[str | None, ...] | None
) -> tuple[Battle, list[Salvo]]:
    landing, hanging = [], []
    for salvo in SALVOS.of(battle):
        wanted = (shell for shell in salvo.shells if hexes is None or shell.hex in hexes)
        if due := () if salvo.held else tuple(wanted):
            landing.append(salvo.but(shells=due))
        if left := tuple(shell for shell in salvo.shells if shell not in due):
            hanging.append(salvo.but(shells=left))
    return SALVOS.set(battle, tuple(hanging)), landing


def land_in(table: Table, battle: Battle, hexes: tuple[str | None, ...] | None) -> Battle:
    """The shells in these hexes, or in all of them, land; the rest go on hanging."""
    battle, salvos = _due(table, battle, hexes)
    for salvo in salvos:
        battle, _ = land(table, battle, salvo)
    return battle


@rule
def _wipes_out(table: Table, fall: Fall, site: Site) -> bool:
    unit = shell_hex(table, fall, site).after.unit
    return bool(unit and unit.gone)


@query
def _way_cleared(table: Table, battle: Battle, salvo: Salvo, unit: Unit) -> Battle:
    """If other units would block this one's retreat, find out which of them the shells remove."""
    shells = [shell for shell in salvo.shells if shell.target]
    under_fire = len(shells) > 1 and any(shell.hex == unit.at for shell in shells)
    if under_fire and hemmed_in(table, battle, unit, salvo.spotter_at):
        for shell in (each for each in shells if each.hex != unit.at):
            fall, site = incoming(battle, salvo, shell)
            if site.unit and _wipes_out(table, fall, site):
                battle = battle.with_unit(site.unit.eliminated())
    return battle


@artillery.adjusts(aftermath)
def shells_land(table: Table, now: Battle, battle: Battle, subject: str | None) -> Battle:
    """Every hex is rolled for before anyone retreats. Retreats lead away from the spotter.

    Each hex hit then gets 1 smoke, up to {smoke_cap} in all.
    """
    salvos = SALVOS.of(now)
    if not salvos:
        return now
    if subject is None:
        return land_in(table, now, None)
    hex: str | None = subject
    if unit := now.units.get(subject):
        now, hex = _way_cleared(table, now, salvos[-1], unit), unit.at
    return land_in(table, now, (hex,))
