"""An offer with its form filled in: what it would do, before anyone commits to it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from pydantic_core import to_jsonable_python

from tableside.engine.core.questions import AskedQuestion, GivenAnswer, GivenAnswers, Refused
from tableside.engine.odds.odds import Impossible
from tableside.engine.odds.preview import Preview, Toggle, field_for, preview
from tableside.engine.odds.solver import OverBudget, Solver
from tableside.engine.play.replay import Answer, Speed, play
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.steps import Step
from tableside.engine.widgets.forms import Field, Offer
from tableside.errors import BadInput
from tableside.match.position import Position

_GLANCE = 200  # runs of a rule: a refusal comes before the first roll


@dataclass(frozen=True)
class ActionDraft:
    """An offer with its form filled in, and the preview of taking it up."""

    offer: Offer
    data: dict[str, Any]  # `do` and the parameters
    stated: tuple[GivenAnswer, ...]
    toggles: tuple[Toggle, ...] = ()
    preview: Preview | None = None
    rolls: bool = False  # whether any dice may come into it
    problem: str | None = None  # why the rules refuse it as it stands
    answers: dict[str, Answer] = field(default_factory=dict)  # given before they are asked for

    def with_result(self, asked: Field, result: Any) -> "ActionDraft":
        """The same, with the result that the players have rolled already."""
        return replace(self, answers={asked.name: Answer(result)})


def draft(
    position: Position, offer: Offer, values: Mapping[str, Any], tapped: Sequence[GivenAnswer] = ()
) -> ActionDraft:
    """Fill in an offer. `values` are its fields', and `tapped` the toggles that were changed."""
    given = {each.name: values.get(each.name, each.value) for each in offer.fields}
    filled = {name: value for name, value in given.items() if value is not None}
    data = to_jsonable_python({**offer.params, **filled, "do": offer.do})
    if offer.instant:
        return ActionDraft(offer, data, position.facts)
    step = position.step(data, (*position.facts, *tapped))
    rulebook, known = position.rulebook, position.known_to(offer.side)
    try:
        ahead = _preview(rulebook, position.battle, offer, step)
    except Impossible as refusal:
        toggles = _way_back(rulebook, known, offer, step)
        return ActionDraft(offer, data, (), toggles, problem=refusal.problem)
    rolls = bool(ahead.rolls or ahead.charts) or _rolls_first(rulebook, known, step, ahead.stated)
    return ActionDraft(offer, data, ahead.stated.statements, ahead.toggles, ahead, rolls)


def first_result(position: Position, draft: ActionDraft) -> Field | None:
    """The result that recording would ask for first, if every choice before it falls as usual."""
    if not draft.rolls:
        return None
    step, usual = position.step(draft.data, draft.stated), dict[str, Answer]()
    battle = position.known_to(draft.offer.side)
    with suppress(Refused, BadInput):
        while True:
            prompts = play(position.rulebook, battle, step, usual, Speed.RECORD, "").prompts
            if len(prompts) != 1 or prompts[0].kind == "roll":
                break
            asked = prompts[0].field
            if prompts[0].kind == "result":
                return asked
            usual[asked.name] = Answer(to_jsonable_python(asked.value))
    return None


@lru_cache(maxsize=128)  # pressing "Roll" asks again for the preview that is on the screen
def _preview(rulebook: Rulebook, battle: Any, offer: Offer, step: Step) -> Preview:
    return preview(rulebook, battle, offer, step)


def _rolls_first(rulebook: Rulebook, battle: Any, step: Step, stated: GivenAnswers) -> bool:
    step = step.but(stated=GivenAnswers((*step.stated.statements, *stated.statements)))
    try:
        prompts = play(rulebook, battle, step, {}, Speed.GUIDED, "").prompts
    except Refused:
        return False
    return any(prompt.kind == "roll" for prompt in prompts)


def _way_back(rulebook: Rulebook, battle: Any, offer: Offer, step: Step) -> tuple[Toggle, ...]:
    """The toggles of a refused step, so that the one that forbids it can be changed."""
    askings: dict[str, tuple[AskedQuestion[Any], Any]] = {}
    for stated in (GivenAnswers(), step.stated):
        solver = Solver(rulebook, budget=_GLANCE)
        solver.stated = stated
        with suppress(Refused, OverBudget):
            solver.solve(step.take, battle)
        askings |= solver.observed.answers
    said = {(each.key, each.about): each.answer for each in step.stated.statements}
    toggles = []
    for asking, usual in askings.values():
        if asking.question.ahead and asking.side in (None, offer.side):
            about = (asking.question.key, asking.subjects)
            answer = said.get(about, usual)
            toggles.append(
                Toggle(field_for(asking, answer), GivenAnswer(*about, answer), asking.side is None)
            )
    return tuple(toggles)
