"""A player that knows no game: it takes any legal offer, and answers anything at random."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from pydantic_core import to_jsonable_python

from tableside.engine import ClubRules, Rulebook
from tableside.engine.core.questions import Refused
from tableside.engine.game.registry import find_game
from tableside.engine.play.replay import Answer, Speed, play
from tableside.engine.rulebook.steps import read_step
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput
from tests.support import MOST_PROMPTS

GIVING_UP = "concede"


@dataclass(frozen=True)
class Move:
    before: object
    step: object
    progress: object

    @property
    def after(self):
        return self.progress.battle


def compatible_rules(name):
    """As many of a game's house rules as can be on together."""
    game, names = find_game(name), ()
    for each in game.house_rules:
        with suppress(BadInput):
            names = Rulebook(game, ClubRules(house_rules=(*names, each.name))).chosen.house_rules
    return names


def full_setup(name, rules):
    """The game's first demo with a force on each side, under these rules."""
    setups = (demo.setup for demo in find_game(name).demos())
    setup = next(each for each in setups if all(side.forces for side in each.sides))
    return setup.model_copy(update={"rules": rules})


def begin(setup):
    rulebook = Rulebook(find_game(setup.game), setup.rules)
    return rulebook, rulebook.game.set_up(Unattended(rulebook), setup)


def any_value(field, rng):
    """The usual answer half the time, so that play gets somewhere."""
    if field.value is not None and (rng.random() < 0.5 or field.kind in ("text", "map", "counts")):
        return field.value
    values = [option.value for option in field.options if not option.blocked]
    if field.kind == "many":
        most = min(len(values), 3 if field.high is None else field.high)
        return rng.sample(values, rng.randint(min(field.low or 0, most), most))
    if values:
        return rng.choice(values)
    if field.kind == "number":
        return rng.randint(
            field.low or 0, (field.low or 0) + 3 if field.high is None else field.high
        )
    return rng.random() < 0.5 if field.kind == "toggle" else "Something"


def any_answer(prompt, rng):
    value = prompt.dice.sample(rng) if prompt.dice else any_value(prompt.field, rng)
    return to_jsonable_python(value)


def open_offers(rulebook, battle, rng):
    """Legal offers in a random order; those for now and then mostly come last."""
    game, table = rulebook.game, Unattended(rulebook)
    cards = game.board(table, battle, battle.sides).cards
    ready = [card.unit for card in cards if card.ready]
    units = [None, *rng.sample(ready, min(len(ready), 2))]
    units += [card.unit for card in rng.sample(cards, min(len(cards), 1))]
    for batch in (dict.fromkeys(units), [card.unit for card in cards]):
        offers = [offer for unit in batch for offer in game.offers(table, battle, unit)]
        offers = [offer for offer in offers if not offer.blocked and offer.do != GIVING_UP]
        yield from sorted(offers, key=lambda offer: rng.random() + 0.7 * offer.minor)


def filled_in(offer, rng):
    values = {field.name: any_value(field, rng) for field in offer.fields}
    return to_jsonable_python({"do": offer.do, **offer.params, **values})


def play_out(rulebook, battle, step, rng):
    """The step's final progress, at a random speed."""
    answers, speed, seed = {}, rng.choices(list(Speed), [6, 3, 1])[0], str(rng.random())
    for _ in range(MOST_PROMPTS):
        progress = play(rulebook, battle, step, answers, speed, seed)
        if not progress.prompts:
            return progress
        answers = progress.answers | {
            prompt.field.name: Answer(any_answer(prompt, rng)) for prompt in progress.prompts
        }
    raise AssertionError(f"{step} never ends")


def random_game(rulebook, battle, seed, most_steps=4000):
    """Yields moves until the battle has a result."""
    rng = Random(seed)
    for _ in range(most_steps):
        if rulebook.game.board(Unattended(rulebook), battle, ()).result:
            return
        refusals = []
        for offer in open_offers(rulebook, battle, rng):
            step = read_step(rulebook, battle, filled_in(offer, rng))
            try:
                progress = play_out(rulebook, battle, step, rng)
            except Refused as refusal:
                refusals.append(str(refusal))
                continue
            yield Move(battle, step, progress)
            battle = progress.battle
            break
        else:
            raise AssertionError(f"a dead end, after {refusals}")
    raise AssertionError(f"no result after {most_steps} steps")
