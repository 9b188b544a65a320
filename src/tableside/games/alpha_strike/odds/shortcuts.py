"""Wiping what can no longer matter from a battle, so that odds merge more states."""

from functools import lru_cache

from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.combat.criticals import in_order
from tableside.games.alpha_strike.units import Hit, Unit

_TIMELESS = (Hit.WEAPON, Hit.ENGINE)


def forget(battle: Battle, actors: frozenset[str]) -> Battle:
    """The battle less the hits that cannot matter on units that will not act again."""
    for unit in battle.units.values():
        hit = unit.hits or unit.turn.hits
        if hit and unit.name not in actors and (bystander := _bystander(unit)):
            battle = battle.put(bystander)
    return battle


@lru_cache(maxsize=65536)
def _bystander(unit: Unit) -> Unit | None:
    """A unit that never acts again is none the worse for fire control hits. It cannot matter when
    a 'Mech's weapon and engine hits begin, so they all stay as new ones are: marked this turn.

    None if there is nothing to forget.
    """
    felt = [hit for hit in unit.hits if hit is not Hit.FIRE_CONTROL]
    marked = [hit for hit in unit.turn.hits if hit is not Hit.FIRE_CONTROL]
    if not unit.card.is_vehicle:
        marked += [hit for hit in felt if hit in _TIMELESS and not unit.doomed]
        felt = [hit for hit in felt if hit not in _TIMELESS]
    elif unit.doomed:
        felt = [hit for hit in felt if hit is not Hit.WEAPON]
    hits, pending = in_order(unit, tuple(felt)), in_order(unit, tuple(marked))
    if (hits, pending) == (unit.hits, unit.turn.hits):
        return None
    return unit.but(hits=hits, turn=unit.turn.but(hits=pending))
