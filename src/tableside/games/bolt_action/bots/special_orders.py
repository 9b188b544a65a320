"""The bot's charges, dismounting, smoke and calls for support, each with what it should gain."""

from collections.abc import Iterator

from tableside.games.bolt_action.actions import Aimed, Given, dismount
from tableside.games.bolt_action.aiming import Shot
from tableside.games.bolt_action.armament import on_foot
from tableside.games.bolt_action.assaults import Charge, assault, cannot_assault
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.appraisal import charge_shares
from tableside.games.bolt_action.bots.field import Piece, Plan
from tableside.games.bolt_action.bots.ground import PITCH, view_of
from tableside.games.bolt_action.bots.weighing import Weigher
from tableside.games.bolt_action.smoke import fire_smoke
from tableside.games.bolt_action.support import Call, call_support, cannot_call
from tableside.games.bolt_action.volleys import Cover
from tableside.geometry.open_table import toward

BARRAGE = 9  # inches that a barrage is expected to reach
STRUCK = 0.2  # the share of its worth that a unit under a strike is expected to lose
SCREENED = 2  # shots that a cloud is expected to spoil


def charges(bot: Weigher, piece: Piece) -> Iterator[tuple[float, Plan]]:
    field, unit = bot.field, piece.unit
    inches, run = field.inches[piece.spot], piece.paces[Order.RUN][0]
    for foe in bot.enemies:
        if inches[foe.spot] > run or foe.unit.models > unit.models:
            continue
        if cannot_assault(bot.table, unit, foe.unit) or foe.spot not in field.reach(
            piece, Order.RUN
        ):
            continue
        dug_in = field.cover(piece.spot, foe.spot) is not Cover.OPEN
        ours, theirs = bot.arena.appraiser.once(
            charge_shares, piece.guns, unit.models, foe.upright, foe.unit.models, dug_in
        )
        gain = theirs * foe.points * foe.strength - ours * piece.points * piece.strength
        contact = field.free_near(foe.spot)
        yield gain, Plan(assault, Charge(piece.name, foe.name), {piece.name: contact})


def dismounts(bot: Weigher, piece: Piece) -> Iterator[tuple[float, Plan]]:
    """Getting down where it stands, for a better shot than it has from the saddle."""
    walker = Piece(bot.arena.appraiser, on_foot(piece.unit))
    now, target, _ = bot.best_shot(walker, piece.spot, Order.ADVANCE)
    later = bot.best_shot(walker, piece.spot)[0] - bot.best_shot(piece, piece.spot)[0]
    if target and later > 0:
        shots = (Shot(target.name, piece.name),)
        yield now + later, Plan(dismount, Aimed(piece.name, shots=shots), {piece.name: piece.spot})


def screens(bot: Weigher, piece: Piece) -> Iterator[tuple[float, Plan]]:
    """Smoke in front of the enemy that has the best shot at a friend in the open."""
    field, best = bot.field, None
    for foe in bot.enemies:
        views = field.views[foe.spot]
        for friend in () if foe.lobbed else bot.friends:
            view = views[friend.spot]
            if view and (share := foe.standing[friend.prey][view]):
                hazy = max(view, view_of(field.inches[foe.spot][friend.spot], Cover.SOFT))
                saved = (share - foe.standing[friend.prey][hazy]) * friend.points * foe.strength
                if best is None or saved > best[0]:
                    best = saved, foe, friend
    if best is None or field.cover(best[1].spot, best[2].spot) is not Cover.OPEN:
        return
    saved, foe, friend = best
    points, (shortest, longest) = field.survey.points, piece.lobbed.indirect
    aim = field.survey.nearest(toward(points[foe.spot], points[friend.spot], PITCH))
    in_range = shortest <= field.inches[piece.spot][aim] <= longest
    if in_range and any(field.views[spot][aim] for spot in bot.eyes(piece)):
        yield saved * SCREENED, Plan(fire_smoke, Given(piece.name), aim=aim)


def calls(bot: Weigher, piece: Piece) -> Iterator[tuple[float, Plan]]:
    """A strike on the enemy in sight with the most around it, and the fewest friends."""
    field = bot.field
    if piece.unit.has_called_strike or cannot_call(bot.table, field.battle, piece.name):
        return
    by_air = piece.unit.has("air-observer")
    for foe in field.in_sight(bot.side, piece.spot):
        near = field.inches[foe.spot]
        caught = sum(each.points for each in bot.enemies if near[each.spot] <= BARRAGE)
        caught -= 2 * sum(each.points for each in bot.friends if near[each.spot] <= BARRAGE + 6)
        call = Call(piece.name, foe.name if by_air else None)
        yield caught * STRUCK, Plan(call_support, call, aim=foe.spot)
