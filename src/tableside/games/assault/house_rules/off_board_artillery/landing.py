"""Resolving a salvo's hexes: all at once in play, and for odds only those that are looked at."""

from tableside.engine import Table, rule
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


def _land_one(table: Table, shell: Shell, battle: Battle, salvo: Salvo) -> Outcome:
    return shell_hex(table, *incoming(battle, salvo, shell))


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
        for _ in range(shell.fades):
            battle = battle.with_place(shell.hex, thinned(table, battle.place(shell.hex)))
    traced_on = battle.but(changed=ground)  # retreats come before craters
    for outcome in outcomes:
        battle = forced_moves(table, battle, outcome, salvo.spotter_at, traced_on)
    return battle, report


def land_in(table: Table, battle: Battle, hexes: tuple[str | None, ...] | None) -> Battle:
    """The shells in these hexes, or in all of them, land; the rest go on hanging."""
    hanging = []
    for salvo in SALVOS.of(battle):
        wanted = (shell for shell in salvo.shells if hexes is None or shell.hex in hexes)
        due = () if salvo.held else tuple(wanted)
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
            fall, site = incoming(battle, salvo, shell)
            if site.unit and _wipes_out(table, fall, site):
                battle = battle.with_unit(site.unit.eliminated())
    return battle


@artillery.adjusts(aftermath)
def shells_land(table: Table, now: Battle, battle: Battle, subject: str | None) -> Battle:
    """A critical that survives clears wire or a barricade, and either tests a building or
    fortification for demolition or leaves a crater. Each target hex then gets 1 smoke. A smoke
    screen instead makes 1 smoke for each hit or critical, and 1 more in the impact hex; the
    other hexes roll {smoke_dice}. A strike fills a hex to {smoke_cap} smoke at most.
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
