"""The target number of any attack, and the words that its chart's conditions may use."""

from tableside.engine import Modifiers, Numbers, Score, Table, Vocabulary, query
from tableside.games.alpha_strike import charts
from tableside.games.alpha_strike.cards import UnitType
from tableside.games.alpha_strike.combat.shots import RANGES, Kind, Party, Shot
from tableside.games.alpha_strike.units import Hit, Mode, Unit

WORDS = Vocabulary[Shot]()
TO_HIT = Modifiers(charts.ATTACKS, "to-hit", WORDS)
SCREENS = Numbers(charts.ATTACKS, "screens")

_ACTING_AS = {"ECM": ("ECM", "AECM", "WAT", "NOVA"), "PRB": ("PRB", "NOVA")}


@query
def skill_for(table: Table, unit: Unit, purpose: str) -> Score:
    """One skill serves every purpose: "weapon", "physical" or another."""
    if unit.link:
        return Score(unit.link.skill, "Operator's skill").plus(1, "Drone")
    return Score(unit.card.skill, "Skill")


@query
def target_number(table: Table, shot: Shot) -> Score:
    """Roll 2D6 against skill, plus movement, range, terrain and other modifiers."""
    score = skill_for(table, shot.attacker.unit, "physical" if shot.kind.physical else "weapon")
    if shot.aiming_band:
        row = RANGES.row(table, shot.aiming_band)
        score = score.plus(row.amount, row.label + ", by C3" * (shot.aiming_band != shot.band))
    score = TO_HIT.apply(table, score, shot)
    rows = SCREENS.rows(table)
    keys = (shot.cover.removeprefix("partial-"), f"{shot.smoke}-smoke")
    if screens := [rows[key] for key in keys if key in rows]:
        thickest = max(screens, key=lambda row: row.value)
        score = score.plus(thickest.value, thickest.label)
    return score


def _own_movement(party: Party) -> str:
    """A sensor has none."""
    return "" if party.unit.card.type is UnitType.RS else party.mode


@WORDS.word
def attack(table: Table, shot: Shot) -> str:
    return shot.kind


@WORDS.word
def physical(table: Table, shot: Shot) -> bool:
    return shot.kind.physical


@WORDS.word
def area(table: Table, shot: Shot) -> bool:
    return shot.kind is Kind.ARTILLERY


@WORDS.word
def type_(table: Table, shot: Shot) -> str:
    return shot.attacker.unit.card.type.lower()


@WORDS.word
def moved(table: Table, shot: Shot) -> str:
    return _own_movement(shot.attacker)


@WORDS.word
def infantry(table: Table, shot: Shot) -> bool:
    return shot.attacker.unit.card.is_infantry


@WORDS.word
def heat(table: Table, shot: Shot) -> int:
    return shot.attacker.unit.heat


@WORDS.word
def fire_control_hits(table: Table, shot: Shot) -> int:
    return shot.attacker.unit.hits.count(Hit.FIRE_CONTROL)


@WORDS.word
def spotting(table: Table, shot: Shot) -> bool:
    return shot.attacker.unit.turn.spotting is not None


@WORDS.word
def target_type(table: Table, shot: Shot) -> str:
    return shot.target.unit.card.type.lower() if shot.target else "point"


@WORDS.word
def target_moved(table: Table, shot: Shot) -> str:
    if shot.target is None or shot.target.unit.card.type is UnitType.RS:
        return ""
    return shot.target.mode


@WORDS.word
def target_still(table: Table, shot: Shot) -> bool:
    """It has not moved, and its electronics are running."""
    return (
        target_moved(table, shot) in (Mode.STANDSTILL, Mode.IMMOBILE) and not shot.victim.shut_down
    )


@WORDS.word
def tmm(table: Table, shot: Shot) -> int:
    return target_tmm(shot)


def target_tmm(shot: Shot) -> int:
    if shot.target is None or shot.stance != "none":
        return 0
    profile = shot.target.profile
    return profile.jump_tmm if shot.target.mode is Mode.JUMP else profile.tmm


@WORDS.word
def jets(table: Table, shot: Shot) -> int:
    return shot.target.profile.jets if shot.target else 0


@WORDS.word
def partial_cover(table: Table, shot: Shot) -> bool:
    return shot.cover.startswith("partial") and shot.victim.card.is_mech


@WORDS.word
def indirect(table: Table, shot: Shot) -> bool:
    return shot.spotting is not None


@WORDS.word
def spotter_type(table: Table, shot: Shot) -> str:
    return shot.spotting.eyes.card.type.lower() if shot.spotting else ""


@WORDS.word
def spotter_moved(table: Table, shot: Shot) -> str:
    return _own_movement(shot.spotting.stand_in) if shot.spotting else ""


@WORDS.word
def spotter_infantry(table: Table, shot: Shot) -> bool:
    return bool(shot.spotting and shot.spotting.stand_in.unit.card.is_infantry)


@WORDS.word
def spotter_attacks(table: Table, shot: Shot) -> bool:
    return bool(shot.spotting and shot.spotting.attacks)


@WORDS.word
def tagged(table: Table, shot: Shot) -> bool:
    return bool(shot.spotting and shot.spotting.tagged)


def _add_declared(field: str) -> None:
    """A word for something that a shot holds as it was declared."""
    WORDS.words[field] = lambda table, shot: getattr(shot, field)


def _add_special(code: str) -> None:
    """The words "has-stl" and "target-has-stl", and their like."""
    word, codes = code.lower(), _ACTING_AS.get(code, (code,))
    WORDS.words[f"has-{word}"] = lambda table, shot: bool(
        shot.attacker.profile.specials.keys() & codes
    )
    WORDS.words[f"target-has-{word}"] = lambda table, shot: bool(
        shot.target and shot.target.profile.specials.keys() & codes
    )


for _field in ("band", "weapons", "cover", "smoke", "light", "stance"):
    _add_declared(_field)
for _field in ("rear", "airborne", "underwater", "riders", "secondary"):
    _add_declared(_field)
for _code in ("AFC", "BFC", "SHLD", "LG", "VLG", "SLG", "STL", "MAS", "LMAS", "ECM", "PRB", "RCN"):
    _add_special(_code)
