"""What the bot makes of the map, and of a shot."""

import pytest

from tableside.games.assault.bots import terrain
from tableside.games.assault.bots.battlefield import Battlefield
from tableside.games.assault.bots.evaluation import harm, points_of
from tableside.games.assault.fire import Fire, fire
from tableside.games.assault.movement import Pace
from tableside.geometry.hexes import Hex
from tableside.simulation.appraiser import Appraiser
from tests.games.assault.support import infantry, on_map, tank


def battlefield_of(*units, **ground):
    state = on_map(*units, **ground)
    battlefield = Battlefield(Appraiser(state.rulebook), state.battle)
    battlefield.follow(state.battle)
    return battlefield


def facing_off(target=infantry, **ground):
    return battlefield_of(infantry("Us", "Red", "E2"), target("Them", "Blue", "E7"), **ground)


@pytest.mark.parametrize(
    ("ground", "hindrances"),
    [
        ({}, 0),
        ({"terrain": {"E4": "brush"}}, 1),
        ({"terrain": {"E7": "brush", "F4": "heavy-forest"}}, 0),
        ({"terrain": {"E4": "brush"}, "smoke": {"E5": 1}}, 2),
        ({"terrain": {"E4": "low-building"}}, None),
        ({"smoke": {"E5": 3}}, None),
    ],
)
def test_what_lies_between_two_units(ground, hindrances):
    battlefield = facing_off(**ground)
    us, them = battlefield.pieces.values()
    for seen in (battlefield.line(us, them.hex), battlefield.line(them, us.hex)):
        assert (seen and seen.hindrances) == hindrances
        assert not seen or seen.hexes == 5


@pytest.mark.parametrize(("pace", "hexes"), [(Pace.HALF, 6), (Pace.NORMAL, 18), (Pace.FAST, 36)])
def test_infantry_in_the_open_reaches_one_two_or_three_rings(pace, hexes):
    battlefield = battlefield_of(infantry("Us", "Red", "J9"))
    assert len(battlefield.terrain.ends(battlefield.battle["Us"], pace)) == hexes


def test_a_tank_is_offered_no_building_and_infantry_is():
    battlefield = battlefield_of(
        tank("Tank", "Red", "J9"), infantry("Men", "Red", "J7"), terrain={"J8": "low-building"}
    )
    ends = [
        battlefield.terrain.ends(unit, Pace.NORMAL) for unit in battlefield.battle.units.values()
    ]
    assert [Hex.named("J8") in each for each in ends] == [False, True]


@pytest.mark.parametrize(
    "ground",
    [
        {},
        {"terrain": {"E7": "light-forest"}},  # which calls for a spotting roll
        {"terrain": {"E7": "trench", "E4": "brush"}},
        {"smoke": {"E5": 2}},
    ],
)
def test_a_shot_is_worth_what_solving_the_whole_action_on_the_map_gives(ground):
    battlefield = facing_off(**ground)
    battle, (us, them) = battlefield.battle, battlefield.pieces.values()

    def share(table):
        return harm(battle["Them"], fire(table, battle, Fire("Us", "Them"))["Them"])

    whole = Appraiser(on_map().rulebook).exact_mean(share)
    assert us.shot[them] == pytest.approx(whole * points_of(them.unit.card))
    assert whole > 0


def test_rifles_have_no_shot_at_a_tank():
    us, them = facing_off(tank).pieces.values()
    assert us.shot[them] == 0 < them.shot[us]


def test_lines_are_kept_from_only_so_many_hexes(monkeypatch):
    ground = {"terrain": {"E4": "brush"}}
    usual = facing_off(**ground)
    hexes = list(Hex.named("E3").within(2))
    expected = usual.prospects(usual.pieces["Us"], hexes)
    monkeypatch.setattr(terrain, "MOST_KEYS", 2)
    small = facing_off(**ground)
    assert small.prospects(small.pieces["Us"], hexes) == expected
    assert len(small.terrain.lines) <= 2 < len(usual.terrain.lines)


def test_pieces_follow_the_battle():
    battlefield = facing_off()
    battle, (us, them) = battlefield.battle, battlefield.pieces.values()
    in_the_open = us.shot[them]
    battlefield.follow(battle.put(battle["Them"].but(dug_in=True)))
    assert 0 < battlefield.best_shot(us) < in_the_open
    battlefield.follow(battle.put(battle["Them"].eliminated()))
    assert (battlefield.enemies["Red"], battlefield.best_shot(us)) == ([], 0)
