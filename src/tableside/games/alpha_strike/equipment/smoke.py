"""Smoke on the table."""

from tableside.engine import TWO_D6, Score, Table, Value, action, rule
from tableside.engine.core.values import unused_name
from tableside.games.alpha_strike import streams
from tableside.games.alpha_strike.battle import Battle, Cloud
from tableside.games.alpha_strike.equipment.mines import ROLLS
from tableside.geometry.plane import Point


class Burning(Value):
    """The parameters of placing the smoke of a fire."""

    heavy: bool = False
    at: Point | None = None  # on a map


def with_cloud(battle: Battle, cloud: Cloud) -> Battle:
    """Add a cloud, under a name of its own."""
    name = unused_name(cloud.name, battle.smoke)
    return battle.but(smoke=battle.smoke.set(name, cloud.but(name=name)))


@action
def place_smoke(table: Table, battle: Battle, burning: Burning) -> Battle:
    """The smoke of a fire appears in the End Phase."""
    table.note(f"A fire gave off {'heavy' if burning.heavy else 'light'} smoke.")
    return with_cloud(battle, Cloud("Smoke from a fire", burning.heavy, True, at=burning.at))


@rule
def age_smoke(table: Table, battle: Battle, name: str) -> Battle:
    """From the turn after it appears, roll 2D6 plus the wind: {equipment-rolls.thins} or more thins
    the heavy smoke of a fire, or clears light smoke. Other smoke lasts its time."""
    cloud = battle.smoke[name]
    if cloud.forming:
        table.note(f"{name} appeared.")
        cloud = cloud.but(forming=False)
    elif cloud.turns is not None:
        cloud = cloud.but(turns=cloud.turns - 1)
    else:
        need = Score(ROLLS(table, "thins"), "Smoke", on_die=True).plus(battle.scenario.wind, "Wind")
        roll = table.stream(streams.RIDERS_AND_SMOKE).roll(TWO_D6, f"Does {name} thin", need)
        if roll >= need.value:
            cloud = cloud.but(heavy=False, turns=None if cloud.heavy else 0)
    if cloud.turns == 0:
        table.note(f"{name} cleared.")
        return battle.but(smoke=battle.smoke.without(name))
    return battle.but(smoke=battle.smoke.set(name, cloud))
