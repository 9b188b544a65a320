"""A game at one moment, and what each seat may see of it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import version
from typing import Any, TypeVar

from tableside.engine.core.questions import GivenAnswer, GivenAnswers, Refused
from tableside.engine.core.table import Table
from tableside.engine.game.forces import Force, Setup
from tableside.engine.game.game import UNITS, Game
from tableside.engine.own_rules.missions.running import mission_in_play
from tableside.engine.play.replay import LogLine, Progress, Prompt, play
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.steps import Step, read_step
from tableside.engine.rulebook.unattended import Unattended
from tableside.engine.widgets.board import Board
from tableside.engine.widgets.forms import Dial, Offer
from tableside.errors import BadInput, validated
from tableside.match.records import PendingAction, actor_of
from tableside.match.seats import Seat

A = TypeVar("A")
T = TypeVar("T")

CODE_VERSION = version("tableside")


class Stale(BadInput):
    """An input that no longer fits, because the game has moved on since its page was drawn."""


@dataclass(frozen=True)
class OpenAction:
    """A pending action, as one seat may see it."""

    pending: PendingAction
    title: str
    lines: tuple[LogLine, ...]
    old_lines: tuple[LogLine, ...]
    prompts: tuple[Prompt, ...] = ()  # those this seat may answer
    waiting_for: tuple[str, ...] = ()
    problem: str | None = None


@dataclass(frozen=True)
class Position:
    """A game at one moment: its rules, its battle, its open actions and the facts remembered."""

    rulebook: Rulebook
    battle: Any
    sides: tuple[str, ...]
    secret: str
    pending: dict[str, PendingAction] = field(default_factory=dict)  # by actor
    facts: tuple[GivenAnswer, ...] = ()
    done: dict[str, int] = field(default_factory=dict)
    rolled: dict[str, int] = field(default_factory=dict)
    earlier: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # of those that committed
    setup: Setup | None = None  # its scenario and lists, late ones too. 0.1.0 saved none
    _memo: dict[Any, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def game(self) -> Game[Any]:
        """The game being played."""
        return self.rulebook.game

    @property
    def table(self) -> Unattended:
        """A table for running queries with no player to ask."""
        return Unattended(self.rulebook)

    def known_to(self, side: str | None) -> Any:
        """The battle without others' secrets, on which a side may look ahead at an action."""
        return self.game.as_known_to(self.table, self.battle, side)

    @cached_property
    def version(self) -> str:
        """The versions of the code and the house rules, which decide what an action asks."""
        house_rules = (f"{each.name}@{each.version}" for each in self.rulebook.house_rules)
        return " ".join((CODE_VERSION, *house_rules))

    @cached_property
    def bots(self) -> dict[str, str]:
        """The kind of player of each side that no person plays."""
        sides = self.setup.sides if self.setup else ()
        return {side.name: side.player for side in sides if side.player != "person"}

    @property
    def takes_bots(self) -> bool:
        """Whether it was set up on screen, in a game that has a bot."""
        return bool(self.setup and self.setup.ground is not None and self.game.tactics)

    def forces(self, side: str) -> list[Force]:
        """The lists that a side has fielded. They may hold its secrets."""
        sides = self.setup.sides if self.setup else ()
        return [force for each in sides if each.name == side for force in each.forces]

    def with_absent_units(self) -> Any:
        """The battle, in which no unit that a mission has taken off the table looks destroyed."""
        mission = mission_in_play(self.table, self.battle)
        return mission.with_absent_units() if mission else self.battle

    def survivors(self, side: str) -> Force:
        """What is left of a side, as one force with its damage. It may hold the side's secrets."""
        forces = self.forces(side)
        listed = [unit for force in forces for unit in force.units]
        shared = forces[0].settings if forces else {}
        settings = shared if all(force.settings == shared for force in forces) else {}
        units = [
            {key: value for key, value in unit.items() if (key, value) not in settings.items()}
            for unit in self.game.survivors(self.table, self.with_absent_units(), side, listed)
        ]
        name = " and ".join(force.name for force in forces) or side
        return Force(game=self.game.name, name=name, settings=settings, units=units)

    def board(self, seat: Seat) -> Board:
        """The battle as a seat may see it."""
        seen_by = tuple(side for side in self.sides if seat.sees(side) and self.rulebook.secrets)
        return self._once(self.game.board, seen_by)

    def offers(self, seat: Seat, unit: str | None) -> list[Offer]:
        """What a seat may do with a unit; or, for None, with no unit."""
        offers = self._once(self.game.offers, self._known(unit))
        return [self._unless_busy(offer) for offer in offers if seat.acts_for(offer.side)]

    def offer(self, seat: Seat, unit: str | None, key: str) -> Offer:
        """The offer with this key, if this seat may take it up now."""
        seat.must_act_for(None)
        for listed_under in (unit, None):  # one that needs no unit picked may still name one
            for offer in self.offers(seat, listed_under):
                if offer.key == key:
                    if offer.blocked:
                        raise Stale(offer.blocked)
                    return offer
        raise Stale("That is not on offer to you now. Here is the game as it stands.")

    def stamp(self, offer: Offer) -> str:
        """The id of the actor's next action. A form sends it, so that a second tap is refused."""
        actor = actor_of(offer.unit, offer.side)
        return f"{actor}#{self.done.get(actor, 0)}"

    def dials(self, seat: Seat, unit: str | None) -> Sequence[Dial[Any]]:
        """What a seat may correct by hand on a unit; or, for None, on the battle."""
        seat.must_act_for(None)
        return self.game.dials(self.table, self.battle, self._known(unit))

    def step(self, data: dict[str, Any], statements: Iterable[GivenAnswer]) -> Step:
        """An action's saved parameters and answers, read into a `Step`."""
        step = read_step(self.rulebook, self.battle, data)
        typed = map(self._typed, statements)
        return step.but(stated=GivenAnswers((*typed, *step.stated.statements)))

    def run(self, pending: PendingAction) -> Progress:
        """Run an action from its start, as far as its answers take it."""
        step = self.step(pending.data, pending.stated)
        # An action with no dice leaves the seed alone, or it could be used to get new ones.
        seed = f"{self.secret}|{pending.actor}|{self.rolled.get(pending.actor, 0)}"
        earlier = self.earlier.get(pending.actor, ())
        return play(self.rulebook, self.battle, step, pending.answers, pending.speed, seed, earlier)

    def current(self, pending: PendingAction) -> PendingAction:
        """The action, restarted if its questions were asked under other rules or code."""
        return pending if pending.version == self.version else pending.restarted(self.version)

    def progress(self, actor: str) -> Progress:
        """How far an actor's open action has got."""
        if actor not in self._memo:
            self._memo[actor] = self.run(self.current(self.pending[actor]))
        progress: Progress = self._memo[actor]
        return progress

    def open_actions(self, seat: Seat) -> list[OpenAction]:
        """The open actions as a seat may see them, its own side's first."""
        ordered = sorted(self.pending.values(), key=lambda each: not seat.acts_for(each.side))
        return [self._open_action(seat, self.current(each)) for each in ordered]

    def _open_action(self, seat: Seat, pending: PendingAction) -> OpenAction:
        title = pending.title if seat.sees(pending.side) else pending.discreet_title
        shown = (pending, title, seat.readable(pending.lines), seat.readable(pending.old_lines))
        try:
            prompts = self.progress(pending.actor).prompts
        except (Refused, BadInput) as error:
            return OpenAction(*shown, problem=str(error) if seat.sees(pending.side) else "Halted.")
        mine = tuple(prompt for prompt in prompts if seat.acts_for(prompt.side))
        others = (each.side or "the players" for each in prompts if each not in mine)
        return OpenAction(*shown, mine, tuple(dict.fromkeys(others)))

    def _once(self, view: Callable[[Table, Any, A], T], about: A) -> T:
        """A view of the battle, worked out once for all the seats that ask."""
        if (view, about) not in self._memo:
            self._memo[view, about] = view(self.table, self.battle, about)
        result: T = self._memo[view, about]
        return result

    def _unless_busy(self, offer: Offer) -> Offer:
        is_busy = actor_of(offer.unit, offer.side) in self.pending
        # The turn does not move on while an action is half done.
        moves_on = self.earlier and not (offer.unit or offer.side or offer.minor or offer.alongside)
        if offer.blocked or not (is_busy or moves_on):
            return offer
        return offer.but(blocked="Finish or cancel the open action first.")

    def _known(self, unit: str | None) -> str | None:
        if unit is not None and self.game.subjects(self.battle).get(unit) != UNITS:
            raise Stale("That unit is not in the battle now.")
        return unit

    def _typed(self, statement: GivenAnswer) -> GivenAnswer:
        """Forms and saved games hold answers as JSON; rules expect their own types."""
        if question := self.rulebook.questions.get(statement.key):
            # An answer that does not fit is not on offer either, so the rules pass it over.
            with suppress(BadInput):
                return statement.but(answer=validated(question.answer, statement.answer))
        return statement.but(answer=_hashable(statement.answer))


def _hashable(plain: Any) -> Any:
    return tuple(map(_hashable, plain)) if isinstance(plain, list | dict) else plain
