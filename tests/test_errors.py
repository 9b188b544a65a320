from typing import Literal

import pytest
from pydantic import BaseModel, ConfigDict

from tableside.errors import BadInput, match_spelling, validated


class Gun(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str
    running_gear: Literal["half-track", "wheeled"]
    crew: Literal[1, 2] = 1


class Battery(BaseModel):
    guns: list[Gun]


@pytest.mark.parametrize("word", ["Half-Track", "half track", "HALF_TRACK", "halftrack."])
def test_keys_and_keywords_are_read_in_any_case_but_names_keep_theirs(word):
    data = {"guns": [{"Name": "Old Bess", "Running Gear": word}]}
    assert validated(Battery, data).guns == [Gun(name="Old Bess", running_gear="half-track")]
    assert data == {"guns": [{"Name": "Old Bess", "Running Gear": word}]}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"running_gear": "wheled"}, 'Did you mean "wheeled"'),
        ({"running_gear": "wheeled", "Name": "B"}, 'unknown key "Name"'),
        ({"running_gear": "wheeled", "crew": "two"}, "Use one of: 1, 2"),
    ],
)
def test_a_misspelling_or_a_repeat_is_still_refused(keys, words):
    with pytest.raises(BadInput, match=words):
        validated(Gun, {"name": "A", **keys})


@pytest.mark.parametrize(("text", "number"), [("5,5", 5.5), ('12"', 12), ("7.25 ″", 7.25)])
def test_a_number_may_have_a_decimal_comma_or_an_inch_mark(text, number):
    assert validated(list[float], [text]) == [number]


def test_a_comma_that_may_mark_thousands_is_not_guessed_at():
    with pytest.raises(BadInput, match="'1,000' does not fit"):
        validated(float, "1,000")


def test_a_message_does_not_repeat_an_endless_word():
    assert str(BadInput(f"unknown {'x' * 5000} here")) == f"unknown {'x' * 60}… here"


def test_a_word_that_could_be_either_of_two_is_left_as_it_is():
    assert match_spelling("Armored Platoons", ["armoured-platoons", "smoke"]) == "armoured-platoons"
    assert match_spelling("A B", ["a-b", "ab"]) == "A B"
