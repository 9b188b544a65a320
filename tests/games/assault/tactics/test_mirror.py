from tableside.engine.appraiser import Appraiser
from tableside.engine.arena import Bout, Player
from tableside.engine.game import find_game
from tableside.engine.rulebook import Rulebook
from tableside.playtest.scenario import find_scenario


def test_equal_forces_on_the_same_dice_trade_results_when_they_trade_edges():
    scenario, game = find_scenario("assault"), find_game("assault")
    first, second = scenario.setup.sides
    sides = [first, second.model_copy(update={"forces": first.forces})]
    setup = scenario.setup.model_copy(update={"sides": sides})
    appraiser = Appraiser(Rulebook(game, setup.rules))
    bout = Bout(appraiser, scenario.ground, dict.fromkeys(scenario.sides, Player.BOT), "0/0")
    one, other = (
        game.tactics.arena(bout).play(
            game.tactics.muster(appraiser.table, setup, bout.ground, swap)
        )
        for swap in (False, True)
    )
    assert {one.winner, other.winner} == {first.name, second.name}
    assert one.losses[first.name] == other.losses[second.name]
    assert one.losses[second.name] == other.losses[first.name]
