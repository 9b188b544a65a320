"""MekBay's CSV and XLSX exports, of units or of a force."""

from tableside.engine import Force
from tableside.errors import BadInput
from tableside.games.alpha_strike.rosters.importing import (
    UNDAMAGED,
    CardImporter,
    Keys,
    damage,
    full_name,
    positive,
    role,
)
from tableside.reading.document import Document
from tableside.reading.records import Record

_BANDS = [(f"dmg{band}", "") for band in "SMLE"]
_COLUMNS = (
    "chassis",
    "MV",
    "TP",
    "PV",
    "SZ",
    "OV",
    "Arm",
    "Str",
    "dmgS",
    "dmgM",
    "dmgL",
    "specials",
)


def read(document: Document) -> Force | None:
    rows = document.table(_COLUMNS)
    if rows is None:
        if document.table(["chassis", "BV"]) is not None:
            raise BadInput("this table is for Classic BattleTech. Export it for Alpha Strike.")
        return None
    importer = CardImporter("MekBay")
    for row in rows:
        importer.add(full_name(row.text("chassis"), row.text("model")), row, _keys)
    if any(
        row.text(key).strip("0.,") for row in rows for key in ("armorDamage", "structureDamage")
    ):
        importer.warnings.append(UNDAMAGED)
    return importer.force(document.title, library=not (rows and "skill" in rows[0]))


def _keys(row: Record) -> Keys:
    return {
        "type": row.text("TP"),
        "role": role(row.text("role")),
        "pv": row.whole("PV"),
        **({"skill": row.whole("skill")} if "skill" in row else {}),
        "size": row.whole("SZ"),
        "move": row.text("MV"),
        "tmm": row.whole("TMM"),
        "damage": "0/0/0" if row.flag("usesArcs") else damage(row, _BANDS),
        "overheat": row.whole("OV") or None,
        "armour": row.whole("Arm"),
        "structure": row.whole("Str"),
        "specials": row.text("specials"),
        "pilot": row.text("pilot"),
        "group": row.text("group"),
        "mul_id": positive(row.whole("mul_id")),
    }
