"""Two simple players, by which the bot is measured."""

from collections.abc import Iterator
from typing import Any

from tableside.engine.core.questions import AskedQuestion
from tableside.games.assault import fire, movement, support
from tableside.games.assault.bots.battlefield import Piece
from tableside.games.assault.bots.player import BasePlayer, Order
from tableside.games.assault.house_rules.off_board_artillery import calling
from tableside.games.assault.house_rules.off_board_artillery.cards import Mode
from tableside.games.assault.house_rules.off_board_artillery.modes import Strike
from tableside.games.assault.house_rules.off_board_artillery.strike import strike
from tableside.games.assault.movement import Move, Pace
from tableside.games.assault.units import corner_toward
from tableside.geometry.hexes import Hex


class Nearest(BasePlayer):
    """Each unit shoots the nearest enemy that it can, or else advances on the nearest."""

    def activate(self) -> bool:
        return any(self.try_each(self._orders(piece)) for piece in self.ready())

    def support(self) -> bool:
        return self.try_each(
            (support.indirect_fire, fire.Shot(piece.name, enemy.name))
            for piece in self.ready()
            if piece.unit.card.indirect
            for enemy in self._by_distance(piece)
        )

    def _by_distance(self, piece: Piece) -> list[Piece]:
        return sorted(self.enemies(), key=lambda enemy: piece.apart[enemy.hex])

    def _orders(self, piece: Piece) -> Iterator[Order]:
        enemies = self._by_distance(piece)
        for enemy in enemies:
            if piece.lines[enemy.hex]:
                yield fire.fire, fire.Fire(piece.name, enemy.name)
        for goal in (enemy.hex for enemy in enemies[:1]):
            for hex in sorted(self.terrain.ends(piece.unit, Pace.NORMAL), key=goal.distance):
                faces = corner_toward(hex, goal) if piece.unit.gun else None
                yield movement.move, Move(piece.name, hex, Pace.NORMAL, faces)


class AtRandom(BasePlayer):
    """Any unit moves, fires, digs in or charges, at any target or to any hex."""

    def deploy(self, hexes: list[Hex]) -> Hex:
        return self.arena.choice_rng.choice(hexes)

    def choose(self, asked: AskedQuestion[Any]) -> Any:
        return self.arena.at_random(asked)

    def plan(self) -> None:
        for battery in self.batteries():
            if self._coin():
                self.arena.try_to(calling.lay_card, calling.ByCard(battery.card.name))
        super().plan()

    def support(self) -> bool:
        orders: list[Order] = []
        for piece in self.ready():
            for enemy in self.enemies():
                if piece.unit.card.indirect:
                    orders.append((support.indirect_fire, fire.Shot(piece.name, enemy.name)))
                if piece.unit.card.smoke:
                    orders.append((support.fire_smoke, support.AtHex(piece.name, enemy.hex)))
                orders += [
                    (calling.spot, calling.Spot(piece.name, battery.card.name, enemy.hex))
                    for battery in self.batteries()
                    if battery.laid and not battery.mission
                ]
        return self._any_of(orders)

    def activate(self) -> bool:
        choice_rng, pieces = self.arena.choice_rng, self.ready()
        waiting = (each.card.name for each in self.batteries() if each.mission)
        strikes: list[Order] = [(strike, Strike(c, choice_rng.choice(list(Mode)))) for c in waiting]
        if self._coin() and self._any_of(strikes):
            return True
        choice_rng.shuffle(pieces)
        return any(self._any_of(self._orders(piece)) for piece in pieces) or self._any_of(strikes)

    def finish(self, piece: Piece) -> bool:
        return self._any_of(self._shots(piece))

    def react(self, enemy: Piece) -> bool:
        watchers = (piece for piece in self.ready() if enemy.lines[piece.hex])
        return self._coin() and self._any_of(
            [(fire.react, fire.Shot(piece.name, enemy.name)) for piece in watchers]
        )

    def _shots(self, piece: Piece) -> list[Order]:
        seen = (enemy for enemy in self.enemies() if piece.lines[enemy.hex])
        return [(fire.fire, fire.Fire(piece.name, enemy.name)) for enemy in seen]

    def _orders(self, piece: Piece) -> list[Order]:
        unit = piece.unit
        orders = [*self._shots(piece), (movement.dig_in, movement.ByUnit(unit.name))]
        for pace in (Pace.NORMAL, Pace.FAST, Pace.HALF):
            if ends := self.terrain.ends(unit, pace):
                orders.append(
                    (movement.move, Move(unit.name, self.arena.choice_rng.choice(ends), pace))
                )
        near = (e for e in self.enemies() if piece.apart[e.hex] <= unit.card.movement)
        return orders + [(movement.close_combat, movement.Charge(unit.name, e.name)) for e in near]

    def _coin(self) -> bool:
        return self.arena.choice_rng.random() < 0.5

    def _any_of(self, orders: list[Order]) -> bool:
        self.arena.choice_rng.shuffle(orders)
        return self.try_each(orders)
