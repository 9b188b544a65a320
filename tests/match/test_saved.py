"""Games that an earlier Tableside saved. These files are never rewritten: add new ones."""

import gzip
from contextlib import closing
from pathlib import Path

import pytest

from tableside.match.match import Tap
from tableside.match.matches import Matches
from tableside.reading.document import Document
from tableside.store.database import FILE, Database
from tableside.store.games import SavedGames

SAVED = Path(__file__).with_name("saved")


def saved(pattern):
    return pytest.mark.parametrize("file", sorted(SAVED.glob(pattern)), ids=lambda file: file.name)


def walk_back_to_the_start(match, host):
    assert match.log(host, 1000)[-1].entry.kind == "start"
    assert match.now.can_undo
    while match.now.can_undo:
        assert match.now.position.board(host).cards
        assert not any(each.problem for each in match.now.position.open_actions(host))
        match.undo(Tap(host), match.now.entry.number)


@saved("*.json.gz")
def test_an_old_export_opens_whole(referee, file):
    host = referee.matches.import_(Document(file.stem, gzip.decompress(file.read_bytes())))
    walk_back_to_the_start(*referee.matches.seated(host.token))


@saved("*.sqlite3.gz")
@pytest.mark.usefixtures("referee")
def test_an_old_database_opens_whole(tmp_path, file):
    (tmp_path / FILE).write_bytes(gzip.decompress(file.read_bytes()))
    with closing(Database(tmp_path)) as database:
        matches = Matches(SavedGames(database))
        assert matches.listed()
        for game in matches.listed():
            walk_back_to_the_start(*matches.seated(game.host.token))
