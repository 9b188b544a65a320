"""MegaMek's two exports: the table of every unit, and a unit's block of text."""

import re

from tableside.engine import Force
from tableside.games.alpha_strike.rosters.gathering import (
    Gathering,
    Keys,
    damage,
    full_name,
    positive,
    role,
)
from tableside.reading.document import Document
from tableside.reading.records import Record
from tableside.reading.text import tidy

_BANDS = [(band, f"{band}*") for band in "SMLE"]
_COLUMNS = (
    *("Chassis", "Type", "Size", "Movement", "Armor", "Structure", "Overheat"),
    *("S", "S*", "M", "M*", "L", "L*", "Point Value", "Abilities"),
)

_BLOCK_START = re.compile(r"[^\S\n]*(?:Point\sValue\s\(PV\)|PV)\s?:", re.IGNORECASE)
_LABELLED = re.compile(r"(?:^|, ?)(?:[a-z ]{0,20}\((\w+)\)|(\w+)) ?: ?([^,]*)", re.IGNORECASE)
_BAND = re.compile(r"\(([SMLE])\) ?([^ /,:]+)", re.IGNORECASE)


def read_table(document: Document) -> Force | None:
    rows = document.table(_COLUMNS)
    if rows is None:
        return None
    gathering = Gathering("MegaMek")
    for row in rows:
        gathering.add(full_name(row.text("Chassis"), row.text("Model")), row, _row_keys)
    return gathering.force(document.title, library=True)


def _row_keys(row: Record) -> Keys:
    return {
        "type": row.text("Type"),
        "role": role(row.text("Role")),
        "pv": row.whole("Point Value"),
        "size": row.whole("Size"),
        "move": row.text("Movement"),
        "tmm": row.whole("TMM"),
        "damage": damage(row, _BANDS),
        "overheat": row.whole("Overheat") or None,
        "armour": row.whole("Armor"),
        "structure": row.whole("Structure"),
        "specials": row.text("Abilities"),
        "mul_id": positive(row.whole("MUL ID")),
    }


def read_blocks(document: Document) -> Force | None:
    """Each block is a name, a row of dashes, and labelled lines from the point value on."""
    if document.kind != "text":
        return None
    numbered = enumerate(document.text.split("\n"), 1)
    lines = [(number, line) for number, line in numbered if line.strip(" \t\xa0-–—")]
    starts = [index for index, (_, line) in enumerate(lines) if index and _BLOCK_START.match(line)]
    if not starts:
        return None
    gathering = Gathering("MegaMek")
    for start, following in zip(starts, [*starts[1:], len(lines) + 1], strict=True):
        number, name = lines[start - 1]
        block = _labelled([tidy(line) for _, line in lines[start : following - 1]])
        gathering.add(tidy(name), Record(block, number), _block_keys)
    return gathering.force(document.title, library=False)


def _labelled(lines: list[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for line in lines:
        label, _, rest = line.partition(":")
        if label.strip().lower() == "specials":
            values["specials"] = rest
        elif label.strip().lower() == "front arc":  # a large craft has no damage but its arcs'
            values |= {f"damage {band}": "0" for band in "SML"}
        else:
            values |= {short or word: value for short, word, value in _LABELLED.findall(line)}
            values |= {f"damage {band}": value for band, value in _BAND.findall(rest)}
    return values


def _block_keys(block: Record) -> Keys:
    thrust = block.text("THR")
    return {
        "type": block.text("TP"),
        "pv": block.whole("PV"),
        "size": block.whole("SZ"),
        "move": block.text("MV") or (f"{thrust}a" if thrust.isdecimal() else thrust),
        "tmm": block.whole("TMM"),
        "damage": damage(block, [(f"damage {band}", "") for band in "SMLE"]),
        "overheat": block.whole("OV") or None,
        "armour": block.whole("A"),
        "structure": block.whole("S"),
        "specials": block.text("specials"),
    }
