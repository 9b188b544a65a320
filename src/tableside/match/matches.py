"""Every game in a data folder: starting, finding, exporting and importing them."""

import re
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from random import Random
from secrets import token_hex
from threading import Lock
from typing import Any

from tableside.engine.core.questions import Refused
from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.forces import Setup
from tableside.engine.game.registry import find_game
from tableside.engine.own_rules.missions.running import set_up_mission
from tableside.engine.play.replay import LogLine
from tableside.engine.rulebook.rulebook import Rulebook, shared_rulebook
from tableside.engine.rulebook.steps import read_step
from tableside.engine.rulebook.unattended import Sampler, Unattended
from tableside.errors import BadInput, within
from tableside.match.export import read_export, write_export
from tableside.match.lists import opening
from tableside.match.log import Tap, next_entry
from tableside.match.match import Match
from tableside.match.open_actions import Change
from tableside.match.position import Position
from tableside.match.records import Entry
from tableside.match.seats import HOST, Seat, new_seats
from tableside.match.snapshots import SnapshotCodec
from tableside.reading.document import Document
from tableside.store.games import Header, SavedGames, StoredEntry

_IMPORTED = "imported"  # among the fixed values of a game that came from a file: when it came


@dataclass(frozen=True)
class MatchSummary:
    """A saved game as the first page lists it."""

    header: Header
    last: Entry
    host: Seat
    first: Entry
    imported: datetime | None

    @property
    def touched(self) -> datetime:
        """When it was last played, or imported if that was later."""
        return max(self.last.at, self.imported or self.last.at)


class Matches:
    """Every saved game. One is opened when a seat's link is first used, and stays open."""

    def __init__(self, saved: SavedGames) -> None:
        self.saved = saved
        self._seated: dict[str, tuple[Match, Seat]] = {}
        self._opening = Lock()

    def begin(self, setup: Setup, title: str = "", tap: str | None = None) -> Seat:
        """Start a game, and return its host's seat. The same tap id starts only one."""
        game = find_game(setup.game)
        rulebook = shared_rulebook(game, setup.rules)
        setup, lines = opening(rulebook, setup)
        battle = game.set_up(Unattended(rulebook), setup)
        if setup.ground is not None:
            _try_mission(rulebook, battle)
        sides = tuple(side.name for side in setup.sides)
        header = Header(game.name, title or " v ".join(sides), sides, token_hex(16))
        kept = setup.model_copy(update={"rules": ClubRules()})  # the rulebook is saved apart
        position = Position(rulebook, battle, sides, header.secret, setup=kept)
        if position.bots and not position.takes_bots:
            raise BadInput("The bot needs a map. Play on screen, or have a person play each side.")
        return self._start(header, position, lines, tap)

    def rematch(self, match: Match, seat: Seat) -> Seat:
        """Start a game's one rematch, as its host: its lists, scenario and present rules."""
        seat.must_host()
        if following := self.seat_at_rematch(match, seat):
            return following
        position, title = match.now.position, _rematch_title(match.header.title)
        if position.setup:
            rules = position.rulebook.chosen
            setup = position.setup.model_copy(update={"rules": rules})
            host = self.begin(setup, title, match.rematch_tap)
        else:  # Its lists were not saved, so it starts from the position that they gave.
            first, *later = match.standing(match.now)
            if any(entry.kind == "list" for entry in later):
                raise BadInput("An earlier Tableside did not keep this game's lists. Use New game.")
            header = replace(match.header, title=title, secret=token_hex(16))
            host = self._start(header, match.position(0), first.lines, match.rematch_tap)
        match.announce_rematch()
        return host

    def seat_at_rematch(self, match: Match, seat: Seat) -> Seat | None:
        """The seat with the same role and side at a game's rematch, if there is one."""
        id = self.saved.started_by(match.rematch_tap)
        seats = () if id is None else (Seat(*row) for row in self.saved.seats(id))
        return next((s for s in seats if (s.role, s.side) == (seat.role, seat.side)), None)

    def _start(
        self, header: Header, position: Position, lines: tuple[LogLine, ...], tap: str | None
    ) -> Seat:
        change = Change(position, "start", "The battle begins", lines)
        archive = SnapshotCodec(position.game, header, {})
        body = next_entry(None, Tap(Seat("", HOST)), position, **change.logged).model_dump(
            mode="json"
        )
        return self._create(header, archive, [StoredEntry(0, body, archive.dump(position))], tap)

    def is_open(self, token: str) -> bool:
        """Whether `seated` can answer without the disk."""
        return token in self._seated

    def seated(self, token: str) -> tuple[Match, Seat] | None:
        """The game and the seat that a link's token stands for, if any."""
        if not self.is_open(token):
            with self._opening:
                id = self.saved.game_of(token)
                if id is not None and token not in self._seated:
                    match = Match(self.saved, id, find_game(self.saved.header(id).game))
                    self._seated |= {seat.token: (match, seat) for seat in match.seats}
        return self._seated.get(token)

    def listed(self) -> list[MatchSummary]:
        """Every saved game, the last played or imported first."""
        games = (self._summary(id, header) for id, header in self.saved.headers().items())
        return sorted(games, key=lambda each: each.touched, reverse=True)

    def _summary(self, id: int, header: Header) -> MatchSummary:
        ends = (*self.saved.bodies(id, 1), *self.saved.bodies(id, 1, 0))
        last, first = map(Entry.model_validate, ends)
        imported = self.saved.fixed_value(id, _IMPORTED)
        at = datetime.fromisoformat(imported) if imported else None
        return MatchSummary(header, last, self._host(id), first, at)

    def remove(self, token: str) -> None:
        """Delete the game that has this seat, even one that can no longer be opened."""
        with self._opening:
            id = self.saved.game_of(token)
            if id is not None:
                seats = self.saved.seats(id)
                self.saved.remove(id)
                for each, *_ in seats:
                    self._seated.pop(each, None)

    def export(self, match: Match, seat: Seat) -> str:
        """The whole game as the text of a file. Only the host may ask."""
        seat.must_host()
        # Cards are read after the log, so that none that it mentions can be missing.
        records = self.saved.entries(match.id)
        fixed = self.saved.fixed(match.id)
        fixed.pop(_IMPORTED, None)
        return write_export(match.header, fixed, records)

    def import_(self, document: Document, tap: str | None = None) -> Seat:
        """Save an export as a new game, with new seats, if every state in it can be read."""
        with document.locating_errors():
            export = read_export(document)
            header = Header(export.game, export.title, export.sides, token_hex(16))
            fixed = export.fixed | {_IMPORTED: datetime.now(UTC).isoformat()}
            archive = SnapshotCodec(find_game(export.game), header, fixed)
            records = export.records()
            for record in records:
                if record.state is not None:
                    with within("log", record.number):
                        archive.load(record.state)
        return self._create(header, archive, records, tap)

    def _create(
        self, header: Header, archive: SnapshotCodec, records: list[StoredEntry], tap: str | None
    ) -> Seat:
        with self._opening:
            id = self.saved.started_by(tap) if tap else None
            if id is None:
                seats = map(astuple, new_seats(header.sides, archive.load(records[0].state).bots))
                records = [replace(records[0], tap=tap or None), *records[1:]]
                id = self.saved.create(header, seats, archive.fixed, records)
        return self._host(id)

    def _host(self, id: int) -> Seat:
        return next(Seat(*row) for row in self.saved.seats(id) if row[1] == HOST)


def _try_mission(rulebook: Rulebook, battle: Any) -> None:
    """Raise `BadInput` if a mission, set up with the usual answers, has too small a zone."""
    if rulebook.written.mission:
        step = read_step(rulebook, battle, {"do": set_up_mission.do})
        with suppress(Refused):
            step.take(Sampler(rulebook, Random(0)), battle)


def _rematch_title(title: str) -> str:
    """The title of a game's rematch.

    >>> _rematch_title("The ford"), _rematch_title("The ford, game 2")
    ('The ford, game 2', 'The ford, game 3')
    """
    numbered = re.fullmatch(r"(.*), game ([0-9]{1,6})", title)
    return f"{numbered[1]}, game {int(numbered[2]) + 1}" if numbered else f"{title}, game 2"
