"""The bot's charges, dismounting, smoke and calls for support, each with what it should gain."""

from collections.abc import Iterator

from tableside.games.bolt_action.actions import Aimed, Given, dismount
from tableside.games.bolt_action.aiming import Shot
from tableside.games.bolt_action.armament import on_foot
from tableside.games.bolt_action.assaults import Charge, assault, cannot_assault
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.battlefield import Piece, Plan
from tableside.games.bolt_action.bots.evaluation import charge_shares
from tableside.games.bolt_action.bots.heuristics import HeuristicPlayer
from tableside.games.bolt_action.bots.terrain import PITCH, view_of
from tableside.games.bolt_action.smoke import fire_smoke
from tableside.games.bolt_action.support import Call, call_support, cannot_call
from tableside.games.bolt_action.volleys import Cover
from tableside.geometry.open_table import toward

BARRAGE = 9  # inches that a barrage is expected to reach
STRUCK = 0.2  # the share of its worth that a unit under a strike is expected to lose
SCREENED = 2  # shots that a cloud is expected to spoil


def charges(bot: HeuristicPlayer, piece: Piece) -> Iterator[tuple[float, Plan]]:
    """An assault on each enemy in reach that has no more men."""
    battlefield, unit = bot.battlefield, piece.unit
    inches, run = battlefield.inches[piece.spot], piece.paces[Order.RUN][0]
    for foe in bot.enemies:
        if inches[foe.spot] > run or foe.unit.models > unit.models:
            continue
        in_reach = foe.spot in battlefield.reach(piece, Order.RUN)
        if not in_reach or cannot_assault(bot.table, unit, foe.unit):
            continue
        dug_in = battlefield.cover(piece.spot, foe.spot) is not Cover.OPEN
        ours, theirs = bot.arena.appraiser.once(
            charge_shares, piece.as_firer, unit.models, foe.upright, foe.unit.models, dug_in
        )
        gain = theirs * foe.points * foe.strength - ours * piece.points * piece.strength
        contact = battlefield.free_near(foe.spot)
        yield gain, Plan(assault, Charge(piece.name, foe.name), {piece.name: contact})


def dismounts(bot: HeuristicPlayer, piece: Piece) -> Iterator[tuple[float, Plan]]:
    """Getting down where it stands, for a better shot than it has from the saddle."""
    walker = Piece(bot.arena.appraiser, on_foot(piece.unit))
    now, target, _ = bot.best_shot(walker, piece.spot, Order.ADVANCE)
    later = bot.best_shot(walker, piece.spot)[0] - bot.best_shot(piece, piece.spot)[0]
    if target and later > 0:
        shots = (Shot(target.name, piece.name),)
        yield now + later, Plan(dismount, Aimed(piece.name, shots=shots), {piece.name: piece.spot})


def smoke_screens(bot: HeuristicPlayer, piece: Piece) -> Iterator[tuple[float, Plan]]:
    """Smoke in front of the enemy that has the best shot at a friend in the open."""
    battlefield, best = bot.battlefield, None
    for foe in bot.enemies:
        views = battlefield.views[foe.spot]
        for friend in () if foe.indirect_weapon else bot.friends:
            view = views[friend.spot]
            if view and (share := foe.shares[friend.as_target][view]):
                in_smoke = max(view, view_of(battlefield.inches[foe.spot][friend.spot], Cover.SOFT))
                saved = (
                    (share - foe.shares[friend.as_target][in_smoke]) * friend.points * foe.strength
                )
                if best is None or saved > best[0]:
                    best = saved, foe, friend
    if best is None or battlefield.cover(best[1].spot, best[2].spot) is not Cover.OPEN:
        return
    saved, foe, friend = best
    points, (shortest, longest) = battlefield.lattice.points, piece.indirect_weapon.indirect
    aim = battlefield.lattice.nearest(toward(points[foe.spot], points[friend.spot], PITCH))
    in_range = shortest <= battlefield.inches[piece.spot][aim] <= longest
    if in_range and any(battlefield.views[spot][aim] for spot in bot.viewpoints(piece)):
        yield saved * SCREENED, Plan(fire_smoke, Given(piece.name), aim=aim)


def support_calls(bot: HeuristicPlayer, piece: Piece) -> Iterator[tuple[float, Plan]]:
    """A strike on the enemy in sight with the most around it, and the fewest friends."""
    battlefield = bot.battlefield
    if piece.unit.has_called_strike or cannot_call(bot.table, battlefield.battle, piece.name):
        return
    by_air = piece.unit.has("air-observer")
    for foe in battlefield.in_sight(bot.side, piece.spot):
        near = battlefield.inches[foe.spot]
        caught = sum(each.points for each in bot.enemies if near[each.spot] <= BARRAGE)
        caught -= 2 * sum(each.points for each in bot.friends if near[each.spot] <= BARRAGE + 6)
        call = Call(piece.name, foe.name if by_air else None)
        yield caught * STRUCK, Plan(call_support, call, aim=foe.spot)
