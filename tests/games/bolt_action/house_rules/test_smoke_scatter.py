from tests.games.bolt_action.troops import (
    foe,
    order,
    scene,
    team,
)

SMOKE = order("fire-smoke", "Mortar")


def mortar(**options):
    return scene(
        [team("Mortar", "light-mortar"), foe()],
        ["smoke-scatter"],
        options={"smoke-scatter": options},
    )


def test_a_miss_scatters_instead_of_being_moved_by_the_opponent():
    game = mortar().then(SMOKE, 0, 9, 4)
    assert "scattered 4″ towards 9 o'clock" in game.log
    assert "Red may move" not in game.log
    assert len(game.battle.smoke) == 1


def test_a_hit_does_not_scatter():
    assert "on the aim point" in mortar().then(SMOKE, 1).log


def test_the_distance_is_an_option():
    assert str(mortar(distance="2d6").then(SMOKE, 0, 9, 11).prompt("distance").dice) == "2D6"


def test_off_the_table_it_is_lost():
    assert mortar().then(SMOKE | {"on_the_table": False}, 0, 9, 4).battle.smoke == ()
