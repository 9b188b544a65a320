"""Random actions that overlap, with corrections, cancellations and undos among them."""

import os
from contextlib import closing, suppress
from random import Random

import pytest
from pydantic_core import to_jsonable_python

from tableside.engine import ClubRules
from tableside.engine.game.registry import game_names
from tableside.engine.play.replay import Speed
from tableside.errors import BadInput
from tableside.match import changes
from tableside.match.drafts import ActionDraft
from tableside.store.database import Database
from tests.conformance.random_play import (
    any_answer,
    any_value,
    compatible_rules,
    filled_in,
    full_setup,
    open_offers,
)
from tests.match.referee import Referee

pytestmark = pytest.mark.slow

SEEDS = int(os.environ.get("SEEDS", 2))
INPUTS = 250


def start(referee, rng, speed):
    """Take up any offer that the rules allow, and say whether there was one."""
    position = referee.position
    for offer in open_offers(position.rulebook, position.battle, rng):
        with suppress(BadInput):
            drafted = ActionDraft(offer, filled_in(offer, rng), ())
            referee.apply(changes.start, drafted, speed, position.stamp(offer))
            return True
    return False


def answer(referee, rng):
    action = rng.choice(referee.position.open_actions(referee.host))
    assert action.prompts, action.problem
    prompt, stamp = rng.choice(action.prompts), action.pending.seed
    try:
        referee.apply(changes.answer, stamp, prompt.field.name, any_answer(prompt, rng))
    except BadInput:  # such as a range at which it cannot shoot
        referee.apply(changes.cancel, stamp)


def correct(referee, rng):
    position = referee.position
    cards = position.board(referee.host).cards
    acting = [each.unit for each in position.pending.values()]
    unit = rng.choice([None, *acting, *(card.unit for card in rng.sample(cards, 3))])
    dials = position.dials(referee.host, unit)
    fields = [dial.field for dial in rng.sample(dials, min(len(dials), rng.randint(1, 3)))]
    values = {field.name: to_jsonable_python(any_value(field, rng)) for field in fields}
    with suppress(BadInput):
        referee.apply(changes.correct, unit, values)


def any_input(referee, rng):
    position, chance = referee.position, rng.random()
    if chance < 0.2:
        correct(referee, rng)
    elif chance < 0.28:
        with suppress(BadInput):
            rng.choice([referee.undo, referee.redo])(rng.choice(referee.match.seats))
    elif position.pending and chance < 0.31:
        referee.apply(changes.cancel, rng.choice(list(position.pending.values())).seed)
    elif position.pending and chance < 0.8:
        answer(referee, rng)
    elif not start(referee, rng, rng.choice([Speed.APP, Speed.GUIDED, Speed.GUIDED])):
        assert position.pending or position.board(referee.host).result, "there is no way on"


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("name", game_names())
def test_every_invariant_holds_and_there_is_always_a_way_on(name, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("tableside.match.matches.token_hex", lambda _: str(seed))
    rules = ClubRules(house_rules=compatible_rules(name) if seed % 2 else ())
    with closing(Database(tmp_path)) as database:
        database.read("PRAGMA synchronous = OFF")
        referee, rng = Referee(database, full_setup(name, rules)), Random(seed)
        for _ in range(INPUTS):
            any_input(referee, rng)
            position = referee.position
            faults = list(position.game.faults(position.table, position.battle))
            assert not faults, referee.said()
            if position.board(referee.host).result and rng.random() < 0.2:
                break
        reopened = type(referee.match)(referee.matches.saved, referee.match.id, position.game)
        assert reopened.now.position.battle == position.battle
        assert reopened.now.position.earlier == position.earlier
