"""Close quarters between infantry or gun crews."""

from tableside.engine import (
    D6,
    YES_NO,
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
from tableside.games.bolt_action.armament import carried
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.cards import QUALITY
from tableside.games.bolt_action.charts import sheet
from tableside.games.bolt_action.losses import destroy, lose_models
from tableside.games.bolt_action.markers import relocate

CLOSE_QUARTERS = Numbers(sheet("vehicles"), "close-quarters")

DEFENSIVE_POSITION = Fact(
    "defensive_position", "Is {last} in a defensive position?", bool, False, YES_NO, aimed=True
)


class Fighters(Value):
    name: str
    models: int
    tough: int  # how many re-roll
    damage_value: int
    fanatics: bool

    def less(self, lost: int) -> "Fighters":
        return self.but(models=max(self.models - lost, 0))


class Fight(Value):
    attacker: Fighters
    defender: Fighters
    first: str | None = None  # who strikes first in the coming round

    @property
    def over(self) -> bool:
        return not (self.attacker.models and self.defender.models)

    def __str__(self) -> str:
        left = [side for side in (self.attacker, self.defender) if side.models]
        return f"{left[0].name} wins, with {left[0].models} left" if left else "Both are wiped out"


@query
def strikes_first(
    table: Table, battle: Battle, attacker: UnitId, defender: UnitId
) -> UnitId | None:
    """Both sides strike at once, but a defender in a defensive position strikes first."""
    return defender if table.measure(DEFENSIVE_POSITION, defender) else None


@rule
def melee(table: Table, battle: Battle, attacker: UnitId, defender: UnitId) -> Battle:
    """The loser is destroyed. The winner discards its pins."""
    first = strikes_first(table, battle, attacker, defender)
    start = Fight(fighters(table, battle[attacker]), fighters(table, battle[defender]), first)
    end = fight_it_out(table, start)
    for side in sorted((end.attacker, end.defender), key=lambda side: side.models):
        if not side.models:
            battle = destroy(table, battle, side.name, "is destroyed in close quarters")
            continue
        battle = shed_pins(table, battle, side.name, CLOSE_QUARTERS(table, "pins-discarded"))
        battle = lose_models(table, battle, side.name, battle[side.name].models - side.models)
        regroup(table, side.name)
        battle = relocate(table, battle, side.name)
    return battle


@rule
def regroup(table: Table, unit: UnitId) -> None:
    """The winner may regroup D6″."""
    inches = table.roll(D6, f"Regrouping move for {unit}")
    table.note(f"{unit} wins, and may regroup {inches}″.")


@query
def fighters(table: Table, unit: Unit) -> Fighters:
    armed = sum(arm.count for arm in carried(table, unit) if arm.weapon.assault)
    tough = unit.models if unit.has("tough-fighters") else armed
    damage_value = QUALITY.row(table, unit.card.quality).damage
    return Fighters(unit.name, unit.models, tough, damage_value, unit.has("fanatics"))


@recordable(lambda fight: f"The fight between {fight.attacker.name} and {fight.defender.name}")
def fight_it_out(table: Table, fight: Fight) -> Fight:
    return table.until(lambda fight: fight.over, fight_round, fight)


@rule
def fight_round(table: Table, fight: Fight) -> Fight:
    """The side that loses more men loses the fight. After a draw they fight again."""
    one, other = fight.attacker, fight.defender
    if fight.first == one.name:
        other = other.less(blows(table, one, other))
        one = one.less(blows(table, other, one))
    elif fight.first == other.name:
        one = one.less(blows(table, other, one))
        other = other.less(blows(table, one, other))
    else:
        struck, received = table.each(lambda t, pair: blows(t, *pair), [(one, other), (other, one)])
        one, other = one.less(received), other.less(struck)
    lead = (fight.defender.models - other.models) - (fight.attacker.models - one.models)
    if lead and one.models and other.models:
        one, other = (one, _beaten(other)) if lead > 0 else (_beaten(one), other)
    return Fight(one, other)


def _beaten(side: Fighters) -> Fighters:
    return side if side.fanatics and side.models > 1 else side.but(models=0)


@rule
def blows(table: Table, side: Fighters, enemy: Fighters) -> int:
    """Each man rolls a damage die, with no save. Tough fighters re-roll their failures."""
    need, tough = Score(enemy.damage_value, "damage value"), min(side.tough, side.models)
    kills, tough_kills = table.together(
        [
            Roll(Successes(side.models - tough, need.value), f"{side.name} strikes", need),
            Roll(Successes(tough, need.value), f"Tough fighters of {side.name} strike", need),
        ]
    )
    again = Successes(tough - tough_kills, need.value)
    kills += tough_kills + table.roll(again, f"Tough fighters of {side.name} re-roll")
    return min(kills, enemy.models)
