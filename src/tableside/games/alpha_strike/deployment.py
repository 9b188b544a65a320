"""Setting up on a map."""

from tableside.engine import FrozenMap, Table, UnitId, Value, action
from tableside.games.alpha_strike.battle import Battle, Ground, Minefield, refuse
from tableside.games.alpha_strike.terrain import OPEN_TABLE, set_down
from tableside.geometry.plane import Point


class Placing(Value):
    """The parameters of setting a unit up on a map."""

    unit: UnitId
    to: Point


def laid_out(battle: Battle, ground: Ground) -> Battle:
    """A battle on a table, with the crates and mines that lie there from the start."""
    fields = (
        Minefield(f"Minefield {number}", each.density, at=each.at)
        for number, each in enumerate(ground.minefields, 1)
    )
    return battle.but(
        ground=ground,
        crates=FrozenMap((name, crate.at) for name, crate in ground.named_crates.items()),
        minefields=FrozenMap((field.name, field) for field in fields),
    )


@action
def place(table: Table, battle: Battle, placing: Placing) -> Battle:
    """On a map, each unit is set up in its side's zone before the first turn."""
    unit = battle[placing.unit]
    refuse(None if may_place(battle, unit.name) else f"{unit.name} cannot be set up now.")
    OPEN_TABLE.check_set_up(table, battle, unit, placing.to)
    table.note(
        "{} was set up.", unit.name, secret=unit.side if unit.name in battle.concealed else None
    )
    return set_down(battle, unit, placing.to)


def may_place(battle: Battle, name: str) -> bool:
    """Whether a unit is on a map on which the sides are setting up."""
    return bool(battle.ground and battle.before_play and OPEN_TABLE.stands(battle[name]))


def line_up(table: Table, battle: Battle) -> Battle:
    """On a map, give a place to each unit that needs one, such as a reserve that has come on."""
    if not battle.ground:
        return battle
    units = [
        u for u in (*battle.units.values(), *battle.concealed.values()) if not (u.gone or u.riding)
    ]
    battle = OPEN_TABLE.line_up(table, battle, units, in_zone=battle.before_play)
    for unit in OPEN_TABLE.standing(battle) if OPEN_TABLE.is_crowded(battle) else ():
        if OPEN_TABLE.in_the_way(battle, unit.name, unit.at):
            battle = set_down(battle, unit, OPEN_TABLE.free_near(table, battle, unit, unit.at))
    return battle
