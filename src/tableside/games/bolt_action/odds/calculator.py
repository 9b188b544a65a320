"""One unit against another, for the odds calculator."""

from collections.abc import Mapping

from tableside.engine import Field, Scene, Staging, Table, options_of
from tableside.engine.game.calculator import Keys
from tableside.games.bolt_action.battle import ORDER_LABELS, Battle
from tableside.games.bolt_action.cards import TRAITS, UnitType, read_card
from tableside.games.bolt_action.sighting import COVER, FACING, FAR, RANGE, bands


class BoltActionStaging(Staging[Battle]):
    """The calculator's forms, and the situation that they make."""

    health = ("models",)

    def state(self, table: Table, unit: Keys) -> tuple[Field, ...]:
        orders = options_of({"": "None", **ORDER_LABELS})
        is_vehicle = read_card(table, unit)[0].type is UnitType.VEHICLE
        trouble = ("immobilised", "Immobilised") if is_vehicle else ("leader_lost", "Leader lost")
        return (
            Field("pins", "Pins", "number", value=0, low=0, high=12),
            Field("order", "Order already given", "pick", orders, "", minor=True),
            Field("fired", "Fired last turn", "toggle", value=False, minor=True),
            Field("hidden", "Hidden", "toggle", value=False, minor=True),
            Field(*trouble, "toggle", value=bool(unit.get(trouble[0])), minor=True),
        )

    def conditions(self, table: Table) -> tuple[Field, ...]:
        return (
            Field(RANGE.key, "Range, in inches", "number", value=12, low=0, high=120),
            Field(COVER.key, "Cover", "pick", options_of(COVER.options), COVER.default),
            Field(FACING.key, "Vehicles show", "pick", options_of(FACING.options), FACING.default),
        )

    def shared_bands(
        self, club: Mapping[float, str], book: Mapping[float, str]
    ) -> Mapping[float, str]:
        return bands(limit for limit in (*club, *book) if limit != FAR)

    def scene(self, table: Table, attacker: Keys, target: Keys) -> Scene:
        units, notes = [], []
        for unit in (attacker, target):
            listed = {"name": unit["name"], "traits": unit.get("traits", ())}
            traits = read_card(table, listed)[0].traits if listed["traits"] else ()
            known = [trait for trait in traits if trait in TRAITS.rows(table)]
            units.append(unit | {"traits": known} if traits else unit)
            notes += [
                f'{unit["name"]}: "{trait}" is not automated, so these odds leave it out.'
                for trait in traits
                if trait not in known
            ]
        return Scene({"units": units}, notes=notes)
