"""A game's log as each seat reads it. Another side's private entries leave no gap in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby
from typing import Any

from tableside.match.position import Position
from tableside.match.records import Entry
from tableside.match.seats import HOST, Seat
from tableside.store.games import SavedGames

PAGE = 30


@dataclass(frozen=True)
class Tap:
    """One input from one seat. Sent twice with the same id, it counts once."""

    seat: Seat
    id: str | None = None
    player: str = ""

    @property
    def who(self) -> str:
        """The seat's name, with the player's if it is known."""
        return f"{self.player} ({self.seat.name})" if self.player else self.seat.name


@dataclass(frozen=True)
class LogItem:
    """An entry as one seat may read it. A run of undos or redos of one action is one."""

    title: str
    number: int  # among the entries that the seat knows of
    entry: Entry
    undone: bool
    older: int | None  # the number from which to read on

    def __hash__(self) -> int:
        return hash((self.number, self.entry.at))


class Log:
    """Reads the saved entries of one game."""

    def __init__(self, saved: SavedGames, id: int) -> None:
        self.entry = lru_cache(maxsize=2 * PAGE)(
            lambda number: Entry.model_validate(saved.bodies(id, 1, number)[0])
        )

    def last_known(self, seat: Seat, last: Entry) -> Entry:
        """The latest entry that this seat knows of."""
        while not last.is_known_to(seat):
            last = self.entry(last.number - 1)
        return last

    def to_undo(self, seat: Seat, last: Entry) -> tuple[Entry, list[Entry]]:
        """The input that this seat's undo would take back, and the private ones made after it.

        What bots have done since goes with it.
        """
        entry, unknown = self.entry(last.position), list[Entry]()
        while entry.parent is not None and (entry.bot or not seat.sees(entry.private)):
            unknown[:0] = [] if entry.bot else [entry]
            entry = self.entry(entry.parent)
        return entry, unknown

    def standing(self, last: Entry) -> list[Entry]:
        """The inputs that have not been undone, oldest first."""
        entries = [self.entry(last.position)]
        while (parent := entries[-1].parent) is not None:
            entries.append(self.entry(parent))
        return entries[::-1]

    def to_redo(self, seat: Seat, last: Entry) -> Entry | None:
        """The entry that this seat's redo would return to, if there is one."""
        number = self.last_known(seat, last).redo
        while number is not None and not seat.sees(self.entry(number + 1).private):
            number = self.entry(number).redo
        return None if number is None else self.entry(number)

    def read(self, seat: Seat, last: Entry, start: int | None = None) -> Iterator[LogItem]:
        """The entries that have something to tell, newest first, from the seat's number `start`."""

        def run_of(pair: tuple[Entry, bool]) -> object:
            entry = pair[0]
            return (entry.kind, entry.who, entry.title) if entry.is_step else entry.number

        told = (
            (entry, undone)
            for entry, undone in self._backwards(last)
            if entry.is_known_to(seat) and (entry.lines or entry.is_step)
            if start is None or entry.number_for(seat) <= start
        )
        for _, run in groupby(told, run_of):
            entries, undone = zip(*run, strict=True)
            shown = min(entries, key=lambda entry: entry.secret is not None).seen_from(seat)
            title = _STEPS.get(shown.kind, "") + shown.title
            title += f" ({len(entries)} steps)" if len(entries) > 1 else ""
            newest, oldest = (entries[end].number_for(seat) for end in (0, -1))
            yield LogItem(title, newest, shown, undone[0], oldest - 1 if oldest else None)

    def _backwards(self, last: Entry) -> Iterator[tuple[Entry, bool]]:
        """Each entry, and whether it has been undone."""
        standing, repeated = last.position, set[int | None]()
        for number in range(last.number, -1, -1):
            entry = self.entry(number)
            yield entry, not (entry.is_step or number == standing or number in repeated)
            if number == standing:
                standing = entry.parent or 0
                repeated.add(entry.repeats)


_STEPS = {"undo": "Took back: ", "redo": "Did again: "}


def next_entry(last: Entry | None, tap: Tap, reached: Position, **fields: Any) -> Entry:
    """The entry after `last`. Unless `fields` names a position, it is a new one."""
    number = last.number + 1 if last else 0
    counts = Counter(last.private_counts if last else {})
    if fields.get("repeats"):
        counts[""] += 1
    elif side := fields.get("private"):
        counts[side] += 1
    if "position" not in fields:
        fields |= {"position": number, "parent": last.position if last else None}
    action, board = fields.get("action"), reached.board(Seat("", HOST))
    return Entry(
        number=number,
        at=datetime.now(UTC),
        who=(action and action.who) or tap.who,
        side=tap.seat.side,
        stage=board.result or board.stage,
        private_counts=counts,
        forces=tuple(force.name for side in reached.sides for force in reached.forces(side)),
        **fields,
    )
