"""Dice, the Table, rulebooks and house rules; play, odds and sampling. Knows no game.

The names exported here are the public API for writing rules, which docs/python-api.md lists.
"""

from tableside.engine.board import Badge, Board, Detail, Track, UnitCard
from tableside.engine.charts import Amounts, Chart, Grade, Modifiers, Numbers, RollChart, Row
from tableside.engine.conditions import Vocabulary
from tableside.engine.dice import (
    D6,
    TWO_D6,
    Dice,
    DiceExpression,
    Draw,
    Successes,
    SymbolDie,
    Symbols,
    Total,
)
from tableside.engine.footprint import Footprint
from tableside.engine.forces import Armoury, Demo, Doubt, Force, Review, Setup, Side
from tableside.engine.forms import Dial, Field, Offer, Option, options_of
from tableside.engine.game import DESTROYED, UNITS, Game
from tableside.engine.hexmap import Arrow, Cell, Counter, HexMap, Outlook, Paint
from tableside.engine.house_rules import HouseRule, Stage
from tableside.engine.kept import Extras, Kept
from tableside.engine.options import Options, option
from tableside.engine.outline import Layout, Outline, Section
from tableside.engine.questions import YES_NO, Choice, Fact, Refused, UnitId
from tableside.engine.rulebook import ClubRules, Rulebook
from tableside.engine.rules import action, query, recordable, rule
from tableside.engine.saving import Fixed
from tableside.engine.score import Score
from tableside.engine.staging import Scene, Staging
from tableside.engine.table import Roll, Table
from tableside.engine.values import FrozenMap, Value
from tableside.errors import BadInput

__all__ = [
    "D6",
    "DESTROYED",
    "TWO_D6",
    "UNITS",
    "YES_NO",
    "Amounts",
    "Armoury",
    "Arrow",
    "BadInput",
    "Badge",
    "Board",
    "Cell",
    "Chart",
    "Choice",
    "ClubRules",
    "Counter",
    "Demo",
    "Detail",
    "Dial",
    "Dice",
    "DiceExpression",
    "Doubt",
    "Draw",
    "Extras",
    "Fact",
    "Field",
    "Fixed",
    "Footprint",
    "Force",
    "FrozenMap",
    "Game",
    "Grade",
    "HexMap",
    "HouseRule",
    "Kept",
    "Layout",
    "Modifiers",
    "Numbers",
    "Offer",
    "Option",
    "Options",
    "Outline",
    "Outlook",
    "Paint",
    "Refused",
    "Review",
    "Roll",
    "RollChart",
    "Row",
    "Rulebook",
    "Scene",
    "Score",
    "Section",
    "Setup",
    "Side",
    "Stage",
    "Staging",
    "Successes",
    "SymbolDie",
    "Symbols",
    "Table",
    "Total",
    "Track",
    "UnitCard",
    "UnitId",
    "Value",
    "Vocabulary",
    "action",
    "option",
    "options_of",
    "query",
    "recordable",
    "rule",
]
