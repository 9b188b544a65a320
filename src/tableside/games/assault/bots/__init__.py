"""Whole battles of Assault: the bot, and two simple players to measure it by."""

from collections.abc import Mapping
from pathlib import Path

from tableside.engine import Force, Setup, Table
from tableside.engine.declarations.data_files import read_toml
from tableside.errors import BadInput
from tableside.games.assault.battle import Battle
from tableside.games.assault.bots.arena import AssaultArena
from tableside.games.assault.bots.terrain import Ground
from tableside.games.assault.rosters import stock
from tableside.simulation.arena import BattleSpec
from tableside.simulation.tactics import Tactics

_OTHER_KEY = {"first_points": "second_points", "second_points": "first_points"}
_OTHER_SIDE = {"first": "second", "second": "first"}


class AssaultTactics(Tactics[Battle]):
    """The scenarios, forces and arena of Assault's playtests."""

    scenarios = Path(__file__).with_name("scenarios")
    ground = Ground
    limits = read_toml(Path(__file__).with_name("limits.toml"))["limits"]

    def forces(self) -> Mapping[str, Force]:
        return {force.name.lower().replace(" ", "-"): force for force in stock.forces()}

    def arena(self, spec: BattleSpec) -> AssaultArena:
        return AssaultArena(spec)

    def opening_battle(self, table: Table, setup: Setup, ground: Ground, swapped: bool) -> Battle:
        """Swapped, a side takes its command points and its initiative to the other edge."""
        if swapped:
            scenario = {_OTHER_KEY.get(key, key): each for key, each in setup.scenario.items()}
            if (first := scenario.get("initiative")) in _OTHER_SIDE:
                scenario["initiative"] = _OTHER_SIDE[first]
            setup = setup.model_copy(update={"scenario": scenario})
        battle = super().opening_battle(table, setup, ground, swapped)
        if not battle.mapped:
            raise BadInput(
                "a playtest needs a map. Give one, or leave this out.", "scenario", "map"
            )
        for side in battle.sides:
            if not battle.living(side):
                raise BadInput(f"{side} has no units. Give it a force with some.", "sides")
        return battle
