"""Infantry that ride on other units, or inside them."""

from tableside.engine import Refused, Table, action, query
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.combat.weapons import AtTarget
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.positions import HEX
from tableside.games.alpha_strike.profiles import printed
from tableside.games.alpha_strike.terrain import OPEN_TABLE
from tableside.games.alpha_strike.turns import why_not_while_moving
from tableside.games.alpha_strike.units import Mode, Unit


def _fits_inside(battle: Battle, unit: Unit, carrier: Unit) -> bool:
    card = printed(carrier.card)
    space = card.number("IT") + carrier.troop_hold * card.number("CT") / 2
    space += (card.number("MASH") + 1) // 2
    aboard = (u for u in battle.aboard(carrier.name) if u.inside)
    needs = printed(unit.card).number("CAR")
    return 0 < needs <= space - sum(printed(u.card).number("CAR") for u in aboard)


def _fits_outside(battle: Battle, unit: Unit, carrier: Unit) -> bool:
    specials, card = unit.card.specials, carrier.card
    clamps = "XMEC" in specials or ("MEC" in specials and "OMNI" in card.specials)
    return clamps and (card.is_mech or card.is_vehicle) and not battle.rider(carrier.name)


def carriers(battle: Battle, unit: Unit) -> list[Unit]:
    """The friends that have room for it."""
    return [
        other
        for other in (battle.living(unit.side) if unit.card.is_infantry else ())
        if not (other.token or other.card.is_infantry)
        and (_fits_inside(battle, unit, other) or _fits_outside(battle, unit, other))
    ]


def boarded(battle: Battle, unit: Unit, carrier: Unit) -> Unit:
    """The unit aboard its carrier: inside if there is room, or else riding."""
    return unit.but(riding=carrier.name, inside=_fits_inside(battle, unit, carrier))


@action
def mount(table: Table, battle: Battle, onto: AtTarget) -> Battle:
    """Infantry that have not moved board a friend in contact with them: inside, if its IT has room
    for their CAR (half its MASH counts too). One squad may ride outside: with MEC on an OMNI, or
    with XMEC on any 'Mech or vehicle."""
    unit, carrier = battle[onto.unit], battle[onto.target]
    refuse(unit.helpless or why_not_while_moving(battle, unit))
    if unit.turn.mode or unit.riding or carrier not in carriers(battle, unit):
        raise Refused(f"{unit.name} cannot mount {onto.target} now.")
    if battle.ground and not battle.before_play and OPEN_TABLE.gap(unit, carrier) > HEX:
        raise Refused(f"{unit.name} must be beside {onto.target} to mount.")
    unit = boarded(battle, unit, carrier).but(at=carrier.at if battle.ground else unit.at)
    table.note(f"{unit.name} {'boarded' if unit.inside else 'mounted'} {onto.target}.")
    return record(table, battle, unit)


@action
def dismount(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """Riders get down beside their carrier, which is their move."""
    unit = battle[by.unit]
    refuse(why_not_while_moving(battle, unit) if unit.riding else f"{unit.name} is not riding.")
    table.note(f"{unit.name} dismounted.")
    table.moved(unit.name)
    at = battle[unit.riding or unit.name].at
    if battle.ground and isinstance(at, tuple):
        at = OPEN_TABLE.free_near(table, battle, unit, at)
    return record(table, battle, unit.but(riding=None, inside=False, at=at).doing(mode=Mode.GROUND))


@query
def leave_wrecks(table: Table, battle: Battle) -> Battle:
    """Riders survive their carrier. Infantry inside it do not."""
    for unit in battle.units.values():
        if unit.riding and battle[unit.riding].gone:
            if unit.inside:
                table.note(f"{unit.name}: lost with {unit.riding}.")
            battle = record(table, battle, unit.removed() if unit.inside else unit.but(riding=None))
    return battle


def may_convert_hold(battle: Battle, unit: Unit) -> bool:
    """Whether a unit may still swap its CT for IT."""
    empty = "CT" in unit.card.specials and not (unit.troop_hold or unit.loads)
    return empty and not unit.card.is_mech and (battle.before_play or not battle.order)


@action
def convert_hold(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """Before play, any unit but a 'Mech may swap its CT for half as much IT."""
    unit = battle[by.unit]
    if not may_convert_hold(battle, unit):
        raise Refused(f"{unit.name} cannot swap CT for IT: only non-'Mechs may, before play.")
    table.note(f"{unit.name}: the hold now carries infantry.")
    return record(table, battle, unit.but(troop_hold=True))
