"""Finds the part of a club's rules that stops them from loading, and takes it out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.game import Game
from tableside.errors import BadInput, match_spelling, normalise

_NO_MODULE = "its module is not loaded. Start Tableside with --module and the rule’s file."


@dataclass(frozen=True)
class LeftOut:
    """A part of a club's rules that cannot be loaded."""

    path: tuple[str, ...]  # its keys in `ClubRules`, with a rule's name for its place in a list
    what: str  # such as: the house rule “pilot-die”
    problem: str
    error: BadInput  # as a strict `Rulebook` raised it

    def __str__(self) -> str:
        return f"{self.what[:1].upper()}{self.what[1:]} is left out: {self.problem}"


def split(rules: ClubRules, path: Sequence[str]) -> tuple[ClubRules, ClubRules]:
    """The rules without one part, and that part alone. A rule's switch and options go with it."""
    rest, (key, name, *row) = rules.model_dump(), path

    def spellings(names: Iterable[str]) -> list[str]:
        return [each for each in names if normalise(each) == normalise(name)]

    part: dict[str, Any] = {}
    if key == "charts":
        cells = rest["charts"].pop(name, {})
        part["charts"] = {name: {k: cells.pop(k) for k in list(cells) if row in ([], [k])}}
        rest["charts"] |= {name: cells} if cells else {}
    else:
        part["options"] = {each: rest["options"].pop(each) for each in spellings(rules.options)}
    if key in ("house_rules", "own_rules"):
        part["house_rules"] = named = spellings(rules.house_rules)
        rest["house_rules"] = [each for each in rules.house_rules if each not in named]
    if key == "own_rules":
        part["own_rules"] = [rule for rule in rules.own_rules if rule.name == name]
        rest["own_rules"] = [rule for rule in rules.own_rules if rule.name != name]
    return ClubRules(**rest), ClubRules(**part)


def part_to_blame(game: Game[Any], rules: ClubRules, error: BadInput) -> LeftOut:
    """The part of a club's rules that an error from `Rulebook` is about."""
    known = [rule.name for rule in game.house_rules] + [rule.name for rule in rules.own_rules]
    # Only the first sentence: what follows is advice for someone who has mistyped a file.
    problem = error.problem.partition(". ")[0].rstrip(".") + "."
    if problem.startswith("unknown"):
        problem += " If a module adds it, start Tableside with --module and that file."
    match error.path:
        case ("charts", str(chart), *inner):
            chart = match_spelling(chart, rules.charts)
            row = match_spelling(str(inner[0]), rules.charts[chart]) if inner else ""
            if row in rules.charts[chart]:
                return LeftOut(
                    ("charts", chart, row), f"the row “{row}” of “{chart}”", problem, error
                )
            return LeftOut(("charts", chart), f"the chart “{chart}”", problem, error)
        case ("own_rules", *inner):
            rule = rules.own_rules[int(inner[0]) if inner else 0]
            return LeftOut(
                ("own_rules", rule.name), f"the club’s rule “{rule.title}”", problem, error
            )
        case ("options", str(name), *_):
            return LeftOut(("options", name), f"the choice of options for “{name}”", problem, error)
    for name in (*rules.house_rules, *rules.options):
        if match_spelling(name, known) not in known:
            return LeftOut(("house_rules", name), f"the house rule “{name}”", _NO_MODULE, error)
    # Two house rules cannot be played together, and the error names both.
    name = next(
        n for n in rules.house_rules[::-1] if f'"{match_spelling(n, known)}"' in error.problem
    )
    return LeftOut(("house_rules", name), f"the house rule “{name}”", problem, error)
