"""What a unit sees of the whole map, for shading it."""

from functools import lru_cache

from tableside.engine import Rulebook, Table
from tableside.engine.rulebook.unattended import Unattended
from tableside.games.assault.battle import Battle
from tableside.games.assault.sight import Sight, eye_level, sight
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex


def view_from(table: Table, battle: Battle, unit: Unit) -> str:
    """A digit for each hex of the map: 0 if the unit sees it, 1 if hindered, and 2 if not."""
    standing, digits = battle.standing(), dict[Hex, str]()
    # Unless a house rule says otherwise, only the ground bears on the sight of an empty hex.
    if table.rulebook.bodies.keys().isdisjoint((sight, eye_level)):
        ground = Battle((), battle.map, changed=battle.changed)
        digits = _of_empty_hexes(table.rulebook, ground, Unit("", "", unit.card, 1, unit.at))
    return "".join(
        digits[hex]
        if digits and hex not in standing
        else _digit(sight(table, battle, unit, hex, standing.get(hex)))
        for hex in battle.map.hexes
    )


@lru_cache(maxsize=512)
def _of_empty_hexes(rulebook: Rulebook, ground: Battle, unit: Unit) -> dict[Hex, str]:
    table = Unattended(rulebook)
    return {hex: _digit(sight(table, ground, unit, hex, None)) for hex in ground.map.hexes}


def _digit(seen: Sight) -> str:
    return "2" if seen.blocked else "1" if seen.hindrances else "0"
