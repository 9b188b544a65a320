"""Setting up. Every kind of player deploys alike, so that only their play is compared."""

from itertools import zip_longest

from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.bots.field import Field, Piece
from tableside.games.bolt_action.bots.ground import BAND, Spot, Survey, band_and_cover
from tableside.games.bolt_action.deployment import Deploying, deploy
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.transports import has_room
from tableside.simulation.arena import Arena

LOOKS = 6  # spots that it compares for each unit, drawn by lot so that no two battles start alike


def deploy_sides(arena: Arena[Battle], field: Field, battle: Battle) -> Battle:
    """The sides take turns to place a unit, leaders last so that they have someone to join."""
    forces = [
        sorted((p for p in field.pieces.values() if p.side == side), key=lambda p: p.leads)
        for side in battle.sides
    ]
    for pair in zip_longest(*forces):
        for seat, piece in enumerate(pair):
            if piece:
                battle = field.put(battle, piece, _spot_for(arena, field, piece, seat))
                piece.facing = 180 * (1 - seat)
    for carrier in field.pieces.values():
        if carrier.unit.card.transport and (rider := _rider(arena, field, battle, carrier)):
            battle = arena.take(deploy, battle, Deploying(rider.name, transport=carrier.name))
            rider.spot, battle = carrier.spot, battle.change(rider.name, at=None)
    field.look(battle)
    field.recount()
    return battle


def _spot_for(arena: Arena[Battle], field: Field, piece: Piece, seat: int) -> Spot:
    survey = field.survey
    free = [spot for spot in survey.zones[seat] if spot not in field.taken]
    outlook: list[float] = arena.appraiser.once(_outlooks, survey)
    if piece.unit.has("spotter"):
        piece.lookout = max(arena.choice_rng.choices(free, k=LOOKS), key=outlook.__getitem__)
    walks, barred = piece.paces[Order.ADVANCE]
    if piece.unit.is_mounted or not piece.unit.is_infantry:
        free = [spot for spot in free if survey.terrain[spot] not in barred] or free
    if piece.leads and piece.unit.is_infantry:
        platoon = [
            other.spot
            for other in field.pieces.values()
            if other.spot >= 0
            and (other.side, other.unit.card.platoon) == (piece.side, piece.unit.card.platoon)
        ]
        if platoon:
            return min(free, key=field.inches[platoon[0]].__getitem__)
    middle = field.inches[survey.middle]

    def merit(spot: Spot) -> float:
        shelter = bool(survey.terrain[spot])
        if piece.lobbed and piece.lookout is not None:
            return shelter - 4 * outlook[spot]
        if walks and not (piece.unit.has("sniper") or piece.unit.is_observer):
            return shelter - middle[spot] / BAND
        return shelter + 8 * outlook[spot]

    return max(arena.choice_rng.choices(free, k=LOOKS), key=merit)


def _outlooks(_: object, survey: Survey) -> list[float]:
    """The share of the table that each spot sees within rifle and machine-gun range."""
    return [
        sum(0 < band_and_cover(view)[0] <= 6 * BAND for view in views) / len(views)
        for views in survey.views
    ]


def _rider(arena: Arena[Battle], field: Field, battle: Battle, carrier: Piece) -> Piece | None:
    """The dearest unit that fits, has to get close, and has a die of its own."""
    riders = (
        piece
        for piece in field.pieces.values()
        if battle[piece.name].on_table
        and piece.unit.is_infantry
        and piece.paces[Order.ADVANCE][0]
        and not (piece.leads or piece.lobbed or piece.unit.is_observer or piece.unit.has("sniper"))
        and has_room(battle, carrier.name, piece.name)
        and len(acts_together(arena.appraiser.table, battle, piece.name)) == 1
    )
    return max(riders, key=lambda piece: piece.points, default=None)
