"""The bot's use of what its units carry, whether as bolt-ons or as specials on their cards."""

from collections.abc import Iterator
from math import dist

from tableside.games.alpha_strike.bots.arena import MINED, AlphaStrikeArena
from tableside.games.alpha_strike.bots.battlefield import Spot, View, view
from tableside.games.alpha_strike.bots.evaluation import AttackFacts
from tableside.games.alpha_strike.bots.manoeuvres import BESIDE, CAUTION, SWEPT
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.bots.stand_ins import StandIn
from tableside.games.alpha_strike.bots.targeting import ScoredAction
from tableside.games.alpha_strike.combat import shots, weapons
from tableside.games.alpha_strike.equipment import cargo, mines, sensors
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.carrying import jettison
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.drones import LAUNCHED
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import ItemEffect
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.using import Use, use
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.positions import HEX, bearing
from tableside.games.alpha_strike.units import Mode
from tableside.geometry.open_table import toward

CONTESTED = 12  # inches from an objective or an enemy, within which mines are worth laying
SENSOR_SPACING = 12
MOST_SENSORS = 3
SCREEN = 2 * HEX  # how far in front of a friend smoke is laid


def set_lights(arena: AlphaStrikeArena, side: str) -> None:
    """Switch on each searchlight that helps its bearer more than the enemy, and off the rest."""
    if arena.battle.scenario.light == "day":
        return
    shot, seen = arena.evaluator.shot, view(arena.bands[1], "open")
    others = [enemy.stand_in for enemy in arena.enemies[side] if not enemy.unit.token]

    def advantage(stand_in: StandIn) -> float:
        ours = max((shot(stand_in, other, seen) for other in others), default=0)
        theirs = max((shot(other, stand_in, seen) for other in others), default=0)
        return ours - CAUTION * theirs

    for piece in arena.friends[side]:
        unit = piece.unit
        able = not unit.helpless and shots.has_light(arena.appraiser.table, unit)
        switched = able and arena.stand_ins.of(unit.but(light=not unit.light))
        if switched and advantage(switched) > advantage(piece.stand_in):
            arena.try_to(sensors.switch_light, ByUnit(unit.name))


def drop_dead_weight(arena: AlphaStrikeArena, piece: Piece) -> None:
    """Jettison a heavy item that is empty, or a container with nothing to carry."""
    item = piece.stand_in.item
    if item and (item.move or item.tmm):
        idle = item.cargo_percent and not (piece.unit.loads or arena.loose_crates)
        if idle or not piece.stand_in.loaded:
            arena.try_to(jettison, ByUnit(piece.name))


def on_the_move(arena: AlphaStrikeArena, piece: Piece) -> None:
    """Use a unit's cargo hold, mines, sensors and drones as its move ends."""
    stand_in = piece.stand_in
    if "CT" in stand_in.specials:
        _pick_up(arena, piece)
    if "MDS" in stand_in.specials or stand_in.effect is ItemEffect.MINES:
        _lay_mines(arena, piece)
    if "RSD" in stand_in.specials:
        _drop_sensor(arena, piece)
    if stand_in.item and stand_in.item.effect is ItemEffect.DRONE:
        _fly_drones(arena, piece, stand_in.item.reach)


def _pick_up(arena: AlphaStrikeArena, piece: Piece) -> None:
    for name, crate in list(arena.loose_crates.items()):
        loading = cargo.Loading(piece.name, name, crate.tons)
        if dist(piece.point, crate.at) <= BESIDE and arena.try_to(cargo.load, loading):
            del arena.loose_crates[name]


def _lay_mines(arena: AlphaStrikeArena, piece: Piece) -> None:
    """Where it stands, if the enemy is likely to come that way."""
    here = piece.point
    wanted = [each.at for each in arena.ground.objectives]
    wanted.append(arena.nearest_enemy(piece, here).point)
    if not any(dist(here, at) <= CONTESTED for at in wanted):
        return
    onto = next((n for n, spot in arena.minefields.items() if dist(spot.point, here) <= MINED), "")
    arena.aim_point = piece.spot
    if piece.stand_in.effect is ItemEffect.MINES:
        arena.try_to(use, Use(piece.name, minefield=onto))
    else:
        arena.try_to(mines.lay_mines, mines.AtMinefield(piece.name, onto))


def _needs_spotter(arena: AlphaStrikeArena, piece: Piece) -> bool:
    return any(friend.stand_in.indirect for friend in arena.friends[piece.unit.side])


def _drop_sensor(arena: AlphaStrikeArena, piece: Piece) -> None:
    apart = [dist(piece.point, f.point) for f in arena.friends[piece.unit.side] if f.unit.token]
    covered = len(apart) >= MOST_SENSORS or any(inches < SENSOR_SPACING for inches in apart)
    if not covered and _needs_spotter(arena, piece):
        arena.try_to(sensors.drop_sensor, sensors.Dropping(piece.name))


def _fly_drones(arena: AlphaStrikeArena, piece: Piece, tether: float) -> None:
    """Keep one in the air, where it sees the most enemies and is as far as may be from them."""
    side, launched = piece.unit.side, LAUNCHED.of(piece.unit)
    flying = [friend for friend in arena.friends[side] if friend.name in launched]
    if not flying and piece.stand_in.loaded and _needs_spotter(arena, piece):
        arena.try_to(use, Use(piece.name))
    enemies = [enemy.point for enemy in arena.enemies[side]]
    safe, sight = arena.bands[1], arena.bands[-1]

    def view_from(end: Spot) -> tuple[int, float]:
        seen = [inches for enemy in enemies if (inches := dist(end.point, enemy)) <= sight]
        return len(seen), min(safe, *seen) if seen else 0

    for drone in flying:
        for move_type in drone.stand_in.move_types:
            if move_type.mode is Mode.GROUND:
                ends = drone.spot.moves[move_type.inches, move_type.mobility]
                if near := [end for end in ends if dist(end.point, piece.point) <= tether]:
                    arena.go(drone, move_type, max(near, key=view_from), piece.point)


def options(arena: AlphaStrikeArena, piece: Piece) -> Iterator[ScoredAction]:
    """The uses of equipment that could take the place of a unit's attack."""
    if "MSW" in piece.stand_in.specials and arena.turns_left:
        for name, spot in arena.minefields.items():
            if dist(piece.point, spot.point) <= BESIDE:
                points = SWEPT * arena.battle.minefields[name].density
                yield ScoredAction(points, mines.sweep, {"minefield": name})
    if piece.stand_in.effect is ItemEffect.SMOKE and arena.turns_left:
        yield from _screens(arena, piece)


def _screens(arena: AlphaStrikeArena, piece: Piece) -> Iterator[ScoredAction]:
    """Smoke in front of a friend that is getting the worse of an exchange."""
    assert piece.stand_in.item
    attack, side, reach = arena.evaluator.attack, piece.unit.side, piece.stand_in.item.reach
    clouds = [cloud.at for cloud in arena.battle.smoke.values() if isinstance(cloud.at, tuple)]

    def spoilt(attacker: Piece, target: Piece, seen: View) -> float:
        pair = weapons.attack, attacker.stand_in.as_attacker, target.stand_in.as_target
        clear = AttackFacts(seen.inches, seen.cover)
        return target.pip * (attack(*pair, clear) - attack(*pair, clear.but(smoke="heavy")))

    for friend in arena.friends[side]:
        if friend.unit.token or friend.unit.doomed or dist(piece.point, friend.point) > reach:
            continue
        for enemy in arena.enemies[side]:
            line = not enemy.unit.doomed and friend.line_to(enemy)
            if not line or line.out.inches <= arena.bands[0]:
                continue
            points = spoilt(enemy, friend, line.back) - spoilt(friend, enemy, line.out)
            if points > 0:
                aim = arena.field.spot(toward(friend.point, enemy.point, SCREEN))
                if piece.spot.lines[aim] and all(dist(aim.point, at) > SCREEN for at in clouds):
                    params = {"at": aim.point, "heading": bearing(friend.point, enemy.point) + 90}
                    yield ScoredAction(points, use, params, aim_point=aim)
