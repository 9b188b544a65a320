"""A bot's stand-in units keep whatever state a club's rule reads."""

import pytest

from tableside.games.alpha_strike.bots.evaluation import AttackFacts, Evaluator
from tableside.games.alpha_strike.combat.weapons import attack
from tableside.games.assault.bots.battlefield import Battlefield
from tableside.games.bolt_action.bots.battlefield import Piece
from tableside.games.bolt_action.bots.evaluation import view_of
from tableside.games.bolt_action.volleys import Cover
from tableside.simulation.appraiser import Appraiser
from tests.games.alpha_strike.support import blue, red
from tests.games.assault.support import infantry, on_map
from tests.support import scene

MARK = {"at": "turn-ends", "then": [{"do": "mark", "marker": "Seen"}]}


def rules(at, when, *deeds):
    return {
        "own_rules": [{"title": "Ours", "clauses": [{"at": at, "when": when, "then": deeds}, MARK]}]
    }


@pytest.mark.parametrize(
    ("when", "firer", "target"),
    [
        ("pins >= 2", {"pins": 2}, {}),
        ("target-pinned", {}, {"pins": 1}),
        ("target-marker = seen", {}, {"marked": ["Seen"]}),
        ("target-order = ambush", {}, {"order": "ambush"}),
        ("target-carries = lmg", {}, {"weapons": {"lmg": 1}}),
    ],
)
def test_a_bolt_action_bot_sees_that_a_shot_would_have_no_effect(when, firer, target):
    clauses = [
        {"at": "can-pin", "when": when, "then": [{"do": "forbid"}]},
        {"at": "damage", "when": when, "then": [{"do": "add", "amount": -9}]},
        MARK,
    ]

    def share(firer, target):
        squad = {"models": 5, "weapons": {"rifle": 5}}
        units = [
            squad | {"name": "A", "side": "X"} | firer,
            squad | {"name": "B", "side": "Y"} | target,
        ]
        made = scene("bolt-action", units, own_rules=[{"title": "Ours", "clauses": clauses}])
        ours, theirs = (Piece(Appraiser(made.rulebook), made.battle[name], None) for name in "AB")
        return ours.shares[theirs.as_target][view_of(18, Cover.OPEN)]

    assert share(firer, target) == 0 < share({}, {})


@pytest.mark.parametrize(
    ("at", "when", "deed", "attacker", "target"),
    [
        ("weapon-damage", "target-suffered = weapon", "set", {}, {"hits": ["weapon"]}),
        ("weapon-damage", "suffered = mp", "set", {"hits": ["mp"]}, {}),
        ("weapon-damage", "target-armour < 5", "set", {}, {"armour": 4}),
        ("weapon-damage", "heat = 1 and target-heat = 1", "set", {"heat": 1}, {"heat": 1}),
        ("damage-taken", "heat = 2", "set", {}, {"heat": 2}),
    ],
)
def test_an_alpha_strike_bot_sees_that_an_attack_would_do_no_damage(
    at, when, deed, attacker, target
):
    def pips(attacker, target):
        units = [blue("A", **attacker), red("B", **target)]
        made = scene("alpha-strike", units, **rules(at, when, {"do": deed, "amount": 0}))
        appraisal = Evaluator(Appraiser(made.rulebook), made.battle.scenario)
        ours, theirs = (appraisal.stand_ins.of(made.battle[name]) for name in "AB")
        return appraisal.attack(attack, ours.as_attacker, theirs.as_target, AttackFacts(6))

    assert pips(attacker, target) < 0.1 < 1 < pips({}, {})


@pytest.mark.parametrize(
    ("when", "firer", "target"),
    [
        ("dug-in", {"dug_in": True}, {}),
        ("target-strength = 3", {}, {"remaining": 3}),
        ("target-action = normal", {}, {"marker": "normal"}),
    ],
)
def test_an_assault_bot_values_the_dice_that_a_clause_adds(when, firer, target):
    def worth(when):
        units = infantry("A", "Red", "J3", **firer), infantry("B", "Blue", "J6", **target)
        made = on_map(*units, **rules("direct-fire", when, {"do": "add-die", "amount": "red"}))
        battlefield = Battlefield(Appraiser(made.rulebook), made.battle)
        battlefield.follow(made.battle)
        return battlefield.weigh(battlefield.pieces["A"], battlefield.pieces["B"])

    assert worth(when) > worth(f"not ({when})")


def test_an_assault_bot_values_what_a_clause_does_to_a_unit_under_fire():
    def worth(when):
        units = infantry("A", "Red", "J3"), infantry("B", "Blue", "J6", dug_in=True)
        made = on_map(*units, **rules("under-fire", when, {"do": "eliminate"}))
        battlefield = Battlefield(Appraiser(made.rulebook), made.battle)
        battlefield.follow(made.battle)
        firer, target = battlefield.pieces["A"], battlefield.pieces["B"]
        return battlefield.weigh(firer, target) / target.points

    assert worth("not dug-in") < 1 <= worth("dug-in") + 1e-9
