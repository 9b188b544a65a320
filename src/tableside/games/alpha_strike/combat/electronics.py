"""ECM, and the links that it cuts: C3 networks and the control of drones."""

from functools import lru_cache

from tableside.engine import DESTROYED, YES_NO, Fact, Table, query
from tableside.games.alpha_strike.battle import Battle, record
from tableside.games.alpha_strike.cards import Card
from tableside.games.alpha_strike.combat.shots import DISTANCES
from tableside.games.alpha_strike.positions import distance, distance_to_line
from tableside.games.alpha_strike.units import Link, Unit

JAMMED = Fact(
    "jammed",
    "Enemy ECM covers {0}, its controller or the line between",
    bool,
    False,
    YES_NO,
    ahead=False,
)


@query
def under_ecm(table: Table, battle: Battle, one: Unit, other: Unit) -> bool | None:
    """Enemy ECM cuts the link between two units if it covers either, or the line between them."""
    covered = [
        None if gap is None else gap <= DISTANCES(table, code.lower())
        for enemy in battle.enemies(one)
        for code in ("ECM", "LECM")
        if code in enemy.card.specials and not enemy.shut_down
        for gap in [distance_to_line(enemy.at, one.at, other.at)]
    ]
    return any(covered) or (None if None in covered else False)


def is_jammed(table: Table, battle: Battle, drone: Unit, controller: Unit) -> bool:
    return table.measure(JAMMED, drone.name, known=under_ecm(table, battle, drone, controller))


def c3_partners(battle: Battle, unit: Unit) -> list[Unit]:
    """The other working members of its network. A side has one."""
    if not _has_c3(unit.card):
        return []
    friends = battle.standing(unit.side)
    return [u for u in friends if _has_c3(u.card) and u.name != unit.name and not u.shut_down]


@lru_cache(maxsize=1024)
def _has_c3(card: Card) -> bool:
    return any(code.startswith("C3") for code in card.specials)


def c3_range(table: Table, battle: Battle, unit: Unit, target: Unit) -> float | None:
    """From the target to the nearest member that is clear of ECM, if positions tell."""
    linked = [u for u in c3_partners(battle, unit) if not under_ecm(table, battle, unit, u)]
    ranges = [distance(member.at, target.at) for member in (unit, *linked)]
    return None if None in ranges else min(inches or 0 for inches in ranges)


def controllers(battle: Battle, drone: Unit) -> list[Unit]:
    """The friends with DCC that can run one more drone."""
    running = [unit.link.controller for unit in battle.units.values() if unit.link]
    return [
        unit
        for unit in battle.standing(drone.side)
        if "DCC" in unit.card.specials
        and unit.name != drone.name
        and running.count(unit.name) < unit.card.specials["DCC"].number
    ]


def linked(drone: Unit, controller: Unit) -> Unit:
    return drone.but(link=Link(controller.card.skill, controller.name))


@query
def link_drones(table: Table, battle: Battle) -> Battle:
    """A DRO unit has its controller's skill, plus 1. DCC# runs # drones; any more are run from off
    the table, at the skill on their own cards."""
    for drone in battle.standing():
        if "DRO" in drone.card.specials and not (drone.link and drone.link.controller):
            free = controllers(battle, drone)
            alone = drone.but(link=Link(drone.card.skill))
            battle = record(table, battle, linked(drone, free[0]) if free else alone)
    return battle


@query
def check_links(table: Table, battle: Battle) -> Battle:
    """In the End Phase, a DRO unit shuts down if ECM cuts its link and restarts if it does not. It
    shuts down for good if its controller is destroyed."""
    for drone in battle.units.values():
        if drone.link is None:
            continue
        controller = battle[drone.link.controller or drone.name]
        near = drone if controller.gone else controller
        cut = controller.gone == DESTROYED or is_jammed(table, battle, drone, near)
        if cut != drone.link.cut:
            news = "loses its link and shuts down" if cut else "regains its link"
            table.note(f"{drone.name} {news}.")
            link = drone.link.but(cut=cut)
            battle = record(table, battle, drone.but(link=link, light=drone.light and not cut))
    return battle
