"""Settling what an action leaves hanging, and no more of it than odds need."""

from tableside.engine import FrozenMap, Table, Value, query, rule
from tableside.engine.game.footprint import Footprint
from tableside.games.assault.battle import Battle

# A clause at one of these sees only its units and their hexes, or acts once all is settled.
_LOCAL_HOOKS = (
    *("attack-dice", "defence-dice", "under-fire", "turn-ends", "turn-over"),
    *("direct-fire", "spotting", "fired", "close-attack", "close-defence", "move"),
)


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


def shortcuts_hold(footprint: Footprint) -> bool:
    """Whether a club's rules leave each shelled hex independent of the others."""
    return footprint.acts_only_at(_LOCAL_HOOKS) and not footprint.reads("smoke")
