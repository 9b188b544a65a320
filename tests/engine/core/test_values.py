import pickle

import pytest

from tableside.engine import Extras, FrozenMap, Kept, Value
from tableside.engine.play.saving import Codec


class Hit(Value):
    count: int


class Miss(Value):
    count: int


class Holder(Value):
    extras: Extras = FrozenMap()


LAST_HIT = Kept("last_hit_in_a_test", Hit | None, None)


def test_values_of_different_kinds_differ():
    assert Hit(1) == Hit(1) != Miss(1)


def test_a_changed_copy_does_not_inherit_the_hash_or_take_unknown_fields():
    hit = Hit(1)
    assert {hit: "old", Hit(2): "new"}[hit.but(count=2)] == "new"
    with pytest.raises(TypeError, match="cuont"):
        hit.but(cuont=2)


def test_a_maps_running_hash_is_that_of_a_fresh_one():
    start = FrozenMap(a=1, b=2)
    hash(start)
    assert hash(start.set("a", 5).set("c", 3)) == hash(FrozenMap(c=3, b=2, a=5))
    with pytest.raises(TypeError):
        start["a"] = 2


def test_values_cross_between_processes():
    holder = LAST_HIT.set(Holder(), Hit(3))
    assert pickle.loads(pickle.dumps(holder)) == holder


def test_kept_state_is_saved_with_its_type_and_a_default_leaves_no_trace():
    codec, holder = Codec(Holder), LAST_HIT.set(Holder(), Hit(3))
    assert LAST_HIT.of(codec.load(codec.dump(holder))) == Hit(3)
    assert LAST_HIT.set(holder, None) == Holder()


def test_the_state_of_a_rule_that_is_not_installed_is_carried_along():
    codec, saved = Codec(Holder), {"extras": {"from_elsewhere": {"uses": [1, 2]}}}
    assert codec.dump(codec.load(saved)) == saved


def test_a_map_that_loses_a_key_hashes_like_a_fresh_one():
    full = FrozenMap(a=1, b=2)
    assert hash(full) != hash(FrozenMap(b=2))
    assert hash(full.without("a")) == hash(FrozenMap(b=2))


def test_a_map_lists_what_has_been_replaced_or_added():
    before = FrozenMap(a=Hit(1), b=Hit(2))
    assert list(before.set("b", Hit(3)).set("c", Hit(4)).changed_from(before)) == [Hit(3), Hit(4)]
