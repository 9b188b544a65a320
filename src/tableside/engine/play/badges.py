"""Which house rules the log credits for a step: those without which it would look different."""

from functools import lru_cache
from typing import Any

from tableside.engine.play.replay import Progress, Speed, play
from tableside.engine.rulebook.rulebook import Rulebook, shared_rulebook
from tableside.engine.rulebook.steps import Step
from tableside.engine.rulebook.unattended import Unattended


def badges(rulebook: Rulebook, battle: Any, step: Step, progress: Progress) -> tuple[str, ...]:
    """The names of the house rules that visibly changed a step which began from `battle`.

    A rule may change a value that decides nothing, such as the weight of a unit that stands still.
    So the step is played again without each rule, on the same dice and answers.
    """
    start = progress.earlier[0] if progress.earlier else battle
    logged = {line.by for line in progress.lines}
    return tuple(
        name
        for name in progress.house_rules
        if name in logged or not _same_without(name, rulebook, start, step, progress)
    )


def _same_without(name: str, rulebook: Rulebook, start: Any, step: Step, seen: Progress) -> bool:
    try:
        without = _without(rulebook, name)
        again = play(without, start, step, seen.answers, Speed.GUIDED, "")
    except Exception:  # the battle may hold state that only this rule can deal with
        return False
    if step.action.do not in without.actions or again.prompts or again.lines != seen.lines:
        return False
    if again.battle == seen.battle:
        return True
    table, game = Unattended(rulebook), rulebook.game
    return game.board(table, again.battle, ()) == game.board(table, seen.battle, ())


@lru_cache(maxsize=64)
def _without(rulebook: Rulebook, name: str) -> Rulebook:
    others = tuple(each.name for each in rulebook.house_rules if each.name != name)
    return shared_rulebook(
        rulebook.game, rulebook.chosen.model_copy(update={"house_rules": others})
    )
