"""The bot's use of what its units carry, whether as bolt-ons or as specials on their cards."""

from collections.abc import Iterator
from math import dist

from tableside.games.alpha_strike.combat import shots, weapons
from tableside.games.alpha_strike.equipment import cargo, mines, sensors
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.carrying import jettison
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.drones import LAUNCHED
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import Effect
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.using import Use, use
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.positions import HEX, bearing
from tableside.games.alpha_strike.tactics.appraisal import Form
from tableside.games.alpha_strike.tactics.arena import MINED, Skirmish
from tableside.games.alpha_strike.tactics.ground import Spot, view
from tableside.games.alpha_strike.tactics.gunnery import Option, turns_left, worth_of_a_pip
from tableside.games.alpha_strike.tactics.manoeuvres import BESIDE, CAUTION, SWEPT
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.open_table import toward

CONTESTED = 8  # inches from an objective or an enemy, within which mines are worth laying
SENSOR_SPACING = 12
MOST_SENSORS = 3
SCREEN = 2 * HEX  # how far in front of a friend smoke is laid


def set_lights(arena: Skirmish, side: str) -> None:
    """A light is on while it helps its bearer's fire more than the enemy's."""
    if arena.battle.scenario.light == "day":
        return
    appraisal, seen = arena.appraisal, view(arena.bands[1], "open")

    def edge(unit: Unit) -> float:
        form = arena.form(unit)
        others = [arena.form(e) for e in arena.battle.enemies(unit) if not e.token]
        ours = max(appraisal.duel(form, other)[seen] for other in others)
        return ours - CAUTION * max(appraisal.duel(other, form)[seen] for other in others)

    for unit in arena.battle.standing(side):
        able = not unit.helpless and shots.has_light(arena.appraiser.table, unit)
        if able and edge(unit.but(light=not unit.light)) > edge(unit):
            arena.do(sensors.switch_light, ByUnit(unit.name))


def drop_dead_weight(arena: Skirmish, unit: Unit) -> Unit:
    """Jettison a heavy item that is empty, or a container with nothing to carry."""
    form = arena.form(unit)
    item = form.item
    if not (item and (item.move or item.tmm)):
        return unit
    if not form.loaded or (item.cargo_percent and not (unit.loads or arena.lying)):
        arena.do(jettison, ByUnit(unit.name))
    return arena.battle[unit.name]


def on_the_move(arena: Skirmish, unit: Unit) -> None:
    """All that a unit does as its move ends."""
    form, spot = arena.form(unit), arena.pieces[unit.name].spot
    if "CT" in form.specials:
        _pick_up(arena, unit, spot)
    if "MDS" in form.specials or form.holds(Effect.MINES):
        _lay_mines(arena, unit, form, spot)
    if "RSD" in form.specials:
        _drop_sensor(arena, unit, spot)
    if LAUNCHED.of(unit) or form.holds(Effect.DRONE):
        _fly_drones(arena, unit, form, spot)


def _pick_up(arena: Skirmish, unit: Unit, spot: Spot) -> None:
    for name, crate in list(arena.lying.items()):
        loading = cargo.Loading(unit.name, name, crate.tons)
        if dist(spot.point, crate.at) <= BESIDE and arena.try_to(cargo.load, loading):
            del arena.lying[name]


def _lay_mines(arena: Skirmish, unit: Unit, form: Form, spot: Spot) -> None:
    """Where it stands, if the enemy is likely to come that way."""
    enemies = (arena.pieces[enemy.name].spot.point for enemy in arena.battle.enemies(unit))
    wanted = (*(objective.at for objective in arena.ground.objectives), *enemies)
    if not any(dist(spot.point, at) <= CONTESTED for at in wanted):
        return
    onto = next((name for name, at in arena.fields() if dist(at.point, spot.point) <= MINED), "")
    arena.note_mines(spot)
    if form.holds(Effect.MINES):
        arena.try_to(use, Use(unit.name, minefield=onto))
    else:
        arena.try_to(mines.lay_mines, mines.AtMinefield(unit.name, onto))
    arena.note_mines(spot)


def _needs_eyes(arena: Skirmish, side: str) -> bool:
    return any(arena.form(friend).lobbed for friend in arena.battle.standing(side))


def _drop_sensor(arena: Skirmish, unit: Unit, spot: Spot) -> None:
    eyes = [arena.pieces[u.name].spot.point for u in arena.battle.standing(unit.side) if u.token]
    covered = len(eyes) >= MOST_SENSORS or any(dist(spot.point, at) < SENSOR_SPACING for at in eyes)
    if not covered and _needs_eyes(arena, unit.side):
        arena.try_to(sensors.drop_sensor, sensors.Dropping(unit.name))
        arena.note_tokens(spot)


def _fly_drones(arena: Skirmish, unit: Unit, form: Form, spot: Spot) -> None:
    """Keep one in the air, where it sees the most enemies and is as far as may be from them."""
    flying = [arena.battle[name] for name in LAUNCHED.of(unit) if not arena.battle[name].gone]
    if not flying and form.holds(Effect.DRONE) and _needs_eyes(arena, unit.side):
        arena.try_to(use, Use(unit.name))
        arena.note_tokens(spot)
    enemies = [arena.pieces[enemy.name].spot for enemy in arena.battle.enemies(unit)]

    def outlook(end: Spot) -> tuple[int, float]:
        seen = [line.out.inches for enemy in enemies if (line := end.lines_aloft[enemy])]
        return len(seen), min(seen, default=0)

    for drone in flying:
        gait = next(g for g in arena.form(drone).gaits if g.mode is Mode.GROUND)
        ends = arena.pieces[drone.name].spot.moves[gait.inches, gait.going]
        tether = form.item.reach if form.item else 0
        if ends := tuple(end for end in ends if dist(end.point, spot.point) <= tether):
            end = max(ends, key=outlook)
            arena.go(drone, gait, end, end.point)


def options(arena: Skirmish, unit: Unit) -> Iterator[Option]:
    """What it could do in place of an attack."""
    form = arena.form(unit)
    if not turns_left(arena):
        return
    if "MSW" in form.specials:
        here = arena.pieces[unit.name].spot.point
        for name, spot in arena.fields():
            if dist(here, spot.point) <= BESIDE:
                points = SWEPT * arena.battle.minefields[name].density
                yield Option(points, mines.sweep, {"minefield": name})
    if form.holds(Effect.SMOKE):
        yield from _screens(arena, unit, form)


def _screens(arena: Skirmish, unit: Unit, form: Form) -> Iterator[Option]:
    """Smoke in front of a friend that is getting the worse of an exchange."""
    assert form.item
    appraisal, here = arena.appraisal, arena.pieces[unit.name].spot
    clouds = [cloud.at for cloud in arena.battle.smoke.values() if isinstance(cloud.at, tuple)]

    def spoilt(attacker: Form, target: Form, inches: float, cover: str) -> float:
        clear = appraisal.attack(weapons.attack, attacker, target, inches, cover)
        return clear - appraisal.attack(weapons.attack, attacker, target, inches, cover, "heavy")

    for friend in arena.battle.standing(unit.side):
        piece, ours = arena.pieces[friend.name], arena.form(friend)
        if friend.token or friend.doomed or dist(here.point, piece.spot.point) > form.item.reach:
            continue
        for enemy in arena.battle.enemies(unit):
            line = not enemy.doomed and piece.line_to(there := arena.pieces[enemy.name])
            if not line or line.out.inches <= arena.bands[0]:
                continue
            theirs = arena.form(enemy)
            spared = worth_of_a_pip(friend) * spoilt(
                theirs, ours, line.back.inches, line.back.cover
            )
            lost = worth_of_a_pip(enemy) * spoilt(ours, theirs, line.out.inches, line.out.cover)
            if spared > lost:
                aim = arena.field.spot(toward(piece.spot.point, there.spot.point, SCREEN))
                if here.lines[aim] and all(dist(aim.point, at) > SCREEN for at in clouds):
                    heading = bearing(piece.spot.point, there.spot.point) + 90
                    params = {"at": aim.point, "heading": heading}
                    yield Option(spared - lost, use, params, aim_point=aim)
