"""A whole battle on an open table: the map answers the facts, and two players take turns."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from math import dist
from typing import Any, ClassVar, Protocol

from tableside.engine import Refused, Value
from tableside.engine.arena import Arena, Backdrop, Bout, Ending, Patch, Player, Token
from tableside.engine.questions import Asking, Choice, Question
from tableside.engine.rules import Action
from tableside.games.alpha_strike import end_phase, turns
from tableside.games.alpha_strike.battle import Battle, Phase, record
from tableside.games.alpha_strike.combat import facts, shots, spotting
from tableside.games.alpha_strike.equipment import mines
from tableside.games.alpha_strike.movement import Moving, move
from tableside.games.alpha_strike.positions import Point
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.tactics.appraisal import Appraisal, Form, Gait
from tableside.games.alpha_strike.tactics.ground import (
    Crate,
    Field,
    Ground,
    Kind,
    Line,
    Spot,
    field_of,
    going_of,
)
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.open_table import off_line

BASE = 1  # inches from a unit's centre to its edge
MINED = 1.9  # a base touches a minefield's template when their centres are this near
REAR = -0.866  # the cosine at the edge of the rear hex side, which is also outside the arc

_COLOURS = {
    Kind.WOODS: "#8fbb77",
    Kind.ROUGH: "#cdbf9f",
    Kind.RUINS: "#ab9a92",
    Kind.WATER: "#94c0dd",
    Kind.BUILDING: "#8d8782",
}


class Commander(Protocol):
    """A side's player."""

    def deploy(self, unit: Unit, spots: list[Spot]) -> Spot: ...
    def prepare(self) -> None: ...
    def move(self) -> None: ...
    def attack(self) -> None: ...
    def choose(self, asking: Asking[Any]) -> Any: ...


@dataclass(slots=True)
class Piece:
    """Where a unit stands, and a point that it faces."""

    spot: Spot
    faces: Point
    aloft: bool

    def line_to(self, far: "Piece") -> Line | None:
        return (self.spot.lines_aloft if self.aloft or far.aloft else self.spot.lines)[far.spot]

    def has_behind(self, point: Point) -> bool:
        (x, y), (ahead_x, ahead_y) = self.spot.point, self.faces
        along = (ahead_x - x) * (point[0] - x) + (ahead_y - y) * (point[1] - y)
        return along < 0 and along < REAR * dist((x, y), self.faces) * dist((x, y), point)


class Skirmish(Arena[Battle]):
    def __init__(
        self, bout: Bout, players: Mapping[Player, Callable[["Skirmish", str], Commander]]
    ) -> None:
        super().__init__(bout)
        self.ground: Ground = bout.ground
        self.pieces: dict[str, Piece] = {}
        self.minefields: dict[str, Spot] = {}
        self.crates = {f"Crate {n}": crate for n, crate in enumerate(self.ground.crates, 1)}
        self.lying = dict(self.crates)  # those that nobody has picked up
        self.held = dict.fromkeys(bout.players, 0)  # points from objectives
        self.aim_point: Spot | None = None
        self._players = players
        self._seats: dict[str, Commander] = {}
        self.oversee(effective_card, _while_unchanged())
        self.oversee(turns.has_slot, _while_unchanged())

    def play(self, battle: Battle) -> Ending:
        self.battle = battle
        self.appraisal: Appraisal = self.appraiser.once(Appraisal, battle.scenario)
        self.form: Callable[[Unit], Form] = partial(_while_unchanged(), self.appraisal.form)
        self.bands = tuple(shots.bands(self.appraiser.table, battle))
        self.field: Field = field_of(self.ground, self.bands)
        self._seats = {s: self._players[self.bout.players[s]](self, s) for s in battle.sides}
        self._deploy()
        while not self.battle.result:
            self._carry_on()
        return self._ending()

    def _deploy(self) -> None:
        for laid in self.ground.minefields:
            self.do(mines.place_minefield, mines.Placing(laid.density))
            self.note_mines(self.field.spot(laid.at))
        for unit in self.battle.standing():
            zone = self.appraiser.once(zone_of, self.field, self.home(unit), going_of(unit.card))
            taken = self.taken()
            spot = self._seats[unit.side].deploy(unit, [s for s in zone if s not in taken])
            self.battle = record(self, self.battle, unit.but(at=spot.point))
            self.pieces[unit.name] = Piece(
                spot, (spot.point[0], self.ground.depth / 2), unit.card.flies
            )
        self.film(self.battle)

    def _carry_on(self) -> None:
        order = self.battle.order
        assert order
        if order.phase is Phase.MOVEMENT:
            self._seats[order.due[0]].move()
        elif order.phase is Phase.COMBAT:
            self._seats[order.due[0]].attack()
        elif order.phase is Phase.INITIATIVE:
            for seat in self._seats.values():
                seat.prepare()
            self.do(turns.initiative, turns.Nothing())
        else:
            self.do(end_phase.end_turn, turns.Nothing())
            self._score_objectives()
            self.film(self.battle)

    # Acting

    def do(self, action: Action[Battle, Any], params: Value) -> None:
        self.battle = self.take(action, self.battle, params)

    def try_to(self, action: Action[Battle, Any], params: Value) -> bool:
        """Do it, unless the rules refuse."""
        try:
            self.battle = self.take(action, self.battle, params)
        except Refused:
            return False
        return True

    def activated(self) -> None:
        self.activations += 1
        self.film(self.battle)

    def go(self, unit: Unit, gait: Gait, end: Spot, faces: Point) -> None:
        """Move a unit, through whatever mines lie on its way."""
        mined = self.mines_on(unit, gait, end)
        mode: Any = gait.mode.value
        self.do(move, Moving(unit.name, mode, "", end.point))
        piece = self.pieces[unit.name]
        piece.spot, piece.faces = end, faces
        for name in mined:
            self.try_to(mines.enter_minefield, mines.AtMinefield(unit.name, name))

    def note_mines(self, spot: Spot) -> None:
        """Put the minefield that has just been laid on the map."""
        known = {n: at for n, at in self.minefields.items() if n in self.battle.minefields}
        self.minefields = {name: known.get(name, spot) for name in self.battle.minefields}

    def note_tokens(self, spot: Spot) -> None:
        """Put the drone or sensor that has just been made on the map."""
        for name, unit in self.battle.units.items():
            if name not in self.pieces:
                self.pieces[name] = Piece(spot, spot.point, unit.card.flies)

    # The map

    def home(self, unit: Unit) -> float:
        """How far down the table its own edge is."""
        return 0 if unit.side == self.battle.sides[0] else self.ground.depth

    def taken(self) -> set[Spot]:
        units = self.battle.units
        return {p.spot for n, p in self.pieces.items() if not (units[n].gone or units[n].token)}

    def in_the_way(self, unit: Unit, gait: Gait, end: Spot) -> bool:
        """Units pass through friends, but not through enemies on the ground."""
        start = self.pieces[unit.name].spot.point
        return gait.going != "air" and any(
            dist(start, piece.spot.point) < gait.inches
            and off_line(piece.spot.point, start, end.point) < BASE
            for enemy in self.battle.enemies(unit)
            if not (enemy.token or (piece := self.pieces[enemy.name]).aloft)
        )

    def mines_on(self, unit: Unit, gait: Gait, end: Spot) -> list[str]:
        """The fields that a move enters. A jump enters only the one that it lands in."""
        if not self.battle.minefields:
            return []
        here = self.pieces[unit.name].spot.point
        start = end.point if gait.mode is Mode.JUMP else here
        return [
            name
            for name, spot in self.fields()
            if dist(spot.point, here) > MINED and off_line(spot.point, start, end.point) <= MINED
        ]

    def fields(self) -> Iterator[tuple[str, Spot]]:
        return ((name, self.minefields[name]) for name in self.battle.minefields)

    def _line(self, asking: Asking[Any]) -> Line | None:
        near, far = self.pieces[asking.subjects[0]], self.pieces.get(asking.subjects[-1])
        if far:
            return near.line_to(far)
        assert self.aim_point
        return near.spot.lines[self.aim_point]

    def _cover(self, asking: Asking[str]) -> str:
        line = self._line(asking)
        cover = line.out.cover if line and not self.pieces[asking.subjects[-1]].aloft else "open"
        # Only a 'Mech is offered partial cover.
        return cover if cover in asking.options else "woods" if "woods" in cover else "open"

    def _behind(self, name: str, other: str) -> bool:
        return self.pieces[name].has_behind(self.pieces[other].spot.point)

    def _in_minefield(self, asking: Asking[Any]) -> tuple[str, ...]:
        centre = self.minefields[asking.subjects[0]].point
        return tuple(n for n in asking.options if dist(self.pieces[n].spot.point, centre) <= MINED)

    answers: ClassVar[Mapping[Question[Any], Callable[[Any, Asking[Any]], Any]]] = {
        facts.COVER: _cover,
        facts.LINE_OF_SIGHT: lambda self, asking: self._line(asking) is not None,
        spotting.SPOTTER_SEES: lambda self, asking: self._line(asking) is not None,
        facts.WOODS_BETWEEN: lambda self, asking: bool(
            (line := self._line(asking)) and "woods" in line.out.cover
        ),
        facts.IN_ARC: lambda self, asking: not self._behind(*asking.subjects),
        facts.FACING: lambda self, asking: (
            "rear" if self._behind(*asking.subjects[::-1]) else "front"
        ),
        end_phase.IN_WATER: lambda self, asking: (
            self.pieces[asking.subjects[0]].spot.kind is Kind.WATER
        ),
        mines.IN_MINEFIELD: _in_minefield,
    }

    def ask(self, asking: Asking[Any]) -> Any:
        answer = super().ask(asking)
        if asking.side and isinstance(asking.question, Choice) and not asking.foregone:
            return self._seats[asking.side].choose(asking)
        return answer

    # Scoring

    def _score_objectives(self) -> None:
        standing = [unit for unit in self.battle.standing() if not unit.token]
        for objective in self.ground.objectives:
            near = {
                unit.side: None
                for unit in standing
                if dist(self.pieces[unit.name].spot.point, objective.at) <= objective.radius
            }
            if len(near) == 1:
                (side,) = near
                self.held[side] += objective.points
                self.note(f"{side} scores {objective.points} for an objective.")

    def _carried(self, side: str) -> Iterator[Crate]:
        return (self.crates[load.name] for u in self.battle.standing(side) for load in u.loads)

    def _ending(self) -> Ending:
        """The last side on the table wins; or else points destroyed, held and carried decide."""
        battle, sides = self.battle, self.battle.sides
        lost = {side: end_phase.points_lost(battle, side) for side in sides}
        alive = [any(not unit.token for unit in battle.standing(side)) for side in sides]
        points = [self.held[s] - lost[s] + sum(c.points for c in self._carried(s)) for s in sides]
        first, second = zip(alive, points if all(alive) else (0, 0), strict=True)
        fielded = {
            side: sum(unit.card.points for unit in battle.units.values() if unit.side == side)
            for side in sides
        }
        losses = {side: lost[side] / (fielded[side] or 1) for side in sides}
        return Ending(None if first == second else sides[second > first], losses, self.turn(battle))

    # The report's map

    def turn(self, battle: Battle) -> int:
        assert battle.order
        return battle.order.turn

    def backdrop(self) -> Backdrop:
        ground = self.ground
        patches = (Patch(area.corners, area.kind, _COLOURS[area.kind]) for area in ground.terrain)
        return Backdrop(ground.width, ground.depth, tuple(patches))

    def tokens(self, battle: Battle) -> Iterable[Token]:
        for objective in self.ground.objectives:
            yield Token("Objective", objective.at, radius=objective.radius)
        yield from (Token(name, crate.at, radius=0.6) for name, crate in self.lying.items())
        for name, spot in self.fields():
            yield Token(name, spot.point, text=f"density {battle.minefields[name].density}")
        for cloud in battle.smoke.values():
            if isinstance(cloud.at, tuple) and not cloud.forming:
                yield Token("Smoke", cloud.at, radius=cloud.length / 2)
        for unit in battle.standing():
            left = (unit.armour + unit.structure) / (unit.card.armour + unit.card.structure)
            text = f"armour {unit.armour}, structure {unit.structure}, heat {unit.heat}"
            point = self.pieces[unit.name].spot.point
            yield Token(unit.name, point, unit.side, text, BASE / (1 + unit.token), left)


def _while_unchanged() -> Callable[[Callable[[Unit], Any], Unit], Any]:
    """Keeps the answer to a query about a unit, for as long as that unit stays as it is."""
    known: dict[str, tuple[Unit, Any]] = {}

    def recall(proceed: Callable[[Unit], Any], unit: Unit) -> Any:
        last = known.get(unit.name)
        if last is None or last[0] is not unit:
            last = known[unit.name] = unit, proceed(unit)
        return last[1]

    return recall


def zone_of(appraiser: object, field: Field, home: float, going: str) -> list[Spot]:
    """Where a unit may be set up, from left to right."""
    near = (s for s in field.spots.values() if abs(s.point[1] - home) <= field.ground.deployment)
    return sorted((s for s in near if field.can_stand(s, going)), key=lambda spot: spot.point)
