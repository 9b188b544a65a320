"""The set-ups that put a price on each bolt-on."""

from collections.abc import Callable

from tableside.engine import Setup, Side, Table
from tableside.engine.game.calculator import Keys
from tableside.errors import BadInput, match_spelling
from tableside.games.alpha_strike.fielding import field_unit, read_unit
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import BOLT_ON, ITEMS
from tableside.simulation.tactics import Loadout, PricingSetups


def pricing_setups(table: Table, setup: Setup) -> PricingSetups:
    """Each item goes on every 'Mech and vehicle of the first side that can carry it, and is set
    against the same side's pilots being one step better."""
    first, second = (_changed(side, lambda k: _without(k, BOLT_ON.name)) for side in setup.sides)

    def outfit(label: str, change: Callable[[Keys], Keys], count: Callable[[Keys], int]) -> Loadout:
        changed = _changed(first, change)
        amount = _total(changed, count) - _total(first, count)
        return Loadout(label, setup.model_copy(update={"sides": [changed, second]}), amount)

    def trained(keys: Keys) -> Keys:
        skill = read_unit(table, keys).card.skill
        return _without(keys, "skill") | {"skill": max(0, skill - 1)}

    def fitted(name: str) -> Callable[[Keys], Keys]:
        return lambda keys: laden if _carries(table, laden := keys | {BOLT_ON.name: name}) else keys

    pieces = (
        outfit(item.label, fitted(name), lambda keys: BOLT_ON.name in keys)
        for name, item in ITEMS.rows(table).items()
    )
    return PricingSetups(
        bare=setup.model_copy(update={"sides": [first, second]}),
        points=outfit("Better pilots", trained, lambda keys: read_unit(table, keys).card.points),
        pieces=[piece for piece in pieces if piece.amount],
    )


def _without(keys: Keys, name: str) -> Keys:
    return {key: value for key, value in keys.items() if match_spelling(key, (name,)) != name}


def _carries(table: Table, keys: Keys) -> bool:
    try:
        card = field_unit(table, read_unit(table, keys)).card
    except BadInput:
        return False
    return card.is_mech or card.is_vehicle


def _changed(side: Side, change: Callable[[Keys], Keys]) -> Side:
    forces = [f.model_copy(update={"units": list(map(change, f.units))}) for f in side.forces]
    return side.model_copy(update={"forces": forces})


def _total(side: Side, count: Callable[[Keys], int]) -> int:
    return sum(count(keys) for force in side.forces for keys in force.units)
