"""The five phases of a turn, objectives and victory."""

from operator import itemgetter
from typing import Annotated

from pydantic import Field

from tableside.engine import D6, FrozenMap, Refused, Result, Roll, Table, Value, action, query, rule
from tableside.engine.core.results import Scoreline, as_result, as_verdict
from tableside.engine.own_rules import has_mission, score_turn
from tableside.games.assault.battle import Battle, Phase, Turn
from tableside.games.assault.cards import Type
from tableside.games.assault.command import (
    check_phase,
    check_side_to_act,
    command_of,
    hand_over,
    muster,
    pay,
    refusal,
    with_command,
)
from tableside.games.assault.deployment import deploy_the_rest
from tableside.games.assault.ground import NUMBERS, Place
from tableside.games.assault.units import Concealment, Marker, Morale, Unit

Points = Annotated[int, Field(ge=0, le=99)]


class Nothing(Value):
    """The parameters of an action that takes none."""


class EndTurn(Value):
    """No parameters, in a type by which house rules can tell this action from others."""


class BySide(Value):
    """The side that acts."""

    side: str


class Plan(Value):
    """The command points that a side allots to each type of unit."""

    side: str
    infantry: Points = 0
    gun: Points = 0
    vehicle: Points = 0


def turn_of(battle: Battle, side: str | None = None) -> Turn:
    """The battle's turn. Refuses a battle with no phases, or a `side` that is not in it."""
    if not battle.turn:
        raise Refused("There are no phases here: units act whenever you say.")
    if side is not None and side not in battle.sides:
        raise Refused(f"{side} is not a side in this battle. Use {' or '.join(battle.sides)}.")
    return battle.turn


def open_phase(battle: Battle, phase: Phase) -> Battle:
    """The battle at the start of a phase, with the initiative's holder to act."""
    first = turn_of(battle).first
    return battle.with_turn(phase=phase, to_act=first, done=(), passes=0, exposed=())


@rule
def roll_off(table: Table, winner: str | None, sides: tuple[str, ...]) -> str | None:
    """Each side rolls a D6 for the initiative, again on a tie."""
    one, other = table.together([Roll(D6, f"Initiative for {side}") for side in sides])
    return None if one == other else sides[one < other]


@action
def initiative(table: Table, battle: Battle, params: Nothing) -> Battle:
    """The winner of the initiative acts first in every phase of the turn."""
    turn = turn_of(battle)
    check_phase(battle, "The players", Phase.INITIATIVE)
    battle = deploy_the_rest(table, battle)
    first = turn.first if turn.always_first else table.until(bool, roll_off, None, battle.sides)
    table.note(f"{first} took the initiative in turn {turn.number}.")
    for side, command in turn.commands.items():
        battle = with_command(battle, side, muster(table, battle, side, command.pool))
    return open_phase(battle.with_turn(first=first), Phase.PLANNING)


def check_planning(battle: Battle, side: str) -> None:
    """Refuse unless this side is still planning its turn."""
    turn = turn_of(battle, side)
    check_phase(battle, side, Phase.PLANNING)
    if side in turn.done:
        raise Refused(f"{side} cannot plan again this turn.")


@action
def plan(table: Table, battle: Battle, params: Plan) -> Battle:
    """Each side allots its command points in secret among infantry, guns and vehicles."""
    side = params.side
    check_planning(battle, side)
    if command := command_of(battle, side):
        allotted = FrozenMap((kind, getattr(params, kind)) for kind in Type)
        if sum(allotted.values()) > command.spare:
            raise Refused(f"{side} can allot only {command.spare} command points.")
        battle = with_command(battle, side, command.but(spare=0, allotted=allotted))
        text = ", ".join(f"{points} {kind}" for kind, points in allotted.items())
        table.note(f"{side} allotted command points: {text}.", secret=side)
    table.note(f"{side} finished planning.")
    return _finish_phase(battle, side, Phase.SUPPORT)


def _finish_phase(battle: Battle, side: str, following: Phase) -> Battle:
    if turn_of(battle).done:
        return open_phase(battle, following)
    return battle.with_turn(done=(side,), to_act=battle.opponent(side))


@action
def pass_(table: Table, battle: Battle, params: BySide) -> Battle:
    """A pass is final in the Support Phase. The Action Phase ends after
    {numbers.passes:pass/passes} in a row."""
    side, turn = params.side, turn_of(battle, params.side)
    check_side_to_act(battle, side, side, Phase.SUPPORT, Phase.ACTION)
    table.note(f"{side} passed.")
    if turn.phase is Phase.SUPPORT:
        return _finish_phase(battle, side, Phase.ACTION)
    other = battle.opponent(side)
    if turn.passes + 1 >= NUMBERS(table, "passes") or not can_act(table, battle, other):
        return open_phase(battle, Phase.ORGANISATION).with_turn(passes=turn.passes + 1)
    return battle.with_turn(to_act=other, passes=turn.passes + 1, exposed=())


@action
def go_on(table: Table, battle: Battle, params: Nothing) -> Battle:
    """Play goes on without waiting for an attack that was declared and not resolved."""
    waiting = turn_of(battle).resolving
    if not waiting:
        raise Refused("No attack is waiting for its dice.")
    table.note(f"Play goes on without waiting for {waiting}.")
    return battle.with_turn(resolving=None)


@query
def can_act(table: Table, battle: Battle, side: str) -> bool:
    """Whether a side has anything left to do in the Action Phase."""
    return any(not refusal(pay, table, battle, unit) for unit in battle.fresh(side))


@query
def carry_on(table: Table, battle: Battle) -> Battle:
    """A morale marker ends an activation, and the Action Phase ends when neither side can act."""
    if not battle.turn or battle.turn.phase is not Phase.ACTION:
        return battle
    if battle.turn.active:
        unit = battle[battle.turn.active]
        if not unit.gone and unit.morale is Morale.STEADY:
            return battle
        battle = hand_over(table, battle, unit.side)
    turn = turn_of(battle)
    if turn.resolving or turn.result:
        return battle
    side = turn.to_act
    for each in (side, battle.opponent(side)):
        if can_act(table, battle, each):
            return battle if each == side else battle.with_turn(to_act=each)
    return open_phase(battle, Phase.ORGANISATION)


@query
def recover(table: Table, unit: Unit) -> Unit:
    """Delayed flips to Normal, Digging to Dug-in, Hide to Hidden, Hidden to Ambush, Fast to
    {attack-dice.winded.lose:attack die/attack dice} less, and Fallback to Suppressed. Other markers
    come off.
    """
    concealed = Concealment.HIDDEN if unit.marker is Marker.HIDE else None
    return unit.but(
        marker=Marker.NORMAL if unit.marker is Marker.DELAYED else None,
        morale=Morale.SUPPRESSED if unit.morale is Morale.FALLBACK else Morale.STEADY,
        dug_in=unit.dug_in or unit.marker is Marker.DIGGING,
        winded=unit.marker is Marker.FAST,
        concealed=Concealment.AMBUSH if unit.concealed else concealed,
        covered_by=None,
        command_cards=(),
    )


@query
def take_objectives(table: Table, battle: Battle) -> Battle:
    """A steady unit, unless an unarmoured vehicle, takes the objective it stands on."""
    for hex, unit in battle.standing().items():
        place = battle.place(hex)
        able = unit.morale is Morale.STEADY and (unit.card.armoured or not unit.vehicle)
        if place.objective and able and place.held_by != unit.side:
            table.note(f"{unit.name} took the objective in {hex}.")
            battle = battle.with_place(hex, place.but(held_by=unit.side))
    return battle


@query
def thinned(table: Table, place: Place) -> Place:
    """At the end of the turn a hex loses 1 smoke."""
    return place.but(smoke=max(place.smoke - 1, 0))


@query
def lapse(table: Table, battle: Battle) -> Battle:
    """Whatever a side planned in secret, and never revealed, ends with the turn."""
    return battle


@query
def organise(table: Table, battle: Battle) -> Battle:
    """Update the objectives, flip or remove markers, and take 1 smoke off every hex."""
    # Quietly, since a house rule's badge would tell the other side that there was such a plan.
    battle = take_objectives(table, table.quietly(lapse, battle))
    for hex, place in battle.changed.items():
        battle = battle.with_place(hex, thinned(table, place))
    units = ((n, recover(table, u) if battle.in_play(u) else u) for n, u in battle.units.items())
    # The book's rule alone, since nothing happens to the fallen unless they are brought back.
    fallen = ((name, recover.body(table, unit)) for name, unit in battle.fallen.items())
    decks = FrozenMap((side, deck.but(played=())) for side, deck in battle.decks.items())
    return battle.but(units=FrozenMap(units), fallen=FrozenMap(fallen), decks=decks)


def objectives_held(battle: Battle, side: str) -> int:
    """The number of objectives that a side holds."""
    return sum(place.held_by == side for place in battle.changed.values())


@query
def score(table: Table, battle: Battle, side: str, points: int) -> int:
    """A side scores only the points that its scenario or mission gives."""
    return points


def _scores(table: Table, battle: Battle) -> FrozenMap[str, int]:
    return FrozenMap((s, score(table, battle, s, objectives_held(battle, s))) for s in battle.sides)


def scoreline(table: Table, battle: Battle) -> Scoreline:
    """The score so far: the objectives that each side holds, if the map is in the app."""
    held = _scores(table, battle) if battle.mapped else FrozenMap[str, int]()
    return Scoreline(battle.turn_number, held, "objectives held")


@query
def verdict(table: Table, battle: Battle) -> str | None:
    """A side with no units left loses. After the last turn, more objectives win."""
    result = _book_result(table, battle) if battle.turn else None
    return as_verdict(result) if result else None


def result_of(table: Table, battle: Battle) -> Result | None:
    """How the battle has ended, if it has."""
    sentence = verdict(table, battle)
    return as_result(sentence, battle.sides) if sentence else None


def _book_result(table: Table, battle: Battle) -> Result | None:
    turn, alive = turn_of(battle), [side for side in battle.sides if battle.living(side)]
    if battle.units and not alive:
        return Result(None, "A draw")
    if battle.units and len(alive) < len(battle.sides):
        return Result(alive[0], f"Victory for {alive[0]}: the enemy has no units left")
    if turn.number < turn.last:
        return None
    held = _scores(table, battle)
    (_, fewer), (side, more) = sorted(held.items(), key=itemgetter(1))
    if more == fewer:
        return Result(None, "A draw", held)
    return Result(side, f"Victory for {side}, by {more} to {fewer} on objectives", held)


def next_turn(battle: Battle) -> Battle:
    """The battle at the start of the following turn."""
    if not battle.turn:
        return battle.but(turns_ended=battle.turns_ended + 1)
    return open_phase(battle.with_turn(number=battle.turn_number + 1), Phase.INITIATIVE)


@action
def end_turn(table: Table, battle: Battle, params: EndTurn) -> Battle:
    """The Organisation Phase, and then the check for victory."""
    check_phase(battle, "The players", Phase.ORGANISATION)
    battle = score_turn(table, organise(table, battle))
    if (battle.turn or has_mission(battle)) and (result := result_of(table, battle)):
        table.note(f"{result.reason.removesuffix('.')}.")
        return battle.with_turn(result=result) if battle.turn else battle.but(outcome=result)
    if battle.turn:
        table.note(f"Turn {battle.turn.number} ends.")
    else:
        table.note("The turn ends: flip or remove markers, and take 1 smoke off every hex.")
    return next_turn(battle)
