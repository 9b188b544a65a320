"""How bots come to use the actions that rules without code add, which no bot knows by name."""

from collections.abc import Iterator
from math import inf
from random import Random
from statistics import fmean
from typing import Any, TypeVar

from tableside.engine import Refused
from tableside.engine.core.questions import AskedQuestion, GivenAnswers
from tableside.engine.own_rules.running.actions import OwnAction
from tableside.engine.rulebook.unattended import Sampler
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.player import Decision, usual_answer

T = TypeVar("T")

SAMPLES = 12  # of each decision that is weighed
MOST_TARGETS = 3  # the nearest, that an action is weighed against
#: How often a bot gives up its usual move for an action whose worth it cannot see.
CURIOSITY = 0.25


class _Rehearsal(Sampler):
    """Tries a decision with dice of its own, and with the usual answers."""

    explains = False

    def _ask(self, asked: AskedQuestion[T], /) -> T:
        answer = self.stated.answer(asked)
        return usual_answer(asked) if answer is None else answer


def own_actions(appraiser: Appraiser, battle: Any, name: str, free: bool) -> Iterator[OwnAction]:
    """The club's actions for a unit or a side: those that are free, or those that are not."""
    for action in appraiser.once(_own_actions):
        cost = action.clause.cost
        if action.by_side == (name not in battle.units) and free == (not cost or cost.free):
            yield action


def _own_actions(appraiser: Appraiser) -> list[OwnAction]:
    return [each for each in appraiser.rulebook.actions.values() if isinstance(each, OwnAction)]


def instead_of(
    appraiser: Appraiser, battle: Any, name: str, usual: Decision | None, rng: Random
) -> Decision | None:
    """A unit's action with a cost, if one promises more than the `usual` one that it rules out."""
    actions = own_actions(appraiser, battle, name, free=False)
    weighed = [best for each in actions if (best := best_use(appraiser, battle, each, name))]
    if not weighed:
        return None
    gain, decision = max(weighed, key=lambda each: each[0])
    usual_gain = (_gain(appraiser, battle, battle[name].side, usual) or 0) if usual else 0
    if gain == 0 and usual_gain > 0:
        return decision if rng.random() < CURIOSITY else None
    return decision if gain >= usual_gain else None


def best_use(
    appraiser: Appraiser, battle: Any, action: OwnAction, name: str
) -> tuple[float, Decision] | None:
    """The best use of an action now, and what it gains, if it can be used at all."""
    table = _Rehearsal(appraiser.rulebook, Random(0))
    offer = action.offer(table, battle, name)
    if offer is None or offer.blocked or offer.side is None:
        return None
    targets = [o.value for field in offer.fields for o in field.options if not o.blocked]
    if not action.by_side:
        distance = appraiser.rulebook.written.catalogue.game.distance
        targets.sort(key=lambda each: distance(table, battle, battle[name], battle[each]) or inf)
    weighed: list[tuple[float, Decision]] = []
    for target in targets if offer.fields else [None]:
        decision = Decision(action, action.schema(**offer.params, target=target), "A club's rule")
        if (gain := _gain(appraiser, battle, offer.side, decision)) is not None:
            weighed.append((gain, decision))
        if len(weighed) == MOST_TARGETS:
            break
    return max(weighed, key=lambda each: each[0], default=None)


def _gain(appraiser: Appraiser, battle: Any, side: str, decision: Decision) -> float | None:
    """What a decision adds to a side's standing, on average; None if the rules refuse it."""
    game = appraiser.rulebook.game
    before, gains = game.tactics.standing(battle, side), []
    for seed in range(SAMPLES):
        table = _Rehearsal(appraiser.rulebook, Random(seed))
        table.stated = decision.answers or GivenAnswers()
        try:
            after = game.settle(table, decision.action(table, battle, decision.params), None)
        except Refused:
            return None
        gains.append(game.tactics.standing(after, side) - before)
    return fmean(gains)
