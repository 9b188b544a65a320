"""The shooting and the hits that a club's rules can bring about."""

from functools import partial

from tableside.engine import FrozenMap, Refused, Table, UnitId
from tableside.engine.own_rules import Effect, Use
from tableside.games.bolt_action.aiming import Shot, is_armed, lay, may_shoot
from tableside.games.bolt_action.ambushes import SPRINGS
from tableside.games.bolt_action.armament import Arm, fireable
from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.markers import set_order
from tableside.games.bolt_action.shooting import Volleys, shoot
from tableside.games.bolt_action.sighting import (
    FAR,
    UNDER_STRAY_SHELL,
    measure_sight,
    men_under_template,
)
from tableside.games.bolt_action.support import OFF_TABLE, land_hits
from tableside.games.bolt_action.volleys import Volley
from tableside.games.bolt_action.weapons import WEAPONS, Weapon

_MOST_PEN = 7


def _can_shoot(table: Table, battle: Battle, by: UnitId, at: UnitId, order: Order) -> bool:
    firer = battle[by]
    if by == at or not (firer.on_table and battle[at].on_table):
        return False
    if not (may_shoot(table, battle, by, order) and is_armed(table, firer, order)):
        return False
    lobs = order is Order.FIRE and any(arm.weapon.indirect for arm in fireable(table, firer))
    return lobs or measure_sight(table, battle, by, at)


def _laid(table: Table, battle: Battle, use: Use, order: Order) -> Volleys:
    """The action is under way, so a shot that the rules refuse is only logged."""
    try:
        return tuple(lay(table, battle, use.unit, order, (Shot(use.target, use.unit),)))
    except Refused as refusal:
        table.note(f"No shot: {refusal}")
        return ()


def _shoot(table: Table, battle: Battle, use: Use, armed: Battle | None = None) -> Battle:
    """`armed` is the battle with the weapons that are to be fired, if not the unit's own."""
    armed = armed or battle
    if not _can_shoot(table, armed, use.unit, use.target, Order.FIRE):
        return battle
    table.note(f"{use.unit} shot at {use.target}.")
    return shoot(table, battle, _laid(table, armed, use, Order.FIRE))


def _shoot_with(table: Table, battle: Battle, use: Use) -> Battle:
    card = battle[use.unit].card.but(weapons=FrozenMap({use.amount: 1}))
    return _shoot(table, battle, use, battle.change(use.unit, card=card, spent=FrozenMap()))


def _spring(table: Table, battle: Battle, use: Use) -> Battle:
    firer = battle[use.unit]
    waiting = firer.order is Order.AMBUSH
    if not (waiting and _can_shoot(table, battle, use.unit, use.target, Order.AMBUSH)):
        return battle
    if not table.choose(SPRINGS, firer.side, use.unit):
        return battle
    if not (volleys := _laid(table, battle, use, Order.AMBUSH)):
        return battle
    table.note(f"{use.unit} opened fire from Ambush.")
    return shoot(table, set_order(table, battle, use.unit, Order.FIRE), volleys)


def _hits(table: Table, battle: Battle, use: Use, pen: int) -> Battle:
    if not (hits := use.rolled(table)):
        return battle
    # A shaped charge, since range makes no difference to it.
    arm = Arm("hits", Weapon(label="hits", pen=pen, shaped_charge=True), hits)
    return land_hits(table, battle, Volley(OFF_TABLE.name, use.unit, arm, FAR))


def _shell(table: Table, battle: Battle, use: Use) -> Battle:
    weapon, target = WEAPONS.row(table, use.amount), battle[use.unit]
    volley = Volley(OFF_TABLE.name, use.unit, Arm(use.amount, weapon, 1), FAR, indirect=True)
    if weapon.he:
        men = men_under_template(
            table, battle, OFF_TABLE.name, target, weapon.he, UNDER_STRAY_SHELL
        )
        volley = volley.but(explosive=True, under_template=men)
    return land_hits(table, battle, volley)


_attack = partial(Effect, on_battle=True)

ATTACKS = (
    _attack("shoot", "Shoot, with no order", "{who} shoots at {target}", _shoot),
    _attack(
        "shoot-with",
        "Shoot one weapon, carried or not",
        "{who} fires one {choice} at {target}",
        _shoot_with,
        WEAPONS.labels,
    ),
    _attack(
        "spring-ambush", "Spring an ambush", "{who} may spring its Ambush on {target}", _spring
    ),
    _attack("hits", "Inflict hits", "{who} suffers {dice} hit{s}", partial(_hits, pen=0)),
    *(
        _attack(
            f"hits-pen-{pen}",
            f"Inflict hits of Pen +{pen}",
            f"{{who}} suffers {{dice}} hit{{s}} of Pen +{pen}",
            partial(_hits, pen=pen),
            minor=True,
        )
        for pen in range(1, _MOST_PEN + 1)
    ),
    _attack(
        "shell",
        "Hit it from above",
        "{who} is hit from above by a {choice}, which pins nobody",
        _shell,
        WEAPONS.labels,
    ),
)
