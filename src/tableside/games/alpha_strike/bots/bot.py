"""The bot. It weighs everything in points: those of units, of objectives and of crates."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from math import dist
from operator import attrgetter, itemgetter
from random import Random

from tableside.engine.own_rules.missions.state import has_mission
from tableside.games.alpha_strike import movement, turns
from tableside.games.alpha_strike.battle import Battle, Phase
from tableside.games.alpha_strike.bots import equipment, targeting
from tableside.games.alpha_strike.bots.battlefield import Battlefield, Piece
from tableside.games.alpha_strike.bots.hints import AlphaStrikeHints
from tableside.games.alpha_strike.bots.manoeuvres import OBJECTIVE, best_moves
from tableside.games.alpha_strike.bots.stand_ins import MoveType
from tableside.games.alpha_strike.combat import weapons
from tableside.games.alpha_strike.deployment import Placing, place
from tableside.games.alpha_strike.objectives import objectives_in_play
from tableside.games.alpha_strike.terrain import OPEN_TABLE
from tableside.games.alpha_strike.units import Mode
from tableside.open_table.rules import home_edge
from tableside.simulation import club_actions
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.bot import Bot
from tableside.simulation.goals import Goal, share_out
from tableside.simulation.player import Decision, taking
from tableside.simulation.tactics import hints_in_force

PURSUIT = 2  # points that closing with the enemy is worth, to a unit with no other goal
CLOSE = 6  # inches
CROWDING = 30  # inches that a unit will go out of its way for a goal that no friend has
DECISIVE = 4  # how many times more a mission's goal is worth than one beside the kills
AT_THE_END = {0: 100, 1: 50}  # likewise, by turns left, where it scores only at the end
EARLY = 0.2  # and before those
FLEEING = 50  # likewise for its own edge, to a unit that must withdraw


class AlphaStrikeBot(Bot[Battle]):
    """Takes the moves and attacks that score the most expected points."""

    battlefield: Battlefield

    def __init__(self, appraiser: Appraiser, field: Battlefield, side: str, rng: Random) -> None:
        super().__init__(appraiser, field, side, rng)
        self._hints: tuple[AlphaStrikeHints, ...] = appraiser.once(hints_in_force)
        self._goals: dict[str, Goal] = {}

    def is_due(self, battle: Battle) -> bool:
        return bool(battle.order and battle.order.due[:1] == (self.side,))

    def setting_up(self, battle: Battle) -> Iterator[Decision]:
        if not battle.before_play or (
            self.table.rulebook.written.mission and not has_mission(battle)
        ):
            return
        for name in battle.concealed:  # it has no use for concealment, and gives it up
            offers = self.appraiser.rulebook.game.offers(self.table, battle, name)
            for offer in (each for each in offers if not each.fields):
                yield taking(self.appraiser.rulebook, battle, offer, {})
        for unit in battle.living(self.side):
            if OPEN_TABLE.stands(unit) and self.first_time(battle, "set up", unit.name):
                spots = OPEN_TABLE.zone_spots(self.table, battle, unit)
                for at in self.rng.choices(spots[: len(spots) // 3 + 1], k=3) if spots else ():
                    yield Decision(place, Placing(unit.name, at))

    def orders(self, battle: Battle) -> Iterator[Decision]:
        field, order = self.battlefield, battle.order
        assert order
        field.follow(battle)
        mover = field.pieces.get(order.mover or "")
        if mover and mover.unit.side == self.side and mover.unit.turn.mode:
            yield from self._after_move(battle, mover)
        if order.phase is Phase.INITIATIVE:
            if battle.scenario.light != "day":
                yield from self._each_once(battle, equipment.switching_lights(field, self.side))
            yield from self.free_actions(battle, self.side)
        elif self.is_due(battle):
            yield from (
                self._moves(battle) if order.phase is Phase.MOVEMENT else self._attacks(battle)
            )

    def _each_once(self, battle: Battle, decisions: Iterable[Decision]) -> Iterator[Decision]:
        return (d for d in decisions if self.first_time(battle, d.action, vars(d.params)["unit"]))

    def _moves(self, battle: Battle) -> Iterator[Decision]:
        """The slowest unit goes first, since it has the least to gain by waiting."""
        field = self.battlefield
        if self.first_time(battle, "goals"):
            self._share_out_goals(battle)
        waiting = [unit for unit in battle.living(self.side) if not unit.turn.mode]
        waiting.sort(key=attrgetter("card.move.ground"))
        for unit in filter(partial(turns.has_slot, self.table), waiting):
            piece, goal = field.pieces[unit.name], self._goals.get(unit.name)
            for hints in self._hints:
                yield from hints.before_move(field, piece)
            if movement.must_withdraw(self.table, battle, unit):
                yield Decision(movement.withdraw, movement.ByUnit(unit.name), "It is crippled")
                home = piece.point[0], home_edge(battle, self.side)
                goal = Goal("its own edge", field.lattice.nearest(home).point, 0, FLEEING)
            # A move's worth cannot be weighed against an action's, so it is given up only at times.
            other = club_actions.instead_of(self.appraiser, battle, unit.name, None, self.rng)
            if other and self.rng.random() < club_actions.CURIOSITY:
                yield other
            goal = goal or self._pursuit(piece)
            yield from self._going(piece, piece.stand_in.move_types, goal)
            # The rules may refuse the unit itself what they allow its stand-in.
            yield from self._going(
                piece, field.evaluator.stand_ins.move_types(battle, unit.name), goal
            )
            yield Decision(
                movement.move, movement.Moving(unit.name, "minimum", to=piece.point), "Boxed in"
            )

    def _share_out_goals(self, battle: Battle) -> None:
        field, objectives = self.battlefield, objectives_in_play(battle)
        usual = (Goal("an objective", o.at, o.radius, o.points / OBJECTIVE) for o in objectives)
        goals = self.goals(battle, usual)
        if has_mission(battle):
            late = AT_THE_END.get(field.turns_left, EARLY)
            goals = [g._replace(worth=g.worth * (DECISIVE if g.soon else late)) for g in goals]
        places = {p.name: p.point for p in field.friends[self.side] if OPEN_TABLE.stands(p.unit)}
        self._goals = share_out([*goals, *equipment.goals(field, self.side)], places, CROWDING)

    def _pursuit(self, piece: Piece) -> Goal:
        """Roughly where the nearest enemy is, so that there are few routes to work out."""
        x, y = ((at // CLOSE + 0.5) * CLOSE for at in self.battlefield.nearest_enemy(piece).point)
        return Goal("", (x, y), CLOSE, PURSUIT / OBJECTIVE)

    def _going(
        self, piece: Piece, move_types: tuple[MoveType, ...], goal: Goal
    ) -> Iterator[Decision]:
        for _, move_type, end in best_moves(self.battlefield, piece, move_types, goal):
            reason = "Into cover" if end.kind else "For a better shot"
            if goal.name and dist(end.point, goal.at) <= goal.radius:
                reason = f"To hold {goal.name}"
            elif dist(end.point, goal.at) < dist(piece.point, goal.at) - 1:
                reason = f"Making for {goal.name}" if goal.name else "Closing in"
            elif move_type.mode is Mode.STANDSTILL:
                reason = "It shoots better standing still"
            decision = Decision(movement.move, move_type.order(piece.name, end.point), reason)
            for hints in self._hints:
                decision = hints.moving(self.table, piece.unit, decision)
            yield decision

    def _after_move(self, battle: Battle, piece: Piece) -> Iterator[Decision]:
        field = self.battlefield
        if self.has_done(battle, "finished", piece.name):
            return
        extra = (hints.after_move(field, piece) for hints in self._hints)
        yield from self._each_once(battle, chain(equipment.after_move(field, piece), *extra))
        yield from self._each_once(battle, self.with_club_actions(battle, piece.name, ()))
        self.first_time(battle, "finished", piece.name)

    def _attacks(self, battle: Battle) -> Iterator[Decision]:
        """Units that may need a spotter go first, since one that has attacked cannot spot."""
        field = self.battlefield
        ready = (
            field.pieces[unit.name] for unit in turns.yet_to_attack(self.table, battle, self.side)
        )
        for piece in sorted(ready, key=lambda piece: not piece.stand_in.indirect):
            if not self.has_done(battle, "held", piece.name):
                yield from self.with_club_actions(battle, piece.name, self._shots(piece))
                self.first_time(battle, "held", piece.name)
        yield Decision(weapons.cease_fire, weapons.BySide(self.side))

    def _shots(self, piece: Piece) -> Iterator[Decision]:
        field = self.battlefield
        found = [*targeting.options(field, piece), *equipment.sweeps(field, piece)]
        found += (each for hints in self._hints for each in hints.instead_of_attack(field, piece))
        found += targeting.at_objectives(field, piece) if self.plays_mission else ()
        found.sort(key=itemgetter(0), reverse=True)
        return (decision for points, decision in found if points > 0)
