"""What every game's bots must do."""

from dataclasses import replace

import pytest

from tableside.club.files import gallery, read_club_file
from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.registry import find_game, game_names
from tableside.playtest import battles
from tableside.playtest.battles import Variant, play_battle, play_round, record_battle
from tableside.playtest.scenario import bundled_scenarios, find_scenario
from tableside.playtest.studies import under
from tableside.reading.document import Document
from tableside.simulation import lattice
from tableside.simulation.appraiser import appraiser_for
from tests.conformance.random_play import with_the_gallery


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_bundled_scenario_reads(name):
    assert name.startswith(find_scenario(name).setup.game)


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_a_battle_is_the_same_cold_warm_and_recorded(game):
    first_rule = ClubRules(house_rules=(find_game(game).house_rules[0].name,))
    scenario = under(find_scenario(game), first_rule)
    packed = Variant("With", scenario).packed
    play_battle(packed, 0, 0)
    warm = play_battle(packed, 0, 1)
    battles._prepared.cache_clear()
    appraiser_for.cache_clear()
    lattice._shared.clear()
    assert play_battle(packed, 0, 1) == warm
    replay = record_battle(packed, 0, 1)
    assert replay.winner == {1: scenario.sides[0], 0.5: None, 0: scenario.sides[1]}[warm.score]
    assert (
        sum(frame.lines[-1].startswith("Why") for frame in replay.frames[1:-1]) == warm.activations
    )
    assert warm.dice > warm.activations > 0


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_equal_forces_trade_results_when_they_trade_edges(game):
    scenario = find_scenario(game)
    first, second = scenario.setup.sides
    sides = [first, second.model_copy(update={"forces": first.forces})]
    mirrored = replace(scenario, setup=scenario.setup.model_copy(update={"sides": sides}))
    for index in range(3):
        ((one, other),) = play_round((Variant("Mirrored", mirrored).packed,), 0, index)
        assert one.score + other.score == 1
        assert one.losses == other.losses[::-1] != other.losses


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["one-shot-rockets", "indirect-as-well", "quick-draw"])
def test_alpha_strikes_bot_uses_what_a_club_adds(rule):
    scenario = find_scenario("alpha-strike")
    keys = {"specials": "OSR, IF2", "abilities": "combat-intuition"}

    def equipped(force):
        return force.model_copy(update={"units": [unit | keys for unit in force.units]})

    sides = [
        s.model_copy(update={"forces": [*map(equipped, s.forces)]}) for s in scenario.setup.sides
    ]
    rules = read_club_file(Document.open(gallery(find_game("alpha-strike"))[rule])).chosen
    scenario = replace(
        scenario, setup=scenario.setup.model_copy(update={"sides": sides, "rules": rules})
    )
    assert any(rule in play_battle(Variant(rule, scenario).packed, 0, n).fired for n in range(3))


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_bots_play_a_battle_under_the_whole_gallery(game):
    scenario = find_scenario(game)
    scenario = replace(scenario, setup=with_the_gallery(scenario.setup))
    assert play_battle(Variant("Gallery", scenario).packed, 0, 0).activations > 0
