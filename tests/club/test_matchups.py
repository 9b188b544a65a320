"""One unit against another, under the book and under a club's rules."""

import tomllib
from fractions import Fraction

import pytest

from tableside.club import matchups
from tableside.club.files import gallery, read_club_file
from tableside.club.matchups import Matchup, state_fields
from tableside.club.situation import read_situation
from tableside.engine import ClubRules, Rulebook
from tableside.engine.core.questions import GivenAnswer
from tableside.engine.game.registry import find_game, game_names
from tableside.errors import BadInput
from tableside.reading.document import Document

RIFLEMAN = {"name": "Rifleman", "models": 1, "weapons": {"rifle": 1}}
MECH = {"name": "Mech", "type": "BM", "size": 2, "move": '10"j', "damage": "2/2/0"}
MECH |= {"armour": 4, "structure": 3}


def rulebook(game, *house_rules, **charts):
    return Rulebook(find_game(game), ClubRules(house_rules=house_rules, charts=charts))


def attack(matchup, *tapped, **keys):
    return matchup.compare(matchup.usual_attack, keys, tapped)


def test_a_corrected_chart_moves_the_clubs_odds_and_not_the_books():
    matchup = Matchup(
        rulebook("bolt-action", shooting={"to-hit": {"value": 3}}), RIFLEMAN, RIFLEMAN
    )
    compared = attack(matchup)
    assert matchup.expected_loss(compared.book.odds) == (Fraction(1, 4), Fraction(1, 4))
    assert matchup.expected_loss(compared.club.odds) == (Fraction(1, 3), Fraction(1, 3))


def test_a_rule_without_code_moves_the_odds_and_travels_in_the_file():
    game = find_game("bolt-action")
    club = read_club_file(Document.open(gallery(game)["mmg-pins"]), game)
    team = {"name": "MMG", "models": 3, "weapons": {"mmg": 1}}
    compared = attack(Matchup(club, team, RIFLEMAN | {"models": 20}))
    assert "2" not in compared.book.odds.subjects["Rifleman"]["pins"]
    from_file = read_situation(tomllib.loads(compared.toml())).odds()
    # Six dice hit at all 63 times in 64, and then D2 is 2 half the time.
    assert from_file.subjects["Rifleman"]["pins"]["2"] == Fraction(63, 128)


def test_a_clubs_own_rule_that_is_switched_off_stays_off():
    game = find_game("bolt-action")
    chosen = read_club_file(Document.open(gallery(game)["mmg-pins"]), game).chosen
    team = {"name": "MMG", "models": 3, "weapons": {"mmg": 1}}
    compared = attack(
        Matchup(Rulebook(game, chosen).by_the_book(), team, RIFLEMAN | {"models": 20})
    )
    assert "2" not in compared.club.odds.subjects["Rifleman"]["pins"]


def test_a_club_that_plays_by_the_book_has_nothing_to_compare():
    assert attack(Matchup(rulebook("bolt-action"), RIFLEMAN, RIFLEMAN)).book is None


def test_a_tapped_toggle_reaches_the_odds_and_the_file():
    matchup = Matchup(rulebook("bolt-action"), RIFLEMAN, RIFLEMAN | {"name": 'The "other" one'})
    compared = attack(matchup, GivenAnswer("cover", (matchup.target,), "hard"))
    assert matchup.expected_loss(compared.club.odds)[1] == Fraction(1, 8)
    (action,) = tomllib.loads(compared.toml())["actions"]
    assert (action["cover"], action["range"], action["target"]) == ("hard", 24, 'The "other" one')


def test_a_refusal_keeps_the_toggle_that_caused_it():
    matchup = Matchup(rulebook("alpha-strike"), MECH, MECH)
    compared = attack(matchup, GivenAnswer("range", (matchup.target,), 42))
    assert "long range" in compared.club.problem
    shown = {each.statement.key: each.field.value for each in compared.toggles}
    assert shown["range"] == 42


def test_how_a_unit_moved_becomes_an_action_before_the_attack():
    matchup = Matchup(
        rulebook("alpha-strike"), MECH | {"moved": "jump"}, MECH | {"moved": "standstill"}
    )
    compared = attack(matchup, range=6)
    assert [each["do"] for each in compared.data["actions"]] == ["move", "move", "attack"]
    # Skill 4, +2 for the jump, and no TMM: 26 rolls in 36 hit.
    assert compared.club.odds.subjects[matchup.target]["armour"]["4"] == Fraction(10, 36)


def test_a_house_rules_marker_is_on_the_form_only_while_it_is_on():
    def names(*house_rules):
        return [each.name for each in state_fields(rulebook("bolt-action", *house_rules), RIFLEMAN)]

    assert "shaken" in names("shaken-morale")
    assert "shaken" not in names()


def test_a_special_rule_that_is_not_automated_is_left_out_aloud():
    matchup = Matchup(rulebook("bolt-action"), RIFLEMAN | {"traits": ["Bicycles"]}, RIFLEMAN)
    assert "Bicycles" in matchup.scene.notes[0]


def test_an_unarmed_unit_has_no_usual_attack():
    with pytest.raises(BadInput, match="nothing to fire"):
        attack(Matchup(rulebook("bolt-action"), RIFLEMAN | {"weapons": {}}, RIFLEMAN))


def test_past_its_budget_a_matchup_is_sampled(monkeypatch):
    monkeypatch.setattr(matchups, "BUDGET", 1)
    matchup = Matchup(rulebook("bolt-action"), RIFLEMAN, RIFLEMAN)
    odds = attack(matchup).club.odds
    assert odds.samples
    assert matchup.expected_loss(odds)[1] == pytest.approx(0.25, abs=odds.error)


@pytest.mark.parametrize("name", game_names())
def test_the_file_of_every_action_gives_the_odds_that_were_shown(name):
    game = find_game(name)
    ours, theirs = (force.settings | force.units[1] for force in game.armoury.bundled()[:2])
    matchup = Matchup(rulebook(name, game.house_rules[0].name), ours, theirs)
    for offer in matchup.offers:
        compared = matchup.compare(offer, {})
        from_file = read_situation(tomllib.loads(compared.toml())).odds()
        assert from_file.subjects[matchup.target] == compared.club.odds.subjects[matchup.target]


def ranges(compared):
    toggle = next(each for each in compared.toggles if each.statement.key == "range")
    return toggle.statement, {option.label: option.value for option in toggle.field.options}


def test_range_bands_follow_both_rulebooks():
    gunner = {"name": "Gunner", "models": 1, "weapons": {"smg": 1}}
    matchup = Matchup(rulebook("bolt-action", weapons={"smg": {"range": 18}}), gunner, RIFLEMAN)
    statement, bands = ranges(attack(matchup))
    assert {12, 18} <= set(bands.values())
    # Two shots that each hit on 4+ and kill on 4+.
    within = attack(matchup, statement.but(answer=12))
    assert (
        matchup.expected_loss(within.book.odds)[1]
        == matchup.expected_loss(within.club.odds)[1]
        == Fraction(7, 16)
    )
    beyond = attack(matchup, statement.but(answer=18))
    assert matchup.expected_loss(beyond.book.odds)[1] == 0
    assert matchup.expected_loss(beyond.club.odds)[1] == Fraction(7, 16)
    assert ranges(beyond)[1] == bands


def test_a_band_that_the_rulebooks_name_differently_has_both_names():
    matchup = Matchup(rulebook("alpha-strike", ranges={"medium": {"up_to": 30}}), MECH, MECH)
    assert ranges(attack(matchup))[1] == {
        "Short, to 6″": 6,
        "Medium, to 24″": 24,
        "Medium, to 30″ (book: Long, to 42″)": 30,
        "Long, to 42″": 42,
    }


def test_equipment_whose_rule_is_off_is_named():
    armed = MECH | {"bolt_on": "light-shield"}
    [note] = Matchup(rulebook("alpha-strike"), MECH, armed).notes()
    assert note.startswith("Not applied in these odds")
    assert "bolt-on-equipment" in note
    assert not Matchup(rulebook("alpha-strike"), MECH, MECH).notes()
