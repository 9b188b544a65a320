"""One game in progress: its log, one writer at a time, and whoever is watching."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from itertools import islice
from threading import Lock
from typing import Any

from tableside.engine.core.priority import claim_priority
from tableside.engine.game.game import Game
from tableside.errors import BadInput
from tableside.match.bots import Bots
from tableside.match.changes import repeat
from tableside.match.log import PAGE, Log, LogItem, Tap, next_entry
from tableside.match.open_actions import Change, run_action
from tableside.match.position import Position, Stale
from tableside.match.records import Entry, PendingAction
from tableside.match.seats import NotYours, Seat
from tableside.match.snapshots import SnapshotCodec
from tableside.store.games import SavedGames, StoredEntry

MOST_ROUTINE = 200  # steps that bots take at once with nothing to show, as when they set up


@dataclass(frozen=True)
class MatchState:
    """The last entry and the position it leaves, always read together."""

    entry: Entry
    position: Position
    views: dict[Seat, str] = field(default_factory=dict, compare=False)  # partners share one
    drawing: Lock = field(default_factory=Lock, compare=False)

    def then(self, tap: Tap, change: Change, **fields: Any) -> "MatchState":
        """The game after a change."""
        return MatchState(
            next_entry(self.entry, tap, change.position, **change.logged, **fields), change.position
        )


class Match:
    """A saved game, open for play. Every change is on the disk before anyone can see it."""

    def __init__(self, saved: SavedGames, id: int, game: Game[Any]) -> None:
        self.id, self.game = id, game
        self.header = saved.header(id)
        self.seats = [Seat(*row) for row in saved.seats(id)]
        self.watchers: set[Callable[[], object]] = set()
        self._saved = saved
        self._archive = SnapshotCodec(game, self.header, saved.fixed(id))
        self._filed = len(self._archive.fixed)
        self._writing = Lock()
        self.bots = Bots()
        self._log = Log(saved, id)
        last = Entry.model_validate(saved.bodies(id, 1)[0])
        self.now = MatchState(last, self.position(last.position))
        self.has_rematch = saved.started_by(self.rematch_tap) is not None

    @property
    def rematch_tap(self) -> str:
        """The tap id that starts its rematch, so that there is only ever one."""
        return "rematch " + next(seat.token for seat in self.seats if seat.is_host)

    def announce_rematch(self) -> None:
        """Tell whoever is watching that a rematch has begun."""
        with self._writing:
            self.has_rematch = True
            self._show(MatchState(self.now.entry, self.now.position))

    def apply(self, tap: Tap, make: Callable[[Position], Change]) -> None:
        """Make a change to the present position."""
        with self._writing:
            claim_priority()
            if not self.has_counted(tap):
                change = make(self.now.position)
                if change.kind != "action":
                    self.bots.forget()
                self._commit(tap, self.now.then(tap, self.bots.answered(change)))

    def let_bots_move(self, seat: Seat, seen: int) -> None:
        """Let bots act until one has done something to show, unless the seat is behind the game."""
        with self._writing:
            seat.must_act_for(None)
            for _ in range(MOST_ROUTINE if seen == self.now.entry.number_for(seat) else 0):
                if not (move := self.bots.move(self.now.position)):
                    return
                tap, change = Tap(move[0]), move[1]
                self._commit(tap, self.now.then(tap, change))
                if change.reason and not change.private:
                    return

    def undo(self, tap: Tap, seen: int) -> None:
        """Take back the last input that the seat knows of. `seen` is the last entry it has seen.

        Another side's private actions since then are taken again, if they still can be.
        """
        with self._writing:
            if self.has_counted(tap):
                return
            last = self._unchanged_since(tap, seen)
            undone, unknown = self._log.to_undo(tap.seat, last)
            if undone.parent is None:
                raise Stale("There is nothing to undo.")
            _check_rules_change(tap.seat, undone)
            owner = undone.order_of
            if not tap.seat.acts_for(owner) and any(line.secret for line in undone.lines):
                raise NotYours(f"That was done in secret. Ask {owner} to take it back.")
            steps = [self._step(tap, undone, kind="undo", position=undone.parent, redo=last.number)]
            for entry in unknown:
                with suppress(BadInput):
                    assert entry.action
                    change = repeat(steps[-1].position, entry.action)
                    if change.private:
                        first = entry.repeats or entry.number
                        steps.append(steps[-1].then(tap, change, repeats=first))
            self._commit(tap, *steps)

    def redo(self, tap: Tap, seen: int) -> None:
        """Make again the last input that was undone."""
        with self._writing:
            if self.has_counted(tap):
                return
            last = self._unchanged_since(tap, seen)
            then = self._log.to_redo(tap.seat, last)
            if then is None:
                raise Stale("There is nothing to redo.")
            undoing = self._log.entry(then.number + 1)
            redone = self._log.entry(then.position if undoing.about is None else undoing.about)
            _check_rules_change(tap.seat, redone)
            # Anyone may mend their own slip, but not give an order that its owner withdrew.
            if undoing.side != tap.seat.side:
                tap.seat.must_act_for(redone.order_of)
            if last.position == undoing.position:
                step = self._step(tap, redone, kind="redo", position=then.position, redo=then.redo)
                self._commit(tap, step)
            else:  # The old position lacks what another side has done in private since.
                self._commit(tap, *self._made_again(tap, redone, then.redo))

    def _made_again(self, tap: Tap, redone: Entry, redo: int | None) -> list[MatchState]:
        """An undone input, made on the present position and logged as any other redo is."""
        assert redone.parent is not None
        present = self.now.position
        before, after = self.position(redone.parent), self.position(redone.number)
        if action := redone.action or _advanced(redone, before, after):
            is_open = present.pending.get(action.actor)
            change = run_action(
                present, action.but(interrupted=bool(is_open and is_open.interrupted))
            )
            if change.lines != redone.lines:  # the private action has a say in it
                return [self.now.then(tap, change)]
            position = change.position
        else:
            position = self._archive.carry_over(before, after, present)
        told = {each.name: getattr(redone, each.name) for each in fields(Change)[1:]}
        change = Change(position, **told)
        unseen = self.now.then(tap, change, repeats=redone.repeats or redone.number)
        where = {"kind": "redo", "position": unseen.entry.number, "redo": redo}
        return [unseen, MatchState(_step_entry(unseen, tap, unseen.entry, **where), position)]

    def can_undo(self, seat: Seat, now: MatchState | None = None) -> bool:
        """Whether the seat knows of an input to take back."""
        return self._log.to_undo(seat, (now or self.now).entry)[0].parent is not None

    def can_redo(self, seat: Seat, now: MatchState | None = None) -> bool:
        """Whether the seat knows of an input to make again."""
        return self._log.to_redo(seat, (now or self.now).entry) is not None

    def has_counted(self, tap: Tap) -> bool:
        """Whether this tap has been saved already."""
        return tap.id is not None and self._saved.has_tap(self.id, tap.id)

    def log(
        self, seat: Seat, count: int = PAGE, start: int | None = None, now: MatchState | None = None
    ) -> list[LogItem]:
        """A page of the log, newest first, from the seat's entry number `start`."""
        return list(islice(self._log.read(seat, (now or self.now).entry, start), count))

    def standing(self, now: MatchState) -> list[Entry]:
        """The inputs that led to `now`, oldest first and with their secrets."""
        return self._log.standing(now.entry)

    def position(self, number: int) -> Position:
        """The position that an input left."""
        return self._archive.load(self._saved.state(self.id, number))

    def _unchanged_since(self, tap: Tap, seen: int) -> Entry:
        tap.seat.must_act_for(None)
        if seen != self.now.entry.number_for(tap.seat):
            raise Stale("The game has moved on. Look at the log before you step back.")
        return self.now.entry

    def _step(self, tap: Tap, about: Entry, **where: Any) -> MatchState:
        self.bots.forget()
        position = self.position(where["position"])
        reached = MatchState(self.now.entry, position)
        return MatchState(_step_entry(reached, tap, about, **where), position)

    def _commit(self, tap: Tap, *steps: MatchState) -> None:
        records = [
            StoredEntry(
                step.entry.number,
                step.entry.model_dump(mode="json"),
                None if step.entry.is_step else self._archive.dump(step.position),
                tap.id if step is steps[0] else None,
            )
            for step in steps
        ]
        new_cards = dict(islice(self._archive.fixed.items(), self._filed, None))
        claim_priority()
        self._saved.append(self.id, records, new_cards)
        self._filed += len(new_cards)
        self._show(steps[-1])

    def _show(self, now: MatchState) -> None:
        self.now = now
        for wake in list(self.watchers):
            wake()


def _advanced(entry: Entry, before: Position, after: Position) -> PendingAction | None:
    """The action that an entry started or answered, if that left it open."""
    changed = (each for actor, each in after.pending.items() if each != before.pending.get(actor))
    return next((each for each in changed if each.title == entry.title), None)


def _step_entry(reached: MatchState, tap: Tap, about: Entry, **where: Any) -> Entry:
    """The entry of an undo or a redo, which follows `reached.entry` and leaves its position."""
    titles = about.model_dump(include={"title", "secret", "discreet_title", "private"})
    return next_entry(reached.entry, tap, reached.position, about=about.number, **titles, **where)


def _check_rules_change(seat: Seat, entry: Entry) -> None:
    if entry.kind == "rules" and not seat.is_host:
        raise NotYours("That is a change of the rules. Ask the host.")
