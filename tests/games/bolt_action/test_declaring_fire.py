import pytest

from tableside.engine import Refused
from tableside.errors import BadInput
from tests.games.bolt_action.troops import dice, foe, order, scene, squad, tank, truck

ARMS = {"medium-at-gun": 1, "coaxial-mmg": 1, "rear-mmg": 1}
UNITS = (
    squad(models=3, weapons={"rifle": 2, "smg": 1, "panzerfaust": 1}),
    tank(side="Blue", weapons=ARMS),
    tank("Cramped", "Blue", weapons=ARMS, traits=["one-man-turret"]),
    foe(),
    truck(),
)


def shots(unit, *aims):
    entries = [{"weapon": weapon, "target": target} for weapon, target in aims]
    return order("fire", unit, shots=entries, range=10, under_template=1)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (shots("Rifles", ("rifle", "Foe"), ("smg", "Truck")), "Rifles cannot split fire"),
        (shots("Rifles", (None, "Foe"), ("smg", "Truck")), "Rifles cannot split fire"),
        (shots("Rifles", (None, "Foe"), (None, "Truck")), "Rifles can fire only once"),
        (shots("Tank", *[("medium-at-gun", "Truck")] * 2), "the medium-at-gun only once"),
        (shots("Tank", ("medium-at-gun", "Truck"), ("coaxial-mmg", "Foe")), "not both"),
        (shots("Tank", (None, "Truck"), ("coaxial-mmg", "Foe")), "not both"),
        (shots("Cramped", ("medium-at-gun", "Truck"), ("rear-mmg", "Foe")), "not both"),
    ],
)
def test_shots_that_the_rules_forbid_are_refused(action, reason):
    with pytest.raises(Refused, match=reason):
        scene(UNITS).then(action)


@pytest.mark.parametrize(
    "action",
    [
        shots("Rifles", ("rifle", "Foe"), ("panzerfaust", "Truck")),
        shots("Tank", ("rear-mmg", "Foe"), ("medium-at-gun", "Truck")),
    ],
)
def test_a_one_shot_weapon_or_a_vehicles_may_take_another_target(action):
    game = scene(UNITS).then(action, 0, 0)
    assert (game.asked("to hit Foe"), game.asked("to hit Truck")) == (True, True)


class TestAnswersInAShotThatNamesItsFirer:
    CORE = (
        tank("Lead", "Blue", weapons=ARMS, role="command"),
        tank("Wing", "Blue", weapons={"medium-at-gun": 1, "coaxial-mmg": 1}, role="mandatory"),
    )

    def fire(self, wing, *answers):
        game = scene([*self.CORE, foe(), foe("Doc", traits=["medic"])], ["armoured-platoons"])
        entries = [
            {"by": "Lead", "target": "Foe", "range": 40},
            {"by": "Wing", "target": "Foe", "range": 20, **wing},
        ]
        return game.then(order("fire", "Lead", shots=entries, under_template=1), *answers)

    def test_the_target_reacts(self):
        assert self.fire({"reaction": "down"}, 0, 0).battle["Foe"].order == "down"

    def test_a_medic_helps(self):
        assert (
            self.fire({"coaxial": True, "medic_near": True}, 0, 1, 1, 1).battle["Foe"].models == 10
        )

    def test_the_firers_own_choice_is_not_its_partners(self):
        game = self.fire({"coaxial": True}, 0, 0)
        assert (dice(game, "Lead, Medium AT gun"), dice(game, "Wing, Co-axial")) == (1, 3)


def test_a_unit_has_one_range_to_a_target():
    entries = [
        {"weapon": "smg", "target": "Foe", "range": 5},
        {"weapon": "rifle", "target": "Foe", "range": 10},
    ]
    with pytest.raises(BadInput, match="earlier entry answers this differently"):
        scene(UNITS).then(order("fire", shots=entries))
