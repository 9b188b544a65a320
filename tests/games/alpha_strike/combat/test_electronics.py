import pytest

from tableside.errors import BadInput
from tests.games.alpha_strike.support import (
    END,
    HIT,
    TANK,
    blue,
    card,
    fire,
    game,
    need,
    one_on_one,
    red,
    refusal,
)

DRONE = TANK | {"specials": "DRO"}


def operator(**keys):
    return blue("Operator", **{"specials": "DCC1", "skill": 2} | keys)


def test_a_drone_has_its_controllers_skill_plus_one():
    assert need(one_on_one(DRONE, None, operator())) == 2 + 1 + 2 + 2


def test_dcc_runs_only_so_many_and_the_rest_are_run_from_off_the_table():
    others = operator(), blue("Second", **DRONE)
    assert need(one_on_one(DRONE, None, *others), fire("Second")) == 4 + 1 + 2 + 2
    assert need(one_on_one(DRONE, None, operator(specials="DCC2"), others[1]), fire("Second")) == 7


def test_a_situation_may_name_the_controller():
    named = blue("Second", **DRONE, controller="Operator")
    state = one_on_one(DRONE, None, operator(), named)
    assert (need(state), need(state, fire("Second"))) == (9, 7)
    with pytest.raises(BadInput, match="DCC to spare"):
        one_on_one(DRONE | {"controller": "Operator"}, None, operator(), named)


def test_a_force_links_its_drones_as_it_is_fielded():
    state = game([blue("Scout", **DRONE), operator()], [red("Quarry")])
    assert "Run by Operator" in [badge.text for badge in card(state, "Scout").badges]


def test_a_drone_shuts_down_for_good_when_its_controller_is_destroyed():
    state = one_on_one(DRONE, None, operator(armour=0, structure=1))
    state = state.then(fire("Quarry", "Operator"), HIT)
    assert need(state) == 7
    state = state.then(END).then(END)
    assert "shut down" in refusal(state, fire())
    assert need(state, fire("Quarry", "Hunter")) == 4 + 2 - 4


@pytest.mark.parametrize(
    ("special", "at", "cut"),
    [
        ("ECM", [-12, 0], True),
        ("ECM", [-12.5, 0], False),
        ("ECM", [112, 0], True),
        ("ECM", [50, 12], True),
        ("ECM", [50, -13], False),
        ("LECM", [50, 2], True),
        ("LECM", [50, 3], False),
    ],
)
def test_ecm_over_a_drone_its_controller_or_the_line_between_shuts_it_down(special, at, cut):
    state = one_on_one(
        DRONE | {"at": [0, 0]}, {"specials": special, "at": at}, operator(at=[100, 0])
    )
    assert state.battle["Hunter"].shut_down is cut


def test_a_real_table_is_asked_about_jamming_only_while_the_enemy_has_ecm_running():
    assert not one_on_one(DRONE, None, operator(specials="DCC1, ECM")).then(END).asked("ECM")
    state = one_on_one(DRONE, {"specials": "ECM"}, operator())
    assert state.then(END).asked("Enemy ECM covers Hunter")
    jammed = state.then(END | {"jammed": {"Hunter": True}})
    assert "shut down" in refusal(jammed, fire())
    assert need(jammed.then(END)) == 7


@pytest.mark.parametrize(
    ("quarry", "range_modifier"),
    [({}, 0), ({"specials": "LECM"}, 0), ({"specials": "ECM"}, 4)],
)
def test_positions_give_the_nearest_member_of_a_c3_network_unless_ecm_covers_it(
    quarry, range_modifier
):
    master = blue("Master", specials="C3M", at=[26, 0])
    state = one_on_one({"specials": "C3S", "at": [0, 0]}, quarry | {"at": [30, 0]}, master)
    assert need(state, fire(range=30)) == 4 + 2 + range_modifier


def test_the_ecm_of_a_unit_that_is_shut_down_is_off():
    quarry = {"specials": "ECM", "at": [5, 0], "heat": 4}
    assert not one_on_one(DRONE | {"at": [0, 0]}, quarry).battle["Hunter"].shut_down
