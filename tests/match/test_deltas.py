import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.match.deltas import edited, edits

VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "", "a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(VALUES, VALUES)
def test_edits_make_the_new_value_exactly_and_leave_the_old_alone(old, new):
    before = json.dumps(old)
    assert json.dumps(edited(old, list(edits(old, new)))) == json.dumps(new)
    assert json.dumps(old) == before


def test_only_what_changed_is_written():
    old = {"units": {"a": {"men": 5}, "b": {"men": 5}}, "log": [1], "gone": 0}
    new = {"units": {"a": {"men": 5}, "b": {"men": 4}}, "log": [1, 2]}
    assert list(edits(old, new)) == [(("gone",),), (("units", "b", "men"), 4), (("log", 1), 2)]


def test_a_change_of_order_alone_is_kept():
    assert list(edited({"a": 1, "b": 2}, edits({"a": 1, "b": 2}, {"b": 2, "a": 1}))) == ["b", "a"]
