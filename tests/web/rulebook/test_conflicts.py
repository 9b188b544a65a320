"""Two tabs that change the same cell, in the club's rules and in one game's."""

import pytest

from tests.web.tab import Tab, saved

HIT, COVER = "cell.numbers.hit.value", "cell.numbers.cover.value"


@pytest.fixture(params=["club", "game"])
def tab(request, client, seats):
    url = "/rules/skirmish" if request.param == "club" else f"{seats['Host'].url}/rules"
    return lambda: Tab(client, url)


def cells(tab):
    values = tab().values
    return [*values[HIT], *values[COVER]]


@pytest.mark.parametrize(("choice", "hit"), [(Tab.insist, "6"), (Tab.give_way, "5")])
def test_the_second_tab_is_asked_and_its_other_edit_is_saved_either_way(tab, choice, hit):
    one, other, typed = tab(), tab(), {HIT: "6", COVER: "3"}
    saved(one.send({HIT: "5"}))
    before, refusal = cells(tab), other.send(typed)
    assert (refusal.status_code, refusal.headers["X-Field"]) == (409, HIT)
    assert "→ 5." in refusal.text
    assert cells(tab) == before
    saved(choice(other, refusal, typed))
    assert cells(tab) == [hit, "3"]


@pytest.mark.parametrize("choice", [Tab.insist, Tab.give_way])
def test_a_choice_does_not_cover_a_later_change(tab, choice):
    one, other = tab(), tab()
    saved(one.send({HIT: "5"}))
    refusal = other.send({HIT: "6"})
    saved(tab().send({HIT: "2"}))
    assert choice(other, refusal, {HIT: "6"}).status_code == 409
