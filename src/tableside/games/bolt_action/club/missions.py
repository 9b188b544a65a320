"""How missions are played in Bolt Action."""

from collections.abc import Sequence

from tableside.engine import Table, UnitId
from tableside.engine.own_rules import MissionSupport, OwnReserves
from tableside.engine.own_rules.missions.support import OnMap
from tableside.games.bolt_action.bag import order_dice
from tableside.games.bolt_action.battle import Battle, Place, Unit
from tableside.games.bolt_action.deployment import start_battle
from tableside.games.bolt_action.losses import take_off
from tableside.games.bolt_action.markers import set_order, set_place
from tableside.games.bolt_action.orders import SCENARIO
from tableside.games.bolt_action.turns import end_turn
from tableside.games.bolt_action.victory import annihilation, score, verdict
from tableside.games.bolt_action.views.board import board
from tableside.games.bolt_action.views.dials import bring_back
from tableside.geometry.plane import Point


def _with_last_turn(battle: Battle, turn: int) -> Battle:
    """A mission makes the roll for one more turn, and counts the objectives, itself."""
    taken_over = {"extra_turn": False, "objectives": 0}
    scenario = battle.scenario and battle.scenario.model_copy(update=taken_over)
    return battle.but(last_turn=turn, scenario=scenario)


def _extra_turn(table: Table, battle: Battle) -> int | None:
    return SCENARIO(table, "extra-turn") if battle.scenario and battle.scenario.extra_turn else None


def _bring_back(table: Table, battle: Battle, name: UnitId, models: int | None) -> Battle:
    unit = battle[name]
    if models:
        return bring_back(table, battle, name, models)
    fresh = Unit(name, unit.side, unit.card, unit.card.models, place=Place.FIRST_WAVE)
    return battle.put(fresh.but(extras=unit.extras, national=unit.national))


def _to_first_wave(table: Table, battle: Battle, name: UnitId) -> Battle:
    battle = set_order(table, battle.change(name, hidden=False), name, None)
    return set_place(table, battle, name, Place.FIRST_WAVE)


def _marked(battle: Battle) -> Sequence[str | Point]:
    if battle.ground:
        return [each.at for each in battle.ground.objectives]
    return [""] * battle.scenario.objectives if battle.scenario else []


MISSIONS = MissionSupport(
    turn=lambda battle: battle.turn,
    last_turn=lambda battle: battle.last_turn,
    with_last_turn=_with_last_turn,
    started=lambda battle: bool(battle.turn),
    end_turn=end_turn,
    verdict=verdict,
    wipe_out=annihilation,
    score=score,
    score_stat="Kills",
    secrets=board,
    strength=lambda unit: unit.models,
    take_off=lambda _, battle, name: take_off(battle, name),
    bring_back=_bring_back,
    riders=Battle.passengers,
    may_leave=lambda unit: unit.on_table and unit.has_moved,
    extra_turn=_extra_turn,
    reserves=OwnReserves(start_battle, order_dice, lambda unit: unit.place, _to_first_wave),
    marked=_marked,
    on_map=OnMap(
        size=lambda battle: battle.ground and (battle.ground.width, battle.ground.depth),
        where=lambda battle, unit: unit.at if unit.on_table else None,
        strip=lambda battle: battle.ground.deployment,
        reach=3,
    ),
)
