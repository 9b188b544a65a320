"""A mission in one battle: its objectives, its units and the score."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from tableside.engine.core.results import Scoreline
from tableside.engine.core.table import Table
from tableside.engine.core.values import FrozenMap
from tableside.engine.own_rules.hooks import Frame, SideRole
from tableside.engine.own_rules.missions.checking import EACH, KINDS_FOR, OF_UNITS, CheckedMission
from tableside.engine.own_rules.missions.layout import MissionMap, opposite, places, usual_places
from tableside.engine.own_rules.missions.schema import Arrival, Objective, Part, Tally
from tableside.engine.own_rules.missions.state import MISSION, MissionState, Status
from tableside.engine.own_rules.missions.support import TABLE
from tableside.geometry.plane import Point, Polygon

P = TypeVar("P", bound=Part)


@dataclass(frozen=True)
class Marker:
    """One of the like things that an objective stands for, with the side that is its `owner`."""

    label: str
    objective: Objective
    owner: str = ""
    place: str | Point = ""  # on the game's map: a hex or a point


@dataclass(frozen=True)
class MissionInPlay:
    """A mission as it stands in a battle. If it is `public`, secret objectives score nothing."""

    mission: CheckedMission
    table: Table
    battle: Any
    public: bool = False

    @cached_property
    def state(self) -> MissionState:
        """What the battle remembers of it."""
        return MISSION.of(self.battle)

    @property
    def turn(self) -> int:
        """The number of the present turn."""
        return self.mission.support.turn(self.battle)

    def after(self, battle: Any) -> "MissionInPlay":
        """The same mission in a later battle."""
        return replace(self, battle=battle)

    def as_seen(self) -> "MissionInPlay":
        """As anyone may see it. Secrets come out when the battle is over."""
        return replace(self, public=not self.battle.result)

    def sides(self, part: object, key: str = "role") -> tuple[str, ...]:
        """The side in the role that one of a part's keys names, or else both."""
        role, first = self.mission.named(part, key), self.state.first
        if role in ("", EACH):
            return tuple(self.battle.sides)
        return (first if role == next(iter(self.mission.roles)) else self.battle.opponent(first),)

    def in_play(self, parts: Iterable[P], side: str | None = None) -> list[P]:
        """The parts that the set-up rolls have left in, and that apply to a side."""
        return [
            part
            for part in parts
            if self.mission.named(part, "only") in ("", *self.state.results)
            if side is None or side in self.sides(part)
        ]

    def arrival(self, side: str) -> Arrival | None:
        """How a side comes to the table, if the mission says."""
        return next(iter(self.in_play(self.mission.written.arrivals, side)), None)

    def holds(self, part: object, key: str, about: Any) -> bool:
        """Whether one of a part's conditions holds for a unit or a side."""
        return bool(self.mission.condition(part, key).holds(self.table, self._frame(about)))

    def amount(self, part: object, key: str, about: Any) -> int:
        """One of a part's amounts, for a unit or a side."""
        return int(self.mission.amount(part, key).number(self.table, self._frame(about)))

    def _frame(self, about: Any) -> Frame:
        return Frame([SideRole(about) if isinstance(about, str) else about], self, self.battle)

    # Objectives

    @cached_property
    def markers(self) -> list[Marker]:
        """Every objective in play, one by one."""
        objectives = self.in_play(self.mission.written.objectives)
        return [marker for each in objectives for marker in self._markers(each)]

    def _markers(self, objective: Objective) -> Iterator[Marker]:
        count, written = self.state.counts.get(objective.key, 1), self.mission.written
        marked = self.mission.support.marked(self.battle) if objective.marked else ()
        given = list(marked or places(written, objective.at))[:count]
        given += usual_places(written, count, bool(objective.owner))[len(given) :]
        for owner in self.sides(objective, "owner") if objective.owner else [""]:
            for index, place in enumerate(given):
                number = (isinstance(place, str) and place) or (str(index + 1) * (count > 1))
                label = " ".join(filter(None, (owner, objective.name, number)))
                if not (isinstance(place, str) or marked):
                    its_own = not objective.at or self.mission.named(objective, "owner") == EACH
                    turned = its_own and owner not in ("", self.state.first)
                    place = opposite(written, place) if turned else place
                    place = self.map.objective_at(self.table, place) if self.map else ""
                yield Marker(label, objective, owner, place if self.map else "")

    @cached_property
    def map(self) -> MissionMap | None:
        """The battle's map, if it has one."""
        on_map = self.mission.support.on_map
        if not (on_map and (size := on_map.size(self.battle))):
            return None
        turned = self.state.first != self.battle.sides[0]
        return MissionMap(on_map, self.battle, self.mission.written, size, turned)

    def zone(self, side: str) -> Polygon | None:
        """Where on the map a side sets up, if the mission says."""
        zone = next(iter(self.in_play(self.mission.written.zones, side)), None)
        if not (zone and self.map):
            return None
        shared = zone.shape != "area" or len(self.sides(zone)) == 2
        return self.map.zone(zone, shared and side != self.state.first)

    def home_depth(self, side: str) -> float:
        """How near its own edge of the map a side must bring what it carries."""
        zones = self.in_play(self.mission.written.zones, side)
        return next((zone.depth for zone in zones if zone.shape == "edge" and zone.depth), 0)

    def carrier(self, marker: Marker) -> Any:
        """The unit in the battle that carries an objective, if any."""
        names = self.status(marker).units if marker.objective.kind == "carried" else ()
        units = (self.battle.units[name] for name in names if name in self.battle.units)
        return next((unit for unit in units if not unit.gone), None)

    def place_of(self, marker: Marker) -> str | Point:
        """Where an objective is on the map now."""
        carrier, at = self.carrier(marker), self.status(marker).at
        at = (self.map and carrier and self.map.where(carrier)) or at
        return self.map.place(at) if self.map and at else marker.place

    def area_of(self, marker: Marker) -> Polygon | None:
        """The part of the map that an objective is, if it is its owner's zone."""
        is_zone = marker.objective.kind == "zone" and marker.owner and not marker.objective.at
        if not (is_zone and self.map):
            return None
        return self.zone(marker.owner) or self.map.strip(marker.owner)

    def reach_of(self, marker: Marker) -> float:
        """From how far away an objective is taken on the map."""
        return marker.objective.within or (self.map.support.reach if self.map else 0)

    def units_near(self, marker: Marker) -> list[Any] | None:
        """The units that the map has at an objective, or None if only the players can tell."""
        if not (self.map and marker.place):
            return None
        if area := self.area_of(marker):
            return self.map.units_in(area)
        return self.map.units_near(self.place_of(marker), self.reach_of(marker))

    def status(self, marker: Marker) -> Status:
        """How an objective stands."""
        return self.state.statuses.get(marker.label, Status())

    def counted_by(self, tally: Tally, side: str) -> list[Marker]:
        """The objectives that a tally looks at for a side, whichever of them are secret."""
        owners = {"own": side, "enemy": self.battle.opponent(side)}
        return [
            marker
            for marker in self.markers
            if marker.objective.kind in KINDS_FOR.get(tally.per, ())
            if self.mission.named(tally, "of") in ("", marker.objective.key)
            if marker.owner == owners.get(tally.whose, marker.owner)
        ]

    def won(self, side: str, key: str = "") -> int:
        """How many of an objective, or of any, a side holds, has destroyed or has taken home."""
        markers = (each for each in self.markers if key in ("", each.objective.key))
        return sum(self._times_won(each, side) for each in markers if self._matters(each, side))

    def _times_won(self, marker: Marker, side: str) -> int:
        status = self.status(marker)
        return (status.holder == side) or list(status.delivered.values()).count(side)

    def _matters(self, marker: Marker, side: str) -> bool:
        if not marker.objective.secret:
            return True
        pickers = self.sides(marker.objective, "secret")
        picked = self.state.secrets.get(side if side in pickers else pickers[0], ())
        return marker.label in picked and not self.public

    # Units

    def force(self, side: str) -> list[Any]:
        """Every unit that a side has fielded."""
        return list(self.mission.support.force(self.battle, side))

    def is_destroyed(self, unit: Any) -> bool:
        """Whether a unit is gone, other than by leaving the table or waiting off it."""
        return bool(unit.gone) and unit.name not in self.state.absent

    def absent(self, side: str, *reasons: str) -> list[Any]:
        """A side's units that are off the table for one of these reasons."""
        away = self.state.absent
        return [u for u in self.force(side) if u.name in away and away[u.name].why in reasons]

    def with_absent_units(self) -> Any:
        """The battle with every unit that is away, unharmed, back in it."""
        battle = self.battle
        for name, absence in self.state.absent.items():
            battle = self.mission.support.bring_back(self.table, battle, name, absence.strength)
        return battle

    def _never_arrived(self, side: str) -> list[Any]:
        reserves, again = self.mission.support.reserves, self.state.returned
        waiting = (u for u in self.force(side) if reserves and reserves.place(u) != TABLE)
        waiting = (u for u in waiting if not (u.gone or u.name in again))
        return [*waiting, *self.absent(side, "reserve")] if self.time_is_up else []

    def _lost(self, tally: Tally, side: str) -> list[Any]:
        force, again = self.force(side), self.state.returned
        lost = [u for u in force for _ in range(self.is_destroyed(u) + again.count(u.name))]
        return lost + (self._never_arrived(side) if tally.never_arrived else [])

    # The score

    def tally(self, tally: Tally, side: str) -> int:
        """What a tally comes to for a side, as things stand."""
        if not self.holds(tally, "when", side):
            return 0
        markers = [each for each in self.counted_by(tally, side) if self._matters(each, side)]
        if tally.per in OF_UNITS:
            units = (u for u in self._units(tally, side, markers) if self.holds(tally, "units", u))
            points = sum(self.amount(tally, "points", unit) for unit in units) // tally.every
        else:
            count = sum(self._count(tally, each, side) for each in markers) + (tally.per == "once")
            points = count // tally.every * self.amount(tally, "points", side)
        return min(points, tally.most or points)

    def _count(self, tally: Tally, marker: Marker, side: str) -> int:
        status = self.status(marker)
        if tally.per == "damage":
            return status.damage * (marker.owner != side)
        carrying = any(u.name in status.units and not u.gone for u in self.force(side))
        times = carrying if tally.per == "carried" else self._times_won(marker, side)
        return times * marker.objective.worth

    def _units(self, tally: Tally, side: str, markers: Sequence[Marker]) -> list[Any]:
        match tally.per:
            case "unit-in":
                there = {name for each in markers for name in self.status(each).units}
                return [u for u in self.force(side) if u.name in there and not u.gone]
            case "kill" | "loss":
                loser = side if tally.per == "loss" else self.battle.opponent(side)
                return self._lost(tally, loser)
            case "exit":
                return self.absent(side, "exit")
        return [unit for unit in self.force(side) if not self.is_destroyed(unit)]

    def score(self, side: str) -> int:
        """A side's points: those that it has banked, and those that it would have at the end."""
        at_end = (e for e in self.in_play(self.mission.written.scoring, side) if e.at == "end")
        points = sum(turn.get(side, 0) for turn in self.state.banked.values())
        points += sum(self.tally(each, side) for each in at_end)
        points = self.mission.support.score(self.table, self.battle, side, points)
        return points + self.state.corrections.get(side, 0)

    def scores(self) -> FrozenMap[str, int]:
        """Each side's score."""
        return FrozenMap((side, self.score(side)) for side in self.battle.sides)

    def scoreline(self) -> Scoreline:
        """The score as anyone may see it."""
        return Scoreline(self.turn, self.as_seen().scores(), "victory points")

    # The end

    @property
    def is_last_turn(self) -> bool:
        """Whether the game ends with this turn, unless a die gives it one more."""
        return 0 < self.mission.support.last_turn(self.battle) <= self.turn

    @property
    def time_is_up(self) -> bool:
        """Whether the last turn has ended."""
        return self.is_last_turn and self.state.scored == self.turn
