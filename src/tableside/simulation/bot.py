"""What every game's bot has in common: missions, and the actions that a club has added."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from random import Random
from typing import Any, TypeVar, cast

from tableside.engine.core.questions import AskedQuestion
from tableside.engine.own_rules.missions import absences, setting_up
from tableside.engine.own_rules.missions.running import Leaving, leave_the_table, mission_in_play
from tableside.engine.own_rules.missions.scoring import MissionInPlay
from tableside.simulation import club_actions
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.goals import (
    Goal,
    counts_kills,
    is_ahead,
    is_too_late,
    mission_goals,
    scores_by_leaving,
)
from tableside.simulation.player import Decision, Player

B = TypeVar("B")
T = TypeVar("T")

WORN = 0.6  # the share of its worth below which a unit is pulled out, where a mission allows that


class Bot(Player[B]):
    """The base of a game's bot. What it remembers only saves work, or stops it repeating itself.

    `battlefield` is the game's own summary of the map, which both sides' bots may share.
    """

    def __init__(self, appraiser: Appraiser, battlefield: Any, side: str, rng: Random) -> None:
        self.appraiser, self.table, self.once = appraiser, appraiser.table, appraiser.once
        self.battlefield, self.side, self.rng = battlefield, side, rng
        self.tactics = appraiser.rulebook.game.tactics
        self.plays_mission = True
        self._done: set[Hashable] = set()

    @abstractmethod
    def is_due(self, battle: B) -> bool:
        """Whether the battle is waiting for its side."""

    @abstractmethod
    def setting_up(self, battle: B) -> Iterable[Decision]:
        """What it has yet to do to deploy its units. Every kind of player deploys alike."""

    @abstractmethod
    def orders(self, battle: B) -> Iterable[Decision]:
        """The rest of its `decisions`."""

    def decisions(self, battle: B) -> Iterator[Decision]:
        yield from self.setting_up(battle)
        yield from self.leaving(battle)
        yield from self.orders(battle)

    def leaving(self, battle: B) -> Iterator[Decision]:
        """The units that it takes off the table, where a mission allows that."""
        if mission := self.mission(battle):
            for unit in mission.battle.living(self.side):
                ways = [*absences.ways_off(mission, unit)]
                if "exit" in ways:
                    yield Decision(leave_the_table, Leaving(unit.name), "It has got through")
                elif ways and self.wants_out(battle, unit):
                    yield Decision(
                        leave_the_table, Leaving(unit.name, "recall"), "It would not last"
                    )

    def choose(self, battle: B, asked: AskedQuestion[T], actor: str | None) -> T:
        if asked.question is setting_up.SECRET:
            picked: T = self.rng.choice(list(asked.options))
            return picked
        mission = self.mission(battle) if asked.question is absences.BRINGS_ON else None
        if mission and counts_kills(mission, mission.battle.opponent(self.side)):
            units = (mission.battle[name] for name in asked.options)
            return cast(T, tuple(u.name for u in units if not self._is_idle(mission, u)))
        return super().choose(battle, asked, actor)

    def wants_out(self, battle: B, unit: Any) -> bool:
        """Whether a unit may be pulled out, and is likelier to give away a kill than to score."""
        mission = self.mission(battle)
        if not (mission and (arrival := mission.arrival(self.side)) and arrival.returns):
            return False
        is_at_risk = counts_kills(mission, mission.battle.opponent(self.side))
        return is_at_risk and (self.tactics.fit(unit) < WORN or self._is_idle(mission, unit))

    def _is_idle(self, mission: MissionInPlay, unit: Any) -> bool:
        """Whether a unit whose side scores by getting through cannot do so, or need not.

        Slower units are shot more often than they get there, so it sends only its quickest.
        """
        if not scores_by_leaving(mission, self.side):
            return False
        leads = is_ahead(mission, self.side)
        pace = self.tactics.pace(self.table, unit)
        quickest = max(self.tactics.pace(self.table, each) for each in mission.force(self.side))
        return leads or pace < quickest or is_too_late(mission, unit, pace)

    def mission(self, battle: B) -> MissionInPlay | None:
        """The mission that it is playing for, if any."""
        return mission_in_play(self.table, battle) if self.plays_mission else None

    def goals(self, battle: B, usual: Iterable[Goal]) -> list[Goal]:
        """The mission's goals; or, with no mission, the `usual` ones of the game."""
        if mission := mission_in_play(self.table, battle):
            return mission_goals(mission, self.side) if self.plays_mission else []
        return list(usual)

    def has_done(self, battle: B, *what: Hashable) -> bool:
        """Whether it has dealt with something in the battle's turn."""
        return (self.tactics.turn(battle), *what) in self._done

    def first_time(self, battle: B, *what: Hashable) -> bool:
        """Whether it has yet to deal with something in this turn. From now on, it `has_done` so."""
        count = len(self._done)
        self._done.add((self.tactics.turn(battle), *what))
        return len(self._done) > count

    def free_actions(self, battle: B, name: str) -> Iterator[Decision]:
        """Each of the club's free actions for a unit or its side, once a turn, unless it harms."""
        for action in club_actions.own_actions(self.appraiser, battle, name, free=True):
            if self.first_time(battle, action.do, name):
                best = club_actions.best_use(self.appraiser, battle, action, name)
                if best and best[0] >= 0:
                    yield best[1]

    def with_club_actions(
        self, battle: B, name: str, usual: Iterable[Decision]
    ) -> Iterator[Decision]:
        """A unit's usual decisions, after the club's free actions and any that promises more."""
        yield from self.free_actions(battle, name)
        usual = iter(usual)
        first = next(usual, None)
        better = club_actions.instead_of(self.appraiser, battle, name, first, self.rng)
        yield from filter(None, (better, first))
        yield from usual
