import pytest

from tableside.store.merge import Conflict, merge


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": 1, "c": 1}, {"b": 1, "c": 1}),
        ({}, {"t": {"x": 1}}, {"t": {"y": 2}}, {"t": {"x": 1, "y": 2}}),
        ({"a": 1}, {"a": 2}, {"a": 2}, {"a": 2}),
    ],
)
def test_separate_edits_merge(base, ours, theirs, both):
    assert merge(base, ours, theirs) == (both, [])


def test_two_changes_to_one_value_conflict_and_ours_is_taken():
    base, ours, theirs = ({"t": {"x": x}, "y": y} for x, y in ((1, 1), (2, 1), (3, 5)))
    assert merge(base, ours, theirs) == ({"t": {"x": 2}, "y": 5}, [Conflict(("t", "x"), 2, 3)])


def test_changing_what_the_other_removed_conflicts():
    assert merge({"t": {"x": 1}}, {"t": {"x": 2}}, {})[1] == [Conflict(("t",), {"x": 2}, None)]
