"""Says what is wrong with a form in the form's own words, and which of its inputs is at fault.

A route checks a form inside `blame_input` or `blame_fields`. The reply is then the reason, with
the input's name in the header `X-Field`, and static/fields.js shows it next to that input.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import quote

from tableside.engine import Field
from tableside.errors import BadInput, KeyPath, match_spelling
from tableside.store.merge import EditConflict


class FieldError(BadInput):
    """Bad input in the input called `name`, which the player knows by its label."""

    def __init__(self, problem: str, name: str, label: str = "") -> None:
        super().__init__(problem, *filter(None, [label]))
        self.name = name


class FieldConflict(FieldError, EditConflict):
    """An edit that needs the player's decision, while `version` is the latest.

    `choices` label the buttons that go ahead and that drop the edit. Without them, the page offers
    "Keep mine" and "Keep theirs".
    """

    def __init__(
        self, problem: str, name: str, version: int, choices: tuple[str, str] | None
    ) -> None:
        super().__init__(problem, name)
        self.version, self.choices = version, choices


@contextmanager
def blame_input(name: str, label: str = "") -> Iterator[None]:
    """Blame any bad input in the block on one input. A fault in a file keeps its place there."""
    try:
        yield
    except BadInput as error:
        if type(error) is not BadInput:
            raise
        problem = (error.on_form or error.problem) if label and not error.file else reason(error)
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


def reason(error: BadInput) -> str:
    """The error as a page words it. Only a fault in a file is given with its line and keys."""
    if error.file or isinstance(error, FieldError):
        return str(error)
    places: list[str] = []
    for key in error.path:
        if isinstance(key, int) and places:
            places[-1] = f"{places[-1].removesuffix('s')} {key + 1}"  # "units", 2: "unit 3"
        else:
            places.append(str(key).replace("_", " "))
    text = str(BadInput(error.on_form or error.problem, *filter(None, [", ".join(places)])))
    return text[:1].upper() + text[1:]


def error_headers(error: BadInput) -> dict[str, str]:
    """The headers that tell the page where to show the error, and how to get past a conflict."""
    headers = {"X-Field": quote(error.name)} if isinstance(error, FieldError) and error.name else {}
    if isinstance(error, FieldConflict):
        headers["X-Overwrite"] = str(error.version)
        headers["X-Choices"] = ",".join(map(quote, error.choices or ()))
    return headers
