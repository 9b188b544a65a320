"""The score, and the end of the game."""

from tableside.engine import Fact, Table, Value, action, query
from tableside.errors import BadInput, unknown
from tableside.games.bolt_action.battle import Battle, Place
from tableside.games.bolt_action.orders import SCENARIO

OBJECTIVES_HELD = Fact("objectives_held", "Objectives held by {last}", int, 0, ahead=False)


class Conceding(Value):
    side: str


def kills(battle: Battle, side: str, final: bool = False) -> int:
    """Enemy units destroyed. At the end, those that never arrived count too."""
    enemies = (unit for unit in battle.units.values() if unit.side != side)
    return sum(not unit.alive or (final and unit.place is not Place.TABLE) for unit in enemies)


@query
def verdict(table: Table, battle: Battle) -> str:
    """Most objectives wins. With none, it takes a clear lead in units destroyed."""
    objectives = battle.scenario.objectives if battle.scenario else 0
    if objectives:
        scores, lead, counted = _objectives_held(table, battle, objectives), 1, "objectives"
    else:
        scores = {side: kills(battle, side, final=True) for side in battle.sides}
        lead, counted = SCENARIO(table, "lead-to-win"), "units destroyed"
    (winner, best), (_, worst) = sorted(scores.items(), key=lambda score: -score[1])
    outcome = f"{winner} wins" if best - worst >= lead else "A draw"
    return f"{outcome}, {best} to {worst} in {counted}."


def _objectives_held(table: Table, battle: Battle, objectives: int) -> dict[str, int]:
    reach, held = SCENARIO(table, "objective-reach"), {}
    for side in battle.sides:
        able = any(unit.on_table and not unit.is_vehicle for unit in battle.living(side))
        options = {count: str(count) for count in range(objectives + 1 if able else 1)}
        wording = (
            f"Objectives held by {side}: infantry or guns within {reach}″, and no enemy as near"
        )
        held[side] = table.measure(OBJECTIVES_HELD, side, options=options, wording=wording)
        objectives -= held[side]
    return held


def finish(table: Table, battle: Battle, result: str) -> Battle:
    table.note(result)
    return battle.but(result=result, hand=())


def check_annihilation(table: Table, battle: Battle) -> Battle:
    if battle.result or not (battle.scenario and battle.turn):
        return battle
    standing = list({unit.side: None for unit in battle.living()})
    if len(standing) == len(battle.sides):
        return battle
    result = f"{standing[0]} wins: no enemy is left." if standing else "A draw: nobody is left."
    return finish(table, battle, result)


@action
def concede(table: Table, battle: Battle, conceding: Conceding) -> Battle:
    """Give up the game."""
    if conceding.side not in battle.sides:
        raise BadInput(unknown("side", conceding.side, battle.sides), "side")
    return finish(
        table, battle, f"{battle.opponent(conceding.side)} wins: {conceding.side} concedes."
    )
