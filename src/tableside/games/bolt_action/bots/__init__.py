"""Bolt Action's bot, and the scenarios of its playtests."""

from pathlib import Path
from typing import ClassVar

from tableside.engine import Setup, Table
from tableside.engine.declarations.data_files import read_toml
from tableside.errors import BadInput
from tableside.games.bolt_action.armament import movement
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.bots.battlefield import Battlefield, points_of
from tableside.games.bolt_action.bots.bot import BoltActionBot
from tableside.games.bolt_action.bots.evaluation import share_left
from tableside.games.bolt_action.leaders import command
from tableside.games.bolt_action.rosters.catalogue import bundled_forces
from tableside.games.bolt_action.terrain import going, sight_line
from tableside.simulation.tactics import Tactics

# The share of its Runs that a unit makes under fire.
ARMOUR_RUNS, OTHERS_RUN = 0.7, 0.3


class BoltActionTactics(Tactics[Battle]):
    """Sets Bolt Action's battles up for bots."""

    scenarios = Path(__file__).with_name("scenarios")
    limits = read_toml(Path(__file__).with_name("limits.toml"))["limits"]
    cached: ClassVar = {
        command: id,
        movement: id,
        sight_line: lambda ground, near, far: (near, far),
        going: lambda unit, order: (id(unit), order),
    }
    forces = staticmethod(bundled_forces)
    battlefield = staticmethod(Battlefield)
    bot = staticmethod(BoltActionBot)
    points = staticmethod(points_of)
    fit = staticmethod(share_left)

    def turn(self, battle: Battle) -> int:
        return battle.turn

    def intact(self, unit: Unit) -> float:
        return unit.models / unit.card.models

    def pace(self, table: Table, unit: Unit) -> float:
        return movement(table, unit).run * (ARMOUR_RUNS if unit.is_armoured else OTHERS_RUN)

    def opening_battle(self, table: Table, setup: Setup, swapped: bool) -> Battle:
        battle = super().opening_battle(table, setup, swapped)
        marked = len(battle.ground.objectives) if battle.ground else 0
        if setup.scenario.get("objectives", marked) != marked:
            raise BadInput("list the objectives under [ground] instead.", "scenario", "objectives")
        return battle
