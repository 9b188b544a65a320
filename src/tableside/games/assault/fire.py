"""Direct fire, joint fire and reaction fire."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated

from pydantic import Field

from tableside.engine import (
    YES_NO,
    Choice,
    Fact,
    Modifiers,
    Refused,
    Score,
    Table,
    UnitId,
    Value,
    action,
    query,
    rule,
)
from tableside.games.assault import command, sight
from tableside.games.assault.attacks import apply_outcome, resolve_attack
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.cards import Aspect, Band, dice_at
from tableside.games.assault.charts import CHARTS
from tableside.games.assault.defence import THREAT, Attack, Site, Threat, attack_pool, cover
from tableside.games.assault.dice import colour_lower
from tableside.games.assault.ground import FORTIFICATIONS, NUMBERS, OPEN_GROUND, TERRAIN, read_place
from tableside.games.assault.units import BLANK, Concealment, Marker, Unit

RANGE = Fact(
    "range",
    "Hexes from {0} to {1}",
    Annotated[int, Field(ge=0)],
    1,
    aimed=True,
    widget="band",
    required=True,
)
COVER = Fact("cover", "The ground under {last}", str, "clear", aimed=True)
ADJACENT = Fact("adjacent", "{1} in the next hex", bool, False, YES_NO, aimed=True, widget="toggle")
USE_COVER = Choice(
    "use_cover",
    "Does {0} use its covering fire against this shot?",
    bool,
    True,
    YES_NO,
    ahead=False,
)
SPOTTING = Modifiers(CHARTS / "fire.toml", "spotting", THREAT)

#: Works out one unit's attack on another, or refuses it.
Aimer = Callable[[Table, Battle, Unit, Unit], Attack]
#: Rolls that attack, and gives the battle after it.
Resolver = Callable[[Table, Battle, Unit, Unit, Attack], Battle]


class Shot(Value):
    """An attacker and its target."""

    unit: UnitId
    target: UnitId


class Fire(Shot):
    """Direct fire, with the friend that joins in, if any."""

    helper: Annotated[UnitId | None, BLANK] = None
    moving: bool = False  # it fires first and moves after


def range_to(table: Table, unit: Unit, target: Unit, bands: tuple[Band, ...]) -> float:
    """The range in hexes: by the map, or else the far end of the band that the players pick."""
    if unit.at and target.at:
        return table.measure(RANGE, unit.name, target.name, known=unit.at.distance(target.at))
    terms = table.rulebook.terms_about("range")
    options = _ranges(bands, *[int(limit) for term in terms for limit in term.limits(1)])
    return table.measure(RANGE, unit.name, target.name, options=options, default=min(options))


@lru_cache(maxsize=1024)
def _ranges(bands: tuple[Band, ...], *cuts: int) -> dict[int, str]:
    reach = {part.farthest: str(part) for band in bands for part in band.cut(cuts) if part.farthest}
    # A second option keeps a card with one band from settling the range by itself.
    return reach | {max(reach, default=0) + 1: "Further"}


def cover_labels(table: Table) -> dict[str, str]:
    """The answers to `COVER`: each terrain and fortification, with its label."""
    return TERRAIN.labels(table.rulebook) | FORTIFICATIONS.labels(table.rulebook)


def site_of(table: Table, battle: Battle, target: Unit) -> Site:
    """The target and its hex: by the map, or else as the players say."""
    if target.at:
        place = battle.place(target.at)
    else:
        place = read_place(table, [table.measure(COVER, target.name, options=cover_labels(table))])
    return Site(place, target, bool(battle.riders(target.name)))


def check_target(battle: Battle, unit: Unit, target: Unit) -> None:
    """Refuse a target that is no enemy in play or is inside a vehicle, or a riding attacker."""
    if not battle.in_play(target) or target.side == unit.side:
        raise Refused(
            f"{unit.name} cannot attack {target.name}: the target must be an enemy in play."
        )
    if target.riding and not battle.on_top(target):
        raise Refused(f"{unit.name} cannot attack {target.name} inside {target.riding}.")
    if unit.riding:
        raise Refused(f"{unit.name} cannot attack while riding {unit.riding}.")


def check_elevation(table: Table, battle: Battle, unit: Unit, target: Unit) -> None:
    """Guns and vehicles cannot fire at a neighbour across a steep slope."""
    if unit.infantry or not (unit.at and target.at):
        return
    if sight.steep_between(table, battle, unit.at, target.at):
        raise Refused(f"{unit.name} cannot fire at {target.name} across a steep slope.")


def aspect_of(table: Table, unit: Unit, target: Unit, site: Site) -> tuple[Aspect, Aspect]:
    """The side of the target, and of its fortification, that the attacker meets."""
    card = target.card
    same = card.flank is None and card.rear is None and not site.place.fortification
    known = sight.aspect(table, target.at, target.faces, unit.at) if target.at or same else None
    met = table.measure(sight.FACING, unit.name, target.name, known=known)
    return met, sight.aspect(table, target.at, site.place.fronts, unit.at) if target.at else met


@query
def line_up(table: Table, battle: Battle, unit: Unit, target: Unit) -> Attack:
    """Direct fire needs range, sight and, but for a turret, the target in the front arc. Guns and
    vehicles cannot fire at a neighbour across a steep slope.

    Fire from ambush gains a suppress.
    """
    check_target(battle, unit, target)
    bands = unit.card.bands_against(target.card)
    dice = bands and dice_at(bands, range_to(table, unit, target, bands))
    if not dice:
        raise Refused(f"{unit.name} cannot fire at {target.name}: no attack dice at that range.")
    outside_arc = not sight.in_arc(table, unit, target.at)
    if outside_arc and "turret" not in unit.card.traits:
        raise Refused(f"{unit.name} cannot fire at {target.name}: outside the arc of fire.")
    check_elevation(table, battle, unit, target)
    seen = sight.sight_of(table, battle, unit, target)
    if seen.blocked:
        raise Refused(f"{unit.name} cannot fire at {target.name}: no line of sight.")
    ambush = unit.concealed is Concealment.AMBUSH
    pool = attack_pool(table, unit, dice, f"Fire from {unit.name} at {target.name}")
    met, works = aspect_of(table, unit, target, site_of(table, battle, target))
    return Attack(
        pool.but(free=1) if ambush else pool,
        blast=unit.card.blast,
        aspect=met,
        works_aspect=works,
        hindrances=seen.hindrances,
        across_wall=bool(unit.at and target.at and sight.behind_wall(battle, target.at, unit.at)),
        outside_arc=outside_arc,
        ambush=ambush,
    )


@query
def lent_die(table: Table, battle: Battle, unit: Unit, helper: Unit, target: Unit) -> str:
    """An adjacent fresh friend lends its best die: a colour lower, unless blue, if it is hindered
    or went fast last turn. If the friend is at half strength, that die scores single successes."""
    apart = unit.at and helper.at and unit.at.distance(helper.at) != 1
    if helper.side != unit.side or helper.name == unit.name or apart:
        raise Refused(f"{helper.name} must be a friend next to {unit.name} for joint fire.")
    command.check_fresh(table, battle, helper)
    own = line_up(table, battle, helper, target)
    best = own.pool.dice[:1]
    return colour_lower(best) if own.hindrances or helper.winded else best


@query
def spotting_roll(table: Table, threat: Threat, adjacent: bool) -> Score | None:
    """A target in cover, hiding or outside the arc must be spotted on a D6 of {numbers.spotting}+,
    unless it is in the open or adjacent and not hiding, or has fired, gone fast or been Delayed
    this turn.
    """
    unit, place = threat.unit, threat.place
    if unit.marker in (Marker.FIRING, Marker.FAST, Marker.DELAYED) or threat.attack.at_retreat:
        return None
    if not unit.hiding:
        dice, source = cover(table, unit, place, threat.attack.works_aspect)
        in_the_open = source == place.terrain and TERRAIN.of(table, source).open
        if adjacent or in_the_open or not (dice or threat.attack.outside_arc):
            return None
    return SPOTTING.apply(table, Score(NUMBERS(table, "spotting"), on_die=True), threat)


def has_fired(battle: Battle, name: str, marker: Marker = Marker.FIRING) -> Battle:
    """The battle with a unit marked for firing, and no longer concealed."""
    return battle.put(battle[name].but(marker=marker, concealed=None))


def _adjacent(table: Table, unit: Unit, target: Unit, site: Site) -> bool:
    """With no map a range is known only by its band, so the players say where it could matter."""
    bands = unit.card.bands_against(target.card)
    hexes = range_to(table, unit, target, bands)
    if hexes <= 1 or target.at or target.hiding or site.place == OPEN_GROUND:
        return hexes <= 1
    closest = any(band.nearest <= 1 and hexes <= band.farthest for band in bands)
    return closest and table.measure(ADJACENT, unit.name, target.name)


@rule
def shoot(table: Table, battle: Battle, unit: Unit, target: Unit, attack: Attack) -> Battle:
    """Spot the target if need be, then attack it."""
    site = site_of(table, battle, target)
    if not target.riding:
        adjacent = _adjacent(table, unit, target, site)
        need = spotting_roll(table, Threat(attack, target, site.place), adjacent)
        if need and not table.passes(need, f"{unit.name}: spotting {target.name}"):
            attack = attack.but(unspotted=True)
    return apply_outcome(table, battle, resolve_attack(table, attack, site), unit.at)


def open_fire(
    table: Table, spent: Battle, unit: Unit, target: Unit, aim: Aimer, roll: Resolver
) -> Battle:
    """Declare fire that has been paid for, and roll it. `unit` is the firer as it was before.

    If the battle changes while the dice are awaited, the shot is aimed again, or lost.
    """
    attack = aim(table, spent, unit, target)
    battle = command.declare(table, spent, f"the fire from {unit.name}")
    if battle != spent:
        unit = battle[unit.name].but(marker=unit.marker, concealed=unit.concealed)
        target = battle[target.name]
        try:
            command.check_steady(battle, unit)
            attack = aim(table, battle, unit, target)
        except Refused as reason:
            table.note(f"The shot is lost. {reason}")
            return battle
    return roll(table, battle, unit, target, attack)


def _begin_fire(table: Table, battle: Battle, unit: Unit) -> Battle:
    """Firing is an activation, or the second half of one."""
    if unit.marker is Marker.MAY_FIRE and not (battle.turn and battle.turn.march):
        command.check_play_goes_on(battle, unit.name)
        return battle
    return command.activate(table, battle, unit, Phase.ACTION)


def _line_up_fire(
    table: Table, battle: Battle, unit: Unit, target: Unit, moving: bool, helper: Unit | None
) -> Attack:
    attack = line_up(table, battle, unit, target).but(moving=moving)
    if not helper:
        return attack
    die = lent_die(table, battle, unit, helper, target)
    pool = attack.pool.plus(die, f"joint fire with {helper.name}")
    return attack.but(pool=pool.but(single_die=die) if helper.flipped else pool, helper=helper.name)


@action
def fire(table: Table, battle: Battle, params: Fire) -> Battle:
    """A unit fires at an enemy. Any but a gun may also move half its allowance, before or after."""
    unit, target = battle[params.unit], battle[params.target]
    helper = battle[params.helper] if params.helper else None
    battle = _begin_fire(table, battle, unit)
    moved = unit.marker is Marker.MAY_FIRE
    if params.moving and (unit.gun or unit.immobilised):
        raise Refused(f"{unit.name} cannot both move and fire.")
    if helper:
        battle = has_fired(battle, helper.name)
    if params.moving and not moved:
        battle = has_fired(battle, unit.name, Marker.MAY_MOVE).with_turn(active=unit.name)
    else:
        battle = command.hand_over(table, has_fired(battle, unit.name), unit.side)
    aim = partial(_line_up_fire, moving=moved or params.moving, helper=helper)
    return open_fire(table, battle, unit, target, aim, shoot)


def drawing_fire(battle: Battle, side: str) -> list[Unit]:
    """The enemies that a side may react to now: one that is moving, or those falling back."""
    turn = battle.turn
    if not turn or turn.resolving:
        return []
    moving = (turn.march.unit,) if turn.march and turn.march.watched else ()
    units = (battle[name] for name in (*moving, *turn.exposed))
    return [unit for unit in units if unit.side != side and not unit.gone]


def line_up_reaction(table: Table, battle: Battle, unit: Unit, target: Unit) -> Attack:
    """`line_up`, which also refuses a unit that cannot pay for the reaction."""
    attack = line_up(table, battle, unit, target)
    command.pay(table, battle, unit)
    return attack


@query
def can_react(table: Table, battle: Battle, mover: Unit) -> bool:
    """Whether the enemy could do anything about a unit that has just entered a hex."""
    for unit in battle.fresh(battle.opponent(mover.side)):
        # No shot is taken here, so the rules that it would meet leave no trace in the log.
        if not command.refusal(table.quietly, line_up_reaction, battle, unit, mover):
            return True
    return False


def has_reacted(battle: Battle) -> Battle:
    """The battle with the paused move's one reaction for this hex used up."""
    march = battle.turn and battle.turn.march
    return battle.with_turn(march=march.but(watched=False)) if march else battle


@query
def covering_die(table: Table, battle: Battle, unit: Unit, target: Unit) -> str:
    """Against one reaction of its choice, the mover adds its friend's best attack die to its
    defence, if the friend could fire at that enemy. The die is a colour lower, unless blue, if the
    friend is at half strength or went fast last turn."""
    if command.refusal(command.check_steady, battle, unit) or command.refusal(
        table.quietly, line_up, battle, unit, target
    ):
        return ""
    bands = unit.card.bands_against(target.card)
    best = dice_at(bands, range_to(table, unit, target, bands))[:1]
    return colour_lower(best) if unit.flipped or unit.winded else best


def _shoot_at_mover(
    table: Table, battle: Battle, unit: Unit, target: Unit, attack: Attack
) -> Battle:
    die = target.covered_by and covering_die(table, battle, battle[target.covered_by], unit)
    if die and table.choose(USE_COVER, target.side, target.name):
        table.note(f"{target.covered_by} gave {target.name} covering fire.")
        target, attack = target.but(covered_by=None), attack.but(covering=die)
        battle = battle.put(target)
    return shoot(table, battle, unit, target, attack)


def _at_retreat(table: Table, battle: Battle, unit: Unit, target: Unit) -> Attack:
    return line_up(table, battle, unit, target).but(at_retreat=True)


@action
def react(table: Table, battle: Battle, params: Shot) -> Battle:
    """For each hex that an enemy enters, one fresh unit may fire at it and is marked Firing."""
    unit, target = battle[params.unit], battle[params.target]
    command.check_present(battle, unit)
    if battle.turn and target not in drawing_fire(battle, unit.side):
        raise Refused(f"{unit.name} can react only to an enemy that has just entered a hex.")
    battle = has_fired(command.pay(table, battle, unit), unit.name)
    if not (battle.turn and target.name in battle.turn.exposed):
        return open_fire(table, has_reacted(battle), unit, target, line_up, _shoot_at_mover)
    others = tuple(name for name in battle.turn.exposed if name != target.name)
    return open_fire(table, battle.with_turn(exposed=others), unit, target, _at_retreat, shoot)
