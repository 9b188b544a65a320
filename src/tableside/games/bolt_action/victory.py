"""The score, and the end of the game."""

from math import dist

from tableside.engine import Fact, FrozenMap, Result, Scoreline, Table, Value, action, query
from tableside.engine.core.results import as_result, as_verdict
from tableside.engine.own_rules import is_decided
from tableside.errors import BadInput, unknown
from tableside.games.bolt_action.battle import Battle, Called, Place
from tableside.games.bolt_action.orders import SCENARIO
from tableside.geometry.plane import Point

OBJECTIVES_HELD = Fact("objectives_held", "Objectives held by {last}", int, 0, ahead=False)


class Conceding(Value):
    """The parameters of conceding."""

    side: str


def kills(battle: Battle, side: str, final: bool = False) -> int:
    """Enemy units destroyed. At the end, those that never arrived count too."""
    enemies = (unit for unit in battle.units.values() if unit.side != side)
    return sum(not unit.alive or (final and unit.place is not Place.TABLE) for unit in enemies)


@query
def score(table: Table, battle: Battle, side: str, points: int) -> int:
    """A side scores only the points that its scenario or mission gives."""
    return points


def scoreline(table: Table, battle: Battle) -> Scoreline:
    """The score so far. Objectives are counted only at the end."""
    final = battle.result.scores if battle.result else FrozenMap[str, int]()
    if battle.scenario and battle.scenario.objectives:
        return Scoreline(battle.turn, final, "objectives held")
    so_far = FrozenMap((s, score(table, battle, s, kills(battle, s))) for s in battle.sides)
    return Scoreline(battle.turn, final or so_far, "units destroyed")


@query
def verdict(table: Table, battle: Battle) -> str:
    """Most objectives wins. With none, it takes a lead of {scenario.lead-to-win} in units
    destroyed."""
    return as_verdict(_by_score(table, battle))


def _by_score(table: Table, battle: Battle) -> Result:
    objectives = battle.scenario.objectives if battle.scenario else 0
    if objectives:
        scores, lead, counted = _objectives_held(table, battle, objectives), 1, "objectives"
    else:
        scores = {side: kills(battle, side, final=True) for side in battle.sides}
        lead, counted = SCENARIO(table, "lead-to-win"), "units destroyed"
    plain, scores = scores, {s: score(table, battle, s, n) for s, n in scores.items()}
    (leader, best), (_, worst) = sorted(scores.items(), key=lambda each: -each[1])
    tally = f"{best} to {worst} in {counted if scores == plain else 'victory points'}"
    if best - worst >= max(lead, 1):
        return Result(leader, f"{leader} won: {tally}.", FrozenMap(scores))
    why = tally if best == worst else f"{leader} led {tally}, but a win takes a lead of {lead}"
    return Result(None, f"A draw: {why}.", FrozenMap(scores))


@query
def holder(table: Table, battle: Battle, objective: Point) -> str | None:
    """On a map, infantry or guns within {scenario.objective-reach}″ hold an objective, if no enemy
    is as near."""
    reach = SCENARIO(table, "objective-reach")
    near = [u for u in battle.living() if u.on_table and u.at and dist(u.at, objective) <= reach]
    able = (unit.side for unit in near if not unit.is_vehicle)
    return next((side for side in able if all(unit.side == side for unit in near)), None)


def held_on_the_map(table: Table, battle: Battle, side: str) -> int | None:
    """How many objectives a side holds, if there is a map to tell."""
    if not battle.ground:
        return None
    return sum(holder(table, battle, each.at) == side for each in battle.ground.objectives)


def _objectives_held(table: Table, battle: Battle, objectives: int) -> dict[str, int]:
    reach, held = SCENARIO(table, "objective-reach"), {}
    for side in battle.sides:
        able = any(unit.on_table and not unit.is_vehicle for unit in battle.living(side))
        options = {count: str(count) for count in range(objectives + 1 if able else 1)}
        wording = (
            f"Objectives held by {side}: infantry or guns within {reach}″, and no enemy as near"
        )
        known = held_on_the_map(table, battle, side)
        held[side] = table.measure(
            OBJECTIVES_HELD, side, options=options, wording=wording, known=known
        )
        objectives -= held[side]
    return held


def finish(
    table: Table, battle: Battle, outcome: Result | str, called: Called | None = None
) -> Battle:
    """End the battle with this result."""
    table.note(str(outcome))
    return battle.but(result=as_result(outcome, battle.sides), called=called, hand=())


def reopen(battle: Battle) -> Battle:
    """The battle with its result withdrawn."""
    return battle.but(result=None, called=None)


def is_over(table: Table, battle: Battle) -> bool:
    """Whether the turn that has just ended is the last, unless a die gives one more."""
    return battle.turn >= battle.last_turn or is_decided(table, battle)


@query
def annihilation(table: Table, battle: Battle) -> Result | None:
    """A side with no units left loses at once."""
    standing = list({unit.side: None for unit in battle.units.values() if unit.models})
    if len(standing) == len(battle.sides):
        return None
    if standing:
        return Result(standing[0], f"{standing[0]} won: no enemy is left.")
    return Result(None, "A draw: nobody is left.")


def check_annihilation(table: Table, battle: Battle) -> Battle:
    """End a battle in which a side has no units left."""
    if battle.result:
        return battle.but(result=as_result(battle.result, battle.sides))
    result = annihilation(table, battle) if battle.scenario and battle.turn else None
    return finish(table, battle, result) if result else battle


def review_result(table: Table, battle: Battle) -> Battle:
    """Bring the result into line with a correction. Objectives stay as the players counted them."""
    if battle.called is Called.TIME and battle.scenario and not battle.scenario.objectives:
        if not is_over(table, battle):
            return reopen(battle)
        result = annihilation(table, battle) or as_result(verdict(table, battle), battle.sides)
        return battle.but(result=result)
    return check_annihilation(table, battle)


@action
def concede(table: Table, battle: Battle, conceding: Conceding) -> Battle:
    """Give up the game."""
    if conceding.side not in battle.sides:
        raise BadInput(unknown("side", conceding.side, battle.sides), "side")
    winner = battle.opponent(conceding.side)
    result = Result(winner, f"{winner} won: {conceding.side} conceded.")
    return finish(table, battle, result, Called.CONCESSION)
