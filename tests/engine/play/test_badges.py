"""A house rule is credited in the log only for what players could see."""

from tableside.engine.play.badges import badges
from tableside.engine.rulebook.steps import read_step
from tests.games.alpha_strike.support import HIT, MISS, blue, red
from tests.support import answered, scene


def credited(rule, action, *rolls, **hunter):
    """The rules that changed some value in the step, and those that are badged for it."""
    made = scene("alpha-strike", [blue("Hunter", **hunter), red("Quarry")], rules=[rule])
    step = read_step(made.rulebook, made.battle, {"unit": "Hunter", **action})
    rolls = list(rolls)

    def answer(prompt):
        return rolls.pop(0) if prompt.kind == "roll" else prompt.field.value

    now, _ = answered(made.rulebook, made.battle, step, answer)
    return now.house_rules, badges(made.rulebook, made.battle, step, now)


def test_a_rule_about_damage_is_badged_on_a_hit_and_not_on_a_miss():
    rule, attack = "multiple-damage-rolls", {"do": "attack", "target": "Quarry", "range": 5}
    assert credited(rule, attack, MISS) == ((rule,), ())
    assert credited(rule, attack, HIT, 2) == ((rule,), (rule,))


def test_a_shields_weight_is_not_badged_on_a_unit_that_stands_still():
    rule, stand = "bolt-on-equipment", {"do": "move", "mode": "standstill"}
    assert credited(rule, stand, bolt_on="heavy-shield") == ((rule,), ())
