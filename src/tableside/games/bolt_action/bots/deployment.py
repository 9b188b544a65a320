"""Setting up: where each unit starts, who rides, and who waits in reserve."""

from collections.abc import Iterator
from math import dist
from random import Random

from tableside.engine.own_rules.missions.running import mission_in_play
from tableside.engine.own_rules.missions.schema import SHARES
from tableside.games.bolt_action.armament import movement
from tableside.games.bolt_action.bag import order_dice
from tableside.games.bolt_action.battle import IN_RESERVE, Battle, Place
from tableside.games.bolt_action.bots.battlefield import Battlefield, Piece, view_from
from tableside.games.bolt_action.bots.evaluation import BAND, View, band_and_cover
from tableside.games.bolt_action.deployment import Deploying, Placing, deploy, place
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.terrain import OPEN_TABLE
from tableside.games.bolt_action.transports import has_room
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.lattice import Lattice, Spot
from tableside.simulation.player import Decision

SPOTS_TRIED = 6  # for each unit, drawn by lot so that no two battles start alike
SAMPLED = 7  # every so many spots are looked at, to judge a view of the table


def deployment(appraiser: Appraiser, field: Battlefield, side: str, rng: Random) -> list[Decision]:
    """All that a side does to set up. Leaders go last, so that they have someone to join."""
    table, battle = appraiser.table, field.battle
    ours = sorted(field.friends[side], key=lambda piece: piece.leads)
    decisions = [*_reserves(appraiser, field, side)]
    taken, platoons = {piece.spot for piece in ours}, dict[str, Spot[View]]()
    for piece in ours:
        zone = map(field.lattice.at.__getitem__, OPEN_TABLE.zone_spots(table, battle, piece.unit))
        if not (free := [spot for spot in zone if spot not in taken]):
            continue
        if piece.unit.has("spotter"):
            tried = rng.choices(free, k=SPOTS_TRIED)
            lookout = max(tried, key=lambda spot: appraiser.once(_in_sight, field.lattice, spot))
            decisions.append(Decision(place, Placing(piece.name, lookout.point, spotter=True)))
        if piece.leads and piece.unit.is_infantry and piece.unit.card.platoon in platoons:
            spot = min(free, key=lambda s: dist(s.point, platoons[piece.unit.card.platoon].point))
        else:
            spot = max(rng.choices(free, k=SPOTS_TRIED), key=lambda s: _merit(field, piece, s))
        platoons.setdefault(piece.unit.card.platoon, spot)
        taken = taken - {piece.spot} | {spot}
        decisions.append(Decision(place, Placing(piece.name, spot.point)))
    return [*decisions, *_passengers(appraiser, ours, battle)]


def _merit(field: Battlefield, piece: Piece, spot: Spot[View]) -> float:
    appraiser, unit, shelter = piece.appraiser, piece.unit, spot.kind in field.shelters
    hides = piece.indirect_weapon and unit.has("spotter")
    if (
        not (hides or unit.has("sniper") or unit.is_observer)
        and movement(appraiser.table, unit).advance
    ):
        return shelter - dist(spot.point, field.lattice.ground.centre) / BAND
    in_sight: float = appraiser.once(_in_sight, field.lattice, spot)
    return shelter + in_sight * (-4 if hides else 8)


def _in_sight(_: Appraiser, lattice: Lattice[View], spot: Spot[View]) -> float:
    """The share of the table that a spot sees within rifle and machine-gun range."""
    bands = [band_and_cover(view_from(spot, other))[0] for other in lattice.spots[::SAMPLED]]
    return sum(0 < band <= 6 * BAND for band in bands) / len(bands)


def _reserves(appraiser: Appraiser, field: Battlefield, side: str) -> Iterator[Decision]:
    """As few as the mission allows, and those that are least use for taking ground."""
    mission = mission_in_play(appraiser.table, field.battle)
    if mission and (arrival := mission.arrival(side)):
        dice = [field.pieces[u.name] for u in order_dice(appraiser.table, field.battle, side)]
        dice.sort(
            key=lambda piece: (piece.unit.place not in IN_RESERVE, piece.is_squad, piece.points)
        )
        for piece in dice[: SHARES[arrival.least_reserves](len(dice))]:
            yield Decision(deploy, Deploying(piece.name, Place.RESERVE))


def _passengers(appraiser: Appraiser, ours: list[Piece], battle: Battle) -> Iterator[Decision]:
    """Each transport takes the dearest unit that fits, has to get close, and has its own die."""
    table, mission = appraiser.table, mission_in_play(appraiser.table, battle)
    arrival = mission and ours and mission.arrival(ours[0].side)
    if arrival and arrival.least_reserves != "none":
        return  # a passenger goes where its transport does, which would upset the count
    for carrier in (piece for piece in ours if piece.unit.card.transport):
        riders = (
            piece
            for piece in ours
            if battle[piece.name].on_table and piece.unit.is_infantry and not piece.leads
            if not (piece.indirect_weapon or piece.unit.is_observer or piece.unit.has("sniper"))
            if movement(table, piece.unit).advance
            and has_room(table, battle, carrier.name, piece.name)
            if len(acts_together(table, battle, piece.name)) == 1
        )
        if rider := max(riders, key=lambda piece: piece.points, default=None):
            battle = battle.change(rider.name, aboard=carrier.name)
            yield Decision(deploy, Deploying(rider.name, transport=carrier.name))
