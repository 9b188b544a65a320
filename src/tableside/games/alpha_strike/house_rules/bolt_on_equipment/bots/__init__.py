"""How the bot uses bolt-ons."""

from collections.abc import Iterator
from math import dist

from tableside.engine import Table
from tableside.games.alpha_strike.bots import equipment
from tableside.games.alpha_strike.bots.battlefield import Battlefield, Piece, Place
from tableside.games.alpha_strike.bots.evaluation import AttackFacts, View
from tableside.games.alpha_strike.bots.hints import AlphaStrikeHints, Attack, Scored
from tableside.games.alpha_strike.combat import weapons
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import drones, items
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.bots.pricing import pricing_setups
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.carrying import jettison
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import ItemEffect
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.using import Use, use
from tableside.games.alpha_strike.movement import ByUnit, Moving, move
from tableside.games.alpha_strike.positions import HEX
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.plane import toward
from tableside.simulation.player import Decision

SCREEN = 2 * HEX  # how far in front of a friend smoke is laid

_MATTERS_TO = {
    "attacker": (ItemEffect.GUN, ItemEffect.MORTAR),
    "target": (ItemEffect.SHIELD, ItemEffect.JUMP),
}


def _effect(table: Table, unit: Unit) -> ItemEffect | None:
    """What a unit's item can still do."""
    item = items.carried(table, unit)
    return item.effect if item and items.uses_left(item, unit) != 0 else None


class _BoltOns(AlphaStrikeHints):
    pricing_setups = staticmethod(pricing_setups)

    def simplified(self, table: Table, unit: Unit, role: str) -> Unit:
        """Of an item's wear, only whether it is empty counts, and whether a jump pack is lit."""
        item, wear = items.carried(table, unit), items.WEAR.of(unit)
        if role != "any":
            heavy = role == "target" and item and item.tmm
            matters = heavy or unit.light or _effect(table, unit) in _MATTERS_TO[role]
            return unit if matters else items.BOLT_ON.set(unit, "")
        unit = drones.CONTROLLER.set(drones.LAUNCHED.set(unit, ()), "")
        if not item:
            return items.BOLT_ON.set(items.WEAR.set(unit, items.Wear()), "")
        spent = wear.spent if items.uses_left(item, unit) == 0 else 0
        return items.WEAR.set(unit, items.Wear(spent, wear.used and item.effect is ItemEffect.JUMP))

    def attacks(self, table: Table, unit: Unit, indirect: bool) -> tuple[Attack, ...]:
        return (use,) * (
            _effect(table, unit) is (ItemEffect.MORTAR if indirect else ItemEffect.GUN)
        )

    def ranges(self, table: Table, unit: Unit) -> tuple[float, ...]:
        item = items.carried(table, unit)
        return (item.nearest - 0.01, item.reach) if item else ()

    def before_move(self, field: Battlefield, piece: Piece) -> Iterator[Decision]:
        """Jettison a heavy item that is empty, or a container with nothing to carry."""
        item = items.carried(field.table, piece.unit)
        if item and (item.move or item.tmm):
            idle = item.cargo_percent and not (piece.unit.loads or field.battle.crates)
            if idle or not _effect(field.table, piece.unit):
                yield Decision(jettison, ByUnit(piece.name), "It is dead weight")

    def moving(self, table: Table, unit: Unit, move: Decision) -> Decision:
        moving = move.params
        if isinstance(moving, Moving) and moving.mode == "jump" and not unit.card.move.jump:
            return move._replace(action=use, params=Use(unit.name, at=moving.to))
        return move

    def after_move(self, field: Battlefield, piece: Piece) -> Iterator[Decision]:
        """Lay mines; and keep a drone up, where it sees the most enemies from the farthest."""
        effect, launched = _effect(field.table, piece.unit), drones.LAUNCHED.of(piece.unit)
        flying = [each for each in field.friends[piece.unit.side] if each.name in launched]
        if effect is ItemEffect.MINES and equipment.is_contested(field, piece):
            yield Decision(use, Use(piece.name), "The enemy will come this way")
        if effect is ItemEffect.DRONE and not flying and equipment.needs_spotter(field, piece):
            yield Decision(use, Use(piece.name), "To spot for its side")
        for drone in flying:
            yield from _flight(field, piece, drone)

    def instead_of_attack(self, field: Battlefield, piece: Piece) -> Iterator[Scored]:
        if field.turns_left and _effect(field.table, piece.unit) is ItemEffect.SMOKE:
            yield from _screens(field, piece)


def _flight(field: Battlefield, controller: Piece, drone: Piece) -> Iterator[Decision]:
    item = items.fitted(field.table, controller.unit)
    enemies, safe = [enemy.point for enemy in field.enemies[drone.unit.side]], field.bands[1]

    def view_from(end: Place) -> tuple[int, float]:
        seen = [inches for at in enemies if (inches := dist(end.point, at)) <= field.bands[-1]]
        return len(seen), min(safe, *seen) if seen else 0

    for how in drone.stand_in.move_types:
        if item and how.mode is Mode.GROUND and not drone.unit.turn.mode:
            ends = field.ends(drone.spot, how.inches, how.going, drone.point)
            if near := [end for end in ends if dist(end.point, controller.point) <= item.reach]:
                yield Decision(
                    move, how.order(drone.name, max(near, key=view_from).point), "To spot"
                )


def _screens(field: Battlefield, piece: Piece) -> Iterator[Scored]:
    """Smoke in front of a friend that is getting the worse of an exchange."""
    attack, side, item = (
        field.evaluator.attack,
        piece.unit.side,
        items.carried(field.table, piece.unit),
    )
    clouds = [cloud.at for cloud in field.battle.smoke.values() if isinstance(cloud.at, tuple)]

    def spoilt(attacker: Piece, target: Piece, seen: View) -> float:
        pair = weapons.attack, attacker.stand_in.as_attacker, target.stand_in.as_target
        clear = AttackFacts(seen.inches, seen.cover)
        return target.pip * (attack(*pair, clear) - attack(*pair, clear.but(smoke="heavy")))

    for friend in field.friends[side]:
        near = item and dist(piece.point, friend.point) <= item.reach
        for enemy in (
            field.enemies[side] if near and not (friend.unit.token or friend.unit.doomed) else ()
        ):
            line = not enemy.unit.doomed and friend.line_to(enemy)
            if line and line.out.inches > field.bands[0]:
                points = spoilt(enemy, friend, line.back) - spoilt(friend, enemy, line.out)
                aim = field.lattice.nearest(toward(friend.point, enemy.point, SCREEN))
                if points > 0 and all(dist(aim.point, at) > SCREEN for at in clouds):
                    yield (
                        points,
                        Decision(use, Use(piece.name, at=aim.point), f"To screen {friend.name}"),
                    )


HINTS = _BoltOns()
