"""The bot's use of what its units carry, whether as bolt-ons or as specials on their cards."""

from collections.abc import Iterator
from math import dist

from tableside.games.alpha_strike.bots.appraisal import Facts
from tableside.games.alpha_strike.bots.arena import MINED, Skirmish
from tableside.games.alpha_strike.bots.field import Spot, View, view
from tableside.games.alpha_strike.bots.forms import Form
from tableside.games.alpha_strike.bots.gunnery import Option
from tableside.games.alpha_strike.bots.manoeuvres import BESIDE, CAUTION, SWEPT
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.combat import shots, weapons
from tableside.games.alpha_strike.equipment import cargo, mines, sensors
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.carrying import jettison
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.drones import LAUNCHED
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import Effect
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.using import Use, use
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.positions import HEX, bearing
from tableside.games.alpha_strike.units import Mode
from tableside.geometry.open_table import toward

CONTESTED = 12  # inches from an objective or an enemy, within which mines are worth laying
SENSOR_SPACING = 12
MOST_SENSORS = 3
SCREEN = 2 * HEX  # how far in front of a friend smoke is laid


def set_lights(arena: Skirmish, side: str) -> None:
    """A light is on while it helps its bearer's fire more than the enemy's."""
    if arena.battle.scenario.light == "day":
        return
    duels, seen = arena.appraisal.duels, view(arena.bands[1], "open")
    others = [enemy.form for enemy in arena.enemies[side] if not enemy.unit.token]

    def edge(form: Form) -> float:
        ours = max((duels[form.armed][other.exposed][seen] for other in others), default=0)
        theirs = max((duels[other.armed][form.exposed][seen] for other in others), default=0)
        return ours - CAUTION * theirs

    for piece in arena.friends[side]:
        unit = piece.unit
        able = not unit.helpless and shots.has_light(arena.appraiser.table, unit)
        if able and edge(arena.forms.of(unit.but(light=not unit.light))) > edge(piece.form):
            arena.try_to(sensors.switch_light, ByUnit(unit.name))


def drop_dead_weight(arena: Skirmish, piece: Piece) -> None:
    """Jettison a heavy item that is empty, or a container with nothing to carry."""
    item = piece.form.item
    if item and (item.move or item.tmm):
        idle = item.cargo_percent and not (piece.unit.loads or arena.lying)
        if idle or not piece.form.loaded:
            arena.try_to(jettison, ByUnit(piece.name))


def on_the_move(arena: Skirmish, piece: Piece) -> None:
    """All that a unit does as its move ends."""
    form = piece.form
    if "CT" in form.specials:
        _pick_up(arena, piece)
    if "MDS" in form.specials or form.effect is Effect.MINES:
        _lay_mines(arena, piece)
    if "RSD" in form.specials:
        _drop_sensor(arena, piece)
    if form.item and form.item.effect is Effect.DRONE:
        _fly_drones(arena, piece, form.item.reach)


def _pick_up(arena: Skirmish, piece: Piece) -> None:
    for name, crate in list(arena.lying.items()):
        loading = cargo.Loading(piece.name, name, crate.tons)
        if dist(piece.point, crate.at) <= BESIDE and arena.try_to(cargo.load, loading):
            del arena.lying[name]


def _lay_mines(arena: Skirmish, piece: Piece) -> None:
    """Where it stands, if the enemy is likely to come that way."""
    here = piece.point
    wanted = (
        *(each.at for each in arena.ground.objectives),
        arena.nearest_enemy(piece, here).point,
    )
    if not any(dist(here, at) <= CONTESTED for at in wanted):
        return
    onto = next((n for n, spot in arena.minefields.items() if dist(spot.point, here) <= MINED), "")
    arena.aim_point = piece.spot
    if piece.form.effect is Effect.MINES:
        arena.try_to(use, Use(piece.name, minefield=onto))
    else:
        arena.try_to(mines.lay_mines, mines.AtMinefield(piece.name, onto))


def _needs_eyes(arena: Skirmish, piece: Piece) -> bool:
    return any(friend.form.lobbed for friend in arena.friends[piece.unit.side])


def _drop_sensor(arena: Skirmish, piece: Piece) -> None:
    apart = [dist(piece.point, f.point) for f in arena.friends[piece.unit.side] if f.unit.token]
    covered = len(apart) >= MOST_SENSORS or any(inches < SENSOR_SPACING for inches in apart)
    if not covered and _needs_eyes(arena, piece):
        arena.try_to(sensors.drop_sensor, sensors.Dropping(piece.name))


def _fly_drones(arena: Skirmish, piece: Piece, tether: float) -> None:
    """Keep one in the air, where it sees the most enemies and is as far as may be from them."""
    side, launched = piece.unit.side, LAUNCHED.of(piece.unit)
    flying = [friend for friend in arena.friends[side] if friend.name in launched]
    if not flying and piece.form.loaded and _needs_eyes(arena, piece):
        arena.try_to(use, Use(piece.name))
    enemies = [enemy.point for enemy in arena.enemies[side]]
    safe, sight = arena.bands[1], arena.bands[-1]

    def outlook(end: Spot) -> tuple[int, float]:
        seen = [inches for enemy in enemies if (inches := dist(end.point, enemy)) <= sight]
        return len(seen), min(safe, *seen) if seen else 0

    for drone in flying:
        for gait in drone.form.gaits:
            if gait.mode is Mode.GROUND:
                ends = drone.spot.moves[gait.inches, gait.going]
                if near := [end for end in ends if dist(end.point, piece.point) <= tether]:
                    arena.go(drone, gait, max(near, key=outlook), piece.point)


def options(arena: Skirmish, piece: Piece) -> Iterator[Option]:
    """What it could do in place of an attack."""
    if "MSW" in piece.form.specials and arena.turns_left:
        for name, spot in arena.minefields.items():
            if dist(piece.point, spot.point) <= BESIDE:
                points = SWEPT * arena.battle.minefields[name].density
                yield Option(points, mines.sweep, {"minefield": name})
    if piece.form.effect is Effect.SMOKE and arena.turns_left:
        yield from _screens(arena, piece)


def _screens(arena: Skirmish, piece: Piece) -> Iterator[Option]:
    """Smoke in front of a friend that is getting the worse of an exchange."""
    assert piece.form.item
    attack, side, reach = arena.appraisal.attack, piece.unit.side, piece.form.item.reach
    clouds = [cloud.at for cloud in arena.battle.smoke.values() if isinstance(cloud.at, tuple)]

    def spoilt(attacker: Piece, target: Piece, seen: View) -> float:
        duel = weapons.attack, attacker.form.armed, target.form.exposed
        clear = Facts(seen.inches, seen.cover)
        return target.pip * (attack(*duel, clear) - attack(*duel, clear.but(smoke="heavy")))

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
                    yield Option(points, use, params, aim_point=aim)
