"""Before the roll: the toggles that matter, the target numbers and the odds."""

from dataclasses import dataclass
from typing import Any, cast

from tableside.engine.core.questions import AskedQuestion, GivenAnswer, GivenAnswers
from tableside.engine.core.table import Roll
from tableside.engine.odds.odds import Chances, Odds, measure_subject, odds
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.steps import Step
from tableside.engine.rulebook.unattended import Unattended
from tableside.engine.widgets.forms import Field, FieldKind, Offer, options_of
from tableside.engine.widgets.hexmap import Outlook

# Small enough that a phone never waits long.
BUDGET = 25_000
SAMPLES = 1_000
SAMPLES_FOR_TOGGLES = 12  # enough to find the toggles of an action with no chart


@dataclass(frozen=True)
class Toggle:
    """A pre-filled question; its field's name is the question's key."""

    field: Field
    statement: GivenAnswer
    fact: bool  # worth remembering until one of its subjects moves


@dataclass(frozen=True)
class BarChart:
    """One measure that the step may change."""

    subject: str
    measure: str
    now: str | None
    chances: Chances


@dataclass(frozen=True)
class Preview:
    """What a form shows before the roll: its toggles, target numbers and odds."""

    toggles: tuple[Toggle, ...]
    rolls: tuple[Roll[Any], ...]
    charts: tuple[BarChart, ...]
    odds: Odds
    outlook: Outlook | None = None

    @property
    def stated(self) -> GivenAnswers:
        """The form as it stands, to go with the action."""
        return GivenAnswers(tuple(toggle.statement for toggle in self.toggles))


def preview(rulebook: Rulebook, battle: Any, offer: Offer, step: Step) -> Preview:
    """Look ahead at a step, whose `stated` holds what is remembered and what has been tapped.

    Raises `Impossible` if the rules refuse it.
    """
    battle = rulebook.game.as_known_to(Unattended(rulebook), battle, offer.side)
    watch = _watched(rulebook, battle, step) if offer.odds else []
    budget, samples = (BUDGET, SAMPLES) if offer.odds else (0, SAMPLES_FOR_TOGGLES)
    result = odds(rulebook, battle, [step], watch, budget=budget, samples=samples, guess=True)
    toggles = tuple(
        Toggle(
            field_for(asked, answer),
            GivenAnswer(asked.question.key, asked.subjects, answer),
            fact=asked.side is None,
        )
        for asked, answer in result.observed.answers.values()
        if asked.question.ahead and (asked.side is None or asked.side == offer.side)
    )
    charts = []
    for subject, measures in result.subjects.items():
        now = dict(measure_subject(Unattended(rulebook), battle, subject))
        charts += [
            BarChart(subject, measure, now.get(measure), chances)
            for measure, chances in measures.items()
            if len(chances) > 1
        ]
    outlook = rulebook.game.outlook(Unattended(rulebook, step.stated), battle, step.params)
    # An outlook stands in for the target numbers, which would be those of a few samples only.
    rolls = () if outlook else tuple(result.observed.rolls.values())
    return Preview(toggles, rolls, tuple(charts), result, outlook)


def field_for(asked: AskedQuestion[Any], answer: Any) -> Field:
    """The form field for a question, filled with an answer."""
    question = asked.question
    if question.numeric:
        limits = list(asked.options)
        answer = next((limit for limit in limits if answer <= limit), limits[-1])
    is_number = question.widget == "number" and asked.options
    return Field(
        asked.key,
        asked.prompt,
        "many" if question.many else cast(FieldKind, question.widget),
        options_of(asked.options),
        answer,
        low=min(asked.options) if is_number else None,
        high=max(asked.options) if is_number else asked.most,
        minor=question.minor,
    )


def _watched(rulebook: Rulebook, battle: Any, step: Step) -> list[str]:
    """Whatever the step names, its actor last."""
    params = dict(vars(step.params))
    actor = params.pop("unit", None)
    chosen = (each.answer for each in step.stated.statements)
    subjects = rulebook.game.subjects(battle)
    named = (*params.values(), *chosen, actor)
    return list(dict.fromkeys(n for n in named if isinstance(n, str) and n in subjects))
