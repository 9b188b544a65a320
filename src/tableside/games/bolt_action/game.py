"""Bolt Action, as the engine meets it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from tableside.engine import (
    UNITS,
    Armoury,
    Board,
    ClubRules,
    Demo,
    Dial,
    Force,
    Game,
    HouseRule,
    Offer,
    Setup,
    Side,
    Table,
)
from tableside.games.bolt_action import invariants, mustering
from tableside.games.bolt_action.bag import return_spare_dice
from tableside.games.bolt_action.battle import Battle, Scenario, Unit
from tableside.games.bolt_action.deployment import line_up
from tableside.games.bolt_action.house_rules.armoured_platoons import armoured_platoons
from tableside.games.bolt_action.house_rules.command_groups import command_groups
from tableside.games.bolt_action.house_rules.hq_recce_spotting import hq_recce_spotting
from tableside.games.bolt_action.house_rules.shaken_morale import shaken_morale
from tableside.games.bolt_action.house_rules.smoke_scatter import smoke_scatter
from tableside.games.bolt_action.house_rules.sniper_spotting import sniper_spotting
from tableside.games.bolt_action.house_rules.target_acquisition import target_acquisition
from tableside.games.bolt_action.odds import shortcuts, situations
from tableside.games.bolt_action.odds.calculator import BoltActionStaging
from tableside.games.bolt_action.sheet import OUTLINE, in_use
from tableside.games.bolt_action.survivors import survivors
from tableside.games.bolt_action.terrain import OPEN_TABLE
from tableside.games.bolt_action.victory import check_annihilation, review_result, scoreline
from tableside.games.bolt_action.views.board import board
from tableside.games.bolt_action.views.dials import battle_dials, unit_dials
from tableside.games.bolt_action.views.look import look
from tableside.games.bolt_action.views.offers import table_offers, unit_offers
from tableside.simulation.tactics import Tactics


class BoltAction(Game[Battle]):
    """The third edition, with seven house rules."""

    name = "bolt-action"
    title = "Bolt Action"
    edition = "Third edition"
    theme = "#55631f"
    package = __package__
    secrets = False
    battle_type = Battle
    scenario = Scenario
    real_table_only = ("objectives",)
    outline = OUTLINE
    staging = BoltActionStaging()
    house_rules = (
        shaken_morale,
        smoke_scatter,
        hq_recce_spotting,
        sniper_spotting,
        target_acquisition,
        armoured_platoons,
        command_groups,
    )
    open_table = OPEN_TABLE
    look = staticmethod(look)
    in_use = staticmethod(in_use)
    scoreline = staticmethod(scoreline)
    survivors = staticmethod(survivors)
    faults = staticmethod(invariants.faults)
    situation = staticmethod(situations.read_battle)
    measures = staticmethod(situations.measures)
    forget = staticmethod(shortcuts.forget)

    @cached_property
    def armoury(self) -> Armoury:
        # Odds need no file readers, so they are not loaded until asked for.
        from tableside.games.bolt_action.rosters.armoury import BoltActionArmoury

        return BoltActionArmoury()

    @cached_property
    def tactics(self) -> Tactics[Battle]:
        from tableside.games.bolt_action.bots import BoltActionTactics

        return BoltActionTactics()

    def demos(self) -> Sequence[Demo]:
        from tableside.games.bolt_action.rosters.catalogue import bundled_forces

        def setup(forces: dict[str, str], *rules: HouseRule[Any], **scenario: int) -> Setup:
            sides = [
                Side(name=side, forces=[bundled_forces()[key]]) for side, key in forces.items()
            ]
            chosen = ClubRules(house_rules=tuple(rule.name for rule in rules))
            return Setup(game=self.name, sides=sides, rules=chosen, scenario=scenario)

        club = (shaken_morale, smoke_scatter, hq_recce_spotting, sniper_spotting)
        big = {"British": "british-2500", "German": "german-2500"}
        return [
            Demo(
                title="Club night",
                blurb="US against German at 1,000 points. Broken squads fall back Shaken.",
                setup=setup({"US": "us-1000", "German": "german-1000"}, *club),
            ),
            Demo(
                title="The big game",
                blurb="British against German at 2,500 points, for teams. Platoons share dice.",
                setup=setup(big, armoured_platoons, command_groups, dice_at_once=2),
            ),
            self.tactics.demo(
                self.name,
                "The village, on screen",
                "Lead the Germans against the bot. No models needed.",
                ClubRules(),
            ),
        ]

    def begin(self, table: Table, sides: tuple[str, ...], scenario: Scenario) -> Battle:
        return Battle(sides, scenario=scenario, turn=0, last_turn=scenario.turns)

    def lay_out(self, table: Table, battle: Battle, ground: Mapping[str, Any]) -> Battle:
        laid = OPEN_TABLE.read(table, ground)
        counted = {"objectives": len(laid.objectives)}
        scenario = battle.scenario and battle.scenario.model_copy(update=counted)
        return battle.but(ground=laid, scenario=scenario)

    def enlist(self, table: Table, battle: Battle, side: str, force: Force) -> Battle:
        return line_up(table, mustering.enlist(table, battle, side, force))

    def adapt(self, table: Table, battle: Battle) -> Battle:
        battle = line_up(table, mustering.organise(table, battle))
        return review_result(table, return_spare_dice(table, battle))

    def board(self, table: Table, battle: Battle, seen_by: tuple[str, ...]) -> Board:
        return board(table, battle, seen_by)

    def offers(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Offer]:
        return table_offers(table, battle) if unit is None else unit_offers(table, battle, unit)

    def dials(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Dial[Battle]]:
        return battle_dials(table, battle) if unit is None else unit_dials(table, battle, unit)

    def points_of(self, unit: Unit) -> int:
        return unit.card.points

    def subjects(self, battle: Battle) -> Mapping[str, str]:
        return dict.fromkeys(battle.units, UNITS)

    def settle(self, table: Table, battle: Battle, subject: str | None) -> Battle:
        battle = battle if battle.turn else line_up(table, battle)
        return check_annihilation(table, return_spare_dice(table, battle))
