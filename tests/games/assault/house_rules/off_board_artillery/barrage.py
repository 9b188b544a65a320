"""A battery, its observer in J2, and strikes on J9 with scripted dice."""

from tableside.engine.play.replay import Speed
from tableside.engine.rulebook.steps import read_step
from tests.games.assault.support import RULE, do, infantry, on_map, rolls
from tests.support import Played, answered

CARD = {"name": "Battery", "side": "Red", "primary": "YYGB", "secondary": "GB", "smoke": "GGB"}
OBSERVER = infantry("Observer", "Red", "J2")
RING = ("J8", "K9", "K10", "J10", "I10", "I9")


def target(at="J9", make=infantry, **keys):
    return make("It", "Blue", at, **keys)


def scene(*units, observer=OBSERVER, card=(), options=(), **keys):
    options = {RULE: dict(options)}
    return on_map(
        observer, *units, cards=[CARD | dict(card)], rules=[RULE], options=options, **keys
    )


def spot(played, roll="H", hex="J9", **keys):
    return do(played, "spot", roll, **{"unit": "Observer", "card": "Battery", "hex": hex} | keys)


def scripted(played, action, script, speed=Speed.GUIDED):
    """Play an action. `script` maps words of a roll's label to its results; the rest are blank."""
    step = read_step(played.rulebook, played.battle, action)
    queues = {words: rolls(results) for words, results in script.items()}

    def answer(prompt):
        if prompt.kind != "roll":
            return prompt.field.value
        due = [queue for words, queue in queues.items() if queue and words in prompt.field.label]
        return due[0].pop(0) if due else [""] * len(prompt.dice.pool)

    now, prompts = answered(played.rulebook, played.battle, step, answer, speed)
    assert not any(queues.values()), f"{queues} is left, after {[p.field.label for p in prompts]}"
    return Played(played.rulebook, now.battle, now.lines, prompts)


def strike(played, mode="effect", script=(), drift="H", **keys):
    action = {"do": "strike", "card": "Battery", "mode": mode, **keys}
    return scripted(played, action, {"Final drift": drift, **dict(script)})


def shelled(*units, mode="effect", script=(), keys=(), **setting):
    """A strike that lands square on J9."""
    return strike(spot(scene(*units, **setting)), mode, script, **dict(keys))


def smoke(played):
    return {hex: place.smoke for hex, place in played.battle.changed.items() if place.smoke}


def state(played, name="It"):
    unit = played.battle[name]
    return "gone" if unit.gone else (unit.strength, unit.morale)
