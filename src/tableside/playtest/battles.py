"""Playing battles. This is all that a worker runs."""

import gc
import pickle
import threading
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from tableside.engine import Refused
from tableside.engine.game.footprint import Footprint
from tableside.engine.rulebook.blame import blaming_own_rules
from tableside.engine.rulebook.find_footprint import footprint_of
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput
from tableside.playtest.scenario import Scenario, tactics_of
from tableside.simulation.appraiser import MOST_APPRAISERS, appraiser_for
from tableside.simulation.arena import Arena, Ending, Frame
from tableside.simulation.player import PlayerKind

MOST_VARIANTS = MOST_APPRAISERS
GC_THRESHOLD = (
    50_000  # new objects between collections, which would otherwise walk the bots' caches
)


@dataclass(frozen=True)
class Variant:
    """One way of playing a scenario, to be set against another."""

    label: str
    scenario: Scenario
    players: tuple[PlayerKind, PlayerKind] = (PlayerKind.BOT, PlayerKind.BOT)
    footprint: Footprint | None = None  # what its bots tell apart; by default, its own rules'

    @cached_property
    def packed(self) -> bytes:
        """The variant as bytes, which are sent to a worker and key its cache."""
        return pickle.dumps((self.scenario, self.players, self.footprint))


@dataclass(frozen=True)
class BattleOutcome:
    """One battle, from the point of view of the scenario's first side."""

    score: float  # 1 for a win, and a half for a draw
    losses: tuple[float, ...]  # by side
    turns: int
    activations: int
    dice: int
    fired: frozenset[str]
    unanswered: frozenset[str] = frozenset()  # the keys of the facts that nobody could answer


@dataclass(frozen=True)
class Replay:
    """A battle recorded action by action, to step through in a report."""

    frames: tuple[Frame, ...]
    winner: str | None


class _PreparedVariant:
    """A variant's rulebook, its bots' cache and its opening state from each table edge."""

    def __init__(
        self,
        scenario: Scenario,
        players: tuple[PlayerKind, PlayerKind],
        footprint: Footprint | None,
        thread: int,
    ) -> None:
        gc.set_threshold(GC_THRESHOLD)
        setup = scenario.setup
        self.scenario = scenario
        self.players = dict(zip(scenario.sides, players, strict=True))
        self.tactics = tactics_of(setup.game)
        rules = setup.rules.model_dump_json()
        table = Unattended(appraiser_for(setup.game, rules, footprint, thread).rulebook)
        self.openings = [
            self.tactics.opening_battle(table, setup, swapped) for swapped in (False, True)
        ]
        # The abilities that these forces carry count too.
        carried = footprint_of(table.rulebook, self.openings[0])
        if carried != footprint_of(table.rulebook):
            footprint = carried | (footprint or carried)
        self.appraiser = appraiser_for(setup.game, rules, footprint, thread)

    def play(self, seed: int, number: int, recorded: bool) -> tuple[Arena[Any], Ending]:
        gc.collect(0)  # the last battle's arena, so that this one reuses memory that is still warm
        deal, swapped = divmod(number, 2)
        opening = self.openings[swapped]
        arena: Arena[Any] = Arena(self.appraiser, opening, self.players, f"{seed}/{deal}", recorded)
        with blaming_own_rules(arena.rulebook):
            try:
                return arena, arena.play()
            except Refused as refusal:
                raise BadInput(
                    f"a rule refuses a step that the game cannot go on without. {refusal} "
                    "Change that rule, or switch it off."
                ) from refusal


# A cluster's worker may run several threads, and a solver serves one.
@lru_cache(maxsize=4 * MOST_VARIANTS)
def _prepared(packed: bytes, thread: int) -> _PreparedVariant:
    scenario, players, footprint = pickle.loads(packed)
    return _PreparedVariant(scenario, players, footprint, thread)


def play_battle(packed: bytes, seed: int, number: int) -> BattleOutcome:
    """Play a variant's battle of this number. An odd one repeats the dice, with sides swapped."""
    stage = _prepared(packed, threading.get_ident())
    arena, ending = stage.play(seed, number, recorded=False)
    sides = stage.scenario.sides
    return BattleOutcome(
        score=0.5 if ending.winner is None else float(ending.winner == sides[0]),
        losses=tuple(ending.losses[side] for side in sides),
        turns=ending.turns,
        activations=arena.activations,
        dice=arena.dice_rolled,
        fired=frozenset(arena.fired),
        unanswered=frozenset(arena.unanswered),
    )


Round = list[tuple[BattleOutcome, BattleOutcome]]


def play_round(variants: tuple[bytes, ...], seed: int, index: int) -> Round:
    """Every variant on the same dice, once from each side of the table."""
    return [
        (play_battle(packed, seed, 2 * index), play_battle(packed, seed, 2 * index + 1))
        for packed in variants
    ]


def record_battle(packed: bytes, seed: int, number: int) -> Replay:
    """The same battle as `play_battle` plays, action by action."""
    arena, ending = _prepared(packed, threading.get_ident()).play(seed, number, recorded=True)
    return Replay(tuple(arena.frames or ()), ending.winner)
