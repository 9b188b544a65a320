"""Alpha Strike's playtests: an open table, and bots to play on it."""

from collections.abc import Mapping
from pathlib import Path

from tableside.engine import Force, Setup, Table
from tableside.engine.declarations.data_files import read_toml
from tableside.errors import BadInput
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.bots.arena import AlphaStrikeArena
from tableside.games.alpha_strike.bots.baselines import AtRandom, Nearest
from tableside.games.alpha_strike.bots.battlefield import Battlefield
from tableside.games.alpha_strike.bots.bot import Bot
from tableside.games.alpha_strike.bots.pricing import pricing_setups
from tableside.games.alpha_strike.bots.terrain import Ground, mobility_of
from tableside.games.alpha_strike.combat.shots import bands
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import bolt_ons
from tableside.games.alpha_strike.rosters.armoury import lances
from tableside.simulation.arena import BattleSpec, PlayerKind
from tableside.simulation.tactics import PricingSetups, Tactics

PLAYERS = {PlayerKind.BOT: Bot, PlayerKind.RANDOM: AtRandom, PlayerKind.NEAREST: Nearest}


class AlphaStrikeTactics(Tactics[Battle]):
    """The forces, scenarios, arena and players of Alpha Strike's playtests."""

    scenarios = Path(__file__).with_name("scenarios")
    ground = Ground
    limits = read_toml(Path(__file__).with_name("limits.toml"))["limits"]

    def forces(self) -> Mapping[str, Force]:
        return lances()

    def arena(self, spec: BattleSpec) -> AlphaStrikeArena:
        return AlphaStrikeArena(spec, PLAYERS)

    def opening_battle(self, table: Table, setup: Setup, ground: Ground, swapped: bool) -> Battle:
        battle = super().opening_battle(table, setup, ground, swapped)
        if not battle.scenario.turns:
            raise BadInput("a playtest needs a turn limit. Set it above 0.", "scenario", "turns")
        for key in ("objectives", "crates", "minefields"):
            for index, each in enumerate(getattr(ground, key)):
                if not ground.holds(each.at):
                    raise BadInput("this is off the table. Move it.", "ground", key, index, "at")
        field = Battlefield.of(ground, tuple(bands(table, battle)))
        for side in battle.sides:
            units = battle.living(side)
            if not units:
                raise BadInput(f"{side} has no units. Give it a force with some.", "sides")
            for mobility in {mobility_of(unit.card) for unit in units}:
                if min(len(field.zones[y, mobility]) for y in (0, ground.depth)) < len(units):
                    problem = f"{side} has no room to deploy. Make the zone deeper, or clear it."
                    raise BadInput(problem, "ground", "deployment")
        return battle

    def pricing_setups(self, table: Table, setup: Setup, house_rule: str) -> PricingSetups | None:
        return pricing_setups(table, setup) if house_rule == bolt_ons.name else None
