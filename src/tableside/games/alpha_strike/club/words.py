"""The words that conditions, in charts and in a club's rules, use about a unit and an attack."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from tableside.engine import Table, Vocabulary
from tableside.engine.declarations.conditions import name_and_words
from tableside.engine.declarations.data_files import read_toml
from tableside.engine.own_rules import unit_vocabulary
from tableside.games.alpha_strike.battle import LIGHT, Battle, Phase
from tableside.games.alpha_strike.cards.card import GROUND_TYPES, UnitType
from tableside.games.alpha_strike.cards.codes import CODES, ability_codes
from tableside.games.alpha_strike.combat.extra_weapons import EXTRA_WEAPONS
from tableside.games.alpha_strike.combat.facts import COVERS, INCHES_MOVED, SMOKES, STANCES
from tableside.games.alpha_strike.combat.shells import ARTILLERY
from tableside.games.alpha_strike.combat.shots import (
    BANDS,
    Kind,
    Party,
    Shot,
    band_at,
    bands,
    named_limits,
    range_between,
)
from tableside.games.alpha_strike.movement import allowance, crippled
from tableside.games.alpha_strike.profiles import damaged, fitted_card, mode_of
from tableside.games.alpha_strike.units import Hit, Jolt, Mode, Unit

Word = Callable[[Table, Shot], Any]

_TEXT = read_toml(Path(__file__).with_suffix(".toml"))

_ACTING_AS = {"ECM": ("ECM", "AECM", "WAT", "NOVA"), "PRB": ("PRB", "NOVA")}


def _specials(rulebook: Any) -> dict[str, str]:
    codes = {*CODES, *ARTILLERY.printed, *EXTRA_WEAPONS.printed, *ability_codes(rulebook)}
    return {code: code for code in sorted(codes)}


def _has(table: Table, unit: Unit) -> tuple[str, ...]:
    return tuple(fitted_card(table, unit).specials)


def _moved(table: Table, unit: Unit) -> Mode:
    # Not from `effective_card`, which a clause may be in the middle of changing.
    return mode_of(unit, damaged(fitted_card(table, unit), unit.hits, unit.card.is_vehicle))


def _inches_moved(table: Table, unit: Unit) -> float:
    """Unless its move said how far, the players are asked, and the usual answer is all the way."""
    mode = _moved(table, unit)
    unmoved = unit.faces is not None and not unit.turn.mode  # only a unit on a map faces any way
    if unmoved or mode in (Mode.STANDSTILL, Mode.IMMOBILE) or unit.turn.inches is not None:
        return unit.turn.inches or 0
    most = allowance(table, unit, mode)
    named = (named_limits(table, f"{role}inches-moved") for role in ("", "target-", "unit-"))
    limits = (limit for each in named for limit in each if limit < most)
    options = {limit: f"Up to {limit:g}" for limit in sorted({*limits, most})}
    return table.measure(INCHES_MOVED, unit.name, options=options, default=most)


UNIT: Vocabulary[Unit] = unit_vocabulary()
UNIT.add_all(
    _TEXT["unit"],
    words={
        "type": lambda _, unit: unit.card.type,
        "mech": lambda _, unit: unit.card.is_mech,
        "vehicle": lambda _, unit: unit.card.is_vehicle,
        "infantry": lambda _, unit: unit.card.is_infantry,
        "special": _has,
        "moved": _moved,
        "suffered": lambda _, unit: unit.marked_hits,
        "in-effect": lambda _, unit: unit.hits,
        "disrupted": lambda _, unit: unit.jolts,
        "size": lambda _, unit: unit.card.size,
        "skill": lambda _, unit: unit.card.skill,
        "made": lambda _, unit: unit.turn.made,
        "attacks": lambda _, unit: len(unit.turn.made),
        "inches-moved": _inches_moved,
        "short-damage": lambda _, unit: unit.weakened(unit.card.damage[0]).points,
        "crippled": lambda table, unit: crippled(table, unit),
        "riding": lambda _, unit: unit.riding is not None,
        "commander": lambda _, unit: unit.card.commander,
        "role": lambda _, unit: unit.card.role,
        "lance": lambda _, unit: name_and_words(unit.card.group),
        "tmm": lambda _, unit: unit.card.printed_tmm,
    },
    values={
        "type": GROUND_TYPES,
        "special": _specials,
        "moved": Mode,
        "made": ("weapon", "indirect", "physical"),
        "suffered": Hit,
        "in-effect": Hit,
        "disrupted": Jolt,
    },
)

UNIT.leave_open("special", "role", "lance")
UNIT.banded.add("inches-moved")


def _won_initiative(table: Table, of: tuple[Battle, str]) -> bool:
    battle, side = of
    return bool(battle.order and battle.order.loser not in ("", side))


SIDE: Vocabulary[tuple[Battle, str]] = Vocabulary()
SIDE.add_all(
    _TEXT["side"], {"side": lambda _, of: name_and_words(of[1]), "won-initiative": _won_initiative}
)
SIDE.leave_open("side")

BATTLE: Vocabulary[Battle] = Vocabulary()
BATTLE.add_all(
    _TEXT["battle"],
    words={
        "turn": lambda _, battle: battle.order.turn if battle.order else 1,
        "phase": lambda _, battle: battle.order.phase if battle.order else Phase.COMBAT,
        "darkness": lambda _, battle: battle.scenario.light != "day",
    },
    values={"phase": Phase},
)

PAIR: Vocabulary[tuple[Battle, Unit, Unit]] = Vocabulary()
PAIR.add_all(
    _TEXT["pair"],
    words={
        "range": lambda table, of: range_between(table, *of),
        "band": lambda table, of: band_at(bands(table, of[0]), range_between(table, *of)) or "",
        "same-side": lambda _, of: of[1].side == of[2].side,
    },
    values={"band": BANDS},
)
PAIR.banded.add("range")


def _special_damage(code: str, table: Table, of: tuple[Battle, Unit, Unit]) -> int:
    battle, unit, _ = of
    special = fitted_card(table, unit).specials.get(code)
    band = special and band_at(bands(table, battle), range_between(table, *of))
    return unit.weakened(special.at(BANDS.index(band))).points if special and band else 0


for _code in ("AC", "FLK", "HT", "LRM", "SRM"):
    PAIR.add(
        f"{_code.lower()}-damage",
        f"its {_code} value at that range",
        partial(_special_damage, _code),
    )


def _leads_lance(table: Table, of: tuple[Battle, Unit]) -> bool:
    battle, unit = of
    lance = [each for each in battle.force(unit.side) if each.card.group == unit.card.group]
    if any(each.card.commander for each in lance):
        return unit.card.commander
    return bool(lance) and max(lance, key=lambda each: each.points).name == unit.name


PLACE: Vocabulary[tuple[Battle, Unit]] = Vocabulary()
PLACE.add_all(_TEXT["place"], {"leads-lance": _leads_lance})


def _movement(party: Party | None) -> str:
    """A sensor has none."""
    return party.mode if party and party.unit.card.type is not UnitType.RS else ""


def _target_still(table: Table, shot: Shot) -> bool:
    return _movement(shot.target) in (Mode.STANDSTILL, Mode.IMMOBILE) and not shot.victim.shut_down


def _has_special(code: str, who: str) -> Word:
    codes, party = frozenset(_ACTING_AS.get(code, (code,))), attrgetter(who)
    return lambda _, s: (it := party(s)) is not None and not codes.isdisjoint(it.profile.specials)


#: Any other word is the attribute of its name on the shot.
_READ: dict[str, Word] = {
    "attack": lambda _, s: s.kind,
    "range": lambda _, s: s.inches,
    "physical": lambda _, s: s.kind.physical,
    "area": lambda _, s: s.kind is Kind.ARTILLERY,
    "indirect": lambda _, s: s.spotting is not None or s.kind is Kind.INDIRECT,
    "spotted": lambda _, s: s.spotting is not None,
    "type": lambda _, s: s.attacker.unit.card.type,
    "infantry": lambda _, s: s.attacker.unit.card.is_infantry,
    "moved": lambda _, s: _movement(s.attacker),
    "spotting": lambda _, s: s.attacker.unit.turn.spotting is not None,
    "heat": lambda _, s: s.attacker.unit.felt_heat,
    "fire-control-hits": lambda _, s: s.attacker.unit.hits.count(Hit.FIRE_CONTROL),
    "interference": lambda _, s: Jolt.INTERFERENCE in s.attacker.unit.jolts,
    "target-type": lambda _, s: s.target.unit.card.type if s.target else "point",
    "target-moved": lambda _, s: _movement(s.target),
    "target-still": _target_still,
    "partial-cover": lambda _, s: s.cover.startswith("partial") and s.victim.card.is_mech,
    "tmm": lambda _, s: s.target_tmm,
    "jets": lambda _, s: s.target.profile.jets if s.target else 0,
    "spotter-type": lambda _, s: s.spotting.eyes.card.type if s.spotting else "",
    "spotter-infantry": lambda _, s: bool(s.spotting and s.spotting.stand_in.unit.card.is_infantry),
    "spotter-moved": lambda _, s: _movement(s.spotting.stand_in if s.spotting else None),
    "spotter-attacks": lambda _, s: bool(s.spotting and s.spotting.attacks),
    "tagged": lambda _, s: bool(s.spotting and s.spotting.tagged),
}
_VALUES = {
    "attack": _TEXT["values"]["attack"],
    "band": BANDS,
    "aiming-band": BANDS,
    "weapons": ("main", "turret", "rear", "extra"),
    "cover": tuple(COVERS),
    "smoke": tuple(SMOKES),
    "light": tuple(LIGHT),
    "stance": tuple(STANCES),
    "target-type": _TEXT["values"]["type"] | {"point": "a point"},
    **dict.fromkeys(("type", "spotter-type"), _TEXT["values"]["type"]),
    **dict.fromkeys(("moved", "target-moved", "spotter-moved"), _TEXT["values"]["movement"]),
}

WORDS = Vocabulary[Shot]()
WORDS.add_all(_TEXT["shot"], _READ, _VALUES)
WORDS.banded.add("range")
for _name, _meaning in WORDS.meanings.items():
    if _meaning.numeric:
        WORDS.words[_name].__annotations__["return"] = int  # so that a chart's `per` may name it
for _code in ("AFC", "BFC", "SHLD", "LG", "VLG", "SLG", "STL", "MAS", "LMAS", "ECM", "PRB", "RCN"):
    WORDS.words[f"has-{_code.lower()}"] = _has_special(_code, "attacker")
    WORDS.words[f"target-has-{_code.lower()}"] = _has_special(_code, "target")
for _code in ("AFC", "BFC", "SHLD", "ECM", "PRB", "RCN"):
    WORDS.describe(f"has-{_code.lower()}", f"the attacker [has|lacks] {_code}")
for _code in ("LG", "VLG", "SLG", "STL", "MAS", "LMAS", "ECM", "PRB", "RCN"):
    WORDS.describe(f"target-has-{_code.lower()}", f"the target [has|lacks] {_code}")
