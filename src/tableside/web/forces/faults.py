"""What a rulebook cannot make sense of in a saved force, and the force without it."""

from dataclasses import dataclass
from typing import Any

from tableside.engine import Force, Review, Table
from tableside.errors import BadInput, KeyPath, unknown_word


@dataclass(frozen=True)
class Fault:
    """Something wrong with the unit at `place`; or, for None, with the force as a whole."""

    place: int | None
    path: KeyPath  # within the unit or the settings
    problem: str  # in a form's words

    def __str__(self) -> str:
        if word := unknown_word(self.problem):
            return (
                f"“{word}” is not in the club’s rules now, so it is left out. Put it back in the "
                "workshop, or start Tableside with its module."
            )
        left_out = "" if self.place is None else "This unit is left out: "
        return left_out + self.problem


@dataclass(frozen=True)
class CheckedForce:
    """A force less its faults, the review of that, and the faults."""

    force: Force
    review: Review
    faults: tuple[Fault, ...]


def check(table: Table, force: Force) -> CheckedForce:
    """Review a force, leaving out whatever these rules do not know, and any unit still refused."""
    units, settings = dict(enumerate(force.units)), force.settings
    faults: list[Fault] = []
    while True:
        left = force.model_copy(update={"units": list(units.values()), "settings": settings})
        try:
            review = table.rulebook.game.armoury.review(table, left)
        except BadInput as error:
            # A key that the rules lack is named by the file's words alone.
            word = unknown_word(error.problem)
            problem = error.problem if word else error.on_form or error.problem
            match error.path:
                case ("units", int(index), *path):
                    place = list(units)[index]
                    faults.append(Fault(place, tuple(path), problem))
                    if word and (rest := _without(units[place], tuple(path))) != units[place]:
                        units[place] = rest
                    else:
                        del units[place]
                    continue
            faults.append(Fault(None, error.path, problem))
            if (rest := _without(settings, error.path)) != settings:
                settings = rest
                continue
            review = Review(force.points or 0)
        return CheckedForce(left, review, tuple(faults))


def _without(value: Any, path: KeyPath) -> Any:
    """A copy of a table or a list without what lies at the path, if anything does."""
    key, rest = (path[0], path[1:]) if path else (None, ())
    if isinstance(value, list) and isinstance(key, int):
        return value[:key] + value[key + 1 :]
    if not isinstance(value, dict) or key not in value:
        return value
    if (inner := _without(value[key], rest)) != value[key]:
        return value | {key: inner}
    return {name: each for name, each in value.items() if name != key}
