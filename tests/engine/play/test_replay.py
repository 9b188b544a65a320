import pytest

from tableside.engine import D6, Roll, Successes, Value, action, recordable
from tableside.engine.play.replay import Answer, Speed, play
from tableside.engine.rulebook.steps import Step
from tableside.errors import BadInput
from tests.engine.coins import rulebook


@recordable(lambda: "The volley")
def volley(table):
    hits = table.together([Roll(Successes(3, 4), "Rifles"), Roll(Successes(2, 5), "Pistols")])
    return table.roll(Successes(sum(hits), 4), "Damage")


@action
def attack(table, men: int, _: Value):
    return men - volley(table) - (table.roll(D6, "Morale") == 1)


def run(answers, speed=Speed.GUIDED, seed="seed"):
    return play(rulebook(), 10, Step(attack, Value()), answers, speed, seed)


def answered(progress, *values):
    given = {p.field.name: Answer(v) for p, v in zip(progress.prompts, values, strict=True)}
    return progress.answers | given


def labels(progress):
    return [prompt.field.label for prompt in progress.prompts]


def test_independent_rolls_share_a_form_and_nothing_is_half_applied():
    first = run({})
    second = run(answered(first, 2, 1))
    third = run(answered(second, 3))
    assert [labels(each) for each in (first, second, third)] == [
        ["Rifles", "Pistols"],
        ["Damage"],
        ["Morale"],
    ]
    assert (third.battle, run(answered(third, 1)).battle) == (10, 6)


def test_a_roll_with_one_possible_result_is_skipped():
    assert labels(run(answered(run({}), 0, 0))) == ["Morale"]


def test_an_answer_never_lands_on_different_dice():
    second = run(answered(run({}), 2, 1))
    stale = answered(second, 3) | answered(run({}), 3, 1)
    assert labels(run(stale)) == ["Damage"]


def test_an_impossible_answer_is_refused():
    with pytest.raises(BadInput, match="cannot give 4"):
        run(answered(run({}), 4, 0))


def test_the_same_seed_gives_the_same_dice():
    faces = [[line.faces for line in run({}, Speed.APP, seed).lines] for seed in "aab"]
    assert faces[0] == faces[1] != faces[2]


def test_a_recorded_result_is_picked_from_those_possible():
    first = run({}, Speed.RECORD)
    assert [option.label for option in first.prompts[0].field.options] == list("012345")
    assert run(answered(run(answered(first, "4")), 6)).battle == 6


def test_a_rule_with_too_many_results_to_list_is_guided_instead():
    @recordable(lambda: "The flames")
    def flames(table):
        return tuple(table.roll(D6, "Damage") for _ in range(3))

    step = Step(action(lambda table, battle, _: flames(table)), Value())
    assert labels(play(rulebook(), (), step, {}, Speed.RECORD, "")) == ["Damage"]


def test_switching_to_recording_cannot_set_aside_dice_already_rolled():
    begun = run(answered(run({}), 2, 1))
    assert labels(run(begun.answers, Speed.RECORD)) == ["Damage"]


def test_a_notes_values_are_filled_in_and_braces_in_names_stay_text():
    @action
    def tell(table, men: int, _: Value):
        table.note("{} has {} left.", "Squad {0}", men)
        table.note("Squad {0} waits.")
        return men

    lines = play(rulebook(), 3, Step(tell, Value()), {}, Speed.APP, "").lines
    assert [line.text for line in lines] == ["Squad {0} has 3 left.", "Squad {0} waits."]
