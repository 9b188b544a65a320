"""Alpha Strike's bot, and the scenarios of its playtests."""

from pathlib import Path
from typing import ClassVar

from tableside.engine import FrozenMap, Setup, Table
from tableside.engine.declarations.data_files import read_toml
from tableside.errors import BadInput
from tableside.games.alpha_strike import turns
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.bots.battlefield import Battlefield
from tableside.games.alpha_strike.bots.bot import AlphaStrikeBot
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.rosters.armoury import lances
from tableside.games.alpha_strike.terrain import sight_line
from tableside.games.alpha_strike.units import Unit
from tableside.simulation.tactics import Tactics


class AlphaStrikeTactics(Tactics[Battle]):
    """Sets Alpha Strike's battles up for bots."""

    scenarios = Path(__file__).with_name("scenarios")
    limits = read_toml(Path(__file__).with_name("limits.toml"))["limits"]
    cached: ClassVar = {
        **dict.fromkeys((effective_card, turns.has_slot, turns.why_out_of_action), id),
        sight_line: lambda ground, *line: line,  # a battle has one ground
    }
    forces = staticmethod(lances)
    battlefield = staticmethod(Battlefield)
    bot = staticmethod(AlphaStrikeBot)

    def turn(self, battle: Battle) -> int:
        return battle.turn

    def points(self, unit: Unit) -> float:
        return unit.points

    def intact(self, unit: Unit) -> float:
        return not unit.gone

    def fit(self, unit: Unit) -> float:
        return (unit.armour + unit.structure) / (unit.card.armour + unit.card.structure)

    def pace(self, table: Table, unit: Unit) -> float:
        return effective_card(table, unit).ground

    def known_to(self, table: Table, battle: Battle, side: str) -> Battle:
        own = FrozenMap((name, u) for name, u in battle.concealed.items() if u.side == side)
        known = battle if len(own) == len(battle.concealed) else battle.but(concealed=own)
        return super().known_to(table, known, side)

    def opening_battle(self, table: Table, setup: Setup, swapped: bool) -> Battle:
        battle = super().opening_battle(table, setup, swapped)
        if not battle.scenario.turns:
            raise BadInput("a playtest needs a turn limit. Set it above 0.", "scenario", "turns")
        return battle
