"""Close quarters between infantry or gun crews."""

from functools import lru_cache

from tableside.engine import (
    YES_NO,
    Amounts,
    Fact,
    Numbers,
    Roll,
    Score,
    Successes,
    Table,
    UnitId,
    Value,
    query,
    recordable,
    rule,
)
from tableside.games.bolt_action.activation import shed_pins
from tableside.games.bolt_action.armament import Arm, carried
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.cards import QUALITY
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.losses import check_green, destroy, lose_models
from tableside.games.bolt_action.markers import relocate
from tableside.games.bolt_action.terrain import TERRAIN
from tableside.games.bolt_action.volleys import Cover

CLOSE_QUARTERS = Numbers(chart_file("vehicles"), "close-quarters")
REGROUPING = Amounts(chart_file("vehicles"), "regrouping")

DEFENSIVE_POSITION = Fact(
    "defensive_position", "{last}: in a defensive position?", bool, False, YES_NO, aimed=True
)


class Fighters(Value):
    """One side of a fight in close quarters."""

    name: str
    models: int
    tough: int  # how many re-roll
    damage_value: int
    fanatics: bool
    men_per_extra_die: int = 0  # 0 for none
    dice_each: int = 1
    better_armed: tuple[tuple[int, int], ...] = ()  # so many men, with so many more dice each

    def less(self, lost: int) -> "Fighters":
        """A copy with so many men removed."""
        return self.but(models=max(self.models - lost, 0))


class Fight(Value):
    """Close quarters, between two rounds."""

    attacker: Fighters
    defender: Fighters
    first: str | None = None  # who strikes first in the coming round

    @property
    def over(self) -> bool:
        """Whether either side has no models left."""
        return not (self.attacker.models and self.defender.models)

    def __str__(self) -> str:
        left = [side for side in (self.attacker, self.defender) if side.models]
        return f"{left[0].name} won, with {left[0].models} left" if left else "Both are wiped out"


@query
def strikes_first(
    table: Table, battle: Battle, attacker: UnitId, defender: UnitId
) -> UnitId | None:
    """Both sides strike at once, but a defender in a defensive position strikes first."""
    return defender if is_dug_in(table, battle, attacker, defender) else None


def is_dug_in(table: Table, battle: Battle, attacker: UnitId, defender: UnitId) -> bool:
    """Whether a defender is in a defensive position: on a map, in or behind any cover."""
    ground, here, there, known = battle.ground, battle[attacker].at, battle[defender].at, None
    if ground and here and there:
        rows = TERRAIN.rows(table)
        met = (a for a, *_ in ground.crossed(here, there) if a.holds(there) or not a.holds(here))
        known = any(area.kind in rows and rows[area.kind].cover is not Cover.OPEN for area in met)
    return table.measure(DEFENSIVE_POSITION, defender, known=known)


@rule
def melee(table: Table, battle: Battle, attacker: UnitId, defender: UnitId) -> Battle:
    """The loser is destroyed. The winner discards pins."""
    first = strikes_first(table, battle, attacker, defender)
    start = Fight(fighters(table, battle[attacker]), fighters(table, battle[defender]), first)
    end = fight_it_out(table, start)
    for side in sorted((end.attacker, end.defender), key=lambda side: side.models):
        if not side.models:
            battle = destroy(table, battle, side.name, "destroyed in close quarters")
            continue
        battle = shed_pins(table, battle, side.name, CLOSE_QUARTERS(table, "pins-discarded"))
        lost = battle[side.name].models - side.models
        battle = check_green(table, lose_models(table, battle, side.name, lost), side.name, lost)
        if battle[side.name].alive:
            (regroup_mounted if battle[side.name].is_mounted else regroup)(table, side.name)
            battle = relocate(table, battle, side.name)
            battle = win_melee(
                table, battle, side.name, defender if side is end.attacker else attacker
            )
    return battle


@query
def win_melee(table: Table, battle: Battle, winner: UnitId, loser: UnitId) -> Battle:
    """A unit has won in close quarters, and has regrouped."""
    return battle


@rule
def regroup(table: Table, unit: UnitId) -> None:
    """The winner may regroup {regrouping.on-foot}″, or {regrouping.mounted}″ if it is mounted."""
    _regroup(table, unit, "on-foot")


@rule
def regroup_mounted(table: Table, unit: UnitId) -> None:
    """Cavalry or motorcycles that win may regroup {regrouping.mounted}″."""
    _regroup(table, unit, "mounted")


def _regroup(table: Table, unit: UnitId, how: str) -> None:
    inches = REGROUPING.roll(table, how, f"Regrouping move for {unit}")
    table.note(f"{unit} won, and may regroup {inches}″.")


@query
def fighters(table: Table, unit: Unit) -> Fighters:
    armed = sum(arm.count for arm in carried(table, unit) if arm.weapon.assault)
    tough = unit.models if unit.has("tough-fighters") or unit.has("cavalry") else armed
    damage_value = QUALITY.row(table, unit.card.quality).damage
    extra = ((arm.count, weapon_blows(table, unit, arm)) for arm in carried(table, unit))
    side = Fighters(unit.name, unit.models, tough, damage_value, unit.has("fanatics"))
    return side.but(better_armed=tuple((men, dice) for men, dice in extra if dice))


@query
def weapon_blows(table: Table, unit: Unit, arm: Arm) -> int:
    """No weapon gives the man who carries it more dice in close quarters."""
    return 0


@recordable(lambda fight: f"The fight between {fight.attacker.name} and {fight.defender.name}")
def fight_it_out(table: Table, fight: Fight) -> Fight:
    return table.until(lambda fight: fight.over, fight_round, fight)


@rule
def fight_round(table: Table, fight: Fight) -> Fight:
    """The side that loses more men loses the fight. After a draw they fight again."""
    one, other = fight.attacker, fight.defender
    if fight.first == one.name:
        struck = _kills(table, (one, other))
        received = _kills(table, (other.less(struck), one))
    elif fight.first == other.name:
        received = _kills(table, (other, one))
        struck = _kills(table, (one.less(received), other))
    else:
        struck, received = table.each(_kills, ((one, other), (other, one)))
    ours, theirs = one.models - received, other.models - struck
    if ours and theirs and struck > received:
        theirs = _beaten(other, theirs)
    elif ours and theirs and received > struck:
        ours = _beaten(one, ours)
    return Fight(one.but(models=ours), other.but(models=theirs))


def _beaten(side: Fighters, models: int) -> int:
    return models if side.fanatics and models > 1 else 0


@rule
def blows(table: Table, sides: tuple[Fighters, Fighters]) -> int:
    """Each man rolls a damage die, with no save. Tough fighters re-roll their failures."""
    side, enemy = sides
    plain, tough = _damage_rolls(side, enemy.damage_value)
    if not side.tough:
        return min(table.attempt(plain.dice, plain.what, plain.why), enemy.models)
    kills, tough_kills = table.together((plain, tough))
    again = Successes(tough.dice.thrown - tough_kills, enemy.damage_value)
    kills += tough_kills + table.roll(again, f"Tough fighters of {side.name} re-roll")
    return min(kills, enemy.models)


def _kills(table: Table, sides: tuple[Fighters, Fighters]) -> int:
    """A club's rule may add to the blows, but they kill no more men than there are."""
    return min(blows(table, sides), sides[1].models)


@lru_cache(maxsize=256)
def _damage_rolls(side: Fighters, damage_value: int) -> tuple[Roll[int], Roll[int]]:
    need, tough = Score(damage_value, "damage value"), min(side.tough, side.models)
    plain, tough = (side.models - tough) * side.dice_each, tough * side.dice_each
    # The better armed fall last. Their weapons' dice are re-rolled only if every man's are.
    armed = sum(min(men, side.models) * dice for men, dice in side.better_armed)
    plain, tough = (plain + armed, tough) if plain or not tough else (0, tough + armed)
    extra = side.models // side.men_per_extra_die if side.men_per_extra_die > 0 else 0
    # Any man may strike the extra blows, so a tough fighter does if there is one.
    plain, tough = (plain, tough + extra) if tough else (plain + extra, 0)
    return (
        Roll(Successes(plain, damage_value), f"Blows by {side.name}", need),
        Roll(Successes(tough, damage_value), f"Tough fighters of {side.name} strike", need),
    )
