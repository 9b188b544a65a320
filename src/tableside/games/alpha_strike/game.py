"""Alpha Strike, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from tableside.engine import (
    UNITS,
    BadInput,
    Board,
    ClubRules,
    Demo,
    Dial,
    Force,
    Game,
    Offer,
    Setup,
    Side,
    Table,
)
from tableside.engine.game.footprint import Footprint
from tableside.games.alpha_strike import corrections, fielding
from tableside.games.alpha_strike.battle import Battle, Order, Phase, Scenario
from tableside.games.alpha_strike.deployment import laid_out, line_up
from tableside.games.alpha_strike.end_phase import scoreline
from tableside.games.alpha_strike.house_rules.alternative_munitions.rule import (
    alternative_munitions,
)
from tableside.games.alpha_strike.house_rules.anti_infantry_damage import anti_infantry_damage
from tableside.games.alpha_strike.house_rules.battlefield_intelligence import (
    battlefield_intelligence,
)
from tableside.games.alpha_strike.house_rules.battlefield_support.rule import battlefield_support
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.rule import bolt_ons
from tableside.games.alpha_strike.house_rules.formations.rule import formations
from tableside.games.alpha_strike.house_rules.hidden_units import hidden_units
from tableside.games.alpha_strike.house_rules.multiple_attack_rolls import multiple_attack_rolls
from tableside.games.alpha_strike.house_rules.multiple_damage_rolls import multiple_damage_rolls
from tableside.games.alpha_strike.house_rules.pilot_abilities.rule import pilot_abilities
from tableside.games.alpha_strike.odds import shortcuts, situations
from tableside.games.alpha_strike.odds.calculator import AlphaStrikeStaging
from tableside.games.alpha_strike.rosters.armoury import AlphaStrikeArmoury, lances
from tableside.games.alpha_strike.sheet import OUTLINE, in_use
from tableside.games.alpha_strike.survivors import survivors
from tableside.games.alpha_strike.terrain import OPEN_TABLE
from tableside.games.alpha_strike.turns import carry_on
from tableside.games.alpha_strike.units import Unit
from tableside.games.alpha_strike.views import board, dials, offers
from tableside.games.alpha_strike.views.map_offers import (
    table_offers_on_the_map,
    unit_offers_on_the_map,
)
from tableside.games.alpha_strike.views.table_map import look
from tableside.open_table.views import position_dial
from tableside.simulation.tactics import Tactics


class AlphaStrike(Game[Battle]):
    """The game's entry point: its rules, house rules, views, readers and bots."""

    name = "alpha-strike"
    title = "Alpha Strike"
    edition = "Commander's Edition, 7th printing"
    theme = "#a4400e"
    package = "tableside.games.alpha_strike"
    battle_type = Battle
    house_rules = (
        bolt_ons,
        anti_infantry_damage,
        multiple_damage_rolls,
        multiple_attack_rolls,
        alternative_munitions,
        battlefield_support,
        hidden_units,
        battlefield_intelligence,
        pilot_abilities,
        formations,
    )
    scenario = Scenario
    real_table_only = ("scale",)
    outline = OUTLINE
    secrets = False
    armoury = AlphaStrikeArmoury()
    staging = AlphaStrikeStaging()

    open_table = OPEN_TABLE
    look = staticmethod(look)
    as_known_to = staticmethod(board.as_known_to)
    faults = staticmethod(corrections.faults)
    scoreline = staticmethod(scoreline)
    survivors = staticmethod(survivors)
    situation = staticmethod(situations.read_battle)
    forget = staticmethod(shortcuts.forget)

    @cached_property
    def tactics(self) -> Tactics[Battle]:
        from tableside.games.alpha_strike.bots import AlphaStrikeTactics

        return AlphaStrikeTactics()

    def demos(self) -> Sequence[Demo]:
        return (
            Demo(
                title="Lance against lance",
                blurb="Eight 'Mechs with shields, mortars, a jump pack, smoke and drones.",
                setup=self._setup({"Anvil": "anvil-lance", "Ember": "ember-lance"}),
            ),
            Demo(
                title="Night raid on the harbour",
                blurb="Vehicles and infantry, with mines, sensors, artillery and searchlights.",
                setup=self._setup(
                    {"Militia": "harbour-militia", "Raiders": "salt-raiders"},
                    anti_infantry_damage.name,
                    light="night",
                    forced_withdrawal=True,
                ),
            ),
            self.tactics.demo(
                self.name,
                "The crossing, on screen",
                "Lead a lance against the bot. No models needed.",
                ClubRules(house_rules=(bolt_ons.name,)),
            ),
        )

    def _setup(self, forces: dict[str, str], *more_rules: str, **scenario: Any) -> Setup:
        sides = [Side(name=side, forces=[lances()[force]]) for side, force in forces.items()]
        rules = ClubRules(house_rules=(bolt_ons.name, *more_rules))
        return Setup(game=self.name, sides=sides, rules=rules, scenario=scenario)

    def begin(self, table: Table, sides: tuple[str, ...], scenario: Scenario) -> Battle:
        return Battle(sides, scenario, order=Order())

    def lay_out(self, table: Table, battle: Battle, ground: Mapping[str, Any]) -> Battle:
        if battle.on_hexes:
            raise BadInput("a map on screen is measured in inches. Measure in inches, not hexes.")
        return laid_out(battle, OPEN_TABLE.read(table, ground))

    def enlist(self, table: Table, battle: Battle, side: str, force: Force) -> Battle:
        return line_up(table, fielding.enlist(table, battle, side, force))

    def adapt(self, table: Table, battle: Battle) -> Battle:
        battle = fielding.form_up(table, corrections.under_new_rules(table, battle))
        return line_up(table, corrections.put_right(table, battle))

    def settle(self, table: Table, battle: Battle, subject: str | None) -> Battle:
        if not battle.order:
            return battle
        if battle.ground and battle.order.phase is Phase.INITIATIVE:
            battle = line_up(table, battle)
        # In a log, a house rule earns no badge for helping to count the slots.
        return table.quietly(carry_on, battle) if table.explains else carry_on(table, battle)

    def shortcuts_hold(self, footprint: Footprint) -> bool:
        # Only these words read the hits that `forget` wipes from a unit that never acts again.
        return not footprint.reads("suffered", "in-effect")

    def board(self, table: Table, battle: Battle, seen_by: tuple[str, ...]) -> Board:
        seen = board.board(table, battle)
        for side in seen_by:
            seen = board.with_secrets(table, seen, battle, side)
        return seen

    def offers(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Offer]:
        usual = self._offers(table, battle, unit)
        if not battle.ground or battle.result:
            return usual
        if unit is None:
            return tuple(table_offers_on_the_map(usual))
        return tuple(unit_offers_on_the_map(table, battle, battle[unit], usual))

    def _offers(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Offer]:
        if unit and unit in battle.concealed and not battle.result:
            return offers.concealed_offers(table, battle, battle[unit])
        if battle.result or unit in battle.concealed or (unit and battle[unit].gone):
            return ()
        if unit is None:
            return offers.table_offers(table, battle)
        return offers.unit_offers(table, battle, battle[unit])

    def dials(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Dial[Battle]]:
        if unit is None:
            return dials.table_dials(table, battle)
        if unit in battle.concealed:
            return ()
        usual, placed = (
            dials.unit_dials(table, battle, battle[unit]),
            battle.ground and battle[unit].at,
        )
        return (*usual, position_dial(OPEN_TABLE, battle[unit])) if placed else usual

    def in_use(self, table: Table, battle: Battle) -> set[str]:
        return in_use(table, battle)

    def subjects(self, battle: Battle) -> Mapping[str, str]:
        return dict.fromkeys((*battle.units, *battle.concealed), UNITS)

    def points_of(self, unit: Unit) -> int:
        return unit.points

    def measures(self, table: Table, battle: Battle, subject: str) -> Mapping[str, str]:
        return situations.measures(battle[subject]) | situations.places(table, battle, subject)
