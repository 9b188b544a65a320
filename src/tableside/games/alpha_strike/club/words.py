"""The words that a club's conditions may use about a unit and an attack, and how they read."""

from tableside.engine import Rulebook, Table, Vocabulary
from tableside.engine.core.rulebook_view import RulebookView
from tableside.engine.own_rules import unit_vocabulary
from tableside.engine.rulebook.unattended import Unattended
from tableside.games.alpha_strike.battle import LIGHT
from tableside.games.alpha_strike.cards.card import GROUND, UnitType
from tableside.games.alpha_strike.combat.facts import COVERS, SMOKES, STANCES
from tableside.games.alpha_strike.combat.shots import BANDS, Kind
from tableside.games.alpha_strike.combat.target_numbers import WORDS
from tableside.games.alpha_strike.profiles import damaged, fitted_card, mode_of
from tableside.games.alpha_strike.units import Hit, Mode, Unit
from tableside.games.alpha_strike.views.board import automated_specials

_TYPES = {kind.value: kind.label for kind in UnitType if kind in GROUND}
_LEFT_TO_PLAYERS = (
    "AC AMP BH C3EM C3RS CNARC EE ENG FC IATM LPRB LRM MHQ PAR PRB RCN SAW SEAL SNARC SOA SRM UMU"
)


def _specials(rulebook: RulebookView) -> dict[str, str]:
    automated = automated_specials(Unattended(Rulebook(rulebook.game)))
    return {code: code for code in sorted((*automated, *_LEFT_TO_PLAYERS.split()))}


def _has(table: Table, unit: Unit) -> tuple[str, ...]:
    return tuple(fitted_card(table, unit).specials)


def _moved(table: Table, unit: Unit) -> Mode:
    # Not from `effective_card`, which a clause may be in the middle of changing.
    return mode_of(unit, damaged(fitted_card(table, unit), unit.hits, unit.card.is_vehicle))


UNIT: Vocabulary[Unit] = unit_vocabulary()
UNIT.add("type", "the type of {who} [is|is not] {value}", lambda _, unit: unit.card.type, _TYPES)
UNIT.add("mech", "{who} [is|is not] a 'Mech", lambda _, unit: unit.card.is_mech)
UNIT.add("vehicle", "{who} [is|is not] a vehicle", lambda _, unit: unit.card.is_vehicle)
UNIT.add("infantry", "{who} [is|is not] infantry", lambda _, unit: unit.card.is_infantry)
UNIT.add("special", "{who} [has|lacks] the special {value}", _has, _specials)
UNIT.add(
    "moved",
    "the movement of {who} [is|is not] {value}",
    _moved,
    Mode,
)
UNIT.add(
    "suffered",
    "the hits on {who} [include|do not include] {value}",
    lambda _, unit: unit.marked_hits,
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

WORDS.describe("attack", "the attack [is|is not] {value}", _KINDS)
WORDS.describe("physical", "the attack [is|is not] physical")
WORDS.describe("area", "the attack [has|has no] area effect")
WORDS.describe("indirect", "the fire [is|is not] indirect")
WORDS.describe("band", "the range [is|is not] {value}", BANDS)
WORDS.describe("rear", "the attack [is|is not] from the rear")
WORDS.describe("underwater", "the attack [is|is not] underwater")
WORDS.describe("weapons", "the weapons fired [are|are not] {value}", ("main", "turret", "rear"))
WORDS.describe("cover", "the cover [is|is not] {value}", tuple(COVERS))
WORDS.describe("smoke", "the smoke [is|is not] {value}", tuple(SMOKES))
WORDS.describe("light", "the light [is|is not] {value}", tuple(LIGHT))
WORDS.describe("type", "the attacker [is|is not] {value}", _A_TYPE)
WORDS.describe("infantry", "the attacker [is|is not] infantry")
WORDS.describe("moved", "the attacker [is|is not] {value}", _MOVED)
WORDS.describe("spotting", "the attacker [is|is not] also spotting")
WORDS.describe("heat", "the heat of the attacker")
WORDS.describe("fire-control-hits", "the number of fire control hits on the attacker")
WORDS.describe("target-type", "the target [is|is not] {value}", _A_TYPE | {"point": "a point"})
WORDS.describe("target-moved", "the target [is|is not] {value}", _MOVED)
WORDS.describe("target-still", "the target [is|is not] stationary but powered up")
WORDS.describe("stance", "the stance of the target [is|is not] {value}", tuple(STANCES))
WORDS.describe("airborne", "the target [is|is not] airborne")
WORDS.describe("partial-cover", "the target [is|is not] a 'Mech in partial cover")
WORDS.describe("secondary", "the target [is|is not] a secondary one")
WORDS.describe("riders", "the target [carries|carries no] battle armour")
WORDS.describe("tmm", "the TMM of the target")
WORDS.describe("jets", "the JMPS of the target, less its JMPW")
WORDS.describe("spotter-type", "the spotter [is|is not] {value}", _A_TYPE)
WORDS.describe("spotter-infantry", "the spotter [is|is not] infantry")
WORDS.describe("spotter-moved", "the spotter [is|is not] {value}", _MOVED)
WORDS.describe("spotter-attacks", "the spotter [also attacks|does not attack]")
WORDS.describe("tagged", "the spotter [has|has no] TAG in range")
for _code in ("AFC", "BFC", "SHLD", "ECM", "PRB", "RCN"):
    WORDS.describe(f"has-{_code.lower()}", f"the attacker [has|lacks] {_code}")
for _code in ("LG", "VLG", "SLG", "STL", "MAS", "LMAS", "ECM", "PRB", "RCN"):
    WORDS.describe(f"target-has-{_code.lower()}", f"the target [has|lacks] {_code}")
