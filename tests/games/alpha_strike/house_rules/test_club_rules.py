"""Rules from other clubs, each a few lines laid on the base game."""

from tableside.engine import D6, ClubRules, HouseRule, Options, Rulebook, Successes
from tableside.engine.rulebook.unattended import Unattended
from tableside.games.alpha_strike.combat.attack_rolls import Outcome, roll_weapons
from tableside.games.alpha_strike.combat.criticals import critical_roll, motive_damage
from tableside.games.alpha_strike.combat.target_numbers import skill_for
from tableside.games.alpha_strike.game import AlphaStrike
from tests.games.alpha_strike.support import (
    BOLT_ONS,
    HIT,
    RIFLES,
    TANK,
    act,
    blue,
    chances,
    fire,
    in_36,
    need,
    red,
)
from tests.support import Played

club = HouseRule("club", title="Club", summary="Three small changes.", options=Options)


@club.replaces(roll_weapons)
def pilot_die(table, volley):
    pilot = table.roll(D6, "Pilot die")
    hits = table.roll(Successes(volley.damage.points, volley.need.value - pilot), volley.what)
    return Outcome(bool(hits), hits)


@club.adjusts(motive_damage)
def low_motive_rolls(table, after, unit, natural):
    return critical_roll(table, after, "a low motive roll") if natural <= 3 else after


@club.adjusts(skill_for)
def piloting(table, score, unit, purpose):
    return score if purpose == "weapon" else score.plus(1, "Piloting")


class WithClub(AlphaStrike):
    house_rules = (*AlphaStrike.house_rules, club)


def against(**quarry):
    units = [blue("Hunter"), red("Quarry", **quarry)]
    rulebook = Rulebook(WithClub(), ClubRules(house_rules=("club", BOLT_ONS)))
    return Played(rulebook, rulebook.game.situation(Unattended(rulebook), {"units": units}), (), [])


def test_a_shared_pilot_die_makes_the_points_hit_and_miss_together():
    all_three = sum(min(6, pilot + 1) ** 3 for pilot in range(1, 7))
    assert chances(against(**RIFLES), fire())["armour"]["3"] == in_36(all_three) / 36


def test_a_low_motive_roll_can_bring_a_critical_roll():
    assert against(**TANK).then(fire(), 6, 3, 3, 2).battle["Quarry"].doomed


def test_piloting_can_serve_blows_and_blocks_alone():
    state, blow = against(bolt_on="light-shield"), act("physical", target="Quarry")
    assert need(state, blow) == 7
    assert state.then(blow, HIT, 0).prompt("to block").why.value == 9
