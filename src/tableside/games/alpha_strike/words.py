"""The words that a club's conditions may use about a unit and an attack, and how they read."""

from tableside.engine import Rulebook, Table, Vocabulary
from tableside.engine.own_rules import unit_vocabulary
from tableside.engine.unattended import Unattended
from tableside.games.alpha_strike.battle import LIGHT
from tableside.games.alpha_strike.cards.card import GROUND, UnitType
from tableside.games.alpha_strike.combat.facts import COVERS, SMOKES, STANCES
from tableside.games.alpha_strike.combat.shots import BANDS, Kind
from tableside.games.alpha_strike.combat.target_numbers import WORDS
from tableside.games.alpha_strike.profiles import fitted_card
from tableside.games.alpha_strike.units import Hit, Mode, Unit
from tableside.games.alpha_strike.views.board import automated_specials

_TYPES = {kind.value: kind.label for kind in UnitType if kind in GROUND}
_LEFT_TO_PLAYERS = (
    "AC AECM AMP BH C3I C3M C3S CNARC EE ENG FC IATM LPRB LRM MHQ PAR PRB RCN SAW SEAL SNARC SOA "
    "SRM UMU WAT"
)


def _specials(rulebook: Rulebook) -> dict[str, str]:
    automated = automated_specials(Unattended(Rulebook(rulebook.game)))
    return {code: code for code in sorted((*automated, *_LEFT_TO_PLAYERS.split()))}


def _has(table: Table, unit: Unit) -> tuple[str, ...]:
    return tuple(fitted_card(table, unit).specials)


UNIT: Vocabulary[Unit] = unit_vocabulary()
UNIT.add("type", "the type of {who} [is|is not] {value}", lambda _, unit: unit.card.type, _TYPES)
UNIT.add("mech", "{who} [is|is not] a 'Mech", lambda _, unit: unit.card.is_mech)
UNIT.add("vehicle", "{who} [is|is not] a vehicle", lambda _, unit: unit.card.is_vehicle)
UNIT.add("infantry", "{who} [is|is not] infantry", lambda _, unit: unit.card.is_infantry)
UNIT.add("special", "{who} [has|lacks] the special {value}", _has, _specials)
UNIT.add(
    "moved",
    "the movement of {who} [is|is not] {value}",
    lambda _, unit: unit.turn.mode or Mode.GROUND,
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

WORDS.describe("attack", "the kind of attack [is|is not] {value}", Kind)
WORDS.describe("physical", "the attack [is|is not] physical")
WORDS.describe("indirect", "the fire [is|is not] indirect")
WORDS.describe("band", "the range [is|is not] {value}", BANDS)
WORDS.describe("rear", "the attack [is|is not] from the rear")
WORDS.describe("weapons", "the weapons fired [are|are not] {value}", ("main", "turret", "rear"))
WORDS.describe("cover", "the cover [is|is not] {value}", tuple(COVERS))
WORDS.describe("smoke", "the smoke [is|is not] {value}", tuple(SMOKES))
WORDS.describe("light", "the light [is|is not] {value}", tuple(LIGHT))
WORDS.describe("stance", "the stance of the target [is|is not] {value}", tuple(STANCES))
WORDS.describe("airborne", "the target [is|is not] airborne")
WORDS.describe("tmm", "the TMM of the target")
WORDS.describe("type", "the type of the attacker [is|is not] {value}", _TYPES)
WORDS.describe("moved", "the movement of the attacker [is|is not] {value}", Mode)
WORDS.describe(
    "target-type", "the type of the target [is|is not] {value}", _TYPES | {"point": "a point"}
)
WORDS.describe("target-moved", "the movement of the target [is|is not] {value}", Mode)
WORDS.describe("spotter-type", "the type of the spotter [is|is not] {value}", _TYPES)
WORDS.describe("spotter-moved", "the movement of the spotter [is|is not] {value}", Mode)
