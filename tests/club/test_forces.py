import pytest

from tableside.club.forces import force_toml, read_force
from tableside.engine import Doubt
from tableside.engine.game.registry import find_game, game_names
from tableside.errors import BadInput
from tableside.reading.document import Document
from tableside.reading.limits import MOST_UNITS

HEAD = 'game = "bolt-action"\nnation = "germany"\n'
SQUAD = '\n[[units]]\nname = "Jäger"\nquality = "veteran"\nmodels = 5\nweapons = { smg = 5 }\n'


def read(text, encoding="utf-8"):
    return read_force(Document("Night patrol.toml", text.encode(encoding)))


def test_a_force_is_its_settings_and_units_and_is_named_after_its_file():
    force = read(HEAD + SQUAD)
    assert (force.name, force.settings) == ("Night patrol", {"nation": "germany"})
    assert force.units == [
        {"name": "Jäger", "quality": "veteran", "models": 5, "weapons": {"smg": 5}}
    ]


def test_a_unit_copied_from_a_situation_loses_its_side():
    assert read(HEAD + SQUAD + 'side = "Axis"') == read(HEAD + SQUAD)


def test_keywords_may_be_written_as_people_write_them():
    text = 'Game = "Bolt Action"\n[[Units]]\nName="T"\nType="Vehicle"\nArmor=9\nweapons={MMG=1}'
    assert read(text).game == "bolt-action"


def test_a_guessed_code_page_is_reported():
    force = read(HEAD + SQUAD, "cp1252")
    assert force.units[0]["name"] == "Jäger"
    assert "cp1252" in force.warnings[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + SQUAD.replace("models", "modles"), 'line 7, units #1 modles.*mean "models"'),
        (HEAD + SQUAD + SQUAD.replace("smg", "smgg"), 'line 14, units #2 weapons smgg.*mean "smg"'),
        (HEAD.replace("nation", "natoin") + SQUAD, 'line 2.*mean "nation"'),
        (HEAD.replace("germany", "germny") + SQUAD, 'line 2.*mean "germany"'),
        (HEAD.replace("bolt-action", "bolt-actoin"), 'line 1.*mean "bolt-action"'),
        (SQUAD, "game: this key is missing"),
        (HEAD + '[[actions]]\ndo = "fire"', "tableside odds"),
        (HEAD + SQUAD * (MOST_UNITS + 1), "more than 400 units"),
    ],
    ids=range(8),
)
def test_a_fault_names_the_file_the_line_and_the_remedy(text, words):
    with pytest.raises(BadInput, match=f"^Night patrol.toml.*{words}"):
        read(text)


@pytest.mark.parametrize("game", game_names())
def test_every_bundled_force_and_catalogue_survives_being_written_and_read(game):
    armoury = find_game(game).armoury
    for force in (*armoury.bundled(), armoury.catalogue()):
        assert read(force_toml(force)) == force


def test_awkward_names_are_written_safely_and_doubts_become_comments():
    force = read(HEAD + SQUAD)
    force.units[0]["name"] = 'Bob\'s "lot" \\ #1'
    doubt = Doubt(unit=0, keys=("models",), question="Five?\ngame = 1")
    written = force_toml(force.model_copy(update={"doubts": [doubt]}))
    assert "# To check: Five? game = 1\n[[units]]" in written
    assert read(written) == force


def test_a_number_picked_from_a_list_may_be_in_quotes():
    text = 'game = "bolt-action"\n[[units]]\nname = "Truck"\ntype = "Vehicle"\narmor = "6"'
    units = read_force(Document("a.toml", text.encode())).units
    assert units == [{"name": "Truck", "type": "vehicle", "armour": 6}]
