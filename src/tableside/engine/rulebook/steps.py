"""A step: an action, its parameters and the answers that come with it."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from tableside.engine.core.questions import GivenAnswer, GivenAnswers, Question
from tableside.engine.core.rules import Action
from tableside.engine.core.table import Table
from tableside.engine.core.values import Value
from tableside.engine.game.game import UNITS
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.errors import BadInput, match_spelling, respell_keys, unknown, validated, within

B = TypeVar("B")

_PARTIES = ("by", "target")


class Step(Value):
    """An action, its parameters, and the answers `stated` with it."""

    action: Action[Any, Any]
    params: Value
    stated: GivenAnswers = GivenAnswers()

    def take(self, table: Table, battle: B) -> B:
        """Perform the action and settle all that follows from it."""
        after = self.action(table, battle, self.params)
        settled: B = table.rulebook.game.settle(table, after, None)
        return settled


def read_step(rulebook: Rulebook, battle: Any, data: Mapping[str, Any]) -> Step:
    """A step from a file or a form: `do`, the action's parameters, and answers by their keys."""
    do = data.get("do")
    action = rulebook.actions.get(match_spelling(str(do), rulebook.actions))
    if action is None:
        raise BadInput(_no_such_action(rulebook, do, data.get("unit")), "do")
    reader = _StepReader(rulebook, battle)
    own = getattr(action.schema, "__dataclass_fields__", {})
    keys = {key: value for key, value in data.items() if key != "do"}
    params = validated(
        action.schema, reader.params(keys, own), reader.context, also=rulebook.questions
    )
    return Step(action, params, GivenAnswers(tuple(reader.statements)))


def _no_such_action(rulebook: Rulebook, do: object, unit: object) -> str:
    if do is None:
        return f"this key is missing. Say what to do: {', '.join(rulebook.actions)}."
    for rule in rulebook.on_offer:
        if any(each.do == do for each in rule.declared(Action)):
            what = f'{unit}\'s "{do}"' if unit else f'"{do}"'
            return f'{what} comes from a house rule that is off. Add "{rule.name}" to house_rules.'
    return unknown("action", do, rulebook.actions)


class _StepReader:
    """Sorts an action's keys into parameters and answers."""

    def __init__(self, rulebook: Rulebook, battle: Any) -> None:
        self.questions, self.subjects = rulebook.questions, rulebook.game.subjects(battle)
        units = [name for name, group in self.subjects.items() if group == UNITS]
        self.context: dict[str, Any] = {"units": units, "rulebook": rulebook, "battle": battle}
        self.statements: list[GivenAnswer] = []
        self.listed: dict[tuple[str, tuple[str, ...]], Any] = {}  # answers in a list's entries

    def params(self, keys: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
        keys = respell_keys(keys, {**own, **self.questions, **dict.fromkeys(_PARTIES)})
        aimed = {
            key: match_spelling(str(keys[key]), self.subjects) for key in _PARTIES if keys.get(key)
        }
        params: dict[str, Any] = {}
        for key, value in keys.items():
            with within(key):
                if key in self.questions and key not in own:
                    self.statements += self._statements(self.questions[key], value, aimed)
                elif isinstance(value, list):
                    params[key] = [self._item(index, item) for index, item in enumerate(value)]
                else:
                    params[key] = aimed.get(key, value) if isinstance(value, str) else value
        return params

    def _item(self, index: int, item: Any) -> Any:
        # A table in a list, such as one shot of several, may carry answers of its own.
        if not isinstance(item, dict):
            return item
        with within(index):
            start = len(self.statements)
            params = self.params(item, {})
            for new in self.statements[start:]:
                if self.listed.setdefault((new.key, new.about), new.answer) != new.answer:
                    problem = "an earlier entry answers this differently. Make them agree."
                    raise BadInput(problem, new.key)
            return params

    def _statements(
        self, question: Question[Any], value: Any, aimed: Mapping[str, str]
    ) -> Iterator[GivenAnswer]:
        """`cover = "soft"` answers for the action; `cover = { Rifles = "soft" }` for one unit."""
        parties = (("target",) if question.whoever else _PARTIES) if question.aimed else ("by",)
        answers = {tuple(aimed[party] for party in parties if party in aimed): value}
        if isinstance(value, dict):
            value = respell_keys(value, self.context["units"])
            answers = {(name,): answer for name, answer in value.items()}
            for name in value:
                if name not in self.context["units"]:
                    raise BadInput(unknown("unit", name, self.context["units"]))
        for about, answer in answers.items():
            yield GivenAnswer(question.key, about, validated(question.answer, answer, self.context))
