"""Several units on one order die: what a platoon's core and a command group have in common."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from tableside.engine import Badge, HouseRule, Kept, Score, Table, UnitCard, UnitId
from tableside.games.bolt_action.battle import Battle, Order, Place, Unit
from tableside.games.bolt_action.cards import Role
from tableside.games.bolt_action.losses import destroy, rout, rout_value
from tableside.games.bolt_action.markers import acts_together, set_order, set_pins, set_place
from tableside.games.bolt_action.morale import Purpose, morale
from tableside.games.bolt_action.mustering import organise
from tableside.games.bolt_action.selectors import platoons
from tableside.games.bolt_action.views.board import unit_card
from tableside.games.bolt_action.views.text import listed

Group = tuple[UnitId, ...]  # its leader first; the dead stay in it
_T = TypeVar("_T")
_Setter = Callable[[Battle, UnitId, _T], Battle]


class SharedChanges(NamedTuple):
    """The changes that make units share a die, by the step of play that each belongs to."""

    orders: tuple[object, ...]
    pins: tuple[object, ...]
    losses: tuple[object, ...]


def share_one_die(
    house_rule: HouseRule[Any],
    group_of: Kept[Group],
    label: str,
    form: Callable[[Table, list[Unit]], Sequence[Unit]],
) -> SharedChanges:
    """Give a house rule groups that share a die. `form` picks a platoon's group, leader first.

    The rule's `rout` option says whether shared pins cost "all" of a group or the one unit hit.
    """

    def partners(battle: Battle, unit: UnitId) -> list[UnitId]:
        return [name for name in group_of.of(battle[unit]) if name != unit and battle[name].alive]

    def set_on_all(write: _Setter[_T], battle: Battle, unit: UnitId, value: _T) -> Battle:
        for name in (unit, *partners(battle, unit)) if battle[unit].alive else ():
            battle = write(battle, name, value)
        return battle

    @house_rule.adjusts(organise)
    def form_groups(table: Table, after: Battle, battle: Battle) -> Battle:
        for platoon in platoons(after.units.values()):
            group = form(table, platoon)
            for unit in platoon:
                after = after.put(group_of.set(unit, ()))
            after = _joined(after, group_of, group) if len(group) > 1 else after
        return after

    @house_rule.adjusts(acts_together)
    def one_die(table: Table, alone: Group, battle: Battle, unit: UnitId) -> Group:
        """Its units share one die, one order and one test, with no coherency."""
        group = group_of.of(battle[unit])
        return tuple(name for name in group if battle[name].alive) if group else alone

    @house_rule.intercepts(set_order)
    def one_order(
        table: Table,
        proceed: _Setter[Order | None],
        battle: Battle,
        unit: UnitId,
        order: Order | None,
    ) -> Battle:
        """Whatever puts one of them Down puts them all Down."""
        goes_down = order is Order.DOWN and battle[unit].alive and battle[unit].order is not order
        if goes_down and partners(battle, unit):
            table.note(f"The whole {label.lower()} went Down.")
        return set_on_all(proceed, battle, unit, order)

    @house_rule.intercepts(set_pins)
    def one_pool(
        table: Table, proceed: _Setter[int], battle: Battle, unit: UnitId, pins: int
    ) -> Battle:
        """Its units share their pins, and a survivor keeps them."""
        if (others := partners(battle, unit)) and pins > battle[unit].pins:
            table.note(f"The pins are shared with {listed(others)}.")
        return set_on_all(proceed, battle, unit, pins)

    @house_rule.intercepts(set_place)
    def arrive_together(
        table: Table, proceed: _Setter[Place], battle: Battle, unit: UnitId, place: Place
    ) -> Battle:
        """They come from reserve together."""
        for name in partners(battle, unit):
            battle = battle if battle[name].aboard else proceed(battle, name, place)
        return proceed(battle, unit, place)

    @house_rule.adjusts(morale)
    def leader_lost(
        table: Table, score: Score, battle: Battle, unit: UnitId, purpose: Purpose
    ) -> Score:
        """Losing their leader costs them 1 morale for good. The die does not split.

        Each counts on its own towards victory.
        """
        group = group_of.of(battle[unit])
        if not group or unit == group[0]:
            return score
        lost = battle[group[0]].leader_lost or not battle[group[0]].alive
        return score.plus(-1, f"{group[0]} lost") if lost else score

    @house_rule.intercepts(rout_value)
    def rout_on_leaders_morale(
        table: Table, proceed: Callable[[Battle, UnitId], int], battle: Battle, unit: UnitId
    ) -> int:
        return proceed(battle, acts_together(table, battle, unit)[0])

    @house_rule.adjusts(rout)
    def rout_together(table: Table, after: Battle, battle: Battle, unit: UnitId) -> Battle:
        """When the shared pins are enough to rout, {rout}."""
        for name in partners(after, unit) if house_rule.options(table).rout == "all" else ():
            if not after[name].is_fanatical:
                after = destroy(table, after, name, f"routed with the {label.lower()}")
        return after

    @house_rule.adjusts(unit_card)
    def show_group(table: Table, card: UnitCard, battle: Battle, unit: UnitId) -> UnitCard:
        if card.gone or not group_of.of(battle[unit]):
            return card
        return card.but(badges=(*card.badges, Badge(label, by=house_rule.name)))

    return SharedChanges(
        orders=(one_die, arrive_together),
        pins=(one_pool, rout_together),
        losses=(one_order, leader_lost),
    )


def _joined(battle: Battle, group_of: Kept[Group], group: Iterable[Unit]) -> Battle:
    """Bind units together. If they differ, as when the rule comes on mid-game, the worst stands."""
    names = tuple(unit.name for unit in group)
    for name in names:
        battle = battle.put(group_of.set(battle[name], names))
    living = [battle[name] for name in names if battle[name].alive]
    orders = [unit.order for unit in living if unit.order]
    order = Order.DOWN if Order.DOWN in orders else next(iter(orders), None)
    snapped_by = None if order else next((u.snapped_by for u in living if u.snapped_by), None)
    pins = max(battle[name].pins for name in names)
    for unit in living:
        battle = battle.change(unit.name, order=order, pins=pins, snapped_by=snapped_by)
    return battle


def mandatory_first(units: Sequence[Unit]) -> list[Unit]:
    """The units named mandatory, then those with no role."""
    return [unit for role in (Role.MANDATORY, None) for unit in units if unit.card.role is role]
