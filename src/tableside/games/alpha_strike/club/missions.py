"""How missions are played in Alpha Strike."""

from tableside.engine import Table
from tableside.engine.own_rules import MissionSupport
from tableside.engine.own_rules.missions.support import OnMap
from tableside.games.alpha_strike.battle import Battle, record
from tableside.games.alpha_strike.corrections import bring_back
from tableside.games.alpha_strike.end_phase import end_turn, score, verdict
from tableside.games.alpha_strike.terrain import clear_ground, point_of
from tableside.games.alpha_strike.units import IDLE, Mode
from tableside.games.alpha_strike.views.board import with_secrets


def _with_last_turn(battle: Battle, turn: int) -> Battle:
    return battle.but(scenario=battle.scenario.model_copy(update={"turns": turn}))


def _take_off(table: Table, battle: Battle, name: str) -> Battle:
    return record(table, battle, battle[name].removed("withdrawn"))


def _bring_back(table: Table, battle: Battle, name: str, structure: int | None) -> Battle:
    unit = battle[name]
    if battle.ground and unit.remains:  # it comes on in its zone again
        unit = unit.but(remains=unit.remains.but(at=None))
    if structure is not None:
        return bring_back(table, battle, unit, structure)
    mended = unit.returned(unit.card.structure).but(armour=unit.card.armour, hits=(), jolts=())
    return record(table, battle, mended.but(heat=0, turn=IDLE, riding=None, inside=False))


MISSIONS = MissionSupport(
    turn=lambda battle: battle.turn,
    last_turn=lambda battle: battle.scenario.turns,
    with_last_turn=_with_last_turn,
    started=lambda battle: not battle.before_play,
    end_turn=end_turn,
    verdict=verdict,
    score=score,
    secrets=with_secrets,
    strength=lambda unit: unit.structure,
    take_off=_take_off,
    bring_back=_bring_back,
    riders=Battle.aboard,
    may_leave=lambda unit: unit.turn.mode not in (None, Mode.STANDSTILL) and not unit.doomed,
    force=Battle.force,
    marked=lambda battle: [each.at for each in battle.ground.objectives] if battle.ground else [],
    on_map=OnMap(
        size=lambda battle: battle.ground and (battle.ground.width, battle.ground.depth),
        where=lambda battle, unit: None if unit.token else point_of(unit),
        strip=lambda battle: battle.ground.deployment,
        reach=3,
        attacks_objectives=True,
        clear=clear_ground,
    ),
)
