"""How long a table of units takes to load, against opening the same rows as a spreadsheet.

    python -m benchmarks.unit_table [TABLE]

TABLE is a tab-separated MegaMek export; without it, one of 10,240 invented units is made.
"""

import csv
import io
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import openpyxl
from python_calamine import CalamineWorkbook

from tableside.club.forces import read_force
from tableside.reading.document import Document

ROWS = 10_240
RUNS = 5
HEADER = (
    "MUL ID|Chassis|Model|Role|Type|Size|Movement|TMM|Armor|Structure|Threshold|S|S*|M|M*|L|L*|"
    "E|E*|Overheat|Point Value|Abilities|Front Arc|Left Arc|Right Arc|Rear Arc"
)


def invented_table(rows: int) -> str:
    pick = Random(1)
    lines = [HEADER]
    for number in range(rows):
        bands = "/".join(str(pick.randrange(5)) for _ in "SML")
        specials = pick.sample(
            ["CASE", "AMS", "SRCH", "IF1", f"LRM{bands}", f"TUR({bands}, AMS)"], 3
        )
        damage = "|".join(f"{pick.randrange(6)}|FALSE" for _ in "SML")
        move = f'{pick.randrange(4, 20, 2)}\\"{pick.choice(["", "j", "t"])}'
        lines.append(
            f"{number}|Walker {number // 8}|W-{number % 8}|Brawler|BM|{pick.randint(1, 4)}|"
            f"{move}|2|{pick.randint(1, 10)}|{pick.randint(1, 8)}|-1|{damage}|0|FALSE|0|"
            f"{pick.randint(10, 60)}|{', '.join(specials)}||||"
        )
    return "\n".join(lines).replace("|", "\t")


def as_workbook(table: str) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in csv.reader(io.StringIO(table), delimiter="\t"):
        sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    table = Path(sys.argv[1]).read_text(encoding="utf-8") if sys.argv[1:] else invented_table(ROWS)
    lines = table.splitlines()
    tenth = "\n".join([lines[0], *lines[1::10]])
    workbook = as_workbook(table)
    ours = best_time(lambda: read_force(Document("table.csv", table.encode())))
    print(
        f"{len(lines) - 1:,} rows read and checked in {ours:.2f} s (processor time, best of {RUNS})"
    )
    others = {
        "opening them as XLSX with openpyxl": lambda: openpyxl.load_workbook(io.BytesIO(workbook)),
        "opening them as XLSX with calamine": lambda: (
            CalamineWorkbook.from_filelike(io.BytesIO(workbook)).get_sheet_by_index(0).to_python()
        ),
        "reading and checking them as XLSX": lambda: read_force(Document("table.xlsx", workbook)),
        "reading and checking a tenth of them": lambda: read_force(Document("a", tenth.encode())),
    }
    for what, work in others.items():
        theirs = best_time(work)
        print(f"  {ours / theirs:5.2f} times {what} ({theirs:.2f} s)")


if __name__ == "__main__":
    main()
