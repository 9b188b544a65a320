"""What a unit sees from a place on the map."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from tableside.engine import FrozenMap, Refused, Table
from tableside.engine.widgets.look import Look, Sighting
from tableside.games.bolt_action.actions import Aimed, planned
from tableside.games.bolt_action.aiming import shooters
from tableside.games.bolt_action.armament import fireable, on_foot
from tableside.games.bolt_action.battle import Battle, Order, Place, Unit
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.sighting import cover_from, has_sight, side_shown
from tableside.games.bolt_action.terrain import cover_in_words, set_down, terrain_at
from tableside.geometry.plane import Point


def look(table: Table, battle: Battle, name: str, move: Mapping[str, Any] | None) -> Look:
    """The enemies in sight of a unit, or of a friend that shares its order die."""
    at = tuple(move["to"]) if move else battle[name].at if battle[name].on_table else None
    if not (battle.ground and at):
        return Look()
    do = move["do"] if move else "fire"
    order = {"fire": Order.FIRE, "run": Order.RUN}.get(do, Order.ADVANCE)
    there = battle.put(on_foot(battle[name])) if do == "dismount" else battle
    for mover, end in _ends(table, there, name, at, order).items():
        there = there.change(mover, place=Place.TABLE, aboard=None, order=None)
        there = set_down(there, there[mover], end)
    there = there.but(scenario=None, turn=1, result=None)
    terrain = terrain_at(table, battle.ground, at)
    place = f"{terrain.label}: {terrain}" if terrain else "Open ground"
    return Look(place, tuple(_sightings(table, there, name, order)), there)


def _ends(table: Table, battle: Battle, name: str, at: Point, order: Order) -> dict[str, Point]:
    if battle.turn and order is not Order.FIRE:
        with suppress(Refused):
            paths, _ = planned(table, battle, Aimed(name, to=at), order)
            return {mover: path[-1] for mover, path in paths.items()}
    return {name: at}


def _sightings(table: Table, battle: Battle, name: str, order: Order) -> Iterator[Sighting]:
    on_its_die = dict.fromkeys((name, *acts_together(table, battle, name)))
    group = [each for each in on_its_die if battle[each].on_table]
    reach = {each: _reach(table, battle[each]) for each in shooters(table, battle, name, order)}
    for enemy in sorted(battle.enemies(name), key=lambda u: battle.distance(name, u.name) or 0):
        seeing = [n for n in group if has_sight(table, battle, n, enemy.name)]
        in_range = [n for n in seeing if (battle.distance(n, enemy.name) or 0) <= reach.get(n, 0)]
        shot = FrozenMap(do=order.value, unit=name, target=enemy.name) if in_range else None
        if eyes := in_range or seeing:
            yield Sighting(enemy.name, _in_words(table, battle, eyes[0], enemy), shot)


def _reach(table: Table, unit: Unit) -> float:
    weapons = (arm.weapon for arm in fireable(table, unit))
    return max((max(w.range or 0, *(w.indirect or (0,))) for w in weapons), default=0)


def _in_words(table: Table, battle: Battle, name: str, enemy: Unit) -> str:
    theirs = cover_in_words(cover_from(table, battle, name, enemy.name))
    ours = cover_in_words(cover_from(table, battle, enemy.name, name))
    parts = [f"{battle.distance(name, enemy.name):.0f}″", theirs]
    parts += [f"its {side_shown(battle, name, enemy.name)}"] * enemy.is_armoured
    return f"{', '.join(parts)}. {name} has {ours}"
