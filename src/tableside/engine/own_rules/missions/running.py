"""Lays a mission on a game's rules. It changes nothing until the players have set it up."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, cast

from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.questions import Refused, UnitId
from tableside.engine.core.results import as_verdict
from tableside.engine.core.rules import Action
from tableside.engine.core.table import Rule, Table
from tableside.engine.core.values import FrozenMap, Value
from tableside.engine.declarations.house_rules import Body, Override, Stage
from tableside.engine.own_rules.missions import absences, ending, setting_up, showing, turn_end
from tableside.engine.own_rules.missions.checking import CheckedMission
from tableside.engine.own_rules.missions.scoring import MissionInPlay
from tableside.engine.own_rules.missions.state import MISSION, changed
from tableside.engine.own_rules.missions.support import is_decided, turn_scored
from tableside.engine.widgets.board import Board
from tableside.engine.widgets.forms import Offer

Offers = tuple[Offer, ...]


class Nothing(Value):
    """The parameters of an action that has none."""


class Leaving(Value):
    """A unit that leaves the table: by the "exit" that scores, or by a "recall" to return."""

    unit: UnitId
    why: Literal["exit", "recall"] = "exit"


def mission_in_play(table: Table, battle: Any) -> MissionInPlay | None:
    """The mission of the rulebook in force, if it has been set up in this battle."""
    mission = table.rulebook.written.mission
    is_set_up = mission and MISSION.of(battle).mission == mission.rule.name
    return MissionInPlay(mission, table, battle) if is_set_up else None


def _as_mission(table: Table, work: Callable[[], Any]) -> Any:
    name = table.rulebook.written.mission.rule.name
    return cast(Dispatcher, table).run_as(name, lambda _: work())


def _playing(table: Table, battle: Any) -> MissionInPlay:
    if (play := mission_in_play(table, battle)) is None or battle.result:
        raise Refused("No mission is being played.")
    return play


@Action
def set_up_mission(table: Table, battle: Any, _: Nothing) -> Any:
    """Give out the roles, make the mission's rolls, and pick secret objectives and reserves."""
    if reason := _why_not_set_up(table, battle):
        raise Refused(reason)
    play = MissionInPlay(table.rulebook.written.mission, table, battle)
    return _as_mission(table, partial(setting_up.set_up, play))


def _why_not_set_up(table: Table, battle: Any) -> str | None:
    if mission_in_play(table, battle) or battle.result:
        return "It is too late to set the mission up."
    force = table.rulebook.written.mission.support.force
    empty = [side for side in battle.sides if not any(force(battle, side))]
    return f"{empty[0]} needs a force first." if empty else None


@Action
def leave_the_table(table: Table, battle: Any, leaving: Leaving) -> Any:
    """A unit that has moved off the table leaves the battle, with any that it carries."""
    play = _playing(table, battle)
    if leaving.why not in absences.ways_off(play, battle[leaving.unit]):
        raise Refused(f"{leaving.unit} cannot leave the table now.")
    return _as_mission(table, partial(absences.take_off, play, leaving.unit, leaving.why))


@Action
def call_time(table: Table, battle: Any, _: Nothing) -> Any:
    """Time has run out, so this turn is the last."""
    play = _playing(table, battle)
    table.note(f"Time is called: turn {play.turn} is the last.")
    return play.mission.support.with_last_turn(changed(battle, extra_turn=None), play.turn)


DECLARATIONS = (
    *(set_up_mission, leave_the_table, call_time),
    *(*setting_up.QUESTIONS, *turn_end.QUESTIONS, *absences.QUESTIONS),
)


class _InPlay(Override):
    """Runs `body(play, proceed, *arguments)` while the mission is in play, and earns no badge."""

    def over(self, inner: Body) -> Body:
        def run(table: Table, *args: Any) -> Any:
            battle = next(each for each in args if hasattr(each, "sides"))
            play = mission_in_play(table, battle)
            return self.body(play, partial(inner, table), *args) if play else inner(table, *args)

        return run


def overrides(mission: CheckedMission) -> Iterator[Override]:
    """All that a mission changes."""
    support, marking, name = mission.support, mission.game.marking, mission.rule.name
    assert marking
    bodies: list[tuple[Rule[..., Any] | None, Body]] = [
        (turn_scored, _score_turn),
        (is_decided, lambda play, *_: bool(ending.result_of(play))),
        (support.verdict, lambda play, *_: (end := ending.result_of(play)) and as_verdict(end)),
        (support.wipe_out, lambda play, *_: ending.wipe_out(play)),
        (support.reserves.start if support.reserves else None, _start),
        (marking.board, _board),
        (support.secrets, _secrets),
        (marking.offers, _unit_offers),
        (marking.table_offers, _table_offers),
        *((rule, _dials) for rule in dict.fromkeys((marking.dials, marking.table_dials))),
    ]
    yield from (_InPlay(name, r, "intercepts", body, Stage.EARLY) for r, body in bodies if r)
    if marking.table_offers:
        yield Override(name, marking.table_offers, "adjusts", _until_set_up, Stage.LATE)
    if marking.board:
        yield Override(name, marking.board, "adjusts", _ask_for_set_up, Stage.LATE)


def _score_turn(play: MissionInPlay, *_: Any) -> Any:
    return _as_mission(play.table, partial(turn_end.end_turn, play))


def _start(play: MissionInPlay, proceed: Body, battle: Any, params: Any) -> Any:
    absences.check_reserves(play)
    return proceed(absences.with_first_waves(play), params)


def _board(play: MissionInPlay, proceed: Body, battle: Any, *seen_by: Any) -> Board:
    board = showing.with_mission(play, proceed(battle, *seen_by))
    if not play.state.absent:
        return board
    return showing.with_absent_cards(play, board, proceed(play.with_absent_units(), *seen_by))


def _secrets(play: MissionInPlay, proceed: Body, *args: Any) -> Board:
    sides = (args[-1],) if isinstance(args[-1], str) else args[-1]
    return showing.with_secrets(play, proceed(*args), sides)


def _dials(play: MissionInPlay, proceed: Body, battle: Any, *unit: Any) -> tuple[Any, ...]:
    name = getattr(unit[0], "name", unit[0]) if unit else ""
    if name in play.state.absent:
        return (showing.absence_dial(play, name),)
    return (*proceed(battle, *unit), *(() if name else showing.dials(play)))


def _unit_offers(play: MissionInPlay, proceed: Body, battle: Any, given: Any) -> Offers:
    unit = battle[getattr(given, "name", given)]
    labels = {"exit": "It has left by the far edge", "recall": "Pull it out, to return as new"}
    ways = (_leaving(unit, why, labels[why]) for why in absences.ways_off(play, unit))
    return (*proceed(battle, given), *ways)


def _leaving(unit: Any, why: str, label: str) -> Offer:
    params = FrozenMap(unit=unit.name, why=why)
    return Offer(leave_the_table.do, label, unit.side, params, instant=True, odds=False)


def _table_offers(play: MissionInPlay, proceed: Body, battle: Any) -> Offers:
    support, offers = play.mission.support, list(proceed(battle))
    for index, offer in enumerate(offers):
        if offer.do == support.end_turn.do and turn_end.has_questions(play):
            offers[index] = offer.but(instant=False, odds=False)
    for unit in battle.living() if play.map else ():
        if "exit" in absences.ways_off(play, unit):
            offers.append(_leaving(unit, "exit", "Leave by the far edge").but(hint=unit.name))
    may_go_on = not (play.is_last_turn and play.state.extra_turn is None)
    if may_go_on and support.started(battle) and not battle.result:
        hint = "This turn is the last"
        offers.append(Offer(call_time.do, "Call time", None, hint=hint, minor=True, odds=False))
    return tuple(offers)


def _until_set_up(table: Table, offers: Offers, battle: Any) -> Offers:
    if mission_in_play(table, battle) or battle.result:
        return offers
    mission = table.rulebook.written.mission
    written, label = mission.written, f"Set up {mission.rule.title}"
    rolls = written.rolls or any(mission.count(each).dice for each in written.objectives)
    offer = Offer(set_up_mission.do, label, None, blocked=_why_not_set_up(table, battle))
    first = offer.but(instant=not (written.roles or rolls), odds=False)
    return (first, *(each for each in offers if each.minor))


def _ask_for_set_up(table: Table, board: Board, battle: Any, *_: Any) -> Board:
    if not board.map or battle.result or mission_in_play(table, battle):
        return board
    title = table.rulebook.written.mission.rule.title
    return board.but(prompt=f"Set up {title} first. It decides the zones and the objectives.")
