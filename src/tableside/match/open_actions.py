"""Running open actions on a position, and keeping them right as the battle changes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from tableside.engine.core.questions import GivenAnswer, Refused
from tableside.engine.play.badges import badges
from tableside.engine.play.replay import Answer, Committed, LogLine, Progress
from tableside.errors import BadInput
from tableside.match.position import Position
from tableside.match.records import Kind, PendingAction
from tableside.match.seats import PLAYER, SPECTATOR, Seat


@dataclass(frozen=True)
class Change:
    """The next position, with what the log is to say of it."""

    position: Position
    kind: Kind
    title: str
    lines: tuple[LogLine, ...] = ()
    house_rules: tuple[str, ...] = ()
    secret: str | None = None  # the one side that may read the title
    discreet_title: str = ""
    action: PendingAction | None = None
    private: str | None = None  # the one side that may know that it happened
    bot: bool = False
    reason: str = ""  # the bot's

    @property
    def logged(self) -> dict[str, Any]:
        """The fields of its entry in the log."""
        return {name: value for name, value in vars(self).items() if name != "position"}


def run_action(position: Position, pending: PendingAction) -> Change:
    """Run an action as far as its answers take it, and then the other open actions."""
    try:
        progress = position.run(pending)
    except Refused as refusal:
        raise BadInput(str(refusal)) from None
    after = _after(position, pending, progress)
    if progress.prompts:
        change = action_change(pending, after, (), hidden=True)
        return (
            change if after.battle is position.battle else rerun_open_actions(change, pending.actor)
        )
    hidden = any(line.secret for line in progress.lines)
    change = action_change(pending, after, progress.lines or (LogLine("Done."),), hidden)
    done = pending.but(answers=progress.answers, lines=(), old_lines=(), committed=Committed())
    step = position.step(pending.data, pending.stated)
    credited = badges(position.rulebook, position.battle, step, progress)
    change = rerun_open_actions(replace(change, house_rules=credited, action=done))
    if _is_private(position, change):
        # Stamps reach the other side's pages, so they must not count it either.
        after = replace(change.position, done=position.done)
        return replace(change, position=after, private=change.secret)
    return change


def _is_private(before: Position, change: Change) -> bool:
    """Whether nothing of a finished action shows to anyone but its own side."""
    side, after = change.secret, change.position
    if side is None or any(line.secret != side for line in change.lines):
        return False
    others = (Seat("", PLAYER, other) for other in before.sides if other != side)
    return before.pending.keys() == after.pending.keys() and all(
        before.board(seat) == after.board(seat) for seat in (*others, Seat("", SPECTATOR))
    )


def action_change(
    pending: PendingAction, position: Position, lines: tuple[LogLine, ...], hidden: bool
) -> Change:
    """A change logged under an action's title. If `hidden`, others see its discreet title."""
    secret = pending.side if hidden else None
    return Change(position, "action", pending.title, lines, (), secret, pending.discreet_title)


def _after(position: Position, pending: PendingAction, progress: Progress) -> Position:
    actor = pending.actor
    if progress.prompts:
        answers = pending.answers | progress.answers
        kept = pending.but(answers=answers, lines=progress.lines, committed=progress.committed)
        return replace(
            position,
            battle=progress.battle,
            pending=position.pending | {actor: kept},
            facts=_remembered(position, (), progress.committed.moved),
            earlier=position.earlier | ({actor: progress.earlier} if progress.earlier else {}),
        )
    return replace(
        _ended(position, pending, progress.answers.values()),
        battle=progress.battle,
        facts=_remembered(position, progress.facts, progress.moved),
    )


def _remembered(
    position: Position, new: Iterable[GivenAnswer], moved: Iterable[str]
) -> tuple[GivenAnswer, ...]:
    latest, gone = {(fact.key, fact.about): fact for fact in (*position.facts, *new)}, set(moved)
    questions = position.rulebook.questions
    return tuple(
        fact
        for fact in latest.values()
        if gone.isdisjoint(fact.about) or getattr(questions.get(fact.key), "lasting", False)
    )


def _ended(position: Position, pending: PendingAction, answers: Iterable[Answer]) -> Position:
    """Without an action that counts, so that its actor's next has a new stamp and new dice."""
    actor, rolled = pending.actor, any(answer.draws for answer in answers)
    return replace(
        without_action(position, pending),
        done=position.done | {actor: position.done.get(actor, 0) + 1},
        rolled=position.rolled | {actor: position.rolled.get(actor, 0) + rolled},
    )


def cut_short(position: Position, pending: PendingAction) -> Position:
    """The position without an open action, of which the committed part still counts."""
    if pending.actor not in position.earlier:
        return without_action(position, pending)
    return _ended(position, pending, (pending.answers[key] for key in pending.committed.answers))


def without_action(position: Position, pending: PendingAction) -> Position:
    """The position without an open action, as if it had never been started."""
    return replace(
        position,
        pending={actor: each for actor, each in position.pending.items() if actor != pending.actor},
        earlier={actor: each for actor, each in position.earlier.items() if actor != pending.actor},
    )


def rerun_open_actions(change: Change, cause: str | None = None) -> Change:
    """Run the other open actions on the changed battle: each goes on, ends or is dropped."""
    for actor, pending in change.position.pending.items():
        if actor != cause:
            before = change.position
            position, lines = _replayed(before, pending.but(interrupted=actor in before.earlier))
            change = replace(change, position=position, lines=change.lines + lines)
            if position.battle is not before.battle:
                return rerun_open_actions(change, actor)
    return change


def _replayed(position: Position, pending: PendingAction) -> tuple[Position, tuple[LogLine, ...]]:
    pending = position.current(pending)
    try:
        progress = position.run(pending)
    except (Refused, BadInput) as error:
        if isinstance(error, BadInput) and len(pending.answers) > len(pending.committed.answers):
            return _replayed(position, pending.restarted(position.version))
        secret = pending.side if position.rulebook.secrets else None  # the reason may name a card
        how = "ends here" if pending.actor in position.earlier else "is dropped"
        ending = LogLine(f"The open action of {pending.discreet_title} {how}.")
        lines = (*pending.committed_lines, ending, LogLine(str(error), secret=secret))
        return cut_short(position, pending), lines
    return _after(position, pending, progress), () if progress.prompts else progress.lines
