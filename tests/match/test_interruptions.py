"""What an open action has committed stands, whatever happens before it ends."""

import pytest

from tableside.engine import ClubRules
from tableside.engine.play.replay import Speed
from tableside.errors import BadInput
from tableside.match import changes
from tests.match import skirmish


@pytest.fixture
def charge(referee, monkeypatch):
    """Pikes lose a man unless they make 4+ to close, and then shoot. It waits at the shot."""
    shoot = skirmish.shoot.body

    def close_and_shoot(table, battle, shot):
        if shot.unit == "Pikes":
            if not table.passes(4, "To close"):
                battle = battle.with_men("Pikes", battle.units["Pikes"].men - 1)
            battle = table.commit(battle)
            if not battle.units["Pikes"].men:
                raise skirmish.Refused("Nobody is left to shoot.")
        return shoot(table, battle, shot)

    assert skirmish.shoot.schema
    monkeypatch.setattr(skirmish.shoot, "body", close_and_shoot)
    stamp = referee.start("shoot", "Pikes", "Archers", Speed.GUIDED)
    referee.answer(stamp, 0)
    return stamp


def ambush(referee, kills):
    referee.answer(referee.start("shoot", "Slingers", "Pikes", Speed.GUIDED), kills, kills)


def test_the_interrupting_action_sees_what_was_committed_and_both_count(referee, charge):
    assert referee.men("Pikes") == 5
    ambush(referee, 2)
    referee.restart()
    assert referee.open(charge).prompts[0].field.hint == "3 × D6, needing 4+"
    referee.answer(charge, 1, 1)
    assert (referee.men("Pikes"), referee.men("Archers")) == (3, 3)
    assert referee.said()[0] == "To close: failed 4+."


def test_an_action_that_cannot_go_on_keeps_and_logs_what_it_had_done(referee, charge):
    referee.apply(changes.correct, "Pikes", {"men": 0})
    assert referee.position.pending == {}
    assert referee.said() == [
        "Men: 5 → 0.",
        "To close: failed 4+.",
        "The open action of Pikes ends here.",
        "Nobody is left to shoot.",
    ]


def test_cancelling_takes_back_everything_unless_it_has_been_interrupted(referee, charge):
    referee.apply(changes.cancel, charge)
    assert referee.men("Pikes") == 6
    referee.undo()
    ambush(referee, 2)
    referee.apply(changes.cancel, charge)
    assert referee.men("Pikes") == 3
    assert referee.said() == ["To close: failed 4+.", "The rest is cancelled."]


def test_a_change_of_rules_restarts_it_from_its_commit(referee, charge):
    referee.answer(charge, 2)
    referee.apply(changes.change_rules, ClubRules(house_rules=("keen-eyes",)))
    assert referee.open(charge).prompts[0].field.hint == "5 × D6, needing 3+"
    assert [line.text for line in referee.open(charge).old_lines] == ["To hit: 2 of 5 made 4+."]


def test_the_turn_does_not_move_on_meanwhile(referee, charge):
    with pytest.raises(BadInput, match="Finish or cancel"):
        referee.position.offer(referee.host, None, "end-turn|")


def test_a_correction_that_breaks_an_invariant_is_refused(referee, monkeypatch):
    def faults(self, table, battle):
        return iter(["The battle is past its last turn"] * (battle.turn > 6))

    monkeypatch.setattr(skirmish.Skirmish, "faults", faults)
    with pytest.raises(BadInput, match="break the rules: The battle is past its last turn"):
        referee.apply(changes.correct, None, {"turn": 7})
