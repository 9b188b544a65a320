"""From one position to the next: actions, answers and corrections. Nothing here is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_jsonable_python

from tableside.engine.dice import Draw
from tableside.engine.forces import Force
from tableside.engine.forms import Field
from tableside.engine.play import Answer, Line, Progress, Prompt, Speed
from tableside.engine.questions import Refused
from tableside.engine.rulebook import ClubRules, Rulebook
from tableside.engine.unattended import Unattended
from tableside.errors import BadInput, unknown, within
from tableside.match.drafts import Draft
from tableside.match.position import Position, Stale
from tableside.match.records import Kind, Pending
from tableside.match.seats import Seat
from tableside.match.wording import rule_changes, spoken


@dataclass(frozen=True)
class Change:
    position: Position
    kind: Kind
    title: str
    lines: tuple[Line, ...] = ()
    house_rules: tuple[str, ...] = ()
    secret: str | None = None  # the one side that may read the title
    discreet_title: str = ""
    action: Pending | None = None


def start(position: Position, seat: Seat, draft: Draft, speed: Speed, stamp: str) -> Change:
    """`stamp` is `Position.stamp` as it was when the player was made the offer."""
    offer = draft.offer
    seat.must_act_for(offer.side)
    on_offer = (each for unit in {offer.unit, None} for each in position.offers(seat, unit))
    if offer.blocked or stamp != position.stamp(offer) or offer not in on_offer:
        raise Stale("Someone was quicker, so that was not done again.")
    if draft.problem:
        raise BadInput(draft.problem)
    pending = Pending(
        label=offer.label,
        unit=offer.unit,
        side=offer.side,
        data=draft.data,
        stated=draft.stated,
        speed=speed,
        seed=stamp,
        version=position.version,
        answers=draft.answers,
    )
    change = _advance(position, pending)
    if offer.instant and _only_draws(change.position, pending.actor):
        # A player who rolls their own dice and still asks the app to draw has no bag.
        return _advance(position, pending.but(speed=Speed.APP))
    return change


def _only_draws(position: Position, actor: str) -> bool:
    prompts = position.progress(actor).prompts if actor in position.pending else ()
    return bool(prompts) and all(isinstance(prompt.dice, Draw) for prompt in prompts)


def prompt_for(position: Position, seat: Seat, stamp: str, key: str) -> Prompt:
    """The open question with this key, if it is this seat's to answer."""
    for prompt in position.progress(_pending(position, stamp).actor).prompts:
        if prompt.field.name == key:
            seat.must_act_for(prompt.side)
            return prompt
    raise Stale("That has been answered already.")


def answer(position: Position, seat: Seat, stamp: str, key: str, value: Any) -> Change:
    prompt_for(position, seat, stamp, key)
    pending = _pending(position, stamp)
    return _advance(position, pending.but(answers=pending.answers | {key: Answer(value)}))


def hand_over(position: Position, seat: Seat, stamp: str, key: str) -> Change:
    """Let the app make one roll, with the dice that it would have thrown anyway."""
    if prompt_for(position, seat, stamp, key).kind != "roll":
        raise BadInput("That is not a roll. Answer it yourself.")
    pending = _pending(position, stamp)
    try:
        thrown = position.run(pending.but(speed=Speed.APP)).answers[key]
    except (Refused, KeyError):
        raise BadInput("The app cannot make that roll alone. Enter your own dice.") from None
    return _advance(position, pending.but(answers=pending.answers | {key: thrown}))


def change_speed(position: Position, seat: Seat, stamp: str, speed: Speed) -> Change:
    seat.must_act_for(None)
    return _advance(position, _pending(position, stamp).but(speed=speed))


def cancel(position: Position, seat: Seat, stamp: str) -> Change:
    pending = _pending(position, stamp)
    seat.must_act_for(pending.side)
    thrown = (line for line in pending.lines if line.faces)
    lines = (*thrown, Line("Cancelled: none of it counts."))
    return _about(pending, _without(position, pending), lines, hidden=True)


def correct(position: Position, seat: Seat, unit: str | None, values: Mapping[str, Any]) -> Change:
    """Set dials by hand, on a unit or on the battle."""
    battle, lines = position.battle, []
    for dial in position.dials(seat, unit):
        field = dial.field
        value = values.get(field.name)
        if value is not None and value != to_jsonable_python(field.value):
            try:
                battle = dial.set(position.table, battle, _typed(field, value))
            except Refused as refusal:
                raise BadInput(str(refusal), field.label) from None
            lines.append(Line(f"{field.label}: {spoken(field, field.value, value)}."))
    if not lines:
        raise BadInput("Nothing was changed.")
    title = f"{unit or 'The battle'}: corrected by hand"
    return _ripple(Change(replace(position, battle=battle), "correction", title, tuple(lines)))


def change_rules(position: Position, seat: Seat, rules: ClubRules) -> Change:
    seat.must_host()
    rulebook = Rulebook(position.game, rules)
    lines = tuple(map(Line, rule_changes(position.rulebook, rulebook)))
    if not lines:
        raise BadInput("Nothing was changed.")
    battle = position.game.adapt(Unattended(rulebook), position.battle)
    after = replace(position, rulebook=rulebook, battle=battle)
    return _ripple(Change(after, "rules", "The rules were changed", lines))


def enlist(position: Position, seat: Seat, side: str, forces: Sequence[Force]) -> Change:
    seat.must_act_for(side)
    if side not in position.sides:
        raise BadInput(unknown("side", side, position.sides))
    battle = position.battle
    for force in forces:
        with within(force.name):
            check_fieldable(position.rulebook, force)
            battle = position.game.enlist(position.table, battle, side, force)
    lines = tuple(Line(f"{force.name} joins {side}.") for force in forces)
    return _ripple(Change(replace(position, battle=battle), "list", "A list was added", lines))


def check_fieldable(rulebook: Rulebook, force: Force) -> None:
    if force.game != rulebook.game.name:
        raise BadInput(f"this force is for another game. Pick one for {rulebook.game.title}.")
    if force.library:
        raise BadInput("this is a table of units, not a list. Build a force from it under Forces.")


def _pending(position: Position, stamp: str) -> Pending:
    for pending in position.pending.values():
        if pending.seed == stamp:
            return position.current(pending)
    raise Stale("That action is over already.")


def _advance(position: Position, pending: Pending) -> Change:
    try:
        progress = position.run(pending)
    except Refused as refusal:
        raise BadInput(str(refusal)) from None
    after = _after(position, pending, progress)
    if progress.prompts:
        return _about(pending, after, (), hidden=True)
    hidden = any(line.secret for line in progress.lines)
    change = _about(pending, after, progress.lines or (Line("Done."),), hidden)
    done = pending.but(answers=progress.answers, lines=(), old_lines=())
    return _ripple(replace(change, house_rules=progress.house_rules, action=done))


def _about(pending: Pending, position: Position, lines: tuple[Line, ...], hidden: bool) -> Change:
    secret = pending.side if hidden else None
    return Change(position, "action", pending.title, lines, (), secret, pending.discreet_title)


def _after(position: Position, pending: Pending, progress: Progress) -> Position:
    if progress.prompts:
        kept = pending.but(answers=pending.answers | progress.answers, lines=progress.lines)
        return replace(position, pending=position.pending | {pending.actor: kept})
    facts = {(fact.key, fact.about): fact for fact in (*position.facts, *progress.facts)}
    moved = set(progress.moved)
    return replace(
        _without(position, pending),
        battle=progress.battle,
        facts=tuple(fact for fact in facts.values() if moved.isdisjoint(fact.about)),
        done=position.done | {pending.actor: position.done.get(pending.actor, 0) + 1},
    )


def _without(position: Position, pending: Pending) -> Position:
    others = {actor: each for actor, each in position.pending.items() if actor != pending.actor}
    return replace(position, pending=others)


def _ripple(change: Change) -> Change:
    """Run the open actions again on the changed battle: each goes on, ends or is dropped."""
    for actor in change.position.pending:
        position, lines = _replayed(change.position, change.position.pending[actor])
        finished = position.battle is not change.position.battle
        change = replace(change, position=position, lines=change.lines + lines)
        if finished:
            return _ripple(change)
    return change


def _replayed(position: Position, pending: Pending) -> tuple[Position, tuple[Line, ...]]:
    pending = position.current(pending)
    try:
        progress = position.run(pending)
    except (Refused, BadInput) as error:
        if isinstance(error, BadInput) and pending.answers:
            return _replayed(position, pending.restarted(position.version))
        secret = pending.side if position.game.secrets else None  # the reason may name a card
        dropped = Line(f"The open action of {pending.discreet_title} is dropped.")
        return _without(position, pending), (dropped, Line(str(error), secret=secret))
    return _after(position, pending, progress), () if progress.prompts else progress.lines


def _typed(field: Field, value: Any) -> Any:
    """The option that a form's JSON stands for, in the game's own type."""

    def option(plain: Any) -> Any:
        values = (each.value for each in field.options)
        return next((each for each in values if to_jsonable_python(each) == plain), plain)

    return tuple(map(option, value)) if field.kind == "many" else option(value)
