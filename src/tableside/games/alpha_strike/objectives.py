"""What is fought over on a map: objectives that score each turn, and crates."""

from math import dist

from tableside.engine import Table, query
from tableside.engine.own_rules.missions.state import has_mission
from tableside.games.alpha_strike.battle import Battle, Objective
from tableside.games.alpha_strike.terrain import point_of


def objectives_in_play(battle: Battle) -> tuple[Objective, ...]:
    """The map's own objectives, unless a mission has taken their place."""
    return battle.ground.objectives if battle.ground and not has_mission(battle) else ()


@query
def holder(table: Table, battle: Battle, objective: Objective) -> str | None:
    """On a map, an objective is held by the only side with a unit within its radius."""
    places = ((unit.side, point_of(unit)) for unit in battle.living() if not unit.token)
    near = list(
        {side: None for side, at in places if at and dist(at, objective.at) <= objective.radius}
    )
    return near[0] if len(near) == 1 else None


def score_objectives(table: Table, battle: Battle) -> Battle:
    """Each objective scores its points for its holder in the End Phase."""
    for objective in objectives_in_play(battle):
        if side := holder(table, battle, objective):
            table.note("{} scored {} for an objective.", side, objective.points)
            battle = battle.but(
                held=battle.held.set(side, battle.held.get(side, 0) + objective.points)
            )
    return battle


def points_won(battle: Battle, side: str) -> int:
    """What a side has scored for objectives so far, and for the crates that it carries."""
    crates = battle.ground.named_crates if battle.ground else {}
    loads = (load.name for unit in battle.living(side) for load in unit.loads)
    return battle.held.get(side, 0) + sum(crates[name].points for name in loads if name in crates)
