"""A whole battle on the scenario's hex map, which answers every fact by the rules alone."""

from collections.abc import Callable, Iterable, Mapping
from math import cos, radians, sin
from typing import Any, Protocol

from tableside.engine import Refused, Value
from tableside.engine.arena import Arena, Backdrop, Bout, Ending, Patch, Player, Token
from tableside.engine.questions import Asking
from tableside.engine.rules import Action
from tableside.games.assault import movement, turns
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.deployment import deployable, set_down
from tableside.games.assault.fire import drawing_fire
from tableside.games.assault.ground import TERRAIN, describe
from tableside.games.assault.tactics.appraisal import nameless, points_of
from tableside.games.assault.tactics.ground import Survey
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex, grid

_CORNERS = [(cos(radians(angle)), sin(radians(angle))) for angle in range(0, 360, 60)]


class Seat(Protocol):
    """A side's player."""

    def deploy(self, unit: Unit, hexes: list[Hex]) -> Hex: ...
    def plan(self) -> None: ...
    def support(self) -> bool: ...
    def activate(self) -> bool: ...
    def finish(self, unit: Unit) -> bool: ...
    def react(self, enemy: Unit) -> bool: ...
    def choose(self, asking: Asking[Any]) -> Any: ...


class AssaultArena(Arena[Battle]):
    def __init__(
        self, bout: Bout, players: Mapping[Player, Callable[["AssaultArena", str], Seat]]
    ) -> None:
        super().__init__(bout)
        self._players = players
        self._seats: dict[str, Seat] = {}

    def play(self, battle: Battle) -> Ending:
        self.battle = battle
        self.survey: Survey = self.appraiser.once(Survey, battle.map)
        self._seats = {s: self._players[self.bout.players[s]](self, s) for s in battle.sides}
        while not (result := turns.turn_of(self.battle).result):
            self._carry_on()
        winner = next((side for side in battle.sides if result.startswith(f"{side} wins")), None)
        return Ending(winner, {s: self._losses(s) for s in battle.sides}, self.turn(self.battle))

    def _carry_on(self) -> None:
        turn = turns.turn_of(self.battle)
        if turn.active:
            self._in_mid_activation(self.battle[turn.active])
        elif turn.phase in (Phase.ACTION, Phase.SUPPORT):
            self._take_a_move(turn.to_act, turn.phase)
        elif turn.phase is Phase.PLANNING:
            self._seats[turn.to_act].plan()
        elif turn.phase is Phase.INITIATIVE:
            self._deploy()
            self.do(turns.initiative, turns.Nothing())
        else:
            self.do(turns.end_turn, turns.Nothing())
            self.film(self.battle)

    def _deploy(self) -> None:
        for unit in self.battle.units.values():
            if not unit.at and deployable(self.battle, unit):
                card, top = (
                    self.appraiser.once(nameless, unit.card),
                    unit.side == self.battle.sides[0],
                )
                zone = self.survey.zone(card, top, self.bout.ground.deployment)
                taken = self.battle.standing()
                if free := [hex for hex in zone if hex not in taken]:
                    hex = self._seats[unit.side].deploy(unit, free)
                    self.battle = set_down(self.battle, unit, hex)
        self.film(self.battle)

    def _take_a_move(self, side: str, phase: Phase) -> None:
        seat = self._seats[side]
        if any(map(seat.react, drawing_fire(self.battle, side))):
            return
        if seat.activate() if phase is Phase.ACTION else seat.support():
            self.activations += 1
            self.film(self.battle)
        else:
            self.do(turns.pass_, turns.BySide(side))

    def _in_mid_activation(self, unit: Unit) -> None:
        march = turns.turn_of(self.battle).march
        if not march:
            if not self._seats[unit.side].finish(unit):
                self.do(movement.halt, movement.ByUnit(unit.name))
        elif not (march.watched and self._seats[self.battle.enemy_of(unit.side)].react(unit)):
            self.do(movement.move_on, movement.LetPass())
        self.film(self.battle)

    def do(self, action: Action[Battle, Any], params: Value) -> None:
        self.battle = self.take(action, self.battle, params)

    def try_to(self, action: Action[Battle, Any], params: Value) -> bool:
        """Do it, unless the rules refuse."""
        try:
            self.battle = self.take(action, self.battle, params)
        except Refused:
            return False
        return True

    def ask(self, asking: Asking[Any]) -> Any:
        answer = super().ask(asking)
        if asking.side and not asking.foregone:
            return self._seats[asking.side].choose(asking)
        return answer

    def _losses(self, side: str) -> float:
        units = [unit for unit in self.battle.units.values() if unit.side == side]
        left = sum(points_of(u.card) * u.strength / u.card.strength for u in units)
        return 1 - left / sum(points_of(unit.card) for unit in units)

    # The report's map

    def turn(self, battle: Battle) -> int:
        return turns.turn_of(battle).number

    def backdrop(self) -> Backdrop:
        board, table = self.survey.board, self.appraiser.table
        patches = []
        for hex in grid(board.map.columns, board.map.rows):
            (x, y), place = hex.centre, board.place(hex)
            corners = tuple((x + right, y + down) for right, down in _CORNERS)
            colour = TERRAIN.of(table, place.terrain).colour
            patches.append(Patch(corners, f"{hex}: {describe(table, place)}", colour))
        width, depth = Hex.at(board.map.columns + 1, board.map.rows + 1).centre
        return Backdrop(width, depth, tuple(patches))

    def tokens(self, battle: Battle) -> Iterable[Token]:
        for hex in self.survey.objectives:
            holder = battle.place(hex).held_by
            yield Token("Objective", hex.centre, text=f"held by {holder or 'nobody'}", radius=0.9)
        for hex, place in battle.changed.items():
            if place.smoke:
                yield Token("Smoke", hex.centre, text=f"{place.smoke} markers", radius=0.8)
        for hex, unit in battle.standing().items():
            text = f"strength {unit.strength}, {unit.morale}"
            left = unit.strength / unit.card.strength
            yield Token(unit.name, hex.centre, unit.side, text, 0.65, left)
