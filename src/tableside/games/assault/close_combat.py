"""Close combat, going for the running gear, and overruns."""

from tableside.engine import YES_NO, Choice, Refused, Table, UnitId, Value, query, rule
from tableside.games.assault.attacks import Outcome, apply, pool_against
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Aspect, dice_at
from tableside.games.assault.command import pay, refusal
from tableside.games.assault.damage import Effect, assign_damage, felt, suffer
from tableside.games.assault.defence import (
    CLOSE,
    DEFENCE_DICE,
    Attack,
    Site,
    Threat,
    attack_pool,
    cover,
)
from tableside.games.assault.dice import Pool, Tally, exchange
from tableside.games.assault.fire import aspect_of, check_target, has_fired, site_of
from tableside.games.assault.ground import Place
from tableside.games.assault.retreat import run_from
from tableside.games.assault.sight import in_arc, wall_between
from tableside.games.assault.units import Concealment, Marker, Morale, Unit

WITHDRAW = Choice("withdraw", "Does {0} withdraw?", bool, False, YES_NO, ahead=False)
RUNNING_GEAR = Choice(
    "running_gear", "Does {0} go for the running gear?", bool, False, YES_NO, ahead=False
)
SUPPORTER = Choice("supporter", "Who supports {0}, for a command point?", UnitId, "", ahead=False)


class Fighter(Value):
    """A unit in close combat, and what counts for it in round one."""

    unit: Unit
    aspect: Aspect = Aspect.FRONT  # where it is struck
    gear: bool = False  # it goes for the running gear
    attack_rerolls: int = 0
    defence_rerolls: int = 0
    withdrew: bool = False

    @property
    def fighting(self) -> bool:
        return not (self.unit.gone or self.withdrew or self.unit.morale is Morale.FALLBACK)


class Melee(Value):
    attacker: Fighter
    defender: Fighter
    place: Place
    works_aspect: Aspect
    crossed: bool  # the attacker came over wire or a wall
    opening: bool = True

    def over(self) -> bool:
        return not (self.attacker.fighting and self.defender.fighting)


def close_dice(unit: Unit, target: Unit) -> str:
    return dice_at(unit.card.bands_against(target.card), 0)


def overruns(unit: Unit, target: Unit) -> bool:
    return unit.card.tracked_armour and target.gun


@query
def check_close_combat(table: Table, battle: Battle, unit: Unit, target: Unit) -> None:
    """Guns and loaded vehicles cannot start close combat."""
    check_target(battle, unit, target)
    if unit.gun or unit.immobilised or battle.riders(unit.name) or target.riding:
        raise Refused(f"{unit.name} cannot start close combat with {target.name}.")
    unarmed = not (close_dice(unit, target) or (unit.infantry and target.vehicle))
    if unarmed and not overruns(unit, target) and target.morale is not Morale.FALLBACK:
        raise Refused(f"{unit.name} has no range-0 dice for close combat with {target.name}.")


@query
def close_attack(table: Table, melee: Melee, attacking: bool) -> Pool:
    """Each side attacks with its range-0 dice; a vehicle scores single successes on infantry.

    In round one an attacker that crossed wire or a wall loses its weakest die. A Suppressed
    defender does not attack; one that has acted scores single successes, and loses its weakest
    die if it is also at half strength; one in Ambush adds green.
    """
    own, other = (melee.attacker, melee.defender) if attacking else (melee.defender, melee.attacker)
    unit, target = own.unit, other.unit
    dice = close_dice(unit, target)
    if not dice or (melee.opening and unit.morale is Morale.SUPPRESSED):
        return Pool("")
    pool = attack_pool(table, unit, dice, f"{unit.name}: attack in close combat")
    pool = pool.but(single=pool.single or (unit.vehicle and target.infantry))
    if melee.opening:
        pool = pool.but(rerolls=own.attack_rerolls)
        if attacking and melee.crossed:
            pool = pool.less_weakest("crossed wire or a wall")
        if not attacking and unit.marker:
            pool = (pool.less_weakest("has acted") if unit.flipped else pool).but(single=True)
        if not attacking and unit.concealed is Concealment.AMBUSH:
            pool = pool.plus("G", "ambush")
    return pool_against(table, pool, target)


@query
def close_defence(table: Table, melee: Melee, attacking: bool) -> Pool:
    """Both sides have the best die of the hex's cover, and vehicles none.

    In round one the attacker has blue instead and loses its weakest die if it ran, and the
    defender has all of its fortification's dice.
    """
    own = melee.attacker if attacking else melee.defender
    unit = own.unit
    what = f"{unit.name}: defence in close combat"
    pool = Pool(unit.card.defence_from(own.aspect), defends=True, what=what)
    if not unit.vehicle:
        dice, source = cover(table, unit, melee.place, melee.works_aspect)
        if melee.opening and attacking:
            dice, source = "B", "attacking"
        whole = melee.opening and source == melee.place.fortification
        pool = pool.plus(dice if whole else dice[:1], source.replace("-", " "))
    pool = DEFENCE_DICE.apply(table, pool, Threat(Attack(Pool(""), CLOSE), unit, melee.place))
    if not melee.opening:
        return pool
    if attacking and unit.marker is Marker.FAST:
        pool = pool.less_weakest("ran")
    return pool.but(rerolls=own.defence_rerolls)


@query
def close_damage(table: Table, unit: Unit, symbols: Tally, opening: bool) -> Unit:
    """A hit costs 1 strength, then each critical flips the unit or kills a flipped one.

    A suppress forces a fallback, but in round one each side ignores one.
    """
    unit = unit.weakened(symbols.hits)
    for _ in range(symbols.criticals):
        unit = suffer(table, unit, Effect.FLIP)
    breaks = felt(table, unit, symbols).suppresses > opening
    return suffer(table, unit, Effect.FALL_BACK) if breaks else unit


@rule
def running_gear(table: Table, vehicle: Unit) -> Unit:
    """Infantry may go for a vehicle's running gear, with green against blue.

    A hit or a critical immobilises it, both also cost 1 strength, and a suppress drives it off.
    """
    attack = Pool("G", what=f"Attack on the running gear of {vehicle.name}")
    left = exchange(table, attack, Pool("B", what=f"{vehicle.name}: defence"), CLOSE)
    if left.damage:
        return suffer(table, vehicle.weakened(int(left.damage > 1)), Effect.IMMOBILISE)
    return suffer(table, vehicle, Effect.FALL_BACK) if felt(table, vehicle, left) else vehicle


@rule
def blow(table: Table, attacking: bool, melee: Melee) -> Unit:
    """One side's attack in a round, and the opponent as it is left."""
    own, other = (melee.attacker, melee.defender) if attacking else (melee.defender, melee.attacker)
    if own.gear and not (melee.opening and own.unit.morale is Morale.SUPPRESSED):
        return running_gear(table, other.unit)
    attack = close_attack(table, melee, attacking)
    if not attack.dice:
        return other.unit
    symbols = exchange(table, attack, close_defence(table, melee, not attacking), CLOSE)
    return close_damage(table, other.unit, symbols, melee.opening)


@rule
def fight_round(table: Table, melee: Melee) -> Melee:
    """Both sides strike at once. Then the attacker, and then the defender, may withdraw."""
    defender, attacker = table.each(blow, (True, False), melee)
    melee = melee.but(
        attacker=melee.attacker.but(unit=attacker),
        defender=melee.defender.but(unit=defender),
        opening=False,
    )
    for role, unit in (("attacker", attacker), ("defender", defender)):
        if melee.over() or unit.gun or unit.immobilised:
            continue
        left = f"{attacker.name} has {attacker.strength} left, {defender.name} {defender.strength}."
        wording = f"{left} Does {unit.name} withdraw?"
        if table.choose(WITHDRAW, unit.side, unit.name, wording=wording):
            melee = melee.but(**{role: getattr(melee, role).but(withdrew=True)})
    return melee


def _square_up(
    table: Table, battle: Battle, unit: Unit, other: Unit, aspect: Aspect
) -> tuple[Battle, Fighter]:
    """A unit's tactics: a supporter gives one re-roll in attack and one in defence."""
    gear = unit.infantry and other.vehicle
    if gear and close_dice(unit, other):
        gear = table.choose(RUNNING_GEAR, unit.side, unit.name)
    beside = {
        friend.name: friend.name
        for friend in battle.of_side(unit.side)
        if unit.at and friend.at in unit.at.neighbours and not refusal(pay, table, battle, friend)
    }
    supporter = table.choose(SUPPORTER, unit.side, unit.name, options={"": "Nobody", **beside})
    if supporter:
        battle = has_fired(pay(table, battle, battle[supporter]), supporter)
    struck = Aspect.ABOVE if unit.vehicle and other.infantry else aspect
    return battle, Fighter(unit, struck, gear, int(bool(supporter)), int(bool(supporter)))


def _fight(table: Table, battle: Battle, unit: Unit, target: Unit, site: Site) -> Battle:
    met, works = aspect_of(table, unit, target, site)
    battle, attacker = _square_up(table, battle, unit, target, Aspect.FRONT)
    battle, defender = _square_up(table, battle, target, unit, met)
    if not in_arc(table, target, unit.at) or (
        site.place.fortification and works is not Aspect.FRONT
    ):
        attacker = attacker.but(attack_rerolls=attacker.attack_rerolls + 1)
    walled = bool(unit.at and target.at and wall_between(battle, unit.at, target.at))
    start = Melee(attacker, defender, site.place, works, walled or site.place.obstacle == "wire")
    end = table.until(Melee.over, fight_round, start)
    for was, now, enemy in ((unit, end.attacker, target.at), (target, end.defender, unit.at)):
        before = Site(site.place, was, bool(battle.riders(was.name)))
        outcome = Outcome(before, before.but(unit=now.unit), before.loaded and now.unit.gone)
        if now.unit != was:
            battle = apply(table, battle, outcome, enemy)
        if now.withdrew:
            table.note(f"{was.name} withdraws.")
            marker = Marker.FAST if now.unit.morale is Morale.STEADY else None
            battle = battle.with_unit(now.unit.but(marker=marker))
            battle = run_from(table, battle, was.name, enemy, battle)
    return battle


@rule
def last_shot(table: Table, gun: Unit, tank: Unit) -> Unit:
    """An overrun gun has one plain range-0 shot at front armour, unless shaken, Fast or Delayed."""
    dice = close_dice(gun, tank)
    if not dice or gun.morale is not Morale.STEADY or gun.marker in (Marker.FAST, Marker.DELAYED):
        return tank
    attack = Pool(dice, what=f"Last shot from {gun.name}")
    defence = Pool(tank.card.defence, what=f"{tank.name}: defence")
    return assign_damage(table, tank, exchange(table, attack, defence, CLOSE))


def _presses_on(unit: Unit) -> bool:
    return not (unit.gone or unit.immobilised) and unit.morale is Morale.STEADY


@rule
def enter_enemy_hex(table: Table, battle: Battle, name: str, enemy: str) -> Battle:
    """Entering an enemy's hex starts close combat, but simply eliminates a unit in Fallback.

    Tracked armour overruns a gun, unless the gun's last shot stops it.
    """
    unit, target = battle[name], battle[enemy]
    site = site_of(table, battle, target)
    doomed = target.morale is Morale.FALLBACK
    if overruns(unit, target):
        tank = last_shot(table, target, unit)
        if tank != unit:
            outcome = Outcome(Site(site.place, unit), Site(site.place, tank))
            battle = apply(table, battle, outcome, target.at)
        doomed = _presses_on(tank)
    elif not doomed:
        battle = _fight(table, battle, unit, target, site)
        cornered = battle[enemy].morale is Morale.FALLBACK and battle[enemy].at == target.at
        doomed = bool(target.at) and cornered and _presses_on(battle[name])
    if doomed:
        site = site_of(table, battle, battle[enemy])
        lost = Outcome(site, site.but(unit=target.eliminated()), site.loaded)
        battle = apply(table, battle, lost, unit.at)
    stayed = battle[name].at == unit.at and _presses_on(battle[name])
    if stayed and target.at and target.at not in battle.standing():
        table.note(f"{name} takes {target.at}.")
        return battle.moved(battle[name], target.at)
    return battle
