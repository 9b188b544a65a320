"""The words that conditions in a club's own rules may use. Those for defence are in `defence`."""

from typing import get_args

from tableside.engine import Table, Vocabulary
from tableside.engine.own_rules import unit_vocabulary
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Experience, Trait, Type
from tableside.games.assault.dice import Tally
from tableside.games.assault.fire import range_to, site_of
from tableside.games.assault.ground import TERRAIN
from tableside.games.assault.units import Marker, Morale, Unit

UNIT: Vocabulary[Unit] = unit_vocabulary()
UNIT.add("type", "the type of {who} [is|is not] {value}", lambda _, unit: unit.card.type, Type)
UNIT.add(
    "experience",
    "the experience of {who} [is|is not] {value}",
    lambda _, it: it.card.experience,
    Experience,
)
UNIT.add(
    "trait", "{who} [has|lacks] the trait {value}", lambda _, it: it.card.traits, get_args(Trait)
)
UNIT.add("morale", "the morale of {who} [is|is not] {value}", lambda _, it: it.morale, Morale)
UNIT.add(
    "action",
    "the action marker on {who} [is|is not] {value}",
    lambda _, unit: unit.marker or "none",
    (*Marker, "none"),
)
UNIT.add("armoured", "{who} [is|is not] armoured", lambda _, unit: unit.card.armoured)
UNIT.add("dug-in", "{who} [is|is not] dug in", lambda _, unit: unit.dug_in)
UNIT.add("hiding", "{who} [is|is not] hiding", lambda _, unit: unit.hiding)
UNIT.add("flipped", "{who} [is|is not] at half strength", lambda _, unit: unit.flipped)
UNIT.add("strength", "the strength of {who}", lambda _, unit: unit.strength)

_Aim = tuple[Battle, Unit, Unit]  # the firer, and then its target


def _range(table: Table, aim: _Aim) -> float:
    _, unit, target = aim
    return range_to(table, unit, target, unit.card.bands_against(target.card))


def _terrain(table: Table, aim: _Aim) -> str:
    battle, _, target = aim
    return site_of(table, battle, target).place.terrain


AIM: Vocabulary[_Aim] = Vocabulary()
AIM.add("range", "the range in hexes", _range)
AIM.add("terrain", "the terrain of the target [is|is not] {value}", _terrain, TERRAIN.labels)

_Survivors = tuple[int, Tally]  # the strength lost, and the symbols that survived

SURVIVED: Vocabulary[_Survivors] = Vocabulary()
SURVIVED.add("damage", "the strength lost to hits and criticals", lambda _, it: it[0])
SURVIVED.add("criticals", "the number of criticals", lambda _, it: it[1].criticals)
SURVIVED.add("suppresses", "the number of suppresses", lambda _, it: it[1].suppresses)
