"""The bot. It weighs shots, cover and objectives against one another, in points."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, filterfalse
from random import Random

from tableside.engine.own_rules.missions.state import has_mission
from tableside.games.assault import deployment, fire, movement, support, turns
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.bots import evaluation, travel
from tableside.games.assault.bots.battlefield import TRIED, Battlefield, Piece, best_first
from tableside.games.assault.bots.hints import AssaultHints
from tableside.games.assault.club.missions import hex_at
from tableside.games.assault.command import command_of, pay, refusal
from tableside.games.assault.command_cards import PlayCard, play_card, playable
from tableside.games.assault.deployment import point_of
from tableside.games.assault.fire import drawing_fire
from tableside.games.assault.movement import Move, Pace
from tableside.games.assault.routes import entry_cost
from tableside.games.assault.sight import in_arc
from tableside.games.assault.transport import Mount
from tableside.games.assault.turns import turn_of
from tableside.games.assault.units import Morale, Unit, corner_toward
from tableside.geometry.hexes import Hex
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.bot import Bot
from tableside.simulation.goals import GUARDING, Goal, share_out
from tableside.simulation.player import Decision
from tableside.simulation.tactics import hints_in_force

NEXT_TURN = 0.4  # how much a shot that must wait a turn counts
ON_THE_MOVE = 0.7  # the share of a shot that moving is taken to leave, until it is lined up
CAUTION = 0.25  # the share of the enemy's fire that a unit expects to draw
DUG_IN = 0.25  # the share of that which digging in saves
WINDED = 1  # points that going fast costs
HASTE = 14  # points for each hex nearer its objective, shared out over the turns that are left
TAKING = 60  # and for standing on one that its side does not hold
SECOND_CLAIM = 5  # hexes that a unit will go out of its way for an objective that no friend has
WORTH_A_REACTION = 3  # points of harm that are worth a reaction, and so the unit's turn
SCREEN = 0.6  # the share of an enemy's fire that smoke in front of it stops
CHARGE = 2  # hexes

#: The share of a shot that each pace leaves, and what it costs.
_PACES = {Pace.NORMAL: (0, 0), Pace.HALF: (ON_THE_MOVE, 0), Pace.FAST: (0, WINDED)}


class AssaultBot(Bot[Battle]):
    """Gives each unit the order that is worth the most points."""

    battlefield: Battlefield

    def __init__(self, appraiser: Appraiser, field: Battlefield, side: str, rng: Random) -> None:
        super().__init__(appraiser, field, side, rng)
        self._hints: tuple[AssaultHints, ...] = appraiser.once(hints_in_force)
        self._goals: dict[str, Hex] = {}
        self._prizes: list[Goal] = []
        self._queue: list[str] = []

    def is_due(self, battle: Battle) -> bool:
        turn = turn_of(battle)
        if turn.resolving or turn.phase in (Phase.INITIATIVE, Phase.ORGANISATION):
            return False
        if turn.phase is Phase.PLANNING:
            return self.side not in turn.done
        if turn.march and turn.march.watched:
            return battle[turn.march.unit].side != self.side
        return (battle[turn.active].side if turn.active else turn.to_act) == self.side

    def setting_up(self, battle: Battle) -> Iterator[Decision]:
        """Anywhere in its zone but the corners; a slow unit aboard a transport, if one has room."""
        if turn_of(battle).phase is not Phase.INITIATIVE:
            return
        if self.table.rulebook.written.mission and not has_mission(battle):
            return
        for unit in battle.living(self.side):
            if deployment.deployable(battle, unit) and self.first_time(battle, "set up", unit.name):
                for truck in battle.living(self.side) if travel.wants_a_lift(unit) else ():
                    if truck.card.carries_inside:
                        yield Decision(deployment.deploy_aboard, Mount(unit.name, truck.name))
                free = deployment.footholds(self.table, battle, unit)
                margin = len(free) // 6
                for hex in self.rng.choices(free[margin : len(free) - margin], k=2 * bool(free)):
                    yield Decision(deployment.deploy, deployment.Deploy(unit.name, hex))

    def orders(self, battle: Battle) -> Iterator[Decision]:
        if not self.is_due(battle):
            return
        turn, field = turn_of(battle), self.battlefield.follow(battle)
        if self.first_time(battle, "goals"):
            self._share_out_objectives(battle)
        if turn.phase is Phase.PLANNING:
            yield from self._planning(battle)
        elif turn.active and turn.march:
            yield from self._reactions(field.pieces[turn.active]) if turn.march.watched else ()
            yield Decision(movement.move_on, movement.LetPass())
        elif turn.active:
            for _, enemy in field.shots(field.pieces[turn.active], moving=True):
                yield Decision(fire.fire, fire.Fire(turn.active, enemy.name), "Its best shot")
            yield Decision(movement.halt, movement.ByUnit(turn.active))
        else:
            for unit in drawing_fire(battle, self.side):
                yield from self._reactions(field.pieces[unit.name])
            yield from self._action(battle) if turn.phase is Phase.ACTION else self._support()
            yield Decision(turns.pass_, turns.BySide(self.side))

    # Planning

    def _planning(self, battle: Battle) -> Iterator[Decision]:
        """A command point for each unit, the dearest first, as far as they go."""
        for hints in self._hints:
            yield from hints.planning(self.battlefield, self.side, self._goals)
        command = command_of(battle, self.side)
        units = [piece.unit for piece in self.battlefield.ready(self.side)]
        units.sort(key=lambda unit: -evaluation.points_of(unit.card))
        kinds = Counter(unit.card.type.value for unit in units[: command.spare if command else 0])
        yield Decision(turns.plan, turns.Plan(self.side, **kinds))

    def _share_out_objectives(self, battle: Battle) -> None:
        field, self._queue = self.battlefield, []
        pieces = [
            piece
            for piece in field.friends[self.side]
            if not (piece.unit.gun or piece.unit.card.indirect or piece.unit.immobilised)
        ]
        worth = {
            h: GUARDING if battle.place(h).held_by == self.side else 1
            for h in field.terrain.objectives
        }
        usual = (
            Goal("", hex, 0, each, frozenset(p.name for p in pieces if self._can_take(p.unit, hex)))
            for hex, each in worth.items()
        )
        self._prizes = self.goals(battle, usual)
        goals = [
            g._replace(at=point_of(Hex.named(g.at))) if isinstance(g.at, str) else g
            for g in self._prizes
        ]
        given = share_out(
            goals, {piece.name: point_of(piece.hex) for piece in pieces}, SECOND_CLAIM
        )
        self._goals = {name: hex_at(battle, goal.at) for name, goal in given.items()}

    def _can_take(self, unit: Unit, goal: Hex) -> bool:
        board = self.battlefield.terrain.board
        return not unit.vehicle or (
            unit.card.armoured and bool(entry_cost(self.table, board, unit, goal, goal))
        )

    # The Support Phase

    def _support(self) -> Iterator[Decision]:
        for hints in self._hints:
            yield from hints.support(self.battlefield, self.side, self._goals)
        for piece in self.battlefield.ready(self.side):
            if piece.unit.card.indirect or piece.unit.card.smoke or piece.unit.gun:
                yield from self._support_orders(piece)

    def _support_orders(self, piece: Piece) -> Iterator[Decision]:
        unit, field, enemies = piece.unit, self.battlefield, self.battlefield.enemies[self.side]
        options: list[tuple[float, Decision]] = []
        for enemy in self._observed(piece) if unit.card.indirect or unit.card.smoke else ():
            hexes, shot = piece.apart[enemy.hex], fire.Shot(unit.name, enemy.name)
            if share := self.once(evaluation.indirect_harm, piece.firer, enemy.target, hexes):
                options.append(
                    (share * enemy.points, Decision(support.indirect_fire, shot, "Its best shot"))
                )
            if unit.card.smoke and enemy.unit.fresh:
                options += self._screens(piece, enemy)
        direct = field.best_shot(piece)
        yield from (order for points, order in best_first(options) if points > direct)
        if unit.gun and enemies:
            aim = max(enemies, key=lambda e: (piece.shot[e], -piece.apart[e.hex])).hex
            way = corner_toward(piece.hex, aim)
            if way != unit.faces and not in_arc(self.table, unit, aim):
                yield Decision(support.pivot, support.Pivot(unit.name, way), "To face the enemy")

    def _observed(self, piece: Piece) -> list[Piece]:
        """The enemies that a piece or its observers can see."""
        field = self.battlefield
        eyes = [
            field.pieces[u.name] for u in support.observers(self.table, field.battle, piece.unit)
        ]
        return [e for e in field.enemies[self.side] if any(field.line(eye, e.hex) for eye in eyes)]

    def _screens(self, piece: Piece, enemy: Piece) -> Iterator[tuple[float, Decision]]:
        """Smoke in front of an enemy that is getting the better of a friend."""
        for threat, victim in self.battlefield.shots(enemy)[:1]:
            points, reason = SCREEN * (threat - victim.shot[enemy]), f"To screen {victim.name}"
            for hex in self.battlefield.terrain.crossed[enemy.hex][victim.hex][:1]:
                yield points, Decision(support.fire_smoke, support.AtHex(piece.name, hex), reason)

    # The Action Phase

    def _action(self, battle: Battle) -> Iterator[Decision]:
        field = self.battlefield
        for hints in self._hints:
            yield from hints.action(field, self.side)
        yield from self.free_actions(battle, self.side)
        if not self._queue:
            # Those with a shot go first, so that the others move against less reaction fire.
            self._queue = [
                piece.name for piece in sorted(field.ready(self.side), key=field.best_shot)
            ]
        while self._queue:
            unit = battle[self._queue[-1]]
            if unit.at and unit.fresh and not refusal(pay, self.table, battle, unit):
                piece = field.pieces[unit.name]
                yield from self._cards(piece)
                yield from self.with_club_actions(battle, unit.name, self._orders(piece))
            self._queue.pop()

    def _cards(self, piece: Piece) -> Iterator[Decision]:
        """Each command card whose ability makes a unit's best shot better."""
        field, unit = self.battlefield, piece.unit
        for card in playable(self.table, field.battle, self.side):
            holding = Piece(field, unit.but(command_cards=(*unit.command_cards, card)), piece.hex)
            if field.best_shot(holding) > field.best_shot(piece):
                yield Decision(play_card, PlayCard(unit.name, card), "For a better shot")

    def _orders(self, piece: Piece) -> Iterator[Decision]:
        """The orders that are better than waiting, the best first."""
        field, unit, goal = self.battlefield, piece.unit, self._goal_of(piece)
        if unit.riding:
            yield from travel.getting_down(field, piece, goal)
            return
        for rider in field.battle.riders(unit.name):
            if rider.card.must_be_towed:
                yield from travel.getting_down(field, field.pieces[rider.name], goal)
        ends, taken = (
            {pace: travel.risks(field, piece, pace) for pace in _PACES},
            field.battle.standing(),
        )
        hexes = dict.fromkeys(filterfalse(taken.__contains__, chain(*ends.values())))
        prospects = field.prospects(piece, (piece.hex, *hexes))
        worth = self._worth(piece, goal, prospects)
        staying = worth[piece.hex]
        moves = [
            (points, hex, pace)
            for pace, (shooting, cost) in _PACES.items()
            for hex, risk in ends[pace].items()
            if hex in hexes
            if (points := worth[hex] + shooting * prospects[hex][0] - cost - risk) > staying
        ]
        options = [(staying + points, order) for points, order in self._attacks(piece)]
        if not refusal(movement.check_digging, self.table, field.battle, unit):
            order = Decision(
                movement.dig_in, movement.ByUnit(unit.name), "It expects to be shot at"
            )
            options.append((staying + DUG_IN * CAUTION * prospects[piece.hex][1], order))
        for points, hex, pace in best_first(moves)[:TRIED]:
            move = Move(unit.name, hex, pace, self._facing(hex) if unit.gun else None)
            nearer = piece.name in self._goals and hex.distance(goal) < piece.apart[goal]
            reason = f"Making for {goal}" if nearer else "For a better position"
            options.append((points, Decision(movement.move, move, reason)))
        yield from (order for points, order in best_first(options) if points > staying)

    def _facing(self, hex: Hex) -> int | None:
        """The corner toward the nearest enemy."""
        enemies = (enemy.hex for enemy in self.battlefield.enemies[self.side])
        return (
            corner_toward(hex, ahead)
            if (ahead := min(enemies, key=hex.distance, default=None))
            else None
        )

    def _goal_of(self, piece: Piece) -> Hex:
        """Its objective, or else the nearest objective or enemy."""
        if goal := self._goals.get(piece.name):
            return goal
        nearby = (*self._goals.values(), *(e.hex for e in self.battlefield.enemies[self.side]))
        return min(nearby, key=piece.hex.distance, default=piece.hex)

    def _worth(
        self, piece: Piece, goal: Hex, prospects: dict[Hex, tuple[float, float]]
    ) -> dict[Hex, float]:
        """The points that ending its turn in each hex is worth."""
        battle = self.battlefield.battle
        turn = turn_of(battle)
        turns = turn.last - turn.number + 1
        later, slope = NEXT_TURN * (turns > 1), HASTE / (turns + 2)
        if not (piece.name in self._goals or battle.riders(piece.name)):
            slope /= turn.last  # it has nothing to take or carry, and only drifts forward
        apart = self.battlefield.terrain.apart[goal]
        worth = {
            hex: later * shot - CAUTION * drawn - slope * apart[hex]
            for hex, (shot, drawn) in prospects.items()
        }
        for prize in self._prizes:
            if prize.at in worth and (prize.units is None or piece.name in prize.units):
                worth[prize.at] += TAKING * prize.worth / (1 if prize.soon else turns)
        return worth

    def _attacks(self, piece: Piece) -> Iterator[tuple[float, Decision]]:
        """The attacks that it can make from where it is."""
        for points, enemy in self.battlefield.shots(piece)[:TRIED]:
            yield points, Decision(fire.fire, fire.Fire(piece.name, enemy.name), "Its best shot")
        for enemy in (
            e for e in self.battlefield.enemies[self.side] if piece.apart[e.hex] <= CHARGE
        ):
            other, charge = enemy.unit, movement.Charge(piece.name, enemy.name)
            if other.flipped or other.gun or other.morale is not Morale.STEADY:
                points = self.once(
                    evaluation.close_combat_gain, piece.firer, enemy.target, other.flipped
                )
                yield points, Decision(movement.close_combat, charge, "It should win the fight")

    def _reactions(self, enemy: Piece) -> Iterator[Decision]:
        """React with a house rule's action, or with a unit that has nothing better to do."""
        field = self.battlefield
        for hints in self._hints if turn_of(field.battle).march else ():
            yield from hints.action(field, self.side)
        shots = [
            (points, piece.name)
            for piece in field.ready(self.side)
            if not self._hurrying(piece) and (points := piece.shot[enemy]) >= WORTH_A_REACTION
        ]
        for _, name in best_first(shots):
            yield Decision(fire.react, fire.Shot(name, enemy.name), "Caught on the move")

    def _hurrying(self, piece: Piece) -> bool:
        goal = self._goals.get(piece.name, piece.hex)
        return goal != piece.hex and self.battlefield.battle.place(goal).held_by != self.side
