"""The club's rulebook for each game: a history of versions that only grows."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from tableside.engine import ClubRules, Game, Rulebook
from tableside.engine.rulebook.rulebook import load_what_fits
from tableside.errors import BadInput, validated
from tableside.store.club_store import ClubStore, Version

TOOK_BACK = "Took back the last change"


@dataclass(frozen=True)
class ClubVersion:
    """The club's rules as one edit left them. Number 0 is the book, before any edit."""

    game: Game[Any]
    number: int = 0
    at: datetime | None = None
    note: str = "The book"
    document: Any = None

    @cached_property
    def rulebook(self) -> Rulebook:
        """As much of these rules as can be loaded."""
        return load_what_fits(self.game, validated(ClubRules, self.document or {}))


@dataclass(frozen=True)
class History:
    """Every version of the club's rules for one game."""

    store: ClubStore
    game: Game[Any]

    def latest(self) -> ClubVersion:
        """The version in force."""
        return self.versions(1)[0]

    def version(self, number: int | None) -> ClubVersion:
        """The version with this number; for None, the latest."""
        version = self.versions(1, number)[0]
        if number not in (None, version.number):
            raise BadInput(f"The club’s rules have no version {number}. Reload the page.")
        return version

    def versions(self, count: int = -1, last: int | None = None) -> list[ClubVersion]:
        """Up to `count` versions, newest first, from number `last`. By default, all of them."""
        saved: list[Version] = []
        for each in self.store.listed(self.game.name, "rules")[:1]:
            saved = self.store.history("rules", each.id, count, last)
        versions = [ClubVersion(self.game, **vars(each)) for each in saved]
        return versions if len(versions) == count else [*versions, ClubVersion(self.game)]

    def before_last_change(self, last: int) -> ClubVersion | None:
        """The version that taking back a change restores. Each time goes one further back."""
        to_pass = 1
        for version in self.versions(last=last):
            if version.note == TOOK_BACK:
                to_pass += 1
            elif to_pass:
                to_pass -= 1
            else:
                return version
        return None

    def append(self, rules: ClubRules, note: str, after: int = 0) -> bool:
        """Add a version, unless version `after` is no longer the latest. Returns whether it was."""
        document = rules.model_dump(mode="json")
        with self.store.transaction():
            if self.latest().number != after:
                return False
            if saved := self.store.listed(self.game.name, "rules"):
                self.store.update("rules", saved[0].id, lambda _: document, note)
            elif rules != ClubRules():
                self.store.add(self.game.name, "rules", "Our rules", document, note)
        return True


def club_rulebook(store: ClubStore, game: Game[Any]) -> Rulebook:
    """The club's rules for this game. Whatever cannot be loaded is named in its `left_out`."""
    return History(store, game).latest().rulebook


def rule_problems(store: ClubStore, game: Game[Any]) -> list[str]:
    """What is left out of the club's rules for a game, or why they cannot be read at all."""
    try:
        return list(map(str, club_rulebook(store, game).left_out))
    except BadInput as error:
        return [str(error)]
