"""A whole game as one JSON file."""

from typing import Any, Literal

from tableside.errors import BadInput, validated, within
from tableside.match.records import Entry, Saved
from tableside.reading.document import Document

FORMAT = "tableside-game"
VERSION = 1


class Exported(Saved):
    entry: Entry
    state: Any = None


class Export(Saved):
    """It holds both sides' secrets, but not the seats' links or the seed of the dice."""

    format: Literal["tableside-game"] = "tableside-game"
    version: int = VERSION
    game: str
    title: str
    sides: tuple[str, str]
    fixed: dict[str, Any]
    log: list[Exported]


def read_export(document: Document) -> Export:
    data = document.tree
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput("this is not an exported game. Pick a file that Export saved.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise BadInput("a newer Tableside exported this game. Upgrade Tableside to open it.")
    export = validated(Export, data)
    if not export.log:
        raise BadInput("the log is empty. Use an undamaged copy.", "log")
    for number in range(len(export.log)):
        with within("log", number):
            _check_links(export.log, number)
    return export


def _check_links(log: list[Exported], number: int) -> None:
    entry = log[number].entry
    positions = [entry.position] if entry.parent is None else [entry.position, entry.parent]
    if not (
        entry.number == number
        and all(0 <= each <= number and log[each].state is not None for each in positions)
        and all(each is None or 0 <= each < number for each in (entry.parent, entry.redo))
    ):
        raise BadInput("this entry does not follow from the others. Use an undamaged copy.")
