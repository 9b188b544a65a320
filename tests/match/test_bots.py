"""The bot in a seat of a saved game."""

from dataclasses import replace
from itertools import product

import pytest

from tableside.club.files import gallery
from tableside.engine.game.registry import find_game
from tableside.engine.play.replay import Speed
from tableside.errors import BadInput
from tableside.games.assault.battle import Phase
from tableside.games.bolt_action.battle import Order, Place
from tableside.match.bots import suggested_move
from tableside.match.log import Tap
from tableside.match.plans import plan
from tableside.open_table.rules import home_edge
from tableside.store.database import Database
from tests.games.bot_battles import scenario_of
from tests.match.referee import Referee

MOST_MOVES = 2_000


@pytest.fixture
def game(tmp_path):
    database = Database(tmp_path / "data")

    def begun(name, *players, club="", **settings):
        setup = scenario_of(name, club, **settings).setup
        seated = zip(setup.sides, players, strict=True)
        sides = [side.model_copy(update={"player": player}) for side, player in seated]
        return Referee(database, setup.model_copy(update={"sides": sides}))

    yield begun
    database.close()


def seen(referee):
    return referee.match.now.entry.number_for(referee.host)


def let_it_move(referee):
    """Until it waits for a person, or the battle is over."""
    for _ in range(MOST_MOVES):
        before = referee.position
        referee.match.let_bots_move(referee.host, seen(referee))
        if referee.position is before:
            return referee
    raise AssertionError("the bot never stops")


def at_its_first_move(game):
    referee = let_it_move(game("alpha-strike", "bot", "person"))
    referee.start("initiative", speed=Speed.APP)
    return let_it_move(referee)


def take_the_suggestion(referee):
    pick = suggested_move(referee.position, referee.host)
    referee.apply(pick.taken)
    return pick


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["alpha-strike", "alpha-strike-night-raid", "assault", "bolt-action"]
)
def test_two_bots_finish_a_game_with_only_the_offers_that_players_get(game, name):
    referee = let_it_move(game(name, "bot", "easy", turns=3))
    battle, position = referee.position.battle, referee.position
    assert battle.result
    assert list(position.game.faults(position.table, battle)) == []
    referee.restart()
    assert referee.position.battle == battle


def test_a_request_that_is_sent_twice_moves_the_bot_once(game):
    referee = game("alpha-strike", "bot", "bot")
    stale = seen(referee)
    referee.match.let_bots_move(referee.host, stale)
    after = seen(referee)
    referee.match.let_bots_move(referee.host, stale)
    assert stale < after == seen(referee)


def test_a_spectator_cannot_hurry_the_bot(game):
    referee = game("alpha-strike", "bot", "person")
    with pytest.raises(BadInput):
        referee.match.let_bots_move(referee.spectator, seen(referee))
    assert seen(referee) == 0


def test_a_restart_does_not_have_it_set_up_again(game):
    referee = let_it_move(game("alpha-strike", "bot", "person"))
    before = seen(referee)
    referee.restart()
    assert seen(let_it_move(referee)) == before > 0


def test_a_suggestion_changes_nothing_until_it_is_taken(game):
    referee = at_its_first_move(game)
    before = referee.position
    pick = suggested_move(before, referee.host)
    assert (referee.position, pick.offer.side) == (before, "Ember")
    take_the_suggestion(referee)
    assert referee.position.battle[pick.offer.unit].turn.mode


def test_an_offer_of_the_side_can_be_taken_from_the_plan_of_the_unit_that_it_names(game):
    referee = game("assault", "person", "person")
    battle = referee.position.battle
    unit = battle.living()[0]
    turn = battle.turn.but(phase=Phase.ACTION, active=unit.name, to_act=unit.side)
    position = replace(referee.position, battle=battle.but(turn=turn))
    (halt,) = (offer for offer in position.offers(referee.host, None) if offer.do == "halt")
    assert position.offer(referee.host, unit.name, halt.key) == halt


def test_undo_goes_back_past_the_bots_moves_to_the_persons_last_input(game):
    referee = at_its_first_move(game)
    before = referee.position.battle
    take_the_suggestion(referee)
    own = seen(referee)
    assert seen(let_it_move(referee)) > own
    referee.match.undo(Tap(referee.host), seen(referee))
    assert referee.position.battle == before


def test_neither_side_sees_what_the_other_has_planned_in_secret(game):
    referee = let_it_move(game("assault", "bot", "person"))
    referee.start("initiative")
    position = let_it_move(referee).position
    stats = " ".join(each.label for each in position.board(referee.host).stats)
    assert "German command points" in stats
    assert "Soviet command points" not in stats
    commands = position.game.tactics.known_to(
        position.table, position.battle, "German"
    ).turn.commands
    assert commands["Soviet"] != position.battle.turn.commands["Soviet"]


def test_a_plan_pulls_a_point_that_is_too_far_back_within_reach(game):
    referee = at_its_first_move(game)
    unit = referee.position.battle["Kiln KLN-9"]  # it moves 4″, and sprints 6″
    planned = plan(referee.position, referee.host, unit.name, [unit.at[0], 0])
    assert "Sprint 6″" in [each.offer.label for each in planned.moves]
    assert planned.to == pytest.approx([unit.at[0], unit.at[1] - 6], abs=0.1)


def test_a_plan_finds_a_move_towards_any_point(game):
    referee = at_its_first_move(game)
    points = [*product(range(0, 73, 12), range(0, 37, 12)), (999_999, 0)]
    for unit in referee.position.battle.living("Ember"):
        plans = (plan(referee.position, referee.host, unit.name, list(to)) for to in points)
        assert [each.problem for each in plans if not each.moves] == []


def test_a_unit_that_has_got_through_is_offered_and_advised_to_leave(game):
    breakout = gallery(find_game("bolt-action"))["breakout"].read_text(encoding="utf-8")
    referee = game("bolt-action", "person", "person", club=breakout)
    assert referee.position.board(referee.host).prompt.startswith("Set up Breakout first.")
    referee.start("set-up-mission")
    referee.start("start-battle")
    position, battle = referee.position, referee.position.battle
    name = next(u.name for u in battle.living() if u.place is Place.FIRST_WAVE and u.is_vehicle)
    edge = home_edge(battle, battle.opponent(battle[name].side))
    there = battle.change(name, place=Place.TABLE, order=Order.RUN, at=(2, abs(edge - 1)))
    position = replace(position, battle=there)
    labels = [(each.label, each.hint) for each in position.offers(referee.host, None)]
    assert [each for each in labels if "edge" in each[0]] == [("Leave by the far edge", name)]
    assert suggested_move(position, referee.host).offer.params == {"unit": name, "why": "exit"}


def test_the_plan_of_an_enemy_has_no_moves_and_no_odds(game):
    referee = at_its_first_move(game)
    planned = plan(referee.position, referee.host, referee.position.battle.living("Anvil")[0].name)
    assert (planned.reaches, planned.others) == ([], [])
    assert all(target.harms is None for target in planned.targets)
