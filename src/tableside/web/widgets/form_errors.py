"""Says what is wrong with a form in the form's own words, and which of its inputs is at fault.

A route reads and checks a form inside `beside` or `explained`. The reply is then the reason, with
the input's name in the header `X-Field`, and static/fields.js shows it next to that input.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import quote

from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.widgets.forms import Field
from tableside.errors import BadInput, KeyPath, match_spelling
from tableside.store.merge import EditConflict

EITHER_VERSION = ("Keep mine", "Keep theirs")


class FieldError(BadInput):
    """Bad input in the input called `name`, which the player knows by its label."""

    def __init__(self, problem: str, name: str, label: str = "") -> None:
        super().__init__(problem, *filter(None, [label]))
        self.name = name


class FieldConflict(FieldError, EditConflict):
    """An edit to something that was also changed elsewhere.

    The page offers to send the form again with `overwrite` set to `version`, the present one, or to
    drop the edit. `choices` are the words on those two buttons.
    """

    def __init__(
        self,
        problem: str,
        version: int,
        name: str = "",
        label: str = "",
        choices: tuple[str, str] = EITHER_VERSION,
    ) -> None:
        super().__init__(problem, name, label)
        self.choices = choices
        self.version = version


@contextmanager
def blame_input(name: str, label: str = "") -> Iterator[None]:
    """Blame any bad input in the block on one input. A fault in a file keeps its place there."""
    try:
        yield
    except BadInput as error:
        if type(error) is not BadInput:
            raise
        problem = _problem(error) if label and not error.file else reason(error)
        raise FieldError(problem, name, label) from None


@contextmanager
def blame_fields(fields: Iterable[Field], prefix: str = "", under: KeyPath = ()) -> Iterator[None]:
    """Blame bad input in the block on the field that its path names, after the keys `under`.

    The path may give the field's name or its label.
    """
    try:
        yield
    except BadInput as error:
        if type(error) is not BadInput or error.file or error.path[: len(under)] != under:
            raise
        named = {word: field for field in fields for word in (field.label, field.name)}
        key = "".join(map(str, error.path[len(under) :][:1]))
        if field := named.get(match_spelling(key, named)):
            with blame_input(prefix + field.name, field.label):
                raise
        raise


@contextmanager
def _blame_rules(rulebook: Rulebook) -> Iterator[None]:
    """Blame bad input on its option or chart cell, on a form that was drawn from this rulebook."""
    try:
        yield
    except BadInput as error:
        match error.path:
            case ("options", str(name), *_) if name in rulebook.options:
                fields = rulebook.options[name].fields()
                with blame_fields(fields, f"option.{name}.", ("options", name)):
                    raise
            case ("charts", str(name), str(key), str(cell), *_) if name in rulebook.charts:
                chart = rulebook.charts[name]
                label = f"{chart.labels(rulebook).get(key, key)}, {chart.heading(cell)}"
                with blame_input(f"cell.{name}.{key}.{cell}", label):
                    raise
        raise


def reason(error: BadInput) -> str:
    """What a page says about the error. Only a fault in a file is told in a file's words."""
    if error.file:
        return str(error)
    if isinstance(error, FieldError):
        return str(error)
    places: list[str] = []
    for key in error.path:
        if isinstance(key, int) and places:
            places[-1] = f"{places[-1].removesuffix('s')} {key + 1}"  # "units", 2: "unit 3"
        else:
            places.append(str(key).replace("_", " "))
    return _upper(str(BadInput(_problem(error), *filter(None, [", ".join(places)]))))


def error_headers(error: BadInput) -> dict[str, str]:
    """The headers that tell the page where to show the error, and how to get past a conflict."""
    headers = {"X-Field": quote(error.name)} if isinstance(error, FieldError) and error.name else {}
    if isinstance(error, FieldConflict):
        headers["X-Overwrite"] = str(error.version)
        headers["X-Choices"] = ",".join(map(quote, error.choices))
    return headers


def _problem(error: BadInput) -> str:
    return error.on_form or error.problem


def _upper(text: str) -> str:
    return text[:1].upper() + text[1:]
