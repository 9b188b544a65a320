"""The bots at a saved game. Each sits in a side's seat, and takes the offers that a player gets."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from random import Random
from threading import RLock
from typing import Any

from pydantic_core import to_jsonable_python

from tableside.engine import Field, Offer, Value
from tableside.engine.play.replay import Prompt, Speed
from tableside.engine.rulebook.find_footprint import footprint_of
from tableside.errors import BadInput, adapter
from tableside.match import changes
from tableside.match.drafts import ActionDraft
from tableside.match.open_actions import Change
from tableside.match.position import Position
from tableside.match.records import PendingAction
from tableside.match.seats import PLAYER, Seat
from tableside.simulation.appraiser import appraiser_for
from tableside.simulation.baselines import Nearest, player_of
from tableside.simulation.bot import Bot
from tableside.simulation.player import Decision, Player, PlayerKind, usual_answer

_thinking = RLock()  # games share the bots' caches, whose solver serves one thread


@dataclass(frozen=True)
class Pick:
    """A bot's decision as the `offer` that it takes, with `values` for that offer's fields."""

    offer: Offer
    values: dict[str, Any]
    decision: Decision

    def taken(self, position: Position, seat: Seat) -> Change:
        """The change that it makes. Raises `BadInput` if the rules refuse it."""
        offer, answers = self.offer, self.decision.answers
        statements = answers.statements if answers else ()
        drafted = ActionDraft(offer, offer.filled_in(self.values), statements)
        who, stamp = f"{seat.side} (bot)", position.stamp(offer)
        return changes.start(position, seat, drafted, Speed.APP, stamp, who)


class Bots:
    """The bots of one game. They keep nothing that a restart could not do without."""

    def __init__(self) -> None:
        self._seated: dict[str, tuple[Bot[Any], Player[Any]]] = {}
        self._waiting: tuple[Position, tuple[Seat, Change] | None] | None = None

    def forget(self) -> None:
        """Start afresh, since the game has changed other than by being played on."""
        with _thinking:
            self._seated.clear()
            self._waiting = None

    def have_a_move(self, position: Position) -> bool:
        """Whether a bot is about to act. It is quick, as a bot whose turn it is need not think."""
        if not position.bots or position.battle.result or position.pending:
            return False
        with _thinking:
            due = (self._bot(position, side)[0].is_due(position.battle) for side in position.bots)
            return any(due) or self._next(position) is not None

    def move(self, position: Position) -> tuple[Seat, Change] | None:
        """The next action of a bot, as far as it goes without a person, and that bot's seat."""
        if not position.bots or position.battle.result or position.pending:
            return None
        with _thinking:
            return self._next(position)

    def _next(self, position: Position) -> tuple[Seat, Change] | None:
        if self._waiting is None or self._waiting[0] is not position:
            self._waiting = position, next(self._moves(position), None)
        return self._waiting[1]

    def _moves(self, position: Position) -> Iterator[tuple[Seat, Change]]:
        for side in position.bots:
            (bot, player), seat = self._bot(position, side), Seat("", PLAYER, side)
            battle = _known(position, position.battle, side)
            # A club's rule may refuse all that a bot thinks of, and leave it something else.
            decisions = chain(player.decisions(battle), Nearest(bot).decisions(battle))
            for pick in _on_offer(position, seat, decisions):
                with suppress(BadInput):
                    change = self.answered(pick.taken(position, seat))
                    yield seat, replace(change, reason=pick.decision.reason, bot=True)
            if bot.is_due(battle):
                raise BadInput(f"The bot finds nothing for {side} to do. Play for it, from Seats.")
        if len(position.bots) == len(position.sides):
            seat = Seat("", PLAYER, position.sides[0])
            for offer in position.offers(seat, None):
                if offer.is_onward and not offer.blocked:
                    pick = Pick(offer, {}, Decision(position.rulebook.actions[offer.do], Value()))
                    yield seat, replace(self.answered(pick.taken(position, seat)), bot=True)

    def answered(self, change: Change) -> Change:
        """A change, carried on through every question that is a bot's to answer."""
        with _thinking:
            while asked := next(_for_bots(change.position), None):
                pending, prompt, side = asked
                assert prompt.asked
                position, answer = change.position, usual_answer(prompt.asked)
                if prompt.side:
                    battle = _known(position, position.battle, side)
                    answer = self._bot(position, side)[1].choose(battle, prompt.asked, pending.unit)
                given = pending.seed, prompt.field.name, to_jsonable_python(answer)
                onward = changes.answer(position, Seat("", PLAYER, side), *given)
                if change.kind == "action":
                    change = replace(onward, lines=change.lines + onward.lines)
                else:
                    change = replace(
                        change, position=onward.position, lines=change.lines + onward.lines
                    )
        return change

    def _bot(self, position: Position, side: str) -> tuple[Bot[Any], Player[Any]]:
        if side not in self._seated:
            bot = _new_bot(position, side)
            own = (f"unit:{unit.name}" for unit in position.battle.living(side))
            if any(actor in position.done for actor in own):  # it has set up already
                list(bot.setting_up(_known(position, position.battle, side)))
            self._seated[side] = bot, player_of(PlayerKind(position.bots[side]), bot)
        return self._seated[side]


def suggested_move(position: Position, seat: Seat) -> Pick:
    """What the bot would do now in a person's seat. Raises `BadInput` if it would wait."""
    with _thinking:
        for side in filter(seat.acts_for, position.sides):
            bot, battle = _new_bot(position, side), _known(position, position.battle, side)
            own, orders = Seat("", PLAYER, side), bot.orders(battle) if bot.is_due(battle) else ()
            for pick in _on_offer(position, own, chain(bot.leaving(battle), orders)):
                with suppress(BadInput):
                    pick.taken(position, own)
                    return pick
    raise BadInput("There is no move to suggest just now.")


def suggested_answer(position: Position, pending: PendingAction, prompt: Prompt) -> Any:
    """How the bot would answer a choice that is put to a person."""
    assert prompt.side
    assert prompt.asked
    with _thinking:
        battle = _known(position, position.battle, prompt.side)
        return _new_bot(position, prompt.side).choose(battle, prompt.asked, pending.unit)


def _new_bot(position: Position, side: str) -> Bot[Any]:
    rulebook, tactics = position.rulebook, position.game.tactics
    rules, footprint = rulebook.chosen.model_dump_json(), footprint_of(rulebook, position.battle)
    appraiser = appraiser_for(position.game.name, rules, footprint)
    rng = Random(f"{position.secret}|{side}|{sum(position.done.values())}")
    bot: Bot[Any] = tactics.bot(
        appraiser, tactics.battlefield(appraiser, position.battle), side, rng
    )
    return bot


def _known(position: Position, battle: Any, side: str) -> Any:
    return position.game.tactics.known_to(position.table, battle, side)


def _for_bots(position: Position) -> Iterator[tuple[PendingAction, Prompt, str]]:
    """The open choices of bots' sides, and the open facts of their own actions."""
    for actor, pending in position.pending.items() if position.bots else ():
        for prompt in position.progress(actor).prompts:
            side = prompt.side or pending.side
            if not side and len(position.bots) == len(position.sides):
                side = position.sides[0]
            if prompt.asked and side in position.bots:
                yield pending, prompt, side


def _on_offer(position: Position, seat: Seat, decisions: Iterable[Decision]) -> Iterator[Pick]:
    return filter(None, (pick_of(position, seat, decision) for decision in decisions))


def pick_of(position: Position, seat: Seat, decision: Decision) -> Pick | None:
    """The offer that a decision takes up, if it is on offer to a seat."""
    dump = partial(adapter(type(decision.params)).dump_python, decision.params, mode="json")
    every, given = dump(), dump(exclude_defaults=True)
    for unit in dict.fromkeys((every.get("unit"), None)):
        for offer in position.offers(seat, unit):
            if offer.do != decision.action.do or offer.blocked:
                continue
            settled, fields = to_jsonable_python(offer.params), {f.name: f for f in offer.fields}
            values = {n: every[n] for n, f in fields.items() if n in given or f.kind == "number"}
            if (
                all(every.get(name, value) == value for name, value in settled.items())
                and given.keys() <= settled.keys() | fields.keys()
                and all(_allows(field, values.get(name)) for name, field in fields.items())
            ):
                return Pick(offer, values, decision)
    return None


def _allows(field: Field, value: Any) -> bool:
    if value is None:
        return field.value is not None
    options = (to_jsonable_python(each.value) for each in field.options if not each.blocked)
    return not field.options or value in options
