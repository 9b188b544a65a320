"""Resolving what an action has left unrolled: all of it, or only what odds need."""

from tableside.engine import FrozenMap, Table, Value, query, rule
from tableside.games.assault.battle import Battle


@rule
def aftermath(table: Table, battle: Battle, subject: str | None) -> Battle:
    """Resolve what an attack on many hexes left hanging: all, or what concerns one unit or hex."""
    return battle


@rule
def clear_the_way(table: Table, battle: Battle, params: Value) -> Battle:
    """Resolve as much of what hangs as the action with these parameters depends on."""
    return aftermath(table, battle, None)


@query
def narrow(table: Table, battle: Battle, subject: str) -> Battle:
    """Forget what cannot bear on a subject: for a hex all other ground, and for a unit smoke."""
    if not battle.changed:
        return battle
    if subject in battle.units:
        near = ((hex, place.but(smoke=0)) for hex, place in battle.changed.items())
    else:
        near = ((hex, place) for hex, place in battle.changed.items() if hex == subject)
    narrowed = battle.but(changed=FrozenMap())
    for hex, place in near:
        narrowed = narrowed.with_place(hex, place)
    return narrowed
