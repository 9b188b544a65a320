"""Positions to snapshots and back, with cards and rules kept once for a whole game."""

import json
from hashlib import blake2b
from typing import Any

from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.game import Game
from tableside.engine.play.saving import Codec
from tableside.engine.rulebook.rulebook import Rulebook, load_what_fits
from tableside.errors import BadInput, validated
from tableside.match.position import Position
from tableside.match.records import Snapshot
from tableside.store.games import Header


class SnapshotCodec:
    """Turns one game's positions into JSON and back. Cards and rules go in `fixed`, once."""

    def __init__(self, game: Game[Any], header: Header, fixed: dict[str, Any]) -> None:
        self.fixed = fixed
        self._game, self._header = game, header
        self._codec = Codec(game.battle_type, fixed)
        self._rulebooks: dict[str, Rulebook] = {}

    def dump(self, position: Position) -> Any:
        """A position as JSON."""
        rules = position.rulebook.whole.model_dump(mode="json")
        digest = "rules-" + blake2b(json.dumps(rules).encode(), digest_size=8).hexdigest()
        self.fixed.setdefault(digest, rules)
        self._rulebooks.setdefault(digest, position.rulebook)
        snapshot = Snapshot(
            battle=None,
            rules=digest,
            pending=tuple(position.pending.values()),
            facts={"|".join((fact.key, *fact.about)): fact for fact in position.facts},
            done=position.done,
            rolled=position.rolled,
        )
        # A battle is plain JSON already, and is too large to be walked twice.
        dump = self._codec.dump
        earlier = {actor: list(map(dump, battles)) for actor, battles in position.earlier.items()}
        battles = {"battle": dump(position.battle), "earlier": earlier}
        return snapshot.model_dump(mode="json") | battles

    def load(self, saved: Any) -> Position:
        """The position that `dump` wrote, in this format or an earlier one."""
        snapshot = validated(Snapshot, saved)
        return Position(
            self._rulebook(snapshot.rules),
            self._codec.load(snapshot.battle),
            self._header.sides,
            self._header.secret,
            {pending.actor: pending for pending in snapshot.pending},
            tuple(snapshot.facts.values()),
            snapshot.done,
            snapshot.rolled,
            {actor: tuple(map(self._codec.load, each)) for actor, each in snapshot.earlier.items()},
        )

    def _rulebook(self, digest: str) -> Rulebook:
        if digest not in self.fixed:
            raise BadInput("the rules are missing from the saved game. Use an undamaged copy.")
        if digest not in self._rulebooks:
            self._rulebooks[digest] = load_what_fits(
                self._game, validated(ClubRules, self.fixed[digest])
            )
        return self._rulebooks[digest]
