"""The rules of a battle on a map. Rifles stand in the west, and Foe 18″ to the east."""

from dataclasses import replace
from math import dist
from random import Random

import pytest

from tableside.engine import Refused, Rulebook
from tableside.engine.rulebook.unattended import Sampler, Unattended
from tableside.errors import BadInput
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.losses import fail_casualty_check
from tableside.games.bolt_action.markers import give_ground
from tableside.games.bolt_action.orders import allowed_orders
from tableside.games.bolt_action.smoke import smoke_strays
from tableside.games.bolt_action.terrain import sight_line
from tableside.games.bolt_action.victory import holder
from tests.games.bolt_action.troops import (
    END_TURN,
    GAME,
    all_down,
    dice,
    drawn,
    foe,
    gun,
    needs,
    officer,
    order,
    setup_of,
    squad,
    tank,
    team,
)
from tests.games.bot_battles import opening, scenario_of, share_in_terrain
from tests.support import Played

WEST, EAST = (10.5, 22.5), (28.5, 22.5)


def strip(kind, x, across):
    """Terrain from the top of the table to the bottom, but for the sides' zones."""
    return {"kind": kind, "at": (x, 6), "size": (across, 36)}


def laid_out(*terrain, units=None, rules=(), charts=None, options=None):
    setup = setup_of(units or [squad(), foe()], rules, charts=charts)
    setup = setup.model_copy(update={"ground": {"terrain": terrain}})
    rulebook = Rulebook(GAME, setup.rules.model_copy(update={"options": options or {}}))
    return Played(rulebook, GAME.set_up(Unattended(rulebook), setup), (), [])


def facing_off(*terrain, foe_has=None, **keys):
    """With a Blue die drawn."""
    game = laid_out(*terrain, **keys).then({"do": "start-battle"})
    battle = game.battle.change("Rifles", at=WEST, faces=90)
    battle = battle.change("Foe", **{"at": EAST, "faces": 270, **(foe_has or {})})
    return drawn(replace(game, battle=battle))


@pytest.mark.parametrize(
    ("terrain", "covers"),
    [
        (strip("woods", 27, 6), ("soft", "open")),  # they are seen into, and out of
        (strip("woods", 15, 3), None),  # but not through
        (strip("crops", 15, 3), ("soft", "soft")),
        (strip("wall", 27, 0.6), ("hard", "open")),  # it does not hinder those behind it
        (strip("building", 27, 6), ("building", "open")),
    ],
)
def test_cover_both_ways(terrain, covers):
    game = laid_out(terrain)
    assert sight_line(game.table, game.battle.ground, WEST, EAST) == covers


def test_a_club_can_let_units_see_through_woods():
    game = laid_out(strip("woods", 15, 3), charts={"terrain": {"woods": {"dense": False}}})
    assert sight_line(game.table, game.battle.ground, WEST, EAST) == ("soft", "soft")


def test_a_shot_asks_nothing_that_the_map_knows():
    shot = facing_off(foe_has={"at": (15, 22.5)}).then(order("fire", target="Foe"), 0)
    assert needs(shot, "to hit") == 4 - 2  # point blank
    assert {prompt.kind for prompt in shot.prompts} <= {"roll", "choice"}


def test_a_shot_through_woods_is_refused():
    with pytest.raises(Refused, match="no line of sight"):
        facing_off(strip("woods", 15, 3)).then(order("fire", target="Foe"))


@pytest.mark.parametrize(
    ("kind", "unit", "do", "enters"),
    [
        ("woods", squad(), "advance", True),
        ("woods", squad(), "run", False),
        ("woods", tank("Rifles", "Blue", mobility="tracked"), "advance", True),
        ("woods", tank("Rifles", "Blue", mobility="wheeled"), "advance", False),
        ("building", squad(), "advance", False),
        ("building", squad(), "run", True),
        ("building", tank("Rifles", "Blue"), "run", False),
    ],
)
def test_who_may_enter_terrain(kind, unit, do, enters):
    game = facing_off(strip(kind, 12, 6), units=[unit, foe()])
    if enters:
        assert game.then(order(do, to=[15, 22.5])).battle["Rifles"].at == (15, 22.5)
    else:
        with pytest.raises(Refused, match=r"cannot (get there|stand in)"):
            game.then(order(do, to=[15, 22.5]))


def test_a_fixed_team_runs_at_half_rate_in_rough_ground():
    game = facing_off(strip("woods", 12.5, 12), units=[team("Rifles", "mmg"), foe()])
    assert game.then(order("run", to=[17.5, 22.5])).battle["Rifles"].at == (17.5, 22.5)
    with pytest.raises(Refused, match="cannot get there in 12″"):
        game.then(order("run", to=[17.6, 22.5]))


def test_a_move_in_sight_of_an_ambush_pauses_for_its_owner():
    game = facing_off(foe_has={"order": Order.AMBUSH})
    held = game.then(order("run", to=[10.5, 30], springs=False))
    sprung = game.then(order("run", to=[10.5, 30], springs=True), 0)
    assert (held.battle["Foe"].order, sprung.battle["Foe"].order) == (Order.AMBUSH, Order.FIRE)
    assert sprung.battle["Rifles"].at == (10.5, 30)
    assert game.then(order("run", to=[10.5, 30])).prompt("spring the ambush").side == "Red"


def test_a_move_out_of_sight_draws_no_ambush():
    game = facing_off(strip("woods", 15, 3), foe_has={"order": Order.AMBUSH})
    assert not game.then(order("run", to=[10.5, 30])).prompts


def test_a_unit_is_set_up_only_in_its_zone():
    game = laid_out()
    assert game.then(order("place", to=[20, 11])).battle["Rifles"].at == (20, 11)
    with pytest.raises(Refused, match="in the zone of Blue"):
        game.then(order("place", to=[20, 13]))


def test_men_who_give_ground_run_from_the_nearest_enemy():
    game = facing_off()
    fled = give_ground(game.table, game.battle, "Foe")["Foe"].at
    assert fled == (40.5, 22.5)


@pytest.mark.parametrize(("inches", "fewest", "most"), [(1, 0, 0), (24, 3, 24)])
def test_a_shaken_unit_moves_as_far_as_the_rule_says(inches, fewest, most):
    game = facing_off(rules=["shaken-morale"], options={"shaken-morale": {"distance": inches}})
    after = fail_casualty_check(Sampler(game.rulebook, Random(0)), game.battle, "Rifles")
    assert fewest <= dist(WEST, after["Rifles"].at) <= most


@pytest.mark.parametrize(("distance", "least", "most"), [("D6", 1, 6), ("6D6", 6, 36)])
def test_smoke_that_misses_scatters_as_far_as_the_rule_says(distance, least, most):
    game = facing_off(rules=["smoke-scatter"], options={"smoke-scatter": {"distance": distance}})
    battle, table = game.battle.change("Rifles", aim=EAST), Sampler(game.rulebook, Random(0))
    landed = list(filter(None, (smoke_strays(table, battle, "Rifles") for _ in range(20))))
    assert landed
    assert all(least <= round(dist(at, EAST)) <= most for at in landed)


@pytest.mark.parametrize(
    ("objective", "foe_at", "side"),
    [((13.5, 22.5), EAST, "Blue"), ((13.6, 22.5), EAST, None), ((13, 22.5), (15, 22.5), None)],
)
def test_an_objective_is_held_from_three_inches_with_no_enemy_as_near(objective, foe_at, side):
    game = facing_off(foe_has={"at": foe_at})
    assert holder(game.table, game.battle, objective) == side


def test_an_unknown_kind_of_terrain_is_refused():
    with pytest.raises(BadInput, match="woods"):
        laid_out(strip("wods", 0, 4))


@pytest.mark.parametrize("name", ["bolt-action", "bolt-action-2500"])
def test_bundled_tables_are_full_size_a_quarter_terrain_and_alike_from_both_edges(name):
    ground = opening(scenario_of(name)).battle.ground
    assert (ground.width, ground.depth) == (72, 48)
    assert 0.22 < share_in_terrain(ground) < 0.28
    kinds = [area and area.kind for area in map(ground.under, ground.lattice(3))]
    assert kinds == kinds[::-1]
    objectives = [each.at for each in ground.objectives]
    assert sorted(objectives) == sorted((72 - x, 48 - y) for x, y in objectives)


def test_an_air_strike_asks_for_no_fact():
    game = facing_off(units=[squad(traits=["air-observer"]), foe(), foe("Near"), foe("Far")])
    battle = game.battle.change("Near", at=(34.5, 22.5)).change("Far", at=(28.5, 28.6))
    game = all_down(replace(game, battle=battle).then(order("call-support", target="Foe")))
    # It arrives, gives 2 pins, and scores 7 hits, of which 3 kill.
    after = game.then(END_TURN, 6, 2, 7, 3)
    assert "fact" not in {prompt.kind for prompt in after.prompts}
    assert (dice(after, "Damage"), needs(after, "Damage")) == (7, 4 - 2)
    left = [(after.battle[n].pins, after.battle[n].models) for n in ("Foe", "Near", "Far")]
    assert left == [(2, 7), (1, 10), (0, 10)]


def shots_after(game, unit, do, to):
    seen = GAME.look(game.table, game.battle, unit, {"do": do, "to": to})
    return {each.target: bool(each.shot) for each in seen.sightings}


@pytest.mark.parametrize("mount", ["cavalry", "motorcycles"])
def test_riders_have_their_rifles_range_only_if_they_dismount(mount):
    game = facing_off(units=[squad(traits=[mount]), foe()])
    assert shots_after(game, "Rifles", "advance", (12.5, 22.5)) == {"Foe": False}
    assert shots_after(game, "Rifles", "dismount", (12.5, 22.5)) == {"Foe": True}


@pytest.mark.parametrize(("east", "in_range"), [(38.4, True), (38.6, False)])
def test_a_group_has_the_range_of_any_unit_on_its_die_once_they_have_moved(east, in_range):
    platoon = {"platoon": "Rifle platoon"}
    units = [officer("Lt", weapons={"pistol": 2}, **platoon), squad(**platoon), foe()]
    game = facing_off(units=units, rules=["command-groups"], foe_has={"at": (east, 22.5)})
    game = replace(game, battle=game.battle.change("Lt", at=(10.5, 25.5)))
    # Rifles keep beside him, and so end at 14.5 with a range of 24.
    assert shots_after(game, "Lt", "advance", (14.5, 25.5)) == {"Foe": in_range}


@pytest.mark.parametrize(("across", "may_wait"), [(60, False), (72, True)])
def test_a_first_wave_may_wait_if_it_has_no_way_onto_the_table(across, may_wait):
    game = laid_out({"kind": "building", "at": (0, 0), "size": (across, 7)}, units=[gun(), foe()])
    game = drawn(game.then(order("deploy", "Gun", place="first-wave")).then({"do": "start-battle"}))
    assert (Order.DOWN not in allowed_orders(game.table, game.battle, "Gun").barred) is may_wait
