"""A saved reply of the Master Unit List."""

from tableside.engine import Force
from tableside.games.alpha_strike.rosters.importing import (
    CardImporter,
    Keys,
    damage,
    positive,
    role,
)
from tableside.reading.document import Document
from tableside.reading.records import Record, records_in

_BANDS = (
    ("BFDamageShort", "BFDamageShortMin"),
    ("BFDamageMedium", "BFDamageMediumMin"),
    ("BFDamageLong", "BFDamageLongMin"),
    ("BFDamageExtreme", "BFDamageExtemeMin"),  # as the list spells it
)


def read(document: Document) -> Force | None:
    top = records_in(document.tree)
    cards = top[0].children("Units") if top and "Units" in top[0] else top
    is_reply = bool(top) and "Units" in top[0] and "Crumbs" in top[0]
    if not is_reply and not any("BFPointValue" in card for card in cards):
        return None
    importer = CardImporter("Master Unit List")
    for card in cards:
        importer.add(card.text("Name"), card, keys)
    return importer.force(document.title, library=True)


def keys(card: Record) -> Keys:
    """The list's TMM and skill are always 0, and mean nothing."""
    return {
        "type": card.text("BFType"),
        "role": role(card.child("Role").text("Name")),
        "pv": card.whole("BFPointValue"),
        "size": card.whole("BFSize"),
        "move": card.text("BFMove"),
        "damage": damage(card, _BANDS),
        "overheat": card.whole("BFOverheat") or None,
        "armour": card.whole("BFArmor"),
        "structure": card.whole("BFStructure"),
        "specials": card.text("BFAbilities"),
        "tonnage": positive(card.number("Tonnage")),
        "mul_id": positive(card.whole("Id")),
    }
