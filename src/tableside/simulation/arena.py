"""The table of a playtest, where bots play a battle of any game."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, Generic, TypeVar

from tableside.engine import Board, Dice, Refused, Result, Score, Table, Value
from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.questions import AskedQuestion
from tableside.engine.core.rules import Action
from tableside.engine.core.table import Picture
from tableside.engine.core.values import LazyDict
from tableside.engine.rulebook.unattended import check_rollable
from tableside.errors import BadInput
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.baselines import Nearest, player_of
from tableside.simulation.bot import Bot
from tableside.simulation.caching import cached_body
from tableside.simulation.player import Decision, PlayerKind, usual_answer
from tableside.simulation.tactics import Tactics

B = TypeVar("B")
T = TypeVar("T")

MOST_STEPS = 60  # for each unit in one turn, where rules give actions back


class Ending(Value):
    """How a battle of a playtest came out."""

    result: Result
    losses: Mapping[str, float]  # the share of each side's points that it lost
    turns: int

    @property
    def winner(self) -> str | None:
        """The side that won, or None for a draw."""
        return self.result.winner


class Frame(Value):
    """One step of a recorded battle: what happened, and the board afterwards."""

    lines: tuple[str, ...]
    board: Board


class Arena(Dispatcher, Generic[B]):
    """Plays one battle from a `seed`, between players of these `kinds`, by side."""

    explains = False

    def __init__(
        self,
        appraiser: Appraiser,
        battle: Any,
        kinds: Mapping[str, PlayerKind],
        seed: str,
        recorded: bool = False,
    ) -> None:
        super().__init__(appraiser.rulebook)
        self.appraiser, self.game, self._seed = appraiser, appraiser.rulebook.game, seed
        self.tactics: Tactics[B] = self.game.tactics
        self.battle = self._committed = battle
        battlefield = self.tactics.battlefield(appraiser, battle)
        # Seeded by seat, so that sides that swap places swap their luck.
        self._bots: dict[str, Bot[B]] = {
            side: self.tactics.bot(appraiser, battlefield, side, Random(f"choices/{seed}/{seat}"))
            for seat, side in enumerate(battle.sides)
        }
        self.players = {side: player_of(kinds[side], bot) for side, bot in self._bots.items()}
        self.activations = self.dice_rolled = 0
        self.unanswered: set[str] = set()  # the keys of the facts that took their defaults
        self.frames: list[Frame] | None = [] if recorded else None
        self._lines: list[str] = []
        self._decision: Decision | None = None
        self._dice, self._stream = LazyDict(self._own_dice), ""
        self._owners: dict[Action[B, Any], str] = appraiser.once(_owners)
        self._secret = appraiser.rulebook.secrets or bool(appraiser.rulebook.written.mission)
        bodies = dict(self.rulebook.bodies)
        if not appraiser.footprint.battle:  # or a query's arguments may not decide its result
            for query, key in self.tactics.cached.items():
                bodies[query] = cached_body(bodies.get(query, query.body), key)
        self.use_bodies(bodies)

    def play(self) -> Ending:
        """Take steps until the battle is over."""
        sides, turn, steps = list(self.players), -1, 0
        self._record()
        while not (result := self.battle.result):
            # Whoever acted last is asked first, since it may have more to do with that move.
            if self.step(sides) == sides[1]:
                sides.reverse()
            steps = steps + 1 if turn == (turn := self.tactics.turn(self.battle)) else 0
            if steps > MOST_STEPS * len(self.battle.units):
                raise BadInput(
                    "the club's rules never let a turn end. Limit those that give dice back."
                )
        self._record()
        losses = {side: self.tactics.share_lost(self.battle, side) for side in self.players}
        return Ending(result, losses, self.tactics.turn(self.battle))

    def step(self, sides: Iterable[str]) -> str | None:
        """Take the first decision of these sides that the rules allow, or else move the game on.

        Returns the side that acted, if one did.
        """
        for side in sides:
            for decision in self.players[side].decisions(self._known(self.battle, side)):
                if self.try_to(decision):
                    return side
        for decision in self._onward():
            self.do(decision)
            return None
        # A club's rule may have refused all that a bot thought of, and left it something else.
        for side, bot in self._bots.items():
            if any(map(self.try_to, Nearest(bot).decisions(self._known(self.battle, side)))):
                return side
        raise Refused("Neither side can do anything.")

    def _known(self, battle: B, side: str) -> B:
        return self.tactics.known_to(self, battle, side) if self._secret else battle

    def _onward(self) -> Iterator[Decision]:
        """The steps that belong to no side, such as ending a turn."""
        for offer in self.game.offers(self.appraiser.table, self.battle, None):
            if offer.is_onward:
                if offer.blocked:
                    raise Refused(offer.blocked)
                action = self.appraiser.rulebook.actions[offer.do]
                yield Decision(action, action.schema())

    def do(self, decision: Decision) -> None:
        """Take an action in the present battle, and all that follows from it."""
        self._decision, self._committed = decision, self.battle
        after = decision.action(self, self.battle, decision.params)
        self.battle = self.game.settle(self, after, None)
        if owner := self._owners.get(decision.action):
            self.mark_fired(owner)
        if decision.reason:
            self.activations += 1
            self._record(decision.reason)

    def try_to(self, decision: Decision) -> bool:
        """`do` an action unless the rules refuse it, and say whether it was done."""
        lines = len(self._lines)
        try:
            self.do(decision)
        except Refused:
            del self._lines[lines:]
            return False
        return True

    def _record(self, reason: str = "") -> None:
        if self.frames is not None:
            board = self.game.board(self.appraiser.table, self.battle, tuple(self.players))
            self.frames.append(Frame((*self._lines, *[f"Why: {reason}."] * bool(reason)), board))
            self._lines.clear()

    # What rules ask of a table

    def stream(self, name: str) -> Table:
        """Each stream has dice of its own, so that a house rule's extra roll leaves the others'
        luck as it was, and paired battles stay alike for longer."""
        self._stream = name
        return self

    def _own_dice(self, stream: str) -> Random:
        names = [*self.battle.sides, *self.battle.units]
        return Random(f"dice/{self._seed}/{names.index(stream) if stream in names else stream}")

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        check_rollable(dice, what)
        self.dice_rolled += dice.thrown
        result, self._stream = dice.sample(self._dice[self._stream]), ""
        if self.frames is not None and not dice.foregone():
            self._lines.append(f"{what}: {dice.tell(result)}.")
        return result

    def commit(self, battle: T) -> T:
        self._committed = battle
        return battle

    def _ask(self, asked: AskedQuestion[T], /) -> T:
        if asked.known is not None:
            return asked.known
        if asked.foregone:
            return asked.default
        if asked.side is None or self._decision is None:
            self.unanswered.add(asked.question.key)
            return usual_answer(asked)
        _, params, _, answers = self._decision
        if answers and (answer := answers.answer(asked)) is not None:
            return answer
        battle, actor = self._known(self._committed, asked.side), getattr(params, "unit", None)
        return self.players[asked.side].choose(battle, asked, actor)

    def note(
        self, text: str, *values: object, secret: str | None = None, picture: Picture | None = None
    ) -> None:
        if self.frames is not None:
            self._lines.append(text.format(*values) if values else text)


def _owners(appraiser: Appraiser) -> dict[Action[Any, Any], str]:
    """The actions that house rules bring, and whose each is."""
    rules, usual = (
        reversed(appraiser.rulebook.house_rules),
        appraiser.rulebook.by_the_book().actions,
    )
    return {a: rule.name for rule in rules for a in rule.declared(Action) if a.do not in usual}
