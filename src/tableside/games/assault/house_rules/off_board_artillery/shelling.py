"""What a strike does to one hex."""

from collections.abc import Callable

from tableside.engine import Table, Value, query, recordable, rule
from tableside.games.assault.attacks import Outcome, attack_unit
from tableside.games.assault.cards import Aspect
from tableside.games.assault.damage import felt, follow_up, take_fire, under_fire
from tableside.games.assault.defence import Attack, Site, Threat, defence_pool, sheltered
from tableside.games.assault.demolition import demolish, has_structure, structure_dice
from tableside.games.assault.dice import Pool, Tally, cancel, exchange, throw
from tableside.games.assault.ground import CRATER, TERRAIN, Place
from tableside.games.assault.support import smoked
from tableside.games.assault.units import Morale, Unit

from . import artillery
from .cards import Mode

BUNKER = "bunker"


class Fall(Value):
    """The shells that come down on one hex."""

    mode: Mode
    pool: Pool
    blast: str
    smoke: int  # markers that need no roll


def _less_one_die(table: Table, pool: Pool, in_bunker: bool) -> Pool:
    keep = int(artillery.options(table).last_die_kept)
    return pool if in_bunker else pool.less_weakest("off-board fire", keep, artillery.name)


@artillery.adjusts(defence_pool)
def lost_die(table: Table, pool: Pool, threat: Threat) -> Pool:
    """Unless in a bunker, a defender loses the weakest die of its whole pool, {last_die_kept}."""
    if not isinstance(threat.attack.kind, Mode):
        return pool
    inside = threat.place.fortification == BUNKER and sheltered(table, threat.unit, threat.place)
    return _less_one_die(table, pool, inside)


@artillery.intercepts(cancel)
def suppressive_cancelling(
    table: Table,
    proceed: Callable[[Tally, Tally, str], Tally],
    attack: Tally,
    defence: Tally,
    kind: str,
) -> Tally:
    """A defence critical cancels only a critical.

    Damage becomes suppression {suppression}.

    Only a critical can cause a fallback.
    """
    if kind is Mode.SUPPRESSIVE:
        if defence.criticals > attack.criticals:
            defence = defence.but(criticals=attack.criticals)
        if artillery.options(table).suppression == "before-cancelling":
            attack = Tally(attack.criticals, 0, attack.hits + attack.suppresses)
    return proceed(attack, defence, kind)


@rule
def keep_heads_down(table: Table, unit: Unit, symbols: Tally) -> Unit:
    """Suppressive fire only suppresses, though its criticals still bring the follow-up."""
    wounds = symbols.criticals if artillery.options(table).suppression == "before-cancelling" else 0
    unit = unit.weakened(wounds)
    suppresses = Tally(suppresses=symbols.suppresses + symbols.damage - wounds)
    if felt(table, unit, suppresses) and unit.morale is Morale.STEADY and not unit.gone:
        unit = unit.but(morale=Morale.SUPPRESSED, marker=None)
    symbols_left = suppresses.but(criticals=symbols.criticals)
    return under_fire(table, follow_up(table, unit, symbols.criticals), wounds, symbols_left)


@query
def craters(table: Table, place: Place) -> bool:
    """Whether a critical can leave a crater here."""
    return artillery.options(table).craters_anywhere or TERRAIN.of(table, place.terrain).craters


@rule
def wreck(table: Table, site: Site, criticals: int, blast: str) -> Site:
    """A critical that survives clears wire or a barricade.

    It also tests a building or fortification for demolition, with the blast die (or blue).

    With no structure there, it leaves a crater {craters_anywhere}.
    """
    place = site.place.but(obstacle="")
    if has_structure(table, place):
        return demolish(table, site.but(place=place), criticals, blast or "B")
    return site.but(place=place.but(terrain=CRATER) if craters(table, place) else place)


def _on_ground(table: Table, fall: Fall, place: Place) -> Tally:
    """With nobody there, a structure defends with its own dice, and open ground with none."""
    structure = has_structure(table, place)
    alterable = structure or place.obstacle or (craters(table, place) and place.terrain != CRATER)
    if not (alterable and artillery.options(table).empty_hexes):
        return Tally()
    own = Pool(structure_dice(table, place, Aspect.ABOVE), what=f"{fall.pool.what}: defence")
    defence = _less_one_die(table, own, place.fortification == BUNKER)
    return exchange(table, fall.pool, defence, fall.mode)


@query
def explode(table: Table, fall: Fall, site: Site) -> Outcome:
    """In each hex: damage, suppression, the follow-up, then demolition or a crater."""
    if site.unit:
        threat = Threat(Attack(fall.pool, fall.mode, plunging=True), site.unit, site.place)
        harm = keep_heads_down if fall.mode is Mode.SUPPRESSIVE else take_fire
        unit, symbols = attack_unit(table, threat, harm)
        after = site.but(unit=unit)
    else:
        symbols, after = _on_ground(table, fall, site.place), site
    if symbols.criticals:
        after = wreck(table, after, symbols.criticals, fall.blast)
    return Outcome.of(site, after, symbols)


@recordable(lambda fall, site: fall.pool.what)
def shell_hex(table: Table, fall: Fall, site: Site) -> Outcome:
    """A smoke screen harms nothing, and makes a marker for each hit or critical."""
    outcome, markers = Outcome(site, site), fall.smoke
    if fall.mode is Mode.SMOKE:
        markers += throw(table, fall.pool).damage
    elif fall.pool.dice:
        outcome = explode(table, fall, site)
    place = smoked(outcome.after.place, markers, artillery.options(table).smoke_cap)
    return outcome.but(after=outcome.after.but(place=place))
