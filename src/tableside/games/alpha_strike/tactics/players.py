"""What every player does alike, and the two simple ones that the bot is measured against."""

from collections.abc import Iterator
from math import dist
from typing import Any

from tableside.engine import Value
from tableside.engine.questions import Asking
from tableside.games.alpha_strike import movement, turns
from tableside.games.alpha_strike.battle import Phase
from tableside.games.alpha_strike.combat import physical, weapons
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.carrying import JETTISON
from tableside.games.alpha_strike.positions import Point
from tableside.games.alpha_strike.tactics.appraisal import Attack, Gait
from tableside.games.alpha_strike.tactics.arena import Skirmish
from tableside.games.alpha_strike.tactics.ground import Spot
from tableside.games.alpha_strike.units import Mode, Unit

Order = tuple[Attack, Value]


class Nearest:
    """Advances on the nearest enemy, and shoots the nearest that it can."""

    def __init__(self, arena: Skirmish, side: str) -> None:
        self.arena = arena
        self.side = side
        self.table = arena.appraiser.table

    def deploy(self, unit: Unit, spots: list[Spot]) -> Spot:
        """Somewhere in the middle half of the edge."""
        quarter = len(spots) // 4
        return self.arena.whim.choice(spots[quarter : len(spots) - quarter])

    def prepare(self) -> None:
        """Before the initiative is rolled."""

    def choose(self, asking: Asking[Any]) -> Any:
        return asking.default

    def move(self) -> None:
        arena = self.arena
        unit = self.next_to_move(turns.unmoved(arena, arena.battle, self.side))
        if movement.must_withdraw(self.table, arena.battle, unit):
            self._withdraw(unit)
        else:
            self.manoeuvre(unit)
        arena.activated()

    def attack(self) -> None:
        """All the side's attacks."""
        arena = self.arena
        for name in self.firing_order(turns.yet_to_attack(arena, arena.battle, self.side)):
            while not (unit := arena.battle[name]).turn.finished and any(
                arena.try_to(*order) for order in self.orders(unit)
            ):
                arena.activated()
        order = arena.battle.order
        if order and order.phase is Phase.COMBAT and order.due[0] == self.side:
            arena.do(weapons.cease_fire, weapons.BySide(self.side))

    def next_to_move(self, units: list[Unit]) -> Unit:
        return units[0]

    def firing_order(self, units: list[Unit]) -> list[str]:
        return [unit.name for unit in units]

    def manoeuvre(self, unit: Unit) -> None:
        enemy = self.point(self.by_distance(unit)[0])
        self._head_for(unit, enemy, (Mode.STANDSTILL, Mode.GROUND, Mode.MINIMUM))

    def orders(self, unit: Unit) -> Iterator[Order]:
        """The attacks to try, until the rules allow one."""
        for enemy in self.by_distance(unit):
            yield weapons.attack, weapons.AtTarget(unit.name, enemy.name)

    def point(self, unit: Unit) -> Point:
        return self.arena.pieces[unit.name].spot.point

    def by_distance(self, unit: Unit) -> list[Unit]:
        """Its enemies, nearest first, and drones and sensors last."""
        here = self.point(unit)
        enemies = self.arena.battle.enemies(unit)
        return sorted(enemies, key=lambda enemy: (enemy.token, dist(here, self.point(enemy))))

    def moves(self, unit: Unit) -> Iterator[tuple[Gait, Spot]]:
        arena = self.arena
        here, taken = arena.pieces[unit.name].spot, arena.taken()
        for gait in arena.form(unit).gaits:
            if gait.mode is Mode.STANDSTILL:
                yield gait, here
            for end in here.moves[gait.inches, gait.going]:
                if end not in taken and not arena.in_the_way(unit, gait, end):
                    yield gait, end

    def _head_for(self, unit: Unit, goal: Point, modes: tuple[Mode, ...]) -> None:
        moves = [each for each in self.moves(unit) if each[0].mode in modes]
        # One that is boxed in goes through the motions.
        stuck = self.arena.form(unit).gaits[-1], self.arena.pieces[unit.name].spot
        gait, end = min(moves, key=lambda each: dist(each[1].point, goal), default=stuck)
        self.arena.go(unit, gait, end, goal)

    def _withdraw(self, unit: Unit) -> None:
        (x, y), home = self.point(unit), self.arena.home(unit)
        if abs(y - home) <= max(gait.inches for gait in self.arena.form(unit).gaits):
            self.arena.do(movement.withdraw, movement.ByUnit(unit.name))
        else:
            self._head_for(unit, (x, home), (Mode.GROUND, Mode.JUMP, Mode.SPRINT, Mode.MINIMUM))


class Haphazard(Nearest):
    """Any legal move, any attack or none, and any answer."""

    def deploy(self, unit: Unit, spots: list[Spot]) -> Spot:
        return self.arena.whim.choice(spots)

    def choose(self, asking: Asking[Any]) -> Any:
        # Its move is picked already, and might not be legal without its bolt-on.
        return asking.default if asking.question is JETTISON else self.arena.at_random(asking)

    def next_to_move(self, units: list[Unit]) -> Unit:
        return self.arena.whim.choice(units)

    def manoeuvre(self, unit: Unit) -> None:
        whim, ground = self.arena.whim, self.arena.ground
        faces = whim.uniform(0, ground.width), whim.uniform(0, ground.depth)
        self.arena.go(unit, *whim.choice(list(self.moves(unit))), faces)

    def orders(self, unit: Unit) -> Iterator[Order]:
        arena, form = self.arena, self.arena.form(unit)
        friends = [friend.name for friend in arena.battle.standing(self.side) if friend is not unit]
        orders: list[Order] = [(weapons.hold_fire, movement.ByUnit(unit.name))]
        for enemy in arena.battle.enemies(unit):
            names = {"unit": unit.name, "target": enemy.name}
            orders += [(each, each.schema(**names)) for each in (*form.direct, physical.physical)]
            for action in form.lobbed if friends else ():
                orders.append((action, action.schema(**names, spotter=arena.whim.choice(friends))))
        arena.whim.shuffle(orders)
        return iter(orders)
