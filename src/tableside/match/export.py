"""A whole game as one JSON file."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from tableside.errors import BadInput, validated, within
from tableside.match.deltas import Edit, edited, edits
from tableside.match.records import Entry, SavedModel
from tableside.reading.document import Document
from tableside.store.games import Header, StoredEntry
from tableside.store.migrations import in_running_order

FORMAT = "tableside-game"
VERSION = 2


class ExportedEntry(SavedModel):
    """An entry of the log, with its state as edits to the state before it."""

    entry: Entry
    edits: list[Edit] | None  # make its state from the last one written; none for undo and redo


class Export(SavedModel):
    """An exported game. It holds both sides' secrets, but no seat's link and no dice seed."""

    format: str = FORMAT
    version: int = VERSION
    game: str
    title: str
    sides: tuple[str, ...] = Field(min_length=2, max_length=2)
    fixed: dict[str, Any]
    log: list[ExportedEntry]

    def records(self) -> list[StoredEntry]:
        """The log with each state written out in full."""
        records, state = [], None
        for number, each in enumerate(self.log):
            with within("log", number):
                if not self._follows(number):
                    raise _broken()
                try:
                    state = edited(state, each.edits or ())
                except (LookupError, TypeError):
                    raise _broken() from None
            body = each.entry.model_dump(mode="json")
            records.append(StoredEntry(number, body, None if each.edits is None else state))
        return records

    def _follows(self, number: int) -> bool:
        entry = self.log[number].entry
        positions = [entry.position] if entry.parent is None else [entry.position, entry.parent]
        earlier = (entry.parent, entry.redo, entry.about, entry.repeats)
        return (
            entry.number == number
            and all(0 <= each <= number and self.log[each].edits is not None for each in positions)
            and all(each is None or 0 <= each < number for each in earlier)
        )


def _broken() -> BadInput:
    return BadInput("this entry does not follow from the others. Use an undamaged copy.")


def write_export(header: Header, fixed: dict[str, Any], records: Sequence[StoredEntry]) -> str:
    """A saved game as the text of an export file."""
    log, last = [], None
    for record in records:
        changes = None if record.state is None else list(edits(last, record.state))
        log.append(ExportedEntry(entry=record.body, edits=changes))
        last = record.state or last
    export = Export(game=header.game, title=header.title, sides=header.sides, fixed=fixed, log=log)
    return export.model_dump_json()


def read_export(document: Document) -> Export:
    """Read an export file of any version, or raise `BadInput`."""
    data = document.tree
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput("this is not an exported game. Pick a file that Export saved.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise BadInput("a newer Tableside exported this game. Upgrade Tableside to open it.")
    export = validated(Export, data)
    if not (export.log and export.log[0].edits):
        raise BadInput("the log is empty. Use an undamaged copy.", "log")
    return export if data.get("version", 1) == VERSION else _upgraded(export)


def _upgraded(export: Export) -> Export:
    try:
        rules = {k: in_running_order(v) for k, v in export.fixed.items() if k.startswith("rules-")}
    except (LookupError, TypeError):
        raise BadInput("the rules cannot be read. Use an undamaged copy.", "fixed") from None
    return export.model_copy(update={"fixed": export.fixed | rules})
