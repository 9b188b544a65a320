"""The bot. It weighs everything in points: those of units, of objectives and of crates."""

from collections.abc import Iterator
from typing import Any

from tableside.engine.core.questions import AskedQuestion
from tableside.games.alpha_strike.bots import equipment, manoeuvres, targeting
from tableside.games.alpha_strike.bots.arena import AlphaStrikeArena
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.bots.player import AttackOrder, BasePlayer, PlannedMove
from tableside.games.alpha_strike.bots.stand_ins import MoveType


class Bot(BasePlayer):
    """The player that takes the moves and attacks that score the most expected points."""

    def __init__(self, arena: AlphaStrikeArena, side: str) -> None:
        super().__init__(arena, side)
        self._claimed: list[object] = []  # the goals that its units have this turn
        self._answers: dict[Any, Any] = {}  # that go with the order being tried

    def prepare(self) -> None:
        self._claimed.clear()
        equipment.set_lights(self.arena, self.side)

    def choose(self, asked: AskedQuestion[Any]) -> Any:
        answer = self._answers.get(asked.question)
        return answer if answer in asked.options else asked.default

    def next_to_move(self, pieces: list[Piece]) -> Piece:
        """The slowest, which has the least to gain by waiting."""
        return min(pieces, key=lambda piece: piece.unit.card.move.ground)

    def manoeuvre(self, piece: Piece) -> None:
        equipment.drop_dead_weight(self.arena, piece)
        super().manoeuvre(piece)
        equipment.on_the_move(self.arena, piece)

    def plan(self, piece: Piece, move_types: tuple[MoveType, ...]) -> PlannedMove:
        goal = manoeuvres.goal_of(self.arena, piece, self._claimed)
        self._claimed.append(goal.key)
        move_type, end = manoeuvres.best_move(self.arena, piece, move_types, goal)
        return move_type, end, self.arena.nearest_enemy(piece, end.point).point

    def firing_order(self, pieces: list[Piece]) -> list[Piece]:
        """Those that may need a spotter go first, since one that has attacked cannot spot."""
        return sorted(pieces, key=lambda piece: not piece.stand_in.indirect)

    def orders(self, piece: Piece) -> Iterator[AttackOrder]:
        found = [*targeting.options(self.arena, piece), *equipment.options(self.arena, piece)]
        for option in sorted(found, key=lambda option: option.points, reverse=True):
            if option.points > 0:
                self._answers, self.arena.aim_point = option.answers or {}, option.aim_point
                yield option.action, option.action.schema(piece.name, **option.params)
