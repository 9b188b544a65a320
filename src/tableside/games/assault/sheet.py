"""The order of the quick reference. Its words are the rules' docstrings and the charts' rows."""

from operator import attrgetter

from tableside.engine import Layout, Outline, Section
from tableside.engine.core.dice import Face
from tableside.engine.game.sheet import Column
from tableside.games.assault import (
    attacks,
    close_combat,
    command,
    damage,
    defence,
    demolition,
    dice,
    fire,
    ground,
    movement,
    retreat,
    routes,
    sight,
    support,
    turns,
)
from tableside.games.assault.cards import Aspect, Type


def _faces(row: dice.DieRow) -> tuple[Face, ...]:
    return tuple(Face(face.strip("-"), colour=row.label.lower()) for face in row.faces.split())


def _dice_gained_or_lost(row: defence.DiceRow) -> str:
    gained = f"+ {row.add}" + " each" * bool(row.per) if row.add else ""
    return " ".join(filter(None, (gained, f"− {row.lose} weakest" if row.lose else "")))


def _cells(*names: str) -> dict[str, Column]:
    return {name.title(): attrgetter(name) for name in names}


def _cost(cell: str) -> Column:
    return lambda row: getattr(row, cell) or "no"


def _collapse(row: ground.GroundRow) -> str:
    return f"collapses to {row.collapses_to.replace('-', ' ')}" if row.collapses_to else ""


def _features(row: ground.Terrain) -> str:
    features = (
        (row.open, "open"),
        (row.road, "road"),
        (row.roofed, "roofed"),
        (row.craters, "craters"),
        (row.height, f"height {row.height}"),
        (row.upstairs, f"infantry {row.upstairs} up"),
        (row.collapses_to, _collapse(row)),
    )
    return ", ".join(words for holds, words in features if holds)


_COVER = Layout(
    ground.TERRAIN,
    _cells(*Type) | {"Sight": lambda row: "" if row.sight == "clear" else row.sight},
    title="Cover",
)
_COST_COLUMNS = {"Foot": "foot", "Gun": "towed", "Wheels": "wheeled", "Tracks": "tracked"}
_COSTS = Layout(
    ground.TERRAIN,
    {heading: _cost(cell) for heading, cell in _COST_COLUMNS.items()},
    remark=_features,
    title="Entry costs",
)
_FORTIFICATIONS = Layout(
    ground.FORTIFICATIONS, _cells(*Aspect, "guns"), remark=_collapse, title="Works"
)

OUTLINE = Outline(
    (
        Section(
            "The turn",
            ("Initiative", turns.roll_off),
            ("First move", turns.initiative),
            ("Planning", turns.plan),
            ("Losses", command.muster),
            ("Command points", command.pay),
            ("Activation", command.check_fresh),
            ("Alternating", command.hand_over),
            ("Passing", turns.pass_),
            ("Organisation", turns.organise),
            ("Markers", turns.recover),
            ("Objectives", turns.take_objectives),
            ("Victory", turns.verdict),
        ),
        Section(
            "Dice",
            Layout(dice.DICE, {"": _faces}, note="C critical, H hit, S suppress, in that rank."),
            ("Exchange", dice.exchange),
            ("Cancelling", dice.cancel),
            ("Single successes", dice.throw),
        ),
        Section(
            "Movement",
            ("Allowance", movement.allowance),
            ("Routes", routes.routes),
            ("Costs", routes.entry_cost),
            _COSTS,
            ("Slopes", sight.steep_between),
            ("Slow moves", movement.reach),
            ("Hiding", movement.can_hide),
            ("Digging in", movement.dig_in),
            ("Riding", movement.check_mount),
            ("Mounting", movement.mount),
            ("Dismounting", movement.dismount),
        ),
        Section(
            "Fire",
            ("Sight", sight.sight),
            ("Height", sight.eye_level),
            ("Arcs", sight.aspect),
            ("Firing", fire.fire),
            ("Direct fire", fire.line_up),
            ("Reaction", fire.react),
            ("Joint fire", fire.lent_die),
            ("Spotting", fire.spotting_roll),
            fire.SPOTTING,
            ("Attack", defence.attack_pool),
            Layout(defence.ATTACK_DICE, {"": _dice_gained_or_lost}),
            ("Recruits", attacks.pool_against),
            ("Defence", defence.defence_pool),
            Layout(
                defence.DEFENCE_DICE, {"": _dice_gained_or_lost}, note="The last die is never lost."
            ),
        ),
        Section(
            "Cover",
            ("Which", defence.cover),
            _COVER,
            ("Fortifications", defence.sheltered),
            _FORTIFICATIONS,
        ),
        Section(
            "Damage",
            ("Order", damage.assign_damage),
            ("Suppression", damage.suppress),
            ("Elite", damage.felt),
            ("Follow-up", damage.follow_up),
            Layout(
                damage.FOLLOW_UP,
                {"Infantry, gun": lambda row: row.soft, "Vehicle": lambda row: row.vehicle},
            ),
            ("Twice over", damage.suffer),
            ("Falling back", damage.fall_back),
            ("Retreat", retreat.retreat),
            ("Riders", attacks.record),
            ("Getting down", retreat.dismount_beside),
            ("Structures", demolition.demolish),
            ("Blast", demolition.blast_structure),
            demolition.DEMOLITION,
            ("Collapse", demolition.collapse),
        ),
        Section(
            "Support Phase",
            ("Indirect fire", support.indirect_fire),
            ("Observers", support.observers),
            ("Limits", support.check_lob),
            ("Range", support.line_up_indirect),
            ("At a vehicle", attacks.find_range),
            ("Then", attacks.plunge),
            ("Smoke", support.fire_smoke),
            ("Markers", support.roll_smoke),
            ("Pivoting", support.pivot),
        ),
        Section(
            "Close combat",
            ("Entering", close_combat.enter_enemy_hex),
            ("Who", close_combat.check_close_combat),
            ("Riders", close_combat.clear_riders),
            ("Rounds", close_combat.fight_round),
            ("Attack", close_combat.close_attack),
            ("Defence", close_combat.close_defence),
            ("Damage", close_combat.close_damage),
            ("Running gear", close_combat.running_gear),
            ("Overrun", close_combat.last_shot),
        ),
        Section("Numbers", Layout(ground.NUMBERS, title="In every phase")),
    ),
    dice=dice.COLOURS,
    scenario={"map": {}},
)
