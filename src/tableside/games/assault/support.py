"""The Support Phase: indirect fire, smoke and pivoting guns."""

from tableside.engine import Choice, Refused, Table, UnitId, Value, action, query, rule
from tableside.games.assault import command, fire
from tableside.games.assault.attacks import apply_outcome, resolve_attack
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.cards import dice_at
from tableside.games.assault.defence import INDIRECT, Attack, attack_pool
from tableside.games.assault.dice import Pool, by_colour, tally
from tableside.games.assault.ground import NUMBERS, TERRAIN, Place
from tableside.games.assault.sight import in_arc, sees_hex, sight_of
from tableside.games.assault.units import CORNERS, Corner, Unit
from tableside.geometry.hexes import Hex

NEXT_SMOKE = Choice(
    "next_hex",
    "Where does the rest of the smoke from {0} fall?",
    Hex,
    Hex.at(1, 1),
    ahead=False,
    widget="hex",
)


class AtHex(Value):
    """A unit, and the hex that it fires at."""

    unit: UnitId
    hex: Hex


class Pivot(Value):
    """A gun, and the corner that it turns to face."""

    unit: UnitId
    faces: Corner


@query
def observers(table: Table, battle: Battle, unit: Unit) -> list[Unit]:
    """Indirect fire is directed by the firer, or by infantry, a gun or a scout next to it."""
    return [unit, *(friend for friend in battle.friends_beside(unit) if friend.card.observes)]


@query
def check_lob(table: Table, battle: Battle, unit: Unit, hex: Hex | None) -> None:
    """There is no indirect fire from terrain that is roofed, nor outside a gun's arc."""
    if unit.at and TERRAIN.of(table, terrain := battle.place(unit.at).terrain).roofed:
        raise Refused(f"{unit.name} cannot use indirect fire from {terrain.replace('-', ' ')}.")
    if not in_arc(table, unit, hex):
        raise Refused(f"{unit.name} cannot fire at {hex}: outside the arc of fire.")


@query
def line_up_indirect(table: Table, battle: Battle, unit: Unit, target: Unit) -> Attack:
    """Indirect fire has one range band, and gives the target no dice for hindrances."""
    fire.check_target(battle, unit, target)
    bands = unit.card.indirect
    dice = bands and dice_at(bands, fire.range_to(table, unit, target, bands))
    if not dice:
        raise Refused(f"{unit.name} cannot fire at {target.name}: no indirect fire at that range.")
    check_lob(table, battle, unit, target.at)
    fire.check_elevation(table, battle, unit, target)
    if all(sight_of(table, battle, eye, target).blocked for eye in observers(table, battle, unit)):
        raise Refused(
            f"{unit.name} cannot fire at {target.name}: no line of sight, nor an observer with one."
        )
    pool = attack_pool(table, unit, dice, f"Indirect fire from {unit.name} at {target.name}")
    return Attack(pool, INDIRECT, unit.card.blast, plunging=True)


def _roll_indirect(
    table: Table, battle: Battle, unit: Unit, target: Unit, attack: Attack
) -> Battle:
    outcome = resolve_attack(table, attack, fire.site_of(table, battle, target))
    return apply_outcome(table, battle, outcome, unit.at)


@action
def indirect_fire(table: Table, battle: Battle, params: fire.Shot) -> Battle:
    """In the Support Phase a unit may fire indirectly, which is its activation for the turn."""
    unit, target = battle[params.unit], battle[params.target]
    battle = command.activate(table, battle, unit, Phase.SUPPORT)
    battle = command.hand_over(table, fire.has_fired(battle, unit.name), unit.side)
    return fire.open_fire(table, battle, unit, target, line_up_indirect, _roll_indirect)


@rule
def roll_smoke(table: Table, pool: Pool) -> tuple[int, str]:
    """Each hit or critical is a smoke marker, up to {numbers.smoke-cap} in a hex."""
    rolled = by_colour(table, pool.dice, pool.what)
    markers = tally([face for _, face in rolled], pool.single).damage
    return markers, "".join(die for die, face in rolled if not tally([face]).damage)


def smoked(place: Place, markers: int, cap: int) -> Place:
    """The place with more smoke, up to the cap. Any already above the cap stays."""
    return place.but(smoke=max(place.smoke, min(place.smoke + markers, cap)))


@query
def check_smoke(table: Table, battle: Battle, unit: Unit, hex: Hex) -> None:
    """Smoke reaches as far as the unit's indirect fire, or else its direct fire."""
    if not unit.card.smoke or unit.riding:
        raise Refused(f"{unit.name} cannot fire smoke without smoke dice, or while riding.")
    bands = unit.card.indirect or unit.card.attack
    if not battle.map.holds(hex) or (unit.at and not dice_at(bands, unit.at.distance(hex))):
        raise Refused(f"{unit.name} cannot fire smoke on {hex}: out of range.")
    check_lob(table, battle, unit, hex)
    if not any(sees_hex(table, battle, eye, hex) for eye in observers(table, battle, unit)):
        raise Refused(
            f"{unit.name} cannot fire smoke on {hex}: no line of sight, nor an observer with one."
        )


@action
def fire_smoke(table: Table, battle: Battle, params: AtHex) -> Battle:
    """Roll the smoke dice for a hex; those that made none go on to the next, for
    {numbers.smoke-hexes:hex/hexes} in all."""
    unit, hex = battle[params.unit], params.hex
    battle = command.activate(table, battle, unit, Phase.SUPPORT)
    check_smoke(table, battle, unit, hex)
    battle = command.hand_over(table, fire.has_fired(battle, unit.name), unit.side)
    battle = command.declare(table, battle, f"the smoke from {unit.name}")
    dice, done = unit.card.smoke, [hex]
    while True:
        markers, dice = roll_smoke(table, Pool(dice, unit.flipped, what=f"Smoke on {hex}"))
        place = smoked(battle.place(hex), markers, NUMBERS(table, "smoke-cap"))
        table.note(f"{hex} now has {place.smoke} smoke.")
        battle = battle.with_place(hex, place)
        onward = {
            each: each for each in hex.neighbours if battle.map.holds(each) and each not in done
        }
        if not (dice and onward) or len(done) >= NUMBERS(table, "smoke-hexes"):
            return battle
        hex = table.choose(NEXT_SMOKE, unit.side, unit.name, options=onward)
        done.append(hex)


def check_pivot(table: Table, battle: Battle, unit: Unit) -> None:
    """Refuse all but a fresh gun, on its side's move in the Support Phase."""
    command.check_side_to_act(battle, unit.side, unit.name, Phase.SUPPORT)
    command.check_fresh(table, battle, unit)
    if not unit.gun:
        raise Refused(f"{unit.name} cannot pivot for free: only guns can.")


@action
def pivot(table: Table, battle: Battle, params: Pivot) -> Battle:
    """In the Support Phase a gun may pivot for no command point, and is not activated by it."""
    unit = battle[params.unit]
    check_pivot(table, battle, unit)
    table.note(f"{unit.name} pivoted to face {CORNERS[params.faces]}.")
    return command.hand_over(table, battle.put(unit.but(faces=params.faces)), unit.side)
