"""One game in progress: its log, one writer at a time, and whoever is watching."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from threading import Lock
from typing import Any

from tableside.engine.game import Game
from tableside.engine.pacing import hurry
from tableside.match.archive import Archive
from tableside.match.changes import Change
from tableside.match.position import Position, Stale
from tableside.match.records import Entry
from tableside.match.seats import HOST, NotYours, Seat
from tableside.store.games import Record, SavedGames

PAGE = 30


@dataclass(frozen=True)
class Tap:
    """One input from one seat. Sent twice with the same id, it counts once."""

    seat: Seat
    id: str | None = None
    player: str = ""

    @property
    def who(self) -> str:
        return f"{self.player} ({self.seat.name})" if self.player else self.seat.name


@dataclass(frozen=True)
class Now:
    """The last entry and the position it leaves, always read together."""

    entry: Entry
    position: Position
    views: dict[Seat, str] = field(default_factory=dict, compare=False)  # partners share one
    drawing: Lock = field(default_factory=Lock, compare=False)

    @property
    def latest(self) -> "Cursor":
        return Cursor(self.entry.number, self.entry.position)

    @property
    def can_undo(self) -> bool:
        return self.entry.position > 0

    @property
    def can_redo(self) -> bool:
        return self.entry.redo is not None


@dataclass(frozen=True)
class Cursor:
    """A place in the log, read backwards: the next entry, and the next that is not undone."""

    number: int
    standing: int


@dataclass(frozen=True)
class Logged:
    entry: Entry
    undone: bool
    older: Cursor | None


class Match:
    def __init__(self, saved: SavedGames, id: int, game: Game[Any]) -> None:
        self.id, self.game = id, game
        self.header = saved.header(id)
        self.seats = [Seat(*row) for row in saved.seats(id)]
        self.watchers: set[Callable[[], object]] = set()
        self._saved = saved
        self._archive = Archive(game, self.header, saved.fixed(id))
        self._filed = len(self._archive.fixed)
        self._writing = Lock()
        self._entry = lru_cache(maxsize=2 * PAGE)(self._read_entry)
        last = Entry.model_validate(saved.bodies(id, 1)[0])
        self.now = Now(last, self._position(last.position))

    def apply(self, tap: Tap, make: Callable[[Position], Change]) -> None:
        """Make a change to the present position, and save it before anyone can see it."""
        with self._writing:
            hurry()
            if not self.has_counted(tap):
                change = make(self.now.position)
                entry = entry_for(change, tap, self.now.entry)
                self._commit(tap, entry, change.position, self._archive.dump(change.position))

    def undo(self, tap: Tap, seen: int) -> None:
        """Take back the last input. `seen` is the last entry that the player has seen."""
        with self._writing:
            if not self.has_counted(tap):
                last = self._unchanged_since(tap, seen)
                undone = self._entry(last.position)
                if undone.parent is None:
                    raise Stale("There is nothing to undo.")
                owner = undone.order_of
                if not tap.seat.acts_for(owner) and any(line.secret for line in undone.lines):
                    raise NotYours(f"That was done in secret. Ask {owner} to take it back.")
                self._move(tap, undone, kind="undo", position=undone.parent, redo=last.number)

    def redo(self, tap: Tap, seen: int) -> None:
        with self._writing:
            if not self.has_counted(tap):
                last = self._unchanged_since(tap, seen)
                if last.redo is None:
                    raise Stale("There is nothing to redo.")
                then = self._entry(last.redo)
                redone, undoing = self._entry(then.position), self._entry(last.redo + 1)
                # Anyone may mend their own slip, but not give an order that its owner withdrew.
                if undoing.side != tap.seat.side:
                    tap.seat.must_act_for(redone.order_of)
                self._move(tap, redone, kind="redo", position=then.position, redo=then.redo)

    def has_counted(self, tap: Tap) -> bool:
        return tap.id is not None and self._saved.has_tap(self.id, tap.id)

    def log(self, seat: Seat, count: int = PAGE, start: Cursor | None = None) -> list[Logged]:
        """The entries that have something to tell, newest first."""
        return list(islice(self._backwards(seat, start or self.now.latest), count))

    def _backwards(self, seat: Seat, start: Cursor) -> Iterator[Logged]:
        standing = start.standing
        for number in range(min(start.number, self.now.entry.number), -1, -1):
            entry = self._entry(number)
            is_move = entry.position != number
            undone = not is_move and number != standing
            if number == standing:
                standing = entry.parent or 0
            if entry.lines or is_move:
                older = Cursor(number - 1, standing) if number else None
                yield Logged(entry.seen_from(seat), undone, older)

    def _unchanged_since(self, tap: Tap, seen: int) -> Entry:
        tap.seat.must_act_for(None)
        if seen != self.now.entry.number:
            raise Stale("The game has moved on. Look at the log before you step back.")
        return self.now.entry

    def _move(self, tap: Tap, about: Entry, **where: Any) -> None:
        position = self._position(where["position"])
        entry = Entry(
            number=self.now.entry.number + 1,
            at=datetime.now(UTC),
            who=tap.who,
            side=tap.seat.side,
            title=about.title,
            secret=about.secret,
            discreet_title=about.discreet_title,
            stage=_stage(position),
            **where,
        )
        self._commit(tap, entry, position, None)

    def _commit(self, tap: Tap, entry: Entry, position: Position, state: Any) -> None:
        new_cards = dict(islice(self._archive.fixed.items(), self._filed, None))
        record = Record(entry.number, entry.model_dump(mode="json"), state, tap.id)
        hurry()
        self._saved.append(self.id, record, new_cards)
        self._filed += len(new_cards)
        self.now = Now(entry, position)
        for wake in list(self.watchers):
            wake()

    def _read_entry(self, number: int) -> Entry:
        return Entry.model_validate(self._saved.bodies(self.id, 1, number)[0])

    def _position(self, number: int) -> Position:
        return self._archive.load(self._saved.state(self.id, number))


def entry_for(change: Change, tap: Tap, after: Entry | None) -> Entry:
    number = after.number + 1 if after else 0
    return Entry(
        number=number,
        at=datetime.now(UTC),
        who=tap.who,
        side=tap.seat.side,
        stage=_stage(change.position),
        position=number,
        parent=after.position if after else None,
        **{name: value for name, value in vars(change).items() if name != "position"},
    )


def _stage(position: Position) -> str:
    """For the host's list of games."""
    board = position.board(Seat("", HOST))
    return board.result or board.stage
