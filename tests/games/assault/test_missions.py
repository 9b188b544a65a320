"""A mission on a map, which says who holds what, and beside a real board, where players do."""

from tests.games.assault.support import infantry, sheet, truck
from tests.missions import MissionGame

MAP = sheet({"C3": "objective", "F6": "objective", "J9": "objective"})
UNITS = [
    infantry("Guards", "Blue", "C3"),
    truck("Lorry", "Blue", "J9"),
    infantry("Late", "Blue"),
    infantry("Spare", "Blue"),
    infantry("Stormers", "Red", "F6"),
    infantry("Runners", "Red", "A2"),
]
RESERVES = {"Blue: which units start in reserve": ["Late"]}


def begun(map):
    game = MissionGame("assault", ["hold-the-line"], UNITS, map=map, initiative="first")
    return game.do("set-up-mission", RESERVES)


def to_the_action_phase(game):
    game.do("initiative").do("plan", side="Blue").do("plan", side="Red")
    return game.do("pass", side="Blue").do("pass", side="Red")


def ended(game, answers=None):
    while game.battle.turn.phase == "action":
        game.do("pass", side=game.battle.turn.to_act)
    return game.do("end-turn", answers)


def test_the_map_says_who_holds_what():
    game = ended(to_the_action_phase(begun(MAP)), {"Blue: which units come on": ["Late"]})
    assert game.questions == ["Blue: which units come on next turn?"]
    assert game.score == "Blue 0 · Red 0"
    to_the_action_phase(game).do("pass", side="Blue").do("move", unit="Runners", to="A1")
    assert game.battle["Late"].at
    ended(game.do("leave-the-table", unit="Runners"))
    for _ in range(3):
        assert game.offers()["Begin the turn"]
        assert not ended(to_the_action_phase(game)).asked
    # One objective each in turns 2 to 5, since a lorry takes none, and 2 for the exit.
    assert game.result == "Red won: 6 to 4."


def test_beside_a_real_board_the_players_say_and_a_correction_decides_again():
    game = begun({}).do(
        "end-turn", {"Who holds Objective 1": "Red", "Who holds Objective 2": "Red"}
    )
    game.do("end-turn").do("end-turn", {"Who holds Objective 2": "Blue"})
    game.do("end-turn", {"Who holds Objective 1": "Blue"}).do("end-turn")
    assert game.board().result == "Blue won: 5 to 3."
    assert not game.offers()
    assert game.correct(score_1=5).result == "Blue won: 5 to 5, and a draw goes to that side."
