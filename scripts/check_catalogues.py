"""Check the Bolt Action list reader against whole BattleScribe catalogues.

    python scripts/check_catalogues.py FOLDER [--show asked]

FOLDER holds a folder for each catalogue. Every unit entry is written as a roster with no option and
with each in turn, read, and compared with what the catalogue says. A unit is silently wrong if any
key differs and no question names that key.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from catalogues.building import Catalogue, Pick, choices
from catalogues.expecting import NOT_UNITS, TRAITS, UNCLEAR, UNSAID, expected

from tableside.club.forces import read_force
from tableside.errors import BadInput
from tableside.reading.document import Document

LEAST_RIGHT = 0.9
VERDICTS = ("right", "supplied", "asked", "wrong")
DEFAULTS = {"models": 1, "weapons": {}, "transport": 0, "tow": False, "points": 0}


def judge(catalogue: Catalogue, unit: Pick) -> tuple[str, str]:
    """One of the verdicts, and its grounds."""
    try:
        force = read_force(Document("check.ros", catalogue.roster(unit)))
    except BadInput as error:
        return "wrong", f"refused: {error}"
    (read,) = force.units
    read = DEFAULTS | read | {"traits": TRAITS.intersection(read.get("traits", ()))}
    asked = {key for doubt in force.doubts for key in doubt.keys}
    if "models" in asked:  # with a weapon each
        asked.add("weapons")
    is_warned = any(read["name"] in warning for warning in force.warnings)
    verdict, faults = "right", []
    for key, value in expected(unit).items():
        # Special rules that are unclear hang on whatever else the question is about.
        is_unclear = key == "traits" and (value == UNCLEAR or UNCLEAR in value)
        if value == UNSAID and is_warned:
            verdict = "supplied"
        elif read.get(key) != value and key not in asked and not (is_unclear and asked):
            faults.append(f"{key} is {read.get(key)}, not {value}")
    if faults:
        return "wrong", "; ".join(faults)
    return ("asked", force.doubts[0].question) if force.doubts else (verdict, "")


def check(folder: Path, shown: list[str]) -> bool:
    """Print one catalogue's figures, and say whether they pass."""
    catalogue = Catalogue(folder)
    entries = [each for each in catalogue.entries if each.name not in NOT_UNITS]
    counts: Counter[str] = Counter()
    for entry in entries:
        for title, unit in choices(entry):
            verdict, grounds = judge(catalogue, unit)
            counts[verdict] += 1
            if verdict in shown:
                print(f"  {verdict}: {title}: {grounds}")
    right = counts["right"] + counts["supplied"]
    print(
        f"{folder.name}: {len(entries)} entries, {counts.total():,} selections: "
        f"{right:,} right with no question ({right / counts.total():.1%}), "
        f"{counts['asked']} asked about, {counts['wrong']} silently wrong. "
        f"In {counts['supplied']} of the right, a warning names a value that the catalogue lacks."
    )
    return not counts["wrong"] and right >= LEAST_RIGHT * counts.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", choices=VERDICTS, action="append", default=["wrong"])
    arguments = parser.parse_args()
    folders = sorted(each for each in arguments.folder.iterdir() if each.is_dir())
    passed = [check(folder, arguments.show) for folder in folders]
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
