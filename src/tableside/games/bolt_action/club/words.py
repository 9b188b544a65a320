"""The words that a club's conditions may use about a unit, a shot and a test, and how they read."""

from tableside.engine import Table, Vocabulary
from tableside.engine.own_rules import unit_vocabulary
from tableside.games.bolt_action.armament import carried, has_fixed_weapon
from tableside.games.bolt_action.battle import ORDER_LABELS, Unit
from tableside.games.bolt_action.cards import NATIONS, TRAITS, Quality, UnitType
from tableside.games.bolt_action.gunnery import damage_roll, rollable
from tableside.games.bolt_action.morale import TESTING
from tableside.games.bolt_action.selectors import slot
from tableside.games.bolt_action.volleys import SHOT, Cover, Facing, Shooting
from tableside.games.bolt_action.weapons import WEAPONS, Kind

_ORDERS = ORDER_LABELS | {"none": "not yet given"}
_KINDS = {kind.value: kind.replace("-", " ") for kind in Kind} | {"at-gun": "anti-tank gun"}


def _is(subject: str) -> str:
    return f"the {subject} [is|is not] {{value}}"


UNIT: Vocabulary[Unit] = unit_vocabulary()
UNIT.add("type", _is("type of {who}"), lambda _, unit: unit.card.type, UnitType)
UNIT.add("quality", _is("quality of {who}"), lambda _, unit: unit.card.quality, Quality)
UNIT.add(
    "trait",
    "{who} [has|lacks] the special rule {value}",
    lambda _, unit: unit.card.traits,
    TRAITS.labels,
)
UNIT.add("nation", _is("nation of {who}"), lambda _, unit: unit.card.nation or "", NATIONS.labels)
UNIT.add("order", _is("order of {who}"), lambda _, u: u.order or u.testing_for or "none", _ORDERS)
UNIT.add(
    "carries",
    "the weapons of {who} [include|do not include] {value}",
    lambda table, unit: tuple(arm.key for arm in carried(table, unit)),
    WEAPONS.labels,
)
UNIT.add("fixed-weapon", "{who} [has a|has no] fixed weapon", has_fixed_weapon)
UNIT.add(
    "flamethrower-team",
    "{who} [is|is not] a flamethrower team",
    lambda table, unit: slot(table, unit) == "flamethrower",
)
UNIT.add("mounted", "{who} [is|is not] mounted", lambda _, unit: unit.is_mounted)
UNIT.add("armoured", "{who} [is|is not] armoured", lambda _, unit: unit.is_armoured)
UNIT.add("closed-armour", "{who} [is|is not] closed armour", lambda _, unit: unit.is_enclosed)
UNIT.add("immobilised", "{who} [is|is not] immobilised", lambda _, unit: unit.immobilised)
UNIT.add("moved", "{who} [has|has not] moved", lambda _, unit: unit.has_moved)
UNIT.add("pinned", "{who} [is|is not] pinned", lambda _, unit: unit.pins > 0)
UNIT.add("pins", "the number of pins on {who}", lambda _, unit: unit.pins)
UNIT.add("models", "the number of men in {who}", lambda _, unit: unit.models)


@SHOT.word
def can_hurt(table: Table, shot: Shooting) -> bool:
    return rollable(table, damage_roll(table, shot)) is not None


SHOT.describe("weapon", _is("weapon"), WEAPONS.labels)
SHOT.describe("kind", _is("kind of weapon"), _KINDS)
SHOT.describe("range", "the range in inches")
SHOT.describe("point-blank", "the range [is|is not] point blank")
SHOT.describe("long-range", "the range [is|is not] over half")
SHOT.describe("can-hurt", "the weapon [could|could not] hurt the target")
SHOT.describe("assault-weapon", "the weapon [is|is not] an assault weapon")
SHOT.describe("indirect", "the fire [is|is not] indirect")
SHOT.describe("scoped", "a sniper's scope [is|is not] used")
SHOT.describe("one-man", "the weapon [lacks|has] its loader")
SHOT.describe("armour-facing", _is("armour struck"), (*Facing, "top", "none"))
SHOT.add("cover", _is("cover"), lambda _, shot: shot.volley.cover, Cover)
SHOT.add("explosive", "the shot [is|is not] HE", lambda _, shot: shot.volley.explosive)
SHOT.describe("firer", _is("type of the firer"), UnitType)
SHOT.describe("target", _is("type of the target"), UnitType)
SHOT.describe("quality", _is("quality of the firer"), Quality)
SHOT.describe("order", _is("order of the firer"), _ORDERS)
SHOT.describe("moved", "the firer [has|has not] moved")
SHOT.describe("pinned", "the firer [is|is not] pinned")
SHOT.describe("sniper", "the firer [is|is not] a sniper")
SHOT.describe("one-man-turret", "the firer [has a|has no] one-man turret")
SHOT.describe("solid-shot", "the shot [is|is not] solid shot")
SHOT.describe("target-down", "the target [is|is not] Down infantry or artillery")
SHOT.describe("target-moved", "the target [has|has not] moved")
SHOT.describe("target-armoured", "the target [is|is not] armoured")
SHOT.describe("target-models", "the number of men in the target")
SHOT.describe("target-cavalry", "the target [is|is not] cavalry")
SHOT.describe("target-motorcycles", "the target [is|is not] on motorcycles")
SHOT.describe("target-infiltrators", "the target [is|is not] an infiltrator")
SHOT.describe("target-sniper", "the target [is|is not] a sniper")
SHOT.describe("target-reinforced-front", "the target [has a|has no] reinforced front")
SHOT.describe("target-weak-sides", "the target [has|has no] weak sides")

TESTING.describe("pins", "the number of pins on the unit")
TESTING.describe("stubborn", "the unit [is|is not] Stubborn")
TESTING.describe("fanatics", "the unit [is|is not] Fanatics")
TESTING.describe("shirkers", "the unit [is|is not] Shirkers")
TESTING.describe("check", "it [is|is not] a morale check")
TESTING.describe("rally", "it [is|is not] a Rally")
TESTING.describe("tank-fear", "it [is|is not] a test to assault a tank")
TESTING.describe("arriving", "it [is|is not] a test to arrive from reserve")
TESTING.describe("leader-lost", "the unit [has|has not] lost its leader")
