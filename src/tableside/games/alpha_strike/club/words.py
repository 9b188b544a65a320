"""The words that conditions, in charts and in a club's rules, use about a unit and an attack."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from tableside.engine import Table, Vocabulary
from tableside.engine.own_rules import unit_vocabulary
from tableside.games.alpha_strike.battle import LIGHT
from tableside.games.alpha_strike.cards.card import GROUND_TYPES, UnitType
from tableside.games.alpha_strike.combat.electronics import JAMMERS
from tableside.games.alpha_strike.combat.facts import COVERS, SMOKES, STANCES
from tableside.games.alpha_strike.combat.networks import CODES
from tableside.games.alpha_strike.combat.shells import ARTILLERY
from tableside.games.alpha_strike.combat.shots import BANDS, Kind, Party, Shot
from tableside.games.alpha_strike.profiles import damaged, fitted_card, mode_of
from tableside.games.alpha_strike.units import Hit, Mode, Unit

AUTOMATED_SPECIALS = frozenset(
    {
        *("AFC", "AM", "AMS", "ARM", "ARS", "BAR", "BFC", "BRA", "CASE", "CASEII", "CR", "CT"),
        *("ENE", "FLK", "FR", "HT", "IF", "JMPS", "JMPW", "LG", "LMAS", "LTAG", "MAS", "MDS"),
        *("MEC", "MEL", "MSW", "OMNI", "OVL", "RCA", "REAR", "RFA", "RSD", "SHLD", "SLG", "SRCH"),
        *("STL", "TAG", "TSM", "TUR", "VLG", "XMEC"),
        *("CAR", "DCC", "DRO", "IT", *JAMMERS, *CODES),
    }
)
_LEFT_TO_PLAYERS = (
    "AC AMP BH C3EM C3RS CNARC EE ENG FC IATM LPRB LRM MHQ PAR PRB RCN SAW SEAL SNARC SOA SRM UMU"
)


def _specials(rulebook: object) -> dict[str, str]:
    codes = (*AUTOMATED_SPECIALS, *ARTILLERY.printed, *_LEFT_TO_PLAYERS.split())
    return {code: code for code in sorted(codes)}


def _has(table: Table, unit: Unit) -> tuple[str, ...]:
    return tuple(fitted_card(table, unit).specials)


def _moved(table: Table, unit: Unit) -> Mode:
    # Not from `effective_card`, which a clause may be in the middle of changing.
    return mode_of(unit, damaged(fitted_card(table, unit), unit.hits, unit.card.is_vehicle))


UNIT: Vocabulary[Unit] = unit_vocabulary()
UNIT.add("type", "the type of {who} [is|is not] {value}", lambda _, u: u.card.type, GROUND_TYPES)
UNIT.add("mech", "{who} [is|is not] a 'Mech", lambda _, unit: unit.card.is_mech)
UNIT.add("vehicle", "{who} [is|is not] a vehicle", lambda _, unit: unit.card.is_vehicle)
UNIT.add("infantry", "{who} [is|is not] infantry", lambda _, unit: unit.card.is_infantry)
UNIT.add("special", "{who} [has|lacks] the special {value}", _has, _specials)
UNIT.add("moved", "the movement of {who} [is|is not] {value}", _moved, Mode)
UNIT.add(
    "suffered",
    "the hits on {who} [include|do not include] {value}",
    lambda _, u: u.marked_hits,
    Hit,
)
UNIT.add("size", "the size of {who}", lambda _, unit: unit.card.size)
UNIT.add("skill", "the skill of {who}", lambda _, unit: unit.card.skill)
UNIT.add("heat", "the heat of {who}", lambda _, unit: unit.heat)
UNIT.add("armour", "the armour left on {who}", lambda _, unit: unit.armour)
UNIT.add("structure", "the structure left on {who}", lambda _, unit: unit.structure)

_MOVED = {
    Mode.STANDSTILL: "standing still",
    Mode.GROUND: "moving on the ground",
    Mode.JUMP: "jumping",
    Mode.SPRINT: "sprinting",
    Mode.MINIMUM: "making the minimum move",
    Mode.IMMOBILE: "immobile",
}
_KINDS = {
    Kind.WEAPON: "a weapon attack",
    Kind.INDIRECT: "indirect fire with IF",
    Kind.ARTILLERY: "artillery",
    Kind.STANDARD: "a standard physical attack",
    Kind.MELEE: "a melee attack",
    Kind.CHARGE: "a charge",
    Kind.DEATH_FROM_ABOVE: "a death from above",
    Kind.ANTI_MECH: "an anti-'Mech attack",
}
_A_TYPE = {
    "BM": "a BattleMech",
    "IM": "an IndustrialMech",
    "PM": "a ProtoMech",
    "CV": "a combat vehicle",
    "SV": "a support vehicle",
    "BA": "battle armour",
    "CI": "conventional infantry",
    "RS": "a remote sensor",
}

_ACTING_AS = {"ECM": ("ECM", "AECM", "WAT", "NOVA"), "PRB": ("PRB", "NOVA")}

WORDS = Vocabulary[Shot]()


def _word(name: str, phrase: str, path: str, values: Any = None) -> None:
    """Add a word that reads an attribute of the shot, such as "attacker.unit.card.type"."""
    read = attrgetter(path)
    WORDS.add(name, phrase, lambda _, shot: read(shot), values)


def _count(name: str, phrase: str, read: Callable[[Shot], int]) -> None:
    """Add a word that a chart's `per` may name, which it tells by the annotation."""

    def count(table: Table, shot: Shot) -> int:
        return read(shot)

    WORDS.add(name, phrase, count)


def _movement(party: Party | None) -> str:
    """A sensor has none."""
    return party.mode if party and party.unit.card.type is not UnitType.RS else ""


def _target_still(table: Table, shot: Shot) -> bool:
    return _movement(shot.target) in (Mode.STANDSTILL, Mode.IMMOBILE) and not shot.victim.shut_down


def _has_special(code: str, who: str) -> Callable[[Table, Shot], bool]:
    codes, party = _ACTING_AS.get(code, (code,)), attrgetter(who)
    return lambda _, shot: bool(party(shot) and party(shot).profile.specials.keys() & codes)


_word("attack", "the attack [is|is not] {value}", "kind", _KINDS)
_word("physical", "the attack [is|is not] physical", "kind.physical")
WORDS.add("area", "the attack [has|has no] area effect", lambda _, s: s.kind is Kind.ARTILLERY)
WORDS.add("indirect", "the fire [is|is not] indirect", lambda _, s: s.spotting is not None)
_word("band", "the range [is|is not] {value}", "band", BANDS)
_word("rear", "the attack [is|is not] from the rear", "rear")
_word("underwater", "the attack [is|is not] underwater", "underwater")
_word("weapons", "the weapons fired [are|are not] {value}", "weapons", ("main", "turret", "rear"))
_word("cover", "the cover [is|is not] {value}", "cover", tuple(COVERS))
_word("smoke", "the smoke [is|is not] {value}", "smoke", tuple(SMOKES))
_word("light", "the light [is|is not] {value}", "light", tuple(LIGHT))
_word("type", "the attacker [is|is not] {value}", "attacker.unit.card.type", _A_TYPE)
_word("infantry", "the attacker [is|is not] infantry", "attacker.unit.card.is_infantry")
WORDS.add("moved", "the attacker [is|is not] {value}", lambda _, s: _movement(s.attacker), _MOVED)
WORDS.add(
    "spotting",
    "the attacker [is|is not] also spotting",
    lambda _, s: s.attacker.unit.turn.spotting is not None,
)
_count("heat", "the heat of the attacker", lambda s: s.attacker.unit.heat)
_count(
    "fire-control-hits",
    "the number of fire control hits on the attacker",
    lambda s: s.attacker.unit.hits.count(Hit.FIRE_CONTROL),
)
WORDS.add(
    "target-type",
    "the target [is|is not] {value}",
    lambda _, s: s.target.unit.card.type if s.target else "point",
    _A_TYPE | {"point": "a point"},
)
WORDS.add(
    "target-moved", "the target [is|is not] {value}", lambda _, s: _movement(s.target), _MOVED
)
WORDS.add("target-still", "the target [is|is not] stationary but powered up", _target_still)
_word("stance", "the stance of the target [is|is not] {value}", "stance", tuple(STANCES))
_word("airborne", "the target [is|is not] airborne", "airborne")
WORDS.add(
    "partial-cover",
    "the target [is|is not] a 'Mech in partial cover",
    lambda _, s: s.cover.startswith("partial") and s.victim.card.is_mech,
)
_word("secondary", "the target [is|is not] a secondary one", "secondary")
_word("riders", "the target [carries|carries no] battle armour", "riders")
_count("tmm", "the TMM of the target", lambda s: s.target_tmm)
_count(
    "jets",
    "the JMPS of the target, less its JMPW",
    lambda s: s.target.profile.jets if s.target else 0,
)
WORDS.add(
    "spotter-type",
    "the spotter [is|is not] {value}",
    lambda _, s: s.spotting.eyes.card.type if s.spotting else "",
    _A_TYPE,
)
WORDS.add(
    "spotter-infantry",
    "the spotter [is|is not] infantry",
    lambda _, s: bool(s.spotting and s.spotting.stand_in.unit.card.is_infantry),
)
WORDS.add(
    "spotter-moved",
    "the spotter [is|is not] {value}",
    lambda _, s: _movement(s.spotting.stand_in if s.spotting else None),
    _MOVED,
)
WORDS.add(
    "spotter-attacks",
    "the spotter [also attacks|does not attack]",
    lambda _, s: bool(s.spotting and s.spotting.attacks),
)
WORDS.add(
    "tagged",
    "the spotter [has|has no] TAG in range",
    lambda _, s: bool(s.spotting and s.spotting.tagged),
)
for _code in ("AFC", "BFC", "SHLD", "LG", "VLG", "SLG", "STL", "MAS", "LMAS", "ECM", "PRB", "RCN"):
    WORDS.words[f"has-{_code.lower()}"] = _has_special(_code, "attacker")
    WORDS.words[f"target-has-{_code.lower()}"] = _has_special(_code, "target")
for _code in ("AFC", "BFC", "SHLD", "ECM", "PRB", "RCN"):
    WORDS.describe(f"has-{_code.lower()}", f"the attacker [has|lacks] {_code}")
for _code in ("LG", "VLG", "SLG", "STL", "MAS", "LMAS", "ECM", "PRB", "RCN"):
    WORDS.describe(f"target-has-{_code.lower()}", f"the target [has|lacks] {_code}")
