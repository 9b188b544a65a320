"""A game small enough to have known odds: each side rolls for hits, and more hits wins."""

from pathlib import Path
from types import SimpleNamespace

from tableside.engine import (
    D6,
    BattleBase,
    Board,
    Extras,
    Force,
    FrozenMap,
    HouseRule,
    Offer,
    Options,
    Result,
    Successes,
    Value,
    action,
    option,
    query,
    rule,
)
from tableside.engine.game.game import Game
from tableside.simulation.bot import Bot
from tableside.simulation.player import Decision
from tableside.simulation.tactics import Loadout, PricingSetups, Tactics

SCENARIO = """
game = "toss"
sides = [{ name = "Red", forces = ["one"] }, { name = "Blue", forces = ["one"] }]
"""


@query
def handful(table, side, dice):
    return dice


@rule
def hits(table, side, dice):
    return table.roll(Successes(handful(table, side, dice), 4), f"{side} to hit")


class Extra(Options):
    dice: int = option(1, "Extra dice", low=0, high=9)


edge = HouseRule("edge", title="Edge", summary="Red rolls more dice.", options=Extra)
placebo = HouseRule("placebo", title="Placebo", summary="A roll for luck.", options=Options)


@edge.adjusts(handful)
def more_dice(table, usual, side, dice):
    """Red rolls {dice} more."""
    return usual + edge.options(table).dice * (side == "Red")


@placebo.intercepts(hits)
def roll_for_luck(table, proceed, side, dice):
    """It does nothing but use up dice, so that the paired battles part ways."""
    table.roll(D6, "For luck")
    return proceed(side, dice)


class Hand(Value):
    name: str
    side: str
    dice: int
    hits: int | None = None
    at: None = None
    gone: bool = False


class Battle(Value, BattleBase[Hand]):
    sides: tuple[str, ...]
    units: FrozenMap[str, Hand] = FrozenMap()
    result: Result | None = None
    extras: Extras = FrozenMap()


class BySide(Value):
    side: str


@action
def throw(table, battle: Battle, by: BySide):
    """Once both sides have thrown, the one with fewer hits is out."""
    hand = battle[by.side]
    battle = battle.put(hand.but(hits=hits(table, hand.side, hand.dice)))
    if any(each.hits is None for each in battle.living()):
        return battle
    worse, better = sorted(battle.living(), key=lambda each: each.hits)
    if worse.hits == better.hits:
        return battle.but(result=Result(None, "The dice fell."))
    return battle.put(worse.but(gone=True)).but(result=Result(better.side, "The dice fell."))


class Thrower(Bot):
    def is_due(self, battle):
        return battle[self.side].hits is None

    def setting_up(self, battle):
        return ()

    def orders(self, battle):
        return [Decision(throw, BySide(self.side), "It has dice")] * self.is_due(battle)


def force(dice):
    return Force(game="toss", name="Dice", units=[{}] * dice)


class TossTactics(Tactics):
    scenarios = Path(__file__).parent
    bot = staticmethod(Thrower)
    limits = ("It only tosses.",)

    def forces(self):
        return {"one": force(1)}

    def battlefield(self, appraiser, battle):
        return None

    def turn(self, battle):
        return 1

    def points(self, unit):
        return 10 * unit.dice

    def intact(self, unit):
        return not unit.gone

    def pricing_setups(self, table, setup, house_rule):
        """A die costs 10 points, and two charms are as good as one."""

        def given(label, dice, amount):
            first = setup.sides[0].model_copy(update={"forces": [force(1 + dice)]})
            return Loadout(
                label, setup.model_copy(update={"sides": [first, setup.sides[1]]}), amount
            )

        return PricingSetups(
            setup, given("Two dice", 2, 20), [given("Charm", 1, 2), given("Hat", 0, 1)]
        )


class Toss(Game):
    name = "toss"
    title = "Toss"
    edition = "First"
    theme = "#333333"
    package = __name__
    battle_type = Battle
    house_rules = (edge, placebo)
    tactics = TossTactics()
    armoury = SimpleNamespace(bundled=list)
    dials = faults = situation = measures = None

    def demos(self):
        return ()

    def begin(self, table, sides, scenario):
        return Battle(sides)

    def subjects(self, battle):
        return {}

    def lay_out(self, table, battle, ground):
        return battle

    def enlist(self, table, battle, side, force):
        return battle.put(Hand(side, side, len(force.units)))

    def board(self, table, battle, seen_by):
        return Board("Tossing", "", (), ())

    def offers(self, table, battle, unit):
        return [Offer("throw", "Throw", unit, FrozenMap(side=unit))] if unit else []


def install(folder):
    """Make it an installed game for any process that has `folder` on its path."""
    info = folder / "toss-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toss\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[tableside.games]\ntoss = {__name__}:Toss\n")
    (folder / "toss.toml").write_text(SCENARIO)
    return folder
