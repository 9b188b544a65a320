"""What is written down about a game. These shapes are the saved format."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from tableside.engine.core.questions import GivenAnswer
from tableside.engine.play.replay import Answer, Committed, LogLine, Speed
from tableside.match.seats import Seat

Kind = Literal["start", "action", "correction", "rules", "list", "undo", "redo"]


class SavedModel(BaseModel):
    """The base of the saved shapes: frozen, with no unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", ser_json_inf_nan="constants")


class PendingAction(SavedModel):
    """An action that has been started, with all that is needed to run it again."""

    label: str
    unit: str | None
    side: str | None
    data: dict[str, Any]  # `do` and the parameters
    stated: tuple[GivenAnswer, ...]
    speed: Speed
    seed: str  # its stamp, which forms name it by
    version: str  # of the code and the house rules that asked the questions
    answers: dict[str, Answer] = {}
    lines: tuple[LogLine, ...] = ()  # so far
    old_lines: tuple[LogLine, ...] = ()  # from before it had to start again
    who: str = ""  # gave the order
    committed: Committed = Committed()
    interrupted: bool = False  # something else has changed the battle since it committed

    @property
    def actor(self) -> str:
        """The key of who is acting: the unit, or else the side."""
        return actor_of(self.unit, self.side)

    @property
    def title(self) -> str:
        """The action's label, after its unit's name if it has one."""
        return f"{self.unit}: {self.label}" if self.unit else self.label

    @property
    def discreet_title(self) -> str:
        """Its title for the other side, without the label, which may name a hidden card."""
        return self.unit or self.side or self.label

    @property
    def committed_lines(self) -> tuple[LogLine, ...]:
        """The log lines that stand even if the action is cancelled."""
        return self.lines[: self.committed.lines]

    def but(self, **changes: Any) -> "PendingAction":
        """A copy with these fields changed."""
        return self.model_copy(update=changes)

    def restarted(self, version: str) -> "PendingAction":
        """Back at its last commit, and guided, so that the old dice can be entered again."""
        return self.but(
            version=version,
            speed=Speed.GUIDED,
            answers={key: self.answers[key] for key in self.committed.answers},
            lines=self.committed_lines,
            old_lines=self.lines[self.committed.lines :] or self.old_lines,
        )


def actor_of(unit: str | None, side: str | None) -> str:
    """Who is acting. Each actor has one action open at most, and dice of its own."""
    return f"unit:{unit}" if unit else f"side:{side or ''}"


class Snapshot(SavedModel):
    """All that changes in a game, as it stood after one entry."""

    battle: Any
    rules: str  # the digest under which the club's rules are kept
    pending: tuple[PendingAction, ...] = ()
    facts: dict[str, GivenAnswer] = {}  # by question and subjects
    done: dict[str, int] = {}  # how many actions each actor has completed in the open
    rolled: dict[str, int] = {}  # in how many of its actions the app has rolled
    earlier: dict[str, list[Any]] = {}  # `Progress.earlier` of each open action, by actor
    setup: str | None = None  # the digest under which the scenario and the lists are kept


class Entry(SavedModel):
    """One input. Undo and redo only move `position`; every other entry is a new position."""

    number: int
    at: datetime
    who: str
    side: str | None = None  # of the seat that made it
    kind: Kind
    title: str
    stage: str
    position: int  # the entry whose snapshot is now the state of the game
    parent: int | None = None  # the position that undoing this entry returns to
    redo: int | None = None  # the entry that redo returns to
    about: int | None = None  # the entry that is undone or redone
    lines: tuple[LogLine, ...] = ()
    house_rules: tuple[str, ...] = ()
    secret: str | None = None  # the one side that may read the title
    discreet_title: str = ""
    action: PendingAction | None = None  # once complete, with its answers and dice
    private: str | None = None  # the one side that may know that this entry exists
    repeats: int | None = None  # an entry that an undo or redo had to make again, unseen
    private_counts: dict[str, int] = {}  # so far, by side; repeats are counted under ""
    forces: tuple[str, ...] = ()  # the names of the lists in play
    bot: bool = False  # whether a bot made it
    reason: str = ""  # why, in a few words

    @property
    def is_step(self) -> bool:
        """Whether it is an undo or a redo."""
        return self.position != self.number

    def is_known_to(self, seat: Seat) -> bool:
        """Whether this entry appears in a seat's log."""
        return self.repeats is None and seat.sees(self.private)

    def number_for(self, seat: Seat) -> int:
        """Its number among the entries that this seat knows of."""
        unknown = (n for side, n in self.private_counts.items() if not (side and seat.sees(side)))
        return self.number - sum(unknown)

    @property
    def order_of(self) -> str | None:
        """The side whose action this is, or is a part of."""
        return self.action.side if self.action else self.secret

    def seen_from(self, seat: Seat) -> "Entry":
        """The entry without the secrets that this seat may not read."""
        title = self.title if seat.sees(self.secret) else self.discreet_title
        lines = seat.readable(self.lines)
        # Which house rules had a hand in a secret is part of the secret.
        house_rules = self.house_rules if lines == self.lines else ()
        if self.lines and not lines:
            title, lines = self.discreet_title, (LogLine("Something was done in secret."),)
        hidden = {"title": title, "lines": lines, "house_rules": house_rules, "action": None}
        hidden |= {"reason": self.reason if lines == self.lines and title == self.title else ""}
        return self.model_copy(update=hidden)
