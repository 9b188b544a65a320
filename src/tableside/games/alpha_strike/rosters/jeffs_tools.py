"""The JSON of Jeff's BattleTech Tools: a group, a force or a whole backup."""

from tableside.engine import Force
from tableside.games.alpha_strike.rosters import master_unit_list
from tableside.games.alpha_strike.rosters.importing import (
    UNDAMAGED,
    CardImporter,
    Keys,
    damage,
    full_name,
    positive,
    role,
)
from tableside.games.alpha_strike.rosters.pilot_abilities import PILOT_ABILITIES
from tableside.reading.document import Document
from tableside.reading.records import Record, records_in
from tableside.reading.text import tidy

_BANDS = [(band, f"{band}Minimal") for band in ("short", "medium", "long", "extreme")]
_MODES = {"walk": "", "jump": "j"}


def read(document: Document) -> Force | None:
    top = records_in(document.tree)
    importer = CardImporter("Jeff's BattleTech Tools")
    groups = [group for each in top for group in _groups(each, importer)]
    if not groups:
        return None
    for place, group in enumerate(groups, 1):
        lance = group.text("name") or f"{group.text('groupLabel') or 'Lance'} {place}"
        formation = group.text("formationBonus")
        shared = {"group": lance, "formation": "" if formation.lower() == "none" else formation}
        for member in group.children("members"):
            card = member.text("name") or full_name(member.text("class"), member.text("variant"))
            nickname = member.text("customName")
            name = f"{nickname} ({card})" if nickname else card
            importer.add(name, member, _keys, **shared)
        for card_record in group.children("units"):
            importer.add(card_record.text("Name"), card_record, master_unit_list.keys, **shared)
    if any(_is_damaged(member) for group in groups for member in group.children("members")):
        importer.warnings.append(UNDAMAGED)
    name = groups[0].text("name") if len(groups) == 1 else ""
    return importer.force(name or document.title, library=False)


def _groups(top: Record, importer: CardImporter) -> list[Record]:
    """A backup's present force, or failing that its favourites; a force's groups; a lone group."""
    favourites = top.children("favoriteASGroups")
    present = [*top.child("currentASForce").children("groups"), *top.children("groups"), top]
    present = [each for each in present if "members" in each or "groupLabel" in each]
    if not any(each.children("members") or each.children("units") for each in present):
        return favourites or present
    if favourites:
        importer.warnings.append(
            "The backup's present force was read. To use a favourite group, export it by itself."
        )
    return present


def _keys(member: Record) -> Keys:
    pilot = member.child("pilot")
    skill = pilot.whole("gunnery")
    return {
        "type": member.text("type"),
        "role": role(member.text("role")),
        "pv": member.whole("basePoints"),
        "skill": member.whole("currentSkill") if skill is None else skill,
        "size": member.whole("size"),
        "move": _move(member),
        "tmm": member.whole("tmm") or None,  # 0 is copied from the Master Unit List
        "damage": damage(member.child("damage"), _BANDS),
        "overheat": member.whole("overheat") or None,
        "armour": member.whole("armor"),
        "structure": member.whole("structure"),
        "specials": _specials(member),
        "tonnage": positive(member.number("tonnage")),
        "pilot": pilot.text("name"),
        "abilities": _pilot_abilities(pilot),
        "mul_id": positive(member.whole("mulID")),
    }


def _pilot_abilities(pilot: Record) -> str:
    """An empty slot holds 0. A number that we do not know is kept, for the players to look up."""
    slots = pilot.raw("alphaStrikeAbilities")
    listed = slots if isinstance(slots, list) else [slots]
    ids = (Record({"id": each}).text("id") for each in listed)
    return ", ".join(
        PILOT_ABILITIES.get(each, f"Jeff's ability {each}") for each in ids if each not in ("", "0")
    )


def _move(member: Record) -> str:
    modes = [(each.text("move"), each.text("type").lower()) for each in member.children("move")]
    speeds = [speed + _MODES.get(mode, mode) for speed, mode in modes]
    if member.whole("jumpMove") and not any(speed.endswith("j") for speed in speeds):
        speeds.append(f"{member.whole('jumpMove')}j")
    return "/".join(speeds) or member.text("move")


def _specials(member: Record) -> str:
    """A list of abilities has been split at every comma, those inside a turret too."""
    listed = member.raw("abilities")
    if isinstance(listed, list):
        return ", ".join(tidy(each) for each in listed if isinstance(each, str) and each.strip())
    return member.text("abilities")


def _is_damaged(member: Record) -> bool:
    tracks = (member.raw(key) for key in ("currentArmor", "currentStructure"))
    return any(isinstance(track, list) and any(track) for track in tracks)
