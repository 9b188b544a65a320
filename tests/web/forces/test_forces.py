import re

import pytest

from tableside.club.forces import read_force
from tableside.engine import Force
from tableside.engine.game.registry import find_game, game_names
from tableside.reading.document import Document
from tableside.web.forces.editor import ForceEditor, checksum
from tableside.web.forces.saved import load_forces

LIST = "German patrol\nRifle platoon\nMMG team 50 pts\nRegular sniper, lucky 55 pts\nSquad 90 pts"
TABLE = "chassis,model,TP,PV,SZ,MV,OV,Arm,Str,dmgS,dmgM,dmgL,specials\n" + "".join(
    f"Walker,W-{number},BM,{20 + number},2,8,0,4,{number},2,2,1,{'ECM' * (number == 7)}\n"
    for number in range(60)
)


class Page:
    """A saved force, through its routes."""

    def __init__(self, client, site, reply):
        self.client, self.site, self.url = client, site, reply.url.path
        self.id = int(self.url.rpartition("/")[2])

    @property
    def force(self):
        return Force(**self.site.store.get("force", self.id))

    def post(self, path, place=None, **data):
        if place is not None:
            path, data = (
                f"{path}?place={place}",
                {"stamp": checksum(self.force.units[place])} | data,
            )
        return self.client.post(self.url + path, data=data)


@pytest.fixture
def patrol(client, site):
    return Page(client, site, client.post("/forces/bolt-action/import", data={"pasted": LIST}))


@pytest.fixture
def walkers(client, site):
    reply = client.post("/forces/alpha-strike/import", files={"file": ("walkers.csv", TABLE)})
    return Page(client, site, reply)


@pytest.fixture
def lance(client, site):
    return Page(client, site, client.post("/forces/alpha-strike/new"))


def test_a_pasted_list_is_saved_and_shown_with_its_questions(patrol, client):
    assert "Is Regular right?" in client.get(patrol.url).text
    assert "2 to check" in client.get("/forces/bolt-action").text


def test_one_bad_file_among_several_saves_none(client, site):
    files = [("file", ("good.txt", LIST)), ("file", ("bad.json", '{"a'))]
    reply = client.post("/forces/bolt-action/import", files=files)
    assert (reply.status_code, "bad.json" in reply.text) == (422, True)
    assert load_forces(site.store, find_game("bolt-action")) == {}


def test_agreeing_settles_one_units_question(patrol):
    patrol.post("/unit/confirm", 0)
    assert [doubt.unit for doubt in patrol.force.doubts] == [2]


def test_questions_follow_their_units_when_one_is_removed_or_copied(patrol):
    patrol.post("/unit/remove", 1)
    patrol.post("/unit/copy", 1)
    assert [doubt.unit for doubt in patrol.force.doubts] == [0, 1, 2]
    assert patrol.force.points == 50 + 90 + 90


def test_a_repeated_removal_takes_only_the_unit_that_was_meant(patrol):
    meant = checksum(patrol.force.units[0])
    replies = [patrol.post("/unit/remove?place=0", stamp=meant).status_code for _ in range(2)]
    assert (replies, len(patrol.force.units)) == ([200, 422], 2)


def test_a_correction_changes_what_was_sent_and_keeps_a_rule_that_we_do_not_know(patrol, client):
    assert "lucky" in client.get(f"{patrol.url}/unit?place=1").text
    patrol.post("/unit", 1, **{"unit.quality": "veteran", "unit.traits": ["sniper", "lucky"]})
    sniper = patrol.force.units[1]
    assert (sniper["quality"], sniper["traits"]) == ("veteran", ["sniper", "lucky"])


def test_a_unit_that_cannot_be_fielded_is_explained_and_not_saved(patrol):
    before = patrol.force
    assert (
        "needs its damage value" in patrol.post("/unit/preview", 0, **{"unit.type": "vehicle"}).text
    )
    assert patrol.post("/unit", 0, **{"unit.type": "vehicle"}).status_code == 422
    assert patrol.force == before


def test_a_preview_gives_the_new_total_without_saving(patrol):
    assert "Force: 205 points" in patrol.post("/unit/preview", 0, **{"unit.points": "60"}).text
    assert patrol.force.units[0]["points"] == 50


def test_the_name_and_settings_are_kept_and_a_name_stays_text(patrol, client):
    patrol.post("", name="<b>Bold</b>", **{"set.nation": "italy"})
    assert patrol.force.settings == {"nation": "italy"}
    assert "<b>" not in client.get("/forces/bolt-action").text + client.get(patrol.url).text


def test_the_download_reads_back_as_the_same_force(patrol, client):
    again = read_force(Document("a.toml", client.get(f"{patrol.url}/toml").content))
    assert (again.units, again.settings) == (patrol.force.units, {"nation": "germany"})


def test_a_deleted_force_is_gone(patrol, client):
    patrol.post("/delete")
    assert "no longer saved" in client.get(patrol.url).text


def test_a_search_looks_through_loaded_tables_and_shows_the_first_fifty(walkers, lance, client):
    def search(query):
        return client.get(f"{lance.url}/search", params={"q": query}).text

    assert re.findall(r"Add (Walker W-\d+)", search("ecm WALKER")) == ["Walker W-7"]
    assert "The first 50 of 60" in search("walker w-")


def test_a_pick_joins_its_lance_with_the_librarys_question_about_it(walkers, lance):
    assert "20 points" in lance.post(f"/add?library={walkers.id}&pick=0", group="Recon").text
    assert lance.force.units == [walkers.force.units[0] | {"group": "Recon"}]
    assert [doubt.keys for doubt in lance.force.doubts] == [("structure",)]


def test_a_pick_can_be_given_a_skill_and_a_house_rules_key(walkers, lance):
    typed = {"unit.skill": "3", "unit.bolt_on": "searchlight"}
    lance.post(f"/unit?library={walkers.id}&pick=5", **typed)
    assert (lance.force.units[0]["bolt_on"], lance.force.points) == ("searchlight", 25 + 5)


def test_what_a_house_rule_would_refuse_is_refused_in_the_form(walkers, lance):
    reply = lance.post(f"/unit?library={walkers.id}&pick=5", **{"unit.bolt_on": "cargo-container"})
    assert (reply.status_code, "tonnage" in reply.text, lance.force.units) == (422, True, [])


def test_a_library_cannot_be_changed(walkers):
    assert walkers.post("/unit/remove", 0).status_code == 422


def test_only_the_host_sees_the_saved_forces(patrol, guest):
    assert guest.get(patrol.url).status_code == 403
    assert guest.post(f"{patrol.url}/delete").status_code == 403


def test_a_house_rule_says_only_what_it_changes():
    force = find_game("bolt-action").armoury.bundled()[0]
    notes = [note.text for note in ForceEditor(force).under_house_rules()]
    # Of fifteen units, two tanks share a die by one rule; an officer and two squads by another.
    assert sorted(notes) == ["Order dice: 13", "Order dice: 14"]


@pytest.mark.parametrize("game", game_names())
def test_every_page_of_every_game_opens(game, client, site):
    name = find_game(game).armoury.bundled()[0].name
    copy = Page(client, site, client.post(f"/forces/{game}/new", data={"bundled": name}))
    for path in ("", "/add", "/unit", "/unit?place=0", "/unit?library=0&pick=0", "/toml"):
        assert client.get(copy.url + path).status_code == 200
    assert f"{name} (copy)" in client.get(f"/forces/{game}").text
