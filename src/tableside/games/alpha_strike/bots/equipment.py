"""The bot's use of its units' specials: lights, holds, mines and sensors."""

from collections.abc import Iterator
from math import dist

from tableside.games.alpha_strike.bots.battlefield import Battlefield, Piece
from tableside.games.alpha_strike.bots.evaluation import view
from tableside.games.alpha_strike.bots.hints import Scored
from tableside.games.alpha_strike.bots.manoeuvres import CAUTION, OBJECTIVE
from tableside.games.alpha_strike.bots.stand_ins import StandIn
from tableside.games.alpha_strike.combat import shots
from tableside.games.alpha_strike.equipment import cargo, mines, sensors
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.objectives import objectives_in_play
from tableside.simulation.goals import Goal
from tableside.simulation.player import Decision

CONTESTED = 12  # inches from an objective or an enemy, within which mines are worth laying
SENSOR_SPACING = 12
MOST_SENSORS = 3
SWEPT = 1.5  # points that clearing a minefield is worth, for each level of its density


def switching_lights(field: Battlefield, side: str) -> Iterator[Decision]:
    """Switch on each searchlight that helps its bearer more than the enemy, and off the rest."""
    shot, seen = field.evaluator.shot, view(field.bands[1], "open")
    others = [enemy.stand_in for enemy in field.enemies[side] if not enemy.unit.token]

    def advantage(stand_in: StandIn) -> float:
        ours = max((shot(stand_in, other, seen) for other in others), default=0)
        theirs = max((shot(other, stand_in, seen) for other in others), default=0)
        return ours - CAUTION * theirs

    for piece in field.friends[side]:
        unit = piece.unit
        able = not unit.helpless and shots.has_light(field.table, unit)
        switched = able and field.evaluator.stand_ins.of(unit.but(light=not unit.light))
        if switched and advantage(switched) > advantage(piece.stand_in):
            yield Decision(sensors.switch_light, ByUnit(unit.name))


def goals(field: Battlefield, side: str) -> Iterator[Goal]:
    """The crates and minefields, each for the units that are equipped for it."""
    battle, ours = field.battle, field.friends[side]
    for name, at in battle.crates.items():
        assert battle.ground
        crate = battle.ground.named_crates[name]
        able = (p for p in ours if "CT" in p.stand_in.specials)
        names = frozenset(p.name for p in able if cargo.room(field.table, p.unit) >= crate.tons)
        yield Goal(name, at, cargo.BESIDE, crate.points / OBJECTIVE, names)
    sweepers = frozenset(piece.name for piece in ours if "MSW" in piece.stand_in.specials)
    for each in battle.minefields.values():
        if each.at:
            yield Goal(each.name, each.at, cargo.BESIDE, SWEPT * each.density / OBJECTIVE, sweepers)


def after_move(field: Battlefield, piece: Piece) -> Iterator[Decision]:
    """Use a unit's cargo hold, mines and sensors as its move ends."""
    specials, friends = piece.stand_in.specials, field.friends[piece.unit.side]
    for name, at in field.battle.crates.items() if "CT" in specials else ():
        if dist(piece.point, at) <= cargo.BESIDE:
            yield Decision(cargo.load, cargo.Loading(piece.name, name), "It scores at the end")
    if "MDS" in specials and is_contested(field, piece):
        yield Decision(
            mines.lay_mines, mines.AtMinefield(piece.name), "The enemy will come this way"
        )
    if "RSD" in specials and needs_spotter(field, piece):
        apart = [dist(piece.point, each.point) for each in friends if each.unit.token]
        if len(apart) < MOST_SENSORS and all(inches >= SENSOR_SPACING for inches in apart):
            yield Decision(
                sensors.drop_sensor, sensors.Dropping(piece.name), "To spot for its side"
            )


def is_contested(field: Battlefield, piece: Piece) -> bool:
    """Whether the enemy is likely to come where a piece stands."""
    wanted = [field.nearest_enemy(piece).point, *(o.at for o in objectives_in_play(field.battle))]
    return any(dist(piece.point, at) <= CONTESTED for at in wanted)


def needs_spotter(field: Battlefield, piece: Piece) -> bool:
    """Whether any unit of a piece's side could fire indirectly."""
    return any(friend.stand_in.indirect for friend in field.friends[piece.unit.side])


def sweeps(field: Battlefield, piece: Piece) -> Iterator[Scored]:
    """The minefields that a unit could sweep in place of its attack."""
    able = "MSW" in piece.stand_in.specials and field.turns_left
    for each in field.battle.minefields.values() if able else ():
        if each.at and dist(piece.point, each.at) <= cargo.BESIDE:
            name = each.name if len(field.battle.minefields) > 1 else ""
            sweep = Decision(mines.sweep, mines.AtMinefield(piece.name, name), "To clear the way")
            yield SWEPT * each.density, sweep
