"""Assault, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from tableside.engine import Board, ClubRules, Demo, Dial, Game, Offer, Outlook, Setup, Table, Value
from tableside.errors import BadInput, validated
from tableside.games.assault import invariants, mines
from tableside.games.assault.battle import Battle
from tableside.games.assault.deployment import line_up
from tableside.games.assault.ground import FORTIFICATIONS, TERRAIN, paints
from tableside.games.assault.house_rules.off_board_artillery import cards, real_board
from tableside.games.assault.house_rules.off_board_artillery.calculator import ArtilleryStaging
from tableside.games.assault.house_rules.off_board_artillery.rule import artillery
from tableside.games.assault.odds import shortcuts, situations
from tableside.games.assault.rosters import stock
from tableside.games.assault.rosters.armoury import AssaultArmoury
from tableside.games.assault.scenario import Ground, Scenario
from tableside.games.assault.settling import aftermath, clear_the_way, narrow
from tableside.games.assault.sheet import OUTLINE, in_use
from tableside.games.assault.turns import carry_on, scoreline
from tableside.games.assault.units import Unit
from tableside.games.assault.views.board import board, outlook
from tableside.games.assault.views.dials import correction_offer, dials
from tableside.games.assault.views.look import look
from tableside.games.assault.views.offers import side_offers, unit_offers
from tableside.simulation.tactics import Tactics


class _SituationKeys(situations.SituationKeys):
    cards: tuple[dict[str, Any], ...] = ()


class Assault(Game[Battle]):
    """Assault's rules, views, odds and bots, gathered for the engine."""

    name = stock.GAME
    title = "Assault"
    edition = "Red Horizon 41, Sicily 43"
    theme = "#7a2e22"
    package = "tableside.games.assault"
    battle_type = Battle
    house_rules = (artillery,)
    scenario = Scenario
    outline = OUTLINE
    staging = ArtilleryStaging()
    paints = paints(TERRAIN.printed, FORTIFICATIONS.printed)
    armoury = AssaultArmoury(cards.OFF_BOARD)

    enlist = armoury.enlist
    survivors = armoury.survivors
    scoreline = staticmethod(scoreline)
    look = staticmethod(look)
    as_known_to = staticmethod(mines.as_known_to)
    in_use = staticmethod(in_use)
    faults = staticmethod(invariants.faults)
    subjects = staticmethod(situations.subjects)
    measures = staticmethod(situations.measures)
    shortcuts_hold = staticmethod(shortcuts.shortcuts_hold)
    forget = staticmethod(shortcuts.forget)

    @cached_property
    def tactics(self) -> Tactics[Battle]:
        from tableside.games.assault.bots import AssaultTactics

        return AssaultTactics()

    def demos(self) -> Sequence[Demo]:
        rules, blurb = ClubRules(house_rules=(artillery.name,)), "Lead the Germans against the bot."
        on_screen = self.tactics.demo(self.name, "Meeting at the village, on screen", blurb, rules)
        return (*stock.demos(rules), on_screen)

    def points_of(self, unit: Unit) -> int:
        return unit.card.points

    def begin(self, table: Table, sides: tuple[str, ...], scenario: Scenario) -> Battle:
        return scenario.battle(table, sides)

    def lay_out(self, table: Table, battle: Battle, ground: Mapping[str, Any]) -> Battle:
        if not battle.mapped:
            raise BadInput("a game on screen needs a map. Pick one.")
        return battle.but(deployment=validated(Ground, ground).deployment)

    def set_up(self, table: Table, setup: Setup) -> Battle:
        return line_up(table, super().set_up(table, setup))

    def adapt(self, table: Table, battle: Battle) -> Battle:
        if artillery not in table.rulebook.house_rules:
            battle = real_board.cleared(cards.with_strikes_called_off(battle))
        return invariants.mended(table, battle)

    def board(self, table: Table, battle: Battle, seen_by: tuple[str, ...]) -> Board:
        return board(table, battle, seen_by)

    def dials(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Dial[Battle]]:
        return dials(table, battle, unit)

    def outlook(self, table: Table, battle: Battle, params: Value) -> Outlook | None:
        return outlook(table, battle, params)

    def offers(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Offer]:
        if unit is not None:
            return unit_offers(table, battle, battle[unit])
        by_hand = (correction_offer(table, battle),) if battle.mapped else ()
        return (*side_offers(table, battle), *by_hand)

    def situation(self, table: Table, data: Mapping[str, Any]) -> Battle:
        keys = validated(_SituationKeys, data)
        return cards.deal_from_file(situations.read_situation(table, keys), keys.cards)

    def settle(self, table: Table, battle: Battle, subject: str | None) -> Battle:
        return line_up(table, carry_on(table, aftermath(table, battle, subject)))

    def settle_before(self, table: Table, battle: Battle, params: Value) -> Battle:
        return carry_on(table, clear_the_way(table, battle, params))

    def narrow(self, table: Table, battle: Battle, subject: str) -> Battle:
        return narrow(table, battle, subject)
