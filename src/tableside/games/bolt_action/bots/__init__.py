"""Whole battles of Bolt Action: the map, the bot and two simple players to measure it by."""

from pathlib import Path

from tableside.engine import Setup, Table
from tableside.engine.declarations.data_files import read_toml
from tableside.errors import BadInput
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.bots.arena import BoltActionArena
from tableside.games.bolt_action.bots.terrain import Ground, lattice_of
from tableside.games.bolt_action.rosters.catalogue import bundled_forces
from tableside.simulation.tactics import Tactics


class BoltActionTactics(Tactics[Battle]):
    """Sets up Bolt Action's battles for a playtest."""

    scenarios = Path(__file__).with_name("scenarios")
    ground = Ground
    forces = staticmethod(bundled_forces)
    arena = staticmethod(BoltActionArena)
    limits = read_toml(Path(__file__).with_name("limits.toml"))["limits"]

    def opening_battle(self, table: Table, setup: Setup, ground: Ground, swapped: bool) -> Battle:
        if not all(map(ground.holds, ground.objectives)):
            raise BadInput("an objective is off the table. Move it.", "ground", "objectives")
        marked = len(ground.objectives)
        if setup.scenario.get("objectives", marked) != marked:
            raise BadInput("list the objectives under [ground] instead.", "scenario", "objectives")
        setup = setup.model_copy(update={"scenario": {**setup.scenario, "objectives": marked}})
        battle = super().opening_battle(table, setup, ground, swapped)
        room = min(map(len, lattice_of(ground).zones))
        for side in battle.sides:
            units = len(battle.living(side))
            if not units:
                raise BadInput(f"{side} has no units. Give it a force with some.", "sides")
            if units > room:
                raise BadInput(
                    f"{side} has {units} units, and room to deploy {room}. "
                    "Widen the table or deepen `deployment`.",
                    "ground",
                )
        return battle
