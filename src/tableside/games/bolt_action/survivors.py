"""Units that leave one battle damaged, and take the field in the next as they left it."""

from collections.abc import Sequence

from tableside.engine import Field, FrozenMap, Table, options_of
from tableside.engine.game.survivors import Keys, as_keys, house_keys
from tableside.errors import BadInput, match_spelling
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.cards import NATIONS
from tableside.games.bolt_action.lasting_damage import LastingDamage
from tableside.games.bolt_action.weapons import WEAPONS


def survivors(table: Table, battle: Battle, side: str, listed: Sequence[Keys]) -> list[Keys]:
    """A side's living units. Pins and orders are shed, and riders are back in the saddle."""
    return [
        _card_keys(table, unit) | house_keys(table, unit.extras, listed) | as_keys(_damage(unit))
        for unit in battle.living(side)
    ]


def _card_keys(table: Table, unit: Unit) -> Keys:
    nation = NATIONS.rows(table).get(unit.card.nation or "")
    national = nation.traits if nation else ()
    traits = (each for each in (*unit.card.traits, unit.dismounted) if each not in national)
    return as_keys(unit.card.but(name=unit.name, traits=tuple(filter(None, traits))))


def _damage(unit: Unit) -> LastingDamage:
    return LastingDamage(
        men_lost=unit.card.models - unit.models,
        weapons_lost=FrozenMap((key, count) for key, count in unit.spent.items() if count),
        leader_lost=unit.leader_lost,
        immobilised=unit.immobilised,
        turret_jammed=unit.turret_jammed,
    )


def damaged(unit: Unit, damage: LastingDamage) -> Unit:
    """A unit with this damage. Raises `BadInput` if that does not fit."""
    card = unit.card
    if damage.men_lost >= card.models:
        problem = f"that leaves nobody. Give {card.models - 1} at most, or remove the unit."
        raise BadInput(problem, "men_lost")
    spent = {match_spelling(key, card.weapons): n for key, n in damage.weapons_lost.items() if n}
    for key, count in spent.items():
        if count > (most := card.weapons.get(key, 0)):
            problem = f'the unit has {most} of "{key}". Give no more than it has.'
            raise BadInput(problem, "weapons_lost")
    return unit.but(
        models=max(unit.models - damage.men_lost, 0),
        spent=FrozenMap(spent),
        leader_lost=damage.leader_lost,
        immobilised=damage.immobilised,
        turret_jammed=damage.turret_jammed,
    )


def damage_fields(table: Table) -> tuple[Field, ...]:
    """The part of a unit's form that holds its `LastingDamage`."""
    weapons = options_of(WEAPONS.labels(table.rulebook))
    return (
        Field("men_lost", "Men lost", "number", value=0, low=0, high=49, minor=True),
        Field("weapons_lost", "Weapons lost or used", "counts", weapons, high=50, minor=True),
        Field("leader_lost", "Leader lost", "toggle", value=False, minor=True),
        Field("immobilised", "Immobilised", "toggle", value=False, minor=True),
        Field("turret_jammed", "Turret jammed", "toggle", value=False, minor=True),
    )
