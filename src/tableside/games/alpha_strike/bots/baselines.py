"""Two simple players, by which the bot is measured."""

from collections.abc import Iterator
from math import dist
from typing import Any

from tableside.engine.core.questions import AskedQuestion
from tableside.games.alpha_strike import movement
from tableside.games.alpha_strike.bots.battlefield import Spot
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.bots.player import AttackOrder, BasePlayer, PlannedMove
from tableside.games.alpha_strike.bots.stand_ins import MoveType
from tableside.games.alpha_strike.combat import physical, weapons
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.carrying import JETTISON
from tableside.games.alpha_strike.units import Mode


class Nearest(BasePlayer):
    """Walks toward the nearest enemy, and shoots the nearest that it can."""

    def plan(self, piece: Piece, move_types: tuple[MoveType, ...]) -> PlannedMove:
        walks = tuple(each for each in move_types if each.mode not in (Mode.JUMP, Mode.SPRINT))
        enemy = self.arena.nearest_enemy(piece, piece.point)
        return self.toward(piece, walks or move_types, enemy.point)

    def orders(self, piece: Piece) -> Iterator[AttackOrder]:
        """Drones and sensors come last."""
        enemies = self.arena.enemies[self.side]
        for enemy in sorted(enemies, key=lambda e: (e.unit.token, dist(piece.point, e.point))):
            yield weapons.attack, weapons.AtTarget(piece.name, enemy.name)


class AtRandom(BasePlayer):
    """Any legal move, any attack or none, and any answer."""

    def deploy(self, spots: list[Spot]) -> Spot:
        return self.arena.choice_rng.choice(spots)

    def choose(self, asked: AskedQuestion[Any]) -> Any:
        # Its move is picked already, and might not be legal without its bolt-on.
        return asked.default if asked.question is JETTISON else self.arena.at_random(asked)

    def next_to_move(self, pieces: list[Piece]) -> Piece:
        return self.arena.choice_rng.choice(pieces)

    def plan(self, piece: Piece, move_types: tuple[MoveType, ...]) -> PlannedMove:
        choice_rng, ground = self.arena.choice_rng, self.arena.ground
        faces = choice_rng.uniform(0, ground.width), choice_rng.uniform(0, ground.depth)
        return *choice_rng.choice(self.moves(piece, move_types)), faces

    def orders(self, piece: Piece) -> Iterator[AttackOrder]:
        arena, direct = self.arena, (*piece.stand_in.direct, physical.physical)
        friends = [friend.name for friend in arena.friends[self.side] if friend is not piece]
        orders: list[AttackOrder] = [(weapons.hold_fire, movement.ByUnit(piece.name))]
        for enemy in arena.enemies[self.side]:
            names = {"unit": piece.name, "target": enemy.name}
            orders += [(each, each.schema(**names)) for each in direct]
            for action in piece.stand_in.indirect if friends else ():
                spotter = arena.choice_rng.choice(friends)
                orders.append((action, action.schema(**names, spotter=spotter)))
        arena.choice_rng.shuffle(orders)
        return iter(orders)
