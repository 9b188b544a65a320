"""Assault, as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from tableside.engine import (
    DESTROYED,
    UNITS,
    Board,
    ClubRules,
    Demo,
    Dial,
    Force,
    FrozenMap,
    Game,
    Offer,
    Outlook,
    Setup,
    Side,
    Table,
    Value,
)
from tableside.engine.game.footprint import Footprint
from tableside.errors import validated
from tableside.games.assault import invariants, mustering
from tableside.games.assault.battle import Battle
from tableside.games.assault.corrections import correction_offer
from tableside.games.assault.ground import FORTIFICATIONS, OPEN_GROUND, TERRAIN, paints
from tableside.games.assault.house_rules.off_board_artillery import cards, real_board
from tableside.games.assault.house_rules.off_board_artillery.calculator import ArtilleryStaging
from tableside.games.assault.house_rules.off_board_artillery.rule import artillery
from tableside.games.assault.rosters import stock
from tableside.games.assault.rosters.armoury import AssaultArmoury
from tableside.games.assault.scenario import Scenario
from tableside.games.assault.settling import aftermath, clear_the_way, narrow, shortcuts_hold
from tableside.games.assault.sheet import OUTLINE
from tableside.games.assault.turns import carry_on
from tableside.games.assault.views import board, dials, offers
from tableside.geometry.hexes import Hex, grid
from tableside.simulation.tactics import Tactics

_ANY_BOARD = 26  # columns and rows that odds can watch where there is no map


class _SituationKeys(mustering.SituationKeys):
    cards: tuple[dict[str, Any], ...] = ()


@lru_cache(maxsize=16)
def _subjects(units: tuple[str, ...], columns: int, rows: int) -> dict[str, str]:
    hexes = grid(columns or _ANY_BOARD, rows or _ANY_BOARD)
    return dict.fromkeys(units, UNITS) | {hex: "hexes" for hex in hexes if hex not in units}


class Assault(Game[Battle]):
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

    @cached_property
    def tactics(self) -> Tactics[Battle]:
        from tableside.games.assault.bots import AssaultTactics

        return AssaultTactics()

    def demos(self) -> Sequence[Demo]:
        rules = ClubRules(house_rules=(artillery.name,))
        caller = Side(name="Artillery", forces=[stock.support_cards()])
        soviet, german, *_ = stock.forces(placed=True)
        return (
            Demo(
                title="A strike beside your board",
                blurb="Call off-board artillery with nothing to set up. The cards are invented.",
                setup=Setup(
                    game=self.name,
                    sides=[caller, Side(name="Target")],
                    rules=rules,
                    scenario={"map": {}},
                ),
            ),
            Demo(
                title="The crossroads",
                blurb="A small battle on a hex map, with artillery and invented cards.",
                setup=Setup(
                    game=self.name,
                    sides=[
                        Side(name="Soviet", forces=[soviet]),
                        Side(name="German", forces=[german]),
                    ],
                    rules=rules,
                    scenario={"turns": 5, "first_points": 6, "second_points": 5},
                ),
            ),
        )

    def begin(self, table: Table, sides: tuple[str, ...], scenario: Scenario) -> Battle:
        return scenario.battle(table, sides)

    def enlist(self, table: Table, battle: Battle, side: str, force: Force) -> Battle:
        return self.armoury.enlist(table, battle, side, force)

    def adapt(self, table: Table, battle: Battle) -> Battle:
        if artillery not in table.rulebook.house_rules:
            battle = real_board.cleared(cards.stood_down(battle))
        return invariants.mended(table, battle)

    def board(self, table: Table, battle: Battle, seen_by: tuple[str, ...]) -> Board:
        return board.board(table, battle, seen_by)

    def offers(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Offer]:
        if unit is not None:
            return offers.unit_offers(table, battle, battle[unit])
        by_hand = (correction_offer(table, battle),) if battle.mapped else ()
        return (*offers.side_offers(table, battle), *by_hand)

    def dials(self, table: Table, battle: Battle, unit: str | None) -> Sequence[Dial[Battle]]:
        return dials.dials(table, battle, unit)

    def outlook(self, table: Table, battle: Battle, params: Value) -> Outlook | None:
        return board.outlook(table, battle, params)

    def faults(self, table: Table, battle: Battle) -> Iterator[str]:
        return invariants.faults(table, battle)

    def situation(self, table: Table, data: Mapping[str, Any]) -> Battle:
        keys = validated(_SituationKeys, data)
        return cards.deal_from_file(mustering.read_situation(table, keys), keys.cards)

    def subjects(self, battle: Battle) -> Mapping[str, str]:
        return _subjects(tuple(battle.units), battle.map.columns, battle.map.rows)

    def measures(self, table: Table, battle: Battle, subject: str) -> Mapping[str, str]:
        if unit := battle.units.get(subject):
            measures = {"strength": str(unit.strength), "morale": unit.morale.value}
            if unit.vehicle:
                measures["immobilised"] = str(unit.immobilised).lower()
            return dict.fromkeys(measures, DESTROYED) if unit.gone else measures
        place = battle.place(Hex.named(subject))
        bare = place.terrain == OPEN_GROUND.terrain
        return {
            "smoke": str(place.smoke),
            "terrain": (bare and (place.fortification or place.obstacle)) or place.terrain,
            "fortification": place.fortification or "none",
            "obstacle": place.obstacle or "none",
        }

    def settle(self, table: Table, battle: Battle, subject: str | None) -> Battle:
        return carry_on(table, aftermath(table, battle, subject))

    def settle_before(self, table: Table, battle: Battle, params: Value) -> Battle:
        return carry_on(table, clear_the_way(table, battle, params))

    def shortcuts_hold(self, footprint: Footprint) -> bool:
        return shortcuts_hold(footprint)

    def forget(self, battle: Battle, actors: frozenset[str]) -> Battle:
        return battle.but(fallen=FrozenMap()) if battle.fallen else battle

    def narrow(self, table: Table, battle: Battle, subject: str) -> Battle:
        return narrow(table, battle, subject)
