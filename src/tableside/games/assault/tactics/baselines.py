"""Two simple players, by which the bot is measured."""

from collections.abc import Iterator
from typing import Any

from tableside.engine.questions import Asking
from tableside.games.assault import fire, movement, support
from tableside.games.assault.house_rules.off_board_artillery import calling
from tableside.games.assault.house_rules.off_board_artillery.cards import Mode
from tableside.games.assault.house_rules.off_board_artillery.modes import Strike
from tableside.games.assault.house_rules.off_board_artillery.strike import strike
from tableside.games.assault.movement import Move, Pace
from tableside.games.assault.tactics.commander import Commander, Order, hex_of
from tableside.games.assault.units import Unit, corner_toward
from tableside.geometry.hexes import Hex


class Nearest(Commander):
    """Each unit shoots the nearest enemy that it can, or else advances on the nearest."""

    def activate(self) -> bool:
        return any(self.try_each(self._orders(unit)) for unit in self.ready())

    def support(self) -> bool:
        return self.try_each(
            (support.indirect_fire, fire.Shot(unit.name, enemy.name))
            for unit in self.ready()
            if unit.card.indirect
            for enemy in self._by_distance(unit)
        )

    def _by_distance(self, unit: Unit) -> list[Unit]:
        apart = self.survey.apart[hex_of(unit)]
        return sorted(self.enemies(), key=lambda enemy: apart[hex_of(enemy)])

    def _orders(self, unit: Unit) -> Iterator[Order]:
        enemies, views = self._by_distance(unit), self.survey.views[hex_of(unit)]
        for enemy in enemies:
            if views[hex_of(enemy)]:
                yield fire.fire, fire.Fire(unit.name, enemy.name)
        for goal in map(hex_of, enemies[:1]):
            for hex in sorted(self.ends(unit, Pace.NORMAL), key=goal.distance):
                faces = corner_toward(hex, goal) if unit.gun else None
                yield movement.move, Move(unit.name, hex, Pace.NORMAL, faces)


class AtRandom(Commander):
    """Any unit takes any kind of legal action, at any target or to any hex."""

    def deploy(self, unit: Unit, hexes: list[Hex]) -> Hex:
        return self.arena.whim.choice(hexes)

    def choose(self, asking: Asking[Any]) -> Any:
        return self.arena.at_random(asking)

    def plan(self) -> None:
        for battery in self.batteries():
            if self._coin():
                self.arena.try_to(calling.lay_card, calling.ByCard(battery.card.name))
        super().plan()

    def support(self) -> bool:
        orders: list[Order] = []
        for unit in self.ready():
            for enemy in self.enemies():
                if unit.card.indirect:
                    orders.append((support.indirect_fire, fire.Shot(unit.name, enemy.name)))
                if unit.card.smoke:
                    orders.append((support.fire_smoke, support.AtHex(unit.name, hex_of(enemy))))
                orders += [
                    (calling.spot, calling.Spot(unit.name, battery.card.name, hex_of(enemy)))
                    for battery in self.batteries()
                    if battery.laid and not battery.mission
                ]
        return self._any_of(orders)

    def activate(self) -> bool:
        whim, units = self.arena.whim, self.ready()
        waiting = (each.card.name for each in self.batteries() if each.mission)
        strikes: list[Order] = [(strike, Strike(c, whim.choice(list(Mode)))) for c in waiting]
        if self._coin() and self._any_of(strikes):
            return True
        whim.shuffle(units)
        return any(self._any_of(self._orders(unit)) for unit in units) or self._any_of(strikes)

    def finish(self, unit: Unit) -> bool:
        return self._any_of(self._shots(unit))

    def react(self, enemy: Unit) -> bool:
        views = self.survey.views[hex_of(enemy)]
        units = (unit for unit in self.ready() if views[hex_of(unit)])
        return self._coin() and self._any_of(
            [(fire.react, fire.Shot(unit.name, enemy.name)) for unit in units]
        )

    def _shots(self, unit: Unit) -> list[Order]:
        views = self.survey.views[hex_of(unit)]
        seen = (enemy for enemy in self.enemies() if views[hex_of(enemy)])
        return [(fire.fire, fire.Fire(unit.name, enemy.name)) for enemy in seen]

    def _orders(self, unit: Unit) -> list[Order]:
        orders = [*self._shots(unit), (movement.dig_in, movement.ByUnit(unit.name))]
        for pace in Pace:
            if ends := self.ends(unit, pace):
                orders.append((movement.move, Move(unit.name, self.arena.whim.choice(ends), pace)))
        near = (e for e in self.enemies() if hex_of(e).distance(hex_of(unit)) <= unit.card.movement)
        return orders + [(movement.close_combat, movement.Charge(unit.name, e.name)) for e in near]

    def _coin(self) -> bool:
        return self.arena.whim.random() < 0.5

    def _any_of(self, orders: list[Order]) -> bool:
        self.arena.whim.shuffle(orders)
        return self.try_each(orders)
