"""The end of a turn: who holds what, the points that are banked, and the roll for one more."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from tableside.engine.core.questions import YES_NO, Fact, UnitId
from tableside.engine.core.table import Table
from tableside.engine.core.values import FrozenMap
from tableside.engine.own_rules.missions import absences
from tableside.engine.own_rules.missions.ending import is_deserted, sudden_wins
from tableside.engine.own_rules.missions.schema import Scoring
from tableside.engine.own_rules.missions.scoring import Marker, MissionInPlay
from tableside.engine.own_rules.missions.state import Status, changed
from tableside.engine.own_rules.written import results_of

# Each is about (the turn, an objective), so that no answer is taken for a later turn's.
HOLDER = Fact("objective_holder", "Who holds {last}?", str, "")
CARRIER = Fact("objective_carrier", "Who has {last}?", str, "")
UNITS_AT = Fact[tuple[str, ...]]("units_at", "Units at {last}", tuple[UnitId, ...], (), many=True)
DAMAGE = Fact("objective_damage", "Damage to {last} so far", int, 0, widget="number")
REACHED = Fact("objective_reached", "Is an enemy unit at {last}?", bool, False, YES_NO)
DESTROYER = Fact("objective_destroyer", "Who has destroyed {last}?", str, "")
QUESTIONS = (HOLDER, CARRIER, UNITS_AT, DAMAGE, REACHED, DESTROYER)

T = TypeVar("T")

NOBODY = ""
_HOME = "home: "  # before a side's name


def end_turn(play: MissionInPlay) -> Any:
    """The battle with the turn scored, and with the units that come on in the next."""
    play = play.after(changed(_with_objectives(play, due(play)), scored=play.turn))
    play = play.after(_banked(play))
    if sudden_wins(play) and (unasked := [m for m in due(play, True) if m not in due(play)]):
        play = play.after(_with_objectives(play, unasked))
    scores = play.as_seen().scores()
    play.table.note(f"Score: {', '.join(f'{side} {n}' for side, n in scores.items())}.")
    if sudden_wins(play) or is_deserted(play):
        return play.battle
    if play.is_last_turn and (need := play.state.extra_turn):
        battle = changed(play.battle, extra_turn=None)
        if play.table.passes(need, "One more turn"):
            battle = play.mission.support.with_last_turn(battle, play.turn + 1)
        play = play.after(battle)
    return play.battle if play.is_last_turn else absences.bring_on(play)


def has_questions(play: MissionInPlay) -> bool:
    """Whether ending the turn now would ask the players anything."""
    markers = (each for each in due(play) if play.units_near(each) is None)
    return any(markers) or any(absences.waiting(play, side) for side in play.battle.sides)


def due(play: MissionInPlay, at_end: bool = False) -> list[Marker]:
    """The objectives that must be looked at as this turn ends."""
    written, mission = play.mission.written, play.mission
    scoring = play.in_play(written.scoring)
    now = [each for each in scoring if _banks(each, play.turn)]
    tests = (*play.in_play(written.sudden_death), *now)
    read = {w.removeprefix("enemy-") for t in tests for w in mission.condition(t, "when").words}
    read |= {w.removeprefix("enemy-") for t in now for w in mission.amount(t, "points").words}
    now += (each for each in scoring if each.at == "end" and "score" in read)
    counted = [m for each in now for side in play.sides(each) for m in play.counted_by(each, side)]
    at_end = at_end or play.is_last_turn or is_deserted(play)

    def is_due(marker: Marker) -> bool:
        objective = marker.objective
        if objective.kind in ("carried", "destroyed") and play.status(marker).holder:
            return False
        has_a_past = objective.kind in ("kept", "carried") or objective.need
        is_read = objective.kind != "zone" and not read.isdisjoint(("objectives", objective.key))
        return bool(at_end or has_a_past or is_read or marker in counted)

    return list(filter(is_due, play.markers))


def _banks(scoring: Scoring, turn: int) -> bool:
    spans = (results_of(span) for span in (scoring.turns or "1+").split(",") if span)
    return scoring.at == "each-turn" and any(low <= turn <= high for low, high in spans)


def _banked(play: MissionInPlay) -> Any:
    def earned(side: str) -> int:
        scoring = play.in_play(play.mission.written.scoring, side)
        return sum(play.tally(each, side) for each in scoring if _banks(each, play.turn))

    points = FrozenMap((side, n) for side in play.battle.sides if (n := earned(side)))
    banked, turn = play.state.banked, str(play.turn)
    return changed(play.battle, banked=banked.set(turn, points) if points else banked.without(turn))


def _with_objectives(play: MissionInPlay, markers: Sequence[Marker]) -> Any:
    now = play.table.each(lambda table, marker: _Look(play, table, marker).status(), markers)
    statuses = play.state.statuses
    for marker, status in zip(markers, now, strict=True):
        if status != play.status(marker):
            play.table.note(f"{marker.label}: {in_words(marker, status, play.turn) or 'nobody'}.")
            statuses = statuses.set(marker.label, status)
    return changed(play.battle, statuses=statuses)


def in_words(marker: Marker, status: Status, turn: int = 0) -> str:
    """How an objective stands, or nothing if it is as it began."""
    kind = marker.objective.kind
    if kind == "destroyed":
        damage = f"{status.damage} of {marker.objective.hit_points} damage" * bool(status.damage)
        return f"destroyed by {status.holder}" if status.holder else damage
    if kind == "carried" and (side := status.holder or status.delivered.get(str(turn))):
        return f"taken home by {side}"
    if status.holder:
        return f"held by {status.holder}"
    units = ", ".join(status.units) if kind in ("carried", "zone") else ""
    return f"carried by {units}" if units and kind == "carried" else units


@dataclass(frozen=True)
class _Look:
    """A look at one objective. The players are asked whatever the map does not show."""

    play: MissionInPlay
    table: Table
    marker: Marker

    def status(self) -> Status:
        objective = self.marker.objective
        ways: dict[str, Callable[[Status], Status]] = {
            "zone": lambda was: was.but(units=self._units_there(self._scorers())),
            "carried": self._carried,
            "destroyed": self._damaged if objective.hit_points else self._demolished,
        }
        held = self._by_majority if objective.majority else self._held
        return ways.get(objective.kind, held)(self.play.status(self.marker))

    def _ask(self, fact: Fact[Any], **how: Any) -> Any:
        objective, length = self.marker.objective, self.play.mission.game.length
        reach = f" (within {length.format(objective.within)})" if objective.within else ""
        wording = fact.prompt.format(last=self.marker.label + reach * (fact is not DAMAGE))
        subjects = f"turn {self.play.turn}", self.marker.label
        return self.table.measure(fact, *subjects, wording=wording, **how)

    @cached_property
    def _near(self) -> list[Any] | None:
        return self.play.units_near(self.marker)

    def _known(self, answer: T) -> T | None:
        return None if self._near is None else answer

    def _able(self, sides: Iterable[str] = ()) -> list[Any]:
        """The units on the table that could take it."""
        play, near = self.play, self._near
        units = (unit for side in sides or play.battle.sides for unit in play.force(side))
        return [
            unit
            for unit in units
            if not unit.gone and unit.name in play.battle.units and play.mission.game.on_table(unit)
            if (near is None or unit in near) and play.holds(self.marker.objective, "by", unit)
        ]

    def _raiders(self) -> list[str]:
        return [side for side in self.play.battle.sides if side != self.marker.owner]

    def _scorers(self) -> Iterator[Any]:
        play, written = self.play, self.play.mission.written
        for unit in self._able():
            tallies = play.in_play((*written.scoring, *written.tie_breaks), unit.side)
            counting = (each for each in tallies if self.marker in play.counted_by(each, unit.side))
            if any(play.holds(each, "units", unit) for each in counting):
                yield unit

    def _units_there(self, units: Iterable[Any]) -> tuple[str, ...]:
        options = {unit.name: unit.name for unit in units}
        still = tuple(name for name in self.play.status(self.marker).units if name in options)
        known = self._known(tuple(options))
        return tuple(self._ask(UNITS_AT, options=options, default=still, known=known))

    def _kept_by(self, was: Status) -> str:
        return was.holder if self.marker.objective.kind == "kept" else NOBODY

    def _held(self, was: Status) -> Status:
        sides, keeper = list(dict.fromkeys(unit.side for unit in self._able())), self._kept_by(was)
        options = {keeper: keeper or "Nobody", **{side: side for side in sides}}
        alone = sides[0] if len(sides) == 1 else keeper
        known = self._known(alone)
        return was.but(holder=self._ask(HOLDER, options=options, default=was.holder, known=known))

    def _by_majority(self, was: Status) -> Status:
        play, objective = self.play, self.marker.objective
        weights = {unit.name: play.amount(objective, "majority", unit) for unit in self._able()}
        there = self._units_there(play.battle[name] for name in weights if weights[name])
        totals = {
            side: sum(weights[name] for name in there if play.battle[name].side == side)
            for side in play.battle.sides
        }
        most = [side for side, total in totals.items() if total == max(totals.values())]
        return was.but(holder=most[0] if len(most) == 1 else self._kept_by(was), units=there)

    def _carried(self, was: Status) -> Status:
        options = {NOBODY: "Nobody", **{u.name: u.name for u in self._able(self._raiders())}}
        options |= {_HOME + side: f"{side} has taken it home" for side in self._raiders()}
        usual, known = next(iter(was.units), NOBODY), self._known(self._carrier_on_the_map())
        answer = self._ask(CARRIER, options=options, default=usual, known=known)
        turn, side, on_map = str(self.play.turn), answer.removeprefix(_HOME), self.play.map
        if not answer.startswith(_HOME):
            at = on_map.where(self.play.battle[answer]) if on_map and answer else was.at
            return Status(NOBODY, (answer,) * bool(answer), 0, was.delivered.without(turn), at)
        if self.marker.objective.returns:
            return Status(delivered=was.delivered.set(turn, side))
        return Status(holder=side)

    def _carrier_on_the_map(self) -> str:
        """Its carrier keeps it until it is home. A unit picks it up if no enemy is as near."""
        play, name = self.play, NOBODY
        if play.map and (carrier := play.carrier(self.marker)):
            is_home = play.map.is_by_edge(carrier, carrier.side, play.home_depth(carrier.side))
            name = _HOME + carrier.side if is_home else carrier.name
        elif play.map and (raider := self._unopposed()):
            name = raider.name
        return name

    def _unopposed(self) -> Any:
        """A unit at it that could take it, if no enemy is there."""
        able = self._able(self._raiders())
        return next((u for u in able if all(e.side == u.side for e in self._near or ())), None)

    def _damaged(self, was: Status) -> Status:
        most, on_map = self.marker.objective.hit_points or 0, self.play.map
        options = {points: str(points) for points in range(most + 1)}
        known = was.damage if on_map and on_map.support.attacks_objectives else None
        damage = self._ask(DAMAGE, options=options, default=was.damage, known=known)
        return damaged(self.play, self.marker, damage)

    def _demolished(self, was: Status) -> Status:
        label, need = self.marker.label, self.marker.objective.need
        if not need:
            options = {NOBODY: "Nobody", **{side: side for side in self._raiders()}}
            known = self._known(raider.side if (raider := self._unopposed()) else NOBODY)
            return Status(self._ask(DESTROYER, options=options, known=known))
        able = self._able(self._raiders())
        reached = able and self._ask(REACHED, known=self._known(True))
        blown_up = reached and self.table.passes(need, f"Destroying {label}")
        return Status(self._raiders()[0]) if blown_up else was


def damaged(play: MissionInPlay, marker: Marker, damage: int, by: str = "") -> Status:
    """The status of an objective that has taken this much damage, from its owner's enemy."""
    is_destroyed = damage >= (marker.objective.hit_points or 0)
    return Status(
        (by or play.battle.opponent(marker.owner)) if is_destroyed else NOBODY, damage=damage
    )
