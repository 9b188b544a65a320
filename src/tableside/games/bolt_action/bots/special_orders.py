"""Orders beyond the six, each with the points that it should gain."""

from collections.abc import Iterator
from math import dist

from tableside.games.bolt_action.actions import Aimed, dismount
from tableside.games.bolt_action.armament import is_launcher, movement, on_foot
from tableside.games.bolt_action.assaults import Charge, assault, cannot_assault
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.battlefield import NO_SHOT, Aim, Battlefield, Piece, view_from
from tableside.games.bolt_action.bots.evaluation import SECOND_SHELL, View, charge_shares, view_of
from tableside.games.bolt_action.indirect import ranging_in, spots_from, spotters
from tableside.games.bolt_action.manoeuvres import CONTACT
from tableside.games.bolt_action.sighting import cover_from
from tableside.games.bolt_action.smoke import AtPoint, fire_smoke, smoke_weapon
from tableside.games.bolt_action.support import Call, call_support, cannot_call
from tableside.games.bolt_action.volleys import SHOOTING, Cover
from tableside.geometry.plane import toward
from tableside.simulation.lattice import Spot
from tableside.simulation.player import Decision

BARRAGE = 9  # inches that a barrage is expected to reach
STRUCK = 0.2  # the share of its worth that a unit under a strike is expected to lose
SCREENED = 2  # shots that a cloud is expected to spoil

Candidates = Iterator[tuple[float, Decision]]


def special_orders(
    field: Battlefield, piece: Piece, allowed: list[Order], smoke: bool
) -> Candidates:
    """Assaults, dismounting, `smoke` if wanted, and support, for a piece that is on the table."""
    if piece.is_squad and Order.RUN in allowed:
        yield from _charges(field, piece)
    if piece.unit.is_mounted and Order.ADVANCE in allowed:
        yield from _dismounts(field, piece)
    lobs = piece.indirect_weapon and Order.FIRE in allowed
    if smoke and lobs and smoke_weapon(piece.appraiser.table, piece.unit):
        yield from _smoke_screens(field, piece)
    if piece.unit.is_observer and not cannot_call(piece.appraiser.table, field.battle, piece.name):
        yield from _support_calls(field, piece)


def _apart(one: Piece, other: Piece) -> float:
    return dist(one.spot.point, other.spot.point)


def _charges(field: Battlefield, piece: Piece) -> Candidates:
    """An assault on each enemy in reach that has no more men."""
    unit, table = piece.unit, piece.appraiser.table
    reach = movement(table, unit).run + CONTACT
    for foe in field.enemies[piece.side]:
        if _apart(piece, foe) > reach or foe.unit.models > unit.models:
            continue
        if not cannot_assault(table, unit, foe.unit):
            sides = piece.as_firer, unit.models, foe.upright, foe.unit.models
            dug_in = cover_from(table, field.battle, piece.name, foe.name) is not Cover.OPEN
            ours, theirs = piece.appraiser.once(charge_shares, *sides, dug_in)
            gain = theirs * foe.points * foe.strength - ours * piece.points * piece.strength
            yield gain, Decision(assault, Charge(piece.name, foe.name), "It should win the fight")


def _dismounts(field: Battlefield, piece: Piece) -> Candidates:
    """Getting down where it stands, for a better shot than it has from the saddle."""
    walker = Piece(piece.appraiser, on_foot(piece.unit), piece.spot)
    now, target, _ = field.best_shot(walker, piece.spot, Order.ADVANCE)
    later = field.best_shot(walker, piece.spot)[0] - field.best_shot(piece, piece.spot)[0]
    if target and later > 0:
        aimed = Aimed(piece.name, target.name, to=piece.spot.point)
        yield now + later, Decision(dismount, aimed, "It shoots better on foot")


def _smoke_screens(field: Battlefield, piece: Piece) -> Candidates:
    """Smoke in front of the enemy that has the best shot at a friend in the open."""
    saved, pair = 0.0, None
    for foe in field.enemies[piece.side]:
        for friend in () if foe.indirect_weapon else field.friends[piece.side]:
            view, shares = view_from(foe.spot, friend.spot), foe.shares[friend.as_target]
            if view and (share := shares[view]):
                in_smoke = shares[max(view, view_of(_apart(foe, friend), Cover.SOFT))]
                if (gain := (share - in_smoke) * friend.points * foe.strength) > saved:
                    saved, pair = gain, (foe, friend)
    table, lattice = piece.appraiser.table, field.lattice
    if pair and cover_from(table, field.battle, pair[0].name, pair[1].name) is Cover.OPEN:
        aim = lattice.nearest(toward(pair[0].spot.point, pair[1].spot.point, lattice.pitch))
        decision = Decision(fire_smoke, AtPoint(piece.name, aim.point), f"To screen {pair[1].name}")
        yield saved * SCREENED, decision


def _support_calls(field: Battlefield, piece: Piece) -> Candidates:
    """A strike on the enemy in sight with the most around it, and the fewest friends."""
    enemies, friends = field.enemies[piece.side], field.friends[piece.side]
    for foe in (each for each in enemies if piece.spot.lines[each.spot]):
        caught = sum(each.points for each in enemies if _apart(foe, each) <= BARRAGE)
        ours = sum(each.points for each in friends if _apart(foe, each) <= BARRAGE + 6)
        by_air = piece.unit.has("air-observer")
        call = Call(piece.name, foe.name) if by_air else Call(piece.name, at=foe.spot.point)
        yield (caught - 2 * ours) * STRUCK, Decision(call_support, call, "The enemy is bunched up")


def best_shell(field: Battlefield, piece: Piece) -> Aim:
    """The best shot of an indirect weapon, which may use a spotter and gains by ranging in."""
    table, battle, weapon = piece.appraiser.table, field.battle, piece.indirect_weapon
    lent = (
        spots_from(battle, piece.name, n) for n in spotters(table, battle, piece.unit, weapon)[0]
    )
    eyes: list[Spot[View]] = [piece.spot, *(field.lattice.at[at] for at in lent if at)]
    best = field.best_shot(piece, piece.spot) if weapon.range else NO_SHOT
    (shortest, longest), ranging = weapon.indirect, piece.unit.ranging
    for foe in field.enemies[piece.side]:
        inches = _apart(piece, foe)
        if is_launcher(piece.unit, weapon) and not _clear_for_salvo(field, piece, foe):
            continue
        if shortest <= inches <= longest and any(spot.lines[foe.spot] for spot in eyes):
            view = view_of(max(inches, shortest + 1), Cover.OPEN)
            worth = piece.shares[foe.as_target][view] * foe.points
            if ranging and ranging.target == foe.name:
                now, usual = (ranging_in(table, each).value for each in (ranging, SECOND_SHELL))
                worth *= (8 - now) / (7 - usual)
            best = (worth, foe, view) if worth > best[0] else best
    return best


def _clear_for_salvo(field: Battlefield, piece: Piece, foe: Piece) -> bool:
    """Whether a multiple launcher is far enough from an enemy, and so are all its friends."""
    table, friends = piece.appraiser.table, field.friends[piece.side]
    clear = all(_apart(foe, each) > SHOOTING(table, "launcher-spread") for each in friends)
    return clear and _apart(piece, foe) >= SHOOTING(table, "launcher-minimum")
