"""What an attack is worth, found by running the real rules on stand-in units."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache, partial
from typing import Any

from tableside.engine import FrozenMap, Refused, Score, Table, Value
from tableside.engine.core.values import LazyDict
from tableside.games.alpha_strike.battle import Battle, Minefield, Scenario
from tableside.games.alpha_strike.bots.hints import Attack
from tableside.games.alpha_strike.bots.stand_ins import ATTACKER, TARGET, StandIn, StandIns
from tableside.games.alpha_strike.cards.specials import parse_specials
from tableside.games.alpha_strike.combat.attack_rolls import Volley, deliver, roll_attack
from tableside.games.alpha_strike.combat.blasts import Aim, burst, fall_of_shot
from tableside.games.alpha_strike.combat.shells import Shell
from tableside.games.alpha_strike.equipment.mines import AtMinefield, enter_minefield
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.units import Unit
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import CACHE_SIZE
from tableside.simulation.dry_run import DryRun

SPOTTER = "Spotter"
KILL, CRITICAL, HEAT = 6, 1, 0.5  # in pips of damage


@dataclass(frozen=True, eq=False, slots=True)
class View:
    """How a target looks: the far limit of its range band, and its cover. Made by `view`."""

    inches: float
    cover: str


view = cache(View)
_ANY = Score(0)
_ANY_PARTNER = parse_specials("C3M, C3I, NOVA")
_HARMLESS = LazyDict[View, float](lambda view: 0)


class AttackFacts(Value):
    """The facts and choices of one attack."""

    inches: float
    cover: str = "open"
    smoke: str = "none"
    rear: bool = False
    overheat: int = 0
    spotter: StandIn | None = None
    spotter_attacks: bool = False
    network: float | None = None  # the range from its nearest C3 partner

    @property
    def answers(self) -> dict[str, Any]:
        """By the keys of the questions that the rules ask."""
        return {
            "range": self.inches,
            "cover": self.cover,
            "woods_between": "woods" in self.cover,
            "smoke": self.smoke,
            "facing": "rear" if self.rear else "front",
            "overheat": self.overheat,
            "spotter_attacks": self.spotter_attacks,
            **({"c3_range": self.network} if self.network else {}),
        }


class _Case(Value):
    action: Attack
    attacker: StandIn
    target: StandIn
    facts: AttackFacts

    def in_the_open(self, target: StandIn) -> "_Case":
        return self.but(target=target, facts=self.facts.but(cover="open", smoke="none"))


class _Roll(Value):
    """An attack that has come to its dice."""

    score: Callable[[Table, Battle, Any, Score], float]
    load: Volley | Shell  # what a hit brings
    need: Score

    def shifted(self, by: int) -> "_Roll":
        return self.but(need=self.need.but(base=self.need.base + by)) if by else self


class _NoRoll(Enum):
    REFUSED = auto()
    UNFORESEEN = auto()  # a house rule takes another way, so the action has to be solved whole


class Evaluator:
    """Expected damage, in pips, between stand-ins given `as_attacker` and `as_target`."""

    def __init__(self, appraiser: Appraiser, scenario: Scenario) -> None:
        self._appraiser = appraiser
        self.stand_ins = StandIns(appraiser, scenario)
        #: By attacker, target and how the target looks: the attacker's best direct fire.
        self.direct_fire = LazyDict[StandIn, LazyDict[StandIn, LazyDict[View, float]]](
            lambda attacker: LazyDict(partial(self._by_view, attacker))
        )
        self._pairs_kept = 0
        #: `attack(action, attacker, target, facts)`: one attack, or 0 if the rules refuse it.
        self.attack = lru_cache(CACHE_SIZE)(lambda *case: self._mean(_Case(*case)))
        self._shift = lru_cache(CACHE_SIZE)(self._shift_of)
        self._roll = lru_cache(CACHE_SIZE)(self._dry_run)

    def shot(self, attacker: StandIn, target: StandIn, view: View) -> float:
        """The attacker's best direct fire at a target that looks like this."""
        return self.direct_fire[attacker.as_attacker][target.as_target][view]

    def minefield(self, stand_in: StandIn, density: int) -> float:
        """The expected damage from entering a minefield."""
        minefield = Minefield("Minefield", density)
        battle = stand_in.alone.but(minefields=FrozenMap({minefield.name: minefield}))
        try:
            return self._appraiser.exact_mean(_acted, enter_minefield, battle, AtMinefield(TARGET))
        except Refused:
            return 0

    def _by_view(self, attacker: StandIn, target: StandIn) -> LazyDict[View, float]:
        if not attacker.may_attack:
            return _HARMLESS
        self._pairs_kept += 1
        if self._pairs_kept % CACHE_SIZE == 0:
            self.direct_fire.clear()
        return LazyDict(partial(self._best_direct, attacker, target))

    def _best_direct(self, attacker: StandIn, target: StandIn, view: View) -> float:
        facts = AttackFacts(view.inches, view.cover)
        return max([self._mean(_Case(each, attacker, target, facts)) for each in attacker.direct])

    def _mean(self, case: _Case) -> float:
        # A club's condition may join the attacker's state to the target's.
        roll = self._roll(case) if self.stand_ins.detailed else self._roll_by_parts(case)
        if isinstance(roll, _Roll) and not self.stand_ins.solved_whole:
            return self._appraiser.exact_mean(roll.score, case.target.alone, roll.load, roll.need)
        if roll is _NoRoll.REFUSED:
            return 0
        battle, params = self._set_up(case)
        return self._appraiser.exact_mean(_acted, case.action, battle, params, **case.facts.answers)

    def _roll_by_parts(self, case: _Case) -> _Roll | _NoRoll:
        """What the attacker's state does to the target number, plus what the target's does.

        So there are as many dry runs as states, and not as pairs of them. Where the target's
        state changes more than the number, the pair gets a dry run after all.
        """
        ours, facts = self._roll(case.in_the_open(case.target.reference)), case.facts
        if ours is _NoRoll.REFUSED:
            return ours
        spotter = facts.spotter and facts.spotter.plain
        screened = AttackFacts(facts.inches, facts.cover, facts.smoke, spotter=spotter)
        shift = self._shift(case.but(attacker=case.attacker.plain, facts=screened))
        if isinstance(ours, _Roll) and shift is not None:
            return ours.shifted(shift)
        return self._roll(case)

    def _shift_of(self, case: _Case) -> int | None:
        """What the target's state and cover add to the number; None if they do more than that."""
        reference = case.target.reference
        parts = case.in_the_open(case.target), case.but(target=reference)
        # State and cover are tried apart, unless a club's rule may limit their sum.
        if case not in parts and not self.stand_ins.footprint:
            state, cover = map(self._shift, parts)
            return None if state is None or cover is None else state + cover
        theirs, usual = self._roll(case), self._roll(case.in_the_open(reference))
        if not (isinstance(theirs, _Roll) and isinstance(usual, _Roll)):
            return None
        shift = theirs.need.base - usual.need.base
        return shift if theirs == usual.shifted(shift) else None

    def _dry_run(self, case: _Case) -> _Roll | _NoRoll:
        dry_run: DryRun = self._appraiser.once(_new_dry_run, case.facts)
        try:
            stop = dry_run.run(case.action, *self._set_up(case))
        except Refused:
            return _NoRoll.REFUSED
        match stop:
            case _, Volley(need=need) as volley:
                return _Roll(_delivered, volley.but(need=_ANY), _bare(need))
            case _, _, shell, _, need:
                return _Roll(_shelled, shell, _bare(need))
        return _NoRoll.UNFORESEEN

    def _set_up(self, case: _Case) -> tuple[Battle, Value]:
        """A battle, and the action's parameters."""
        attacker, facts = case.attacker, case.facts
        units = [attacker.unit, case.target.as_enemy]
        names = {"unit": ATTACKER, "target": TARGET}
        if facts.spotter:
            units.append(facts.spotter.unit.but(name=SPOTTER))
            names["spotter"] = SPOTTER
        if facts.network:
            card = attacker.unit.card.but(specials=_ANY_PARTNER)
            units.append(Unit.fresh(card, attacker.unit.side).but(name="Partner"))
        return self.stand_ins.battle_of(*units), case.action.schema(**names)


def _new_dry_run(appraiser: Appraiser, facts: AttackFacts) -> DryRun:
    return DryRun(appraiser, (roll_attack, fall_of_shot), facts.answers, kept=(effective_card,))


def _bare(need: Score) -> Score:
    """The same number without its reasons, and with every re-roll on offer taken."""
    bare = Score(need.value, reroll=need.reroll)
    for offer in need.offers:
        bare = bare.rerolling(offer.reroll)
    return bare


def _acted(table: Table, action: Attack, battle: Battle, params: Any) -> float:
    return _harm(battle, action(table, battle, params))


def _delivered(table: Table, battle: Battle, volley: Volley, need: Score) -> float:
    return _harm(battle, deliver(table, battle, volley.but(need=need)))


def _shelled(table: Table, battle: Battle, shell: Shell, need: Score) -> float:
    return _harm(battle, burst(table, battle, shell, Aim(ATTACKER, TARGET, None), need))


def _harm(before: Battle, after: Battle) -> float:
    was, unit = before[TARGET], after[TARGET]
    if unit.doomed:
        return KILL
    pips = was.armour + was.structure - unit.armour - unit.structure
    return pips + CRITICAL * len(unit.turn.hits) + HEAT * unit.turn.outside_heat
