"""Assault's bot, and the scenarios of its playtests."""

from collections.abc import Mapping
from pathlib import Path

from tableside.engine import Force, Setup, Table
from tableside.engine.declarations.data_files import read_toml
from tableside.errors import BadInput
from tableside.games.assault.battle import Battle, Command
from tableside.games.assault.bots.battlefield import Battlefield
from tableside.games.assault.bots.bot import AssaultBot
from tableside.games.assault.bots.evaluation import harm, points_of
from tableside.games.assault.command import command_of, with_command
from tableside.games.assault.rosters import stock
from tableside.games.assault.units import Unit
from tableside.simulation.tactics import Tactics

_OTHER_KEY = {"first_points": "second_points", "second_points": "first_points"}
_OTHER_SIDE = {"first": "second", "second": "first"}


class AssaultTactics(Tactics[Battle]):
    """Sets Assault's battles up for bots."""

    scenarios = Path(__file__).with_name("scenarios")
    limits = read_toml(Path(__file__).with_name("limits.toml"))["limits"]
    battlefield = staticmethod(Battlefield)
    bot = staticmethod(AssaultBot)

    def forces(self) -> Mapping[str, Force]:
        return {force.name.lower().replace(" ", "-"): force for force in stock.forces()}

    def turn(self, battle: Battle) -> int:
        return battle.turn_number

    def points(self, unit: Unit) -> float:
        return points_of(unit.card)

    def intact(self, unit: Unit) -> float:
        return unit.strength / unit.card.strength

    def fit(self, unit: Unit) -> float:
        return 1 - harm(Unit(unit.name, unit.side, unit.card, unit.card.strength), unit)

    def pace(self, table: Table, unit: Unit) -> float:
        return unit.card.movement

    def known_to(self, table: Table, battle: Battle, side: str) -> Battle:
        enemy = battle.opponent(side)
        if (command := command_of(battle, enemy)) and command.allotted:
            battle = with_command(battle, enemy, Command(command.pool))
        return super().known_to(table, battle, side)

    def opening_battle(self, table: Table, setup: Setup, swapped: bool) -> Battle:
        """Swapped, a side takes its command points and its initiative to the other edge."""
        if swapped:
            scenario = {_OTHER_KEY.get(key, key): each for key, each in setup.scenario.items()}
            if (first := scenario.get("initiative")) in _OTHER_SIDE:
                scenario["initiative"] = _OTHER_SIDE[first]
            setup = setup.model_copy(update={"scenario": scenario})
        if setup.scenario.get("map") == {}:
            problem = "a playtest needs a map. Give one, or leave this out."
            raise BadInput(problem, "scenario", "map")
        return super().opening_battle(table, setup, swapped)
