"""The bot. It weighs everything in points: those of units, of objectives and of crates."""

from collections.abc import Iterator
from typing import Any

from tableside.engine.questions import Asking
from tableside.games.alpha_strike.tactics import equipment, manoeuvres
from tableside.games.alpha_strike.tactics.arena import Skirmish
from tableside.games.alpha_strike.tactics.gunnery import options
from tableside.games.alpha_strike.tactics.players import Nearest, Order
from tableside.games.alpha_strike.units import Unit


class Bot(Nearest):
    def __init__(self, arena: Skirmish, side: str) -> None:
        super().__init__(arena, side)
        self._claimed: list[object] = []  # the goals that its units have this turn
        self._answers: dict[Any, Any] = {}  # that go with the order being tried

    def prepare(self) -> None:
        self._claimed.clear()
        equipment.set_lights(self.arena, self.side)

    def choose(self, asking: Asking[Any]) -> Any:
        answer = self._answers.get(asking.question)
        return answer if answer in asking.options else asking.default

    def next_to_move(self, units: list[Unit]) -> Unit:
        """The slowest, which has the least to gain by waiting."""
        return min(units, key=lambda unit: unit.card.move.ground)

    def manoeuvre(self, unit: Unit) -> None:
        arena = self.arena
        unit = equipment.drop_dead_weight(arena, unit)
        goal = manoeuvres.goal_of(arena, unit, self._claimed)
        self._claimed.append(goal.prize)
        gait, end = manoeuvres.best_move(arena, unit, goal)
        arena.go(unit, gait, end, manoeuvres.facing(arena, unit, end))
        equipment.on_the_move(arena, arena.battle[unit.name])

    def firing_order(self, units: list[Unit]) -> list[str]:
        """Those that may need a spotter go first, since one that has attacked cannot spot."""
        form = self.arena.form
        return [unit.name for unit in sorted(units, key=lambda unit: not form(unit).lobbed)]

    def orders(self, unit: Unit) -> Iterator[Order]:
        found = [*options(self.arena, unit), *equipment.options(self.arena, unit)]
        for option in sorted(found, key=lambda option: -option.points):
            if option.points > 0:
                self._answers, self.arena.aim_point = option.answers, option.aim_point
                yield option.action, option.action.schema(unit.name, **option.params)
