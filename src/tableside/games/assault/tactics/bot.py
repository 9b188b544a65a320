"""The bot. It weighs shots, cover and objectives against one another, in points."""

from collections.abc import Iterator
from operator import itemgetter

from tableside.games.assault import fire, movement, support
from tableside.games.assault.command import pay, refusal
from tableside.games.assault.movement import Move, Pace
from tableside.games.assault.routes import entry_cost
from tableside.games.assault.sight import in_arc
from tableside.games.assault.tactics import appraisal
from tableside.games.assault.tactics.arena import AssaultArena
from tableside.games.assault.tactics.commander import Commander, Order, hex_of
from tableside.games.assault.tactics.strikes import Gunner
from tableside.games.assault.tactics.weighing import Piece, Scales
from tableside.games.assault.turns import turn_of
from tableside.games.assault.units import Morale, Unit, corner_toward
from tableside.geometry.hexes import Hex

NEXT_TURN = 0.4  # how much a shot that must wait a turn counts
ON_THE_MOVE = 0.7  # the share of a shot that moving is taken to leave, until it is lined up
CAUTION = 0.25  # the share of the enemy's fire that a unit expects to draw
DUG_IN = 0.25  # the share of that which digging in saves
WINDED = 1  # points that going fast costs
HASTE = 14  # points for each hex nearer its objective, shared out over the turns that are left
TAKING = 60  # and for standing on one that its side does not hold
GUARDING = 0.3  # of that, for one that it does
SECOND_CLAIM = 5  # hexes that a unit will go out of its way for an objective that no friend has
SNAP = 3  # points of harm that are worth a reaction, and so the unit's turn
SCREEN = 0.6  # the share of an enemy's fire that smoke in front of it stops
CHARGE = 2  # hexes


class Bot(Commander):
    def __init__(self, arena: AssaultArena, side: str) -> None:
        super().__init__(arena, side)
        self.scales = Scales(arena)
        self.gunner = Gunner(self, self.scales)
        self._goals: dict[str, Hex] = {}
        self._queue: list[str] = []

    # Planning

    def plan(self) -> None:
        self._share_out_objectives()
        self.gunner.lay_cards(self._goals)
        self._queue = []
        super().plan()

    def _share_out_objectives(self) -> None:
        """Each goes to the nearest unit that could take it, and then to the next nearest."""
        battle, apart = self.arena.battle, self.survey.apart
        claims = {h: int(battle.place(h).held_by == self.side) for h in self.survey.objectives}
        trips = [
            (apart[goal][hex_of(unit)], unit.name, goal)
            for unit in self.friends()
            if not (unit.gun or unit.card.indirect or unit.immobilised)
            for goal in claims
            if self._can_take(unit, goal)
        ]
        self._goals = {}
        while trips:
            _, name, goal = min(trips, key=lambda t: t[0] and t[0] + SECOND_CLAIM * claims[t[2]])
            self._goals[name] = goal
            claims[goal] += 1
            trips = [trip for trip in trips if trip[1] != name]

    def _can_take(self, unit: Unit, goal: Hex) -> bool:
        if not unit.vehicle:
            return True
        return unit.card.armoured and bool(
            entry_cost(self.table, self.survey.board, unit, goal, goal)
        )

    # The Support Phase

    def support(self) -> bool:
        return self.gunner.spot(self._goals) or any(
            self.try_each(self._support_orders(piece))
            for piece in self.scales.pieces(
                u for u in self.ready() if u.gun or u.card.indirect or u.card.smoke
            )
        )

    def _support_orders(self, piece: Piece) -> Iterator[Order]:
        unit, scales = piece.unit, self.scales
        enemies, apart = scales.pieces(self.enemies()), self.survey.apart[piece.hex]
        options: list[tuple[float, Order]] = []
        for enemy in enemies if unit.card.indirect else ():
            share = self.once(appraisal.lob, piece.firer, enemy.target, apart[enemy.hex])
            if share and self._observed(unit, enemy.hex):
                order: Order = support.indirect_fire, fire.Shot(unit.name, enemy.unit.name)
                options.append((share * enemy.points, order))
        if unit.card.smoke:
            options += self._screens(piece, enemies)
        direct = scales.shots(piece, enemies)
        for points, order in sorted(options, key=itemgetter(0), reverse=True):
            if not direct or points > direct[0][0]:
                yield order
        if unit.gun and enemies:
            aim = (
                direct[0][1].hex if direct else min((e.hex for e in enemies), key=apart.__getitem__)
            )
            if (
                not in_arc(self.table, unit, aim)
                and (way := corner_toward(piece.hex, aim)) != unit.faces
            ):
                yield support.pivot, support.Pivot(unit.name, way)

    def _observed(self, unit: Unit, hex: Hex) -> bool:
        eyes = support.observers(self.table, self.arena.battle, unit)
        return any(self.scales.view(eye, hex) for eye in self.scales.pieces(eyes))

    def _screens(self, piece: Piece, enemies: list[Piece]) -> Iterator[tuple[float, Order]]:
        """Smoke in front of an enemy that is getting the better of a friend."""
        friends = self.scales.pieces(self.friends())
        for enemy in enemies:
            if not (enemy.unit.fresh and self._observed(piece.unit, enemy.hex)):
                continue
            for threat, victim in self.scales.shots(enemy, friends)[:1]:
                points = SCREEN * (threat - self.scales.shot(victim, enemy))
                for hex in self.survey.crossed[enemy.hex][victim.hex][: points > 0]:
                    yield points, (support.fire_smoke, support.AtHex(piece.unit.name, hex))

    # The Action Phase

    def activate(self) -> bool:
        if self.gunner.strike():
            return True
        battle, scales = self.arena.battle, self.scales
        enemies = scales.pieces(self.enemies())
        if not self._queue:
            # Those with a shot go first, so that the others move against less reaction fire.
            ready = sorted(scales.pieces(self.ready()), key=lambda p: scales.best_shot(p, enemies))
            self._queue = [piece.unit.name for piece in ready]
        while self._queue:
            unit = battle[self._queue.pop()]
            if unit.fresh and not refusal(pay, self.table, battle, unit):
                (piece,) = scales.pieces([unit])
                if self.try_each(self._orders(piece, enemies)):
                    return True
        return False

    def _orders(self, piece: Piece, enemies: list[Piece]) -> Iterator[Order]:
        """All that is better than waiting, the best first."""
        unit, taken = piece.unit, self.arena.battle.standing()
        paces = (
            (Pace.NORMAL, Pace.HALF)
            if unit.winded and not unit.vehicle
            else (Pace.NORMAL, Pace.HALF, Pace.FAST)
        )
        ends = {pace: self.ends(unit, pace) for pace in paces}
        hexes = {hex: None for each in ends.values() for hex in each if hex not in taken}
        outlooks = self.scales.outlooks(piece, enemies, (piece.hex, *hexes))
        worth = self._worth(piece, enemies, outlooks)
        staying = worth[piece.hex]
        moves = [
            (worth[hex] + bonus * outlooks[hex][0] - cost, hex, pace)
            for pace, each in ends.items()
            for bonus, cost in [(ON_THE_MOVE * (pace is Pace.HALF), WINDED * (pace is Pace.FAST))]
            for hex in each
            if hex in hexes
        ]
        moves.sort(key=itemgetter(0), reverse=True)
        options = [(staying + points, order) for points, order in self._standing(piece, enemies)]
        if unit.infantry and not unit.dug_in:
            order = movement.dig_in, movement.ByUnit(unit.name)
            options.append((staying + DUG_IN * CAUTION * outlooks[piece.hex][1], order))
        for points, hex, pace in moves[:3]:
            ahead = (
                min((enemy.hex for enemy in enemies), key=hex.distance)
                if unit.gun and enemies
                else None
            )
            move = Move(unit.name, hex, pace, corner_toward(hex, ahead) if ahead else None)
            options.append((points, (movement.move, move)))
        options.sort(key=itemgetter(0), reverse=True)
        return (order for points, order in options if points > staying)

    def _worth(
        self, piece: Piece, enemies: list[Piece], outlooks: dict[Hex, tuple[float, float]]
    ) -> dict[Hex, float]:
        """Of ending its turn in each hex."""
        battle = self.arena.battle
        turn = turn_of(battle)
        turns = turn.last - turn.number + 1
        later, goal, slope = (
            NEXT_TURN * (turns > 1),
            self._goals.get(piece.unit.name),
            HASTE / (turns + 2),
        )
        if not goal:
            # It has nothing to take, and only drifts toward the fighting.
            nearby = (*self.survey.objectives, *(enemy.hex for enemy in enemies))
            goal, slope = min(nearby, key=piece.hex.distance, default=piece.hex), slope / turn.last
        apart = self.survey.apart[goal]
        worth = {
            hex: later * shot - CAUTION * drawn - slope * apart[hex]
            for hex, (shot, drawn) in outlooks.items()
        }
        for hex in self.survey.objectives:
            if hex in worth and self._can_take(piece.unit, hex):
                held = battle.place(hex).held_by == self.side
                worth[hex] += TAKING / turns * (GUARDING if held else 1)
        return worth

    def _standing(self, piece: Piece, enemies: list[Piece]) -> Iterator[tuple[float, Order]]:
        """The attacks that it can make from where it is."""
        name, apart = piece.unit.name, self.survey.apart[piece.hex]
        for points, enemy in self.scales.shots(piece, enemies)[:2]:
            yield points, (fire.fire, fire.Fire(name, enemy.unit.name))
        for enemy in enemies:
            other = enemy.unit
            weak = other.flipped or other.gun or other.morale is not Morale.STEADY
            if weak and apart[enemy.hex] <= CHARGE:
                points = self.once(appraisal.melee, piece.firer, enemy.target, other.flipped)
                yield points, (movement.close_combat, movement.Charge(name, other.name))

    def finish(self, unit: Unit) -> bool:
        piece, *enemies = self.scales.pieces([unit, *self.enemies()])
        shots = self.scales.shots(piece, enemies, moving=True)
        return self.try_each((fire.fire, fire.Fire(unit.name, e.unit.name)) for _, e in shots)

    def react(self, enemy: Unit) -> bool:
        """With a strike that is waiting, or with a unit that has nothing better to do."""
        if turn_of(self.arena.battle).march and self.gunner.strike():
            return True
        scales = self.scales
        (mover,) = scales.pieces([enemy])
        watchers = scales.pieces(u for u in self.ready() if mover.views[hex_of(u)])
        shots = [
            (points, piece.unit.name)
            for piece in watchers
            if (points := scales.shot(piece, mover)) >= SNAP and not self._hurrying(piece)
        ]
        shots.sort(reverse=True)
        return self.try_each((fire.react, fire.Shot(name, enemy.name)) for _, name in shots)

    def _hurrying(self, piece: Piece) -> bool:
        goal = self._goals.get(piece.unit.name, piece.hex)
        return goal != piece.hex and self.arena.battle.place(goal).held_by != self.side
