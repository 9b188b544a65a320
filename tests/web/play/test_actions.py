import pytest

from tests.web.seat import END_TURN, SHOT


def test_a_repeated_tap_gets_the_table_and_counts_once(seats, match):
    replies = [seats["North"].post("/act", END_TURN | {"tap": "one"}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 200]
    assert match.now.position.battle.turn == 2


def test_a_repeated_answer_counts_once(seats, match):
    seats["North"].post("/act", SHOT | {"speed": "guided"})
    key = match.now.position.progress("unit:Archers").prompts[0].field.name
    answer = {"stamp": SHOT["stamp"], "key": key, "value": "2"}
    replies = [seats["North"].post("/answer", answer | {"tap": tap}) for tap in "aab"]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert match.now.entry.number == 2


@pytest.mark.parametrize("target", ['"Slingers"', '"Nobody"', "", "{"])
def test_only_a_target_on_offer_can_be_shot(seats, match, target):
    assert seats["North"].post("/act", SHOT | {"field.target": target}).status_code == 422
    assert match.now.entry.number == 0


def test_a_blocked_option_says_why(seats):
    seats["Host"].post("/correct?unit=Pikes", {"field.men": "0"})
    assert seats["North"].post("/act", SHOT).text == "Target: Gone."


@pytest.mark.parametrize("junk", ["[[1]]", '{"a": {}}', "NaN", "maybe"])
def test_a_toggle_that_is_no_answer_is_passed_over(seats, junk):
    form = seats["North"].post("/form", SHOT | {'ask.["cover", ["Pikes"]]': junk}).text
    assert '<b class="need">4+</b>' in form


def test_a_correction_leaves_alone_what_the_player_did_not_change(seats, match):
    seats["South"].post("/correct?unit=Pikes", {"field.men": "2", "was.men": "6"})
    reply = seats["North"].post("/correct?unit=Pikes", {"field.men": "6", "was.men": "6"})
    assert reply.text == "Nothing was changed."
    assert match.now.position.battle.units["Pikes"].men == 2


def test_an_action_with_nothing_to_roll_has_one_button(seats):
    form = seats["North"].post("/form", SHOT | {"offer": "move|North|unit=Archers"}).text
    assert '<button class="button primary wide">Move</button>' in form
    assert 'name="speed"' not in form


def test_a_player_brings_a_list_and_users_text_stays_text(seats):
    file = b'game = "skirmish"\nname = "<i>Late</i>"\n[[units]]\nname = "<u>\\"Mob"\nmen = 3\n'
    seats["South"].post("/list", {"side": "South"}, {"file.0": ("late.toml", file)})
    for view in ("", "/print", "/log"):
        page = seats["North"].get(view).text
        assert "&lt;u&gt;&#34;Mob" in page or "&lt;i&gt;Late" in page
        assert '<u>"Mob' not in page
        assert "<i>Late" not in page


def test_a_device_that_records_is_offered_the_results_on_the_form(seats, match):
    assert 'name="result"' not in seats["North"].post("/form", SHOT | {"speed": "app"}).text
    form = seats["North"].post("/form", SHOT | {"speed": "record"}).text
    assert form.count('name="result"') == 5  # four archers kill from none to four
    assert seats["North"].post("/act", SHOT | {"speed": "record", "result": "5"}).status_code == 422
    seats["North"].post("/act", SHOT | {"speed": "record", "result": "2"})
    assert match.now.position.battle.units["Pikes"].men == 4
