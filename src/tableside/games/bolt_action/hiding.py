"""Hidden set-up: what ends a unit's hiding."""

from tableside.engine import Fact, Numbers, Table, UnitId, query
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.charts import chart_file

HIDING = Numbers(chart_file("scenario"), "hiding")

FOUND: Fact[tuple[str, ...]] = Fact(
    "found", "Hidden units found by {last}", tuple[UnitId, ...], (), many=True
)


@query
def reveal(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """A hidden unit cannot be ranged in on or marked for an air strike. It stops being hidden when
    it Fires or moves, when it is hit, or when an enemy comes near enough to find it."""
    table.note(f"{unit} came out of hiding.")
    return battle.change(unit, hidden=False)


@query
def finding_range(table: Table, unit: Unit) -> int:
    """Within how many inches a unit finds hidden enemies."""
    return HIDING(table, "vehicle" if unit.is_vehicle and not unit.has("recce") else "on-foot")


def find_hidden(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """Reveal the hidden enemies that are near a unit which has moved."""
    side, units = battle[unit].side, battle.units.values()
    hidden = [u.name for u in units if u.hidden and u.side != side and u.on_table]
    if not (hidden and battle[unit].on_table):
        return battle
    reach = finding_range(table, battle[unit])
    found = table.measure(
        FOUND,
        unit,
        options={name: name for name in hidden},
        known=battle.in_reach(reach, unit, hidden),
        wording=f"Hidden units within {reach}″ of {unit}, after its move",
    )
    return table.fold(reveal, battle, found)
