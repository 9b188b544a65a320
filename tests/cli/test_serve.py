from contextlib import closing

import pytest
from typer.testing import CliRunner

from tableside.cli import app
from tableside.store.club_store import ClubStore
from tableside.store.database import Database
from tableside.web import serving


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "run", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    for name, game in (("a", "bolt-action"), ("b", "assault"), ("c", "bolt-action")):
        (tmp_path / f"{name}.toml").write_text(f'game = "{game}"\nclub = "Club {name}"')

    def serve(*files):
        flags = (f"--rules={file}" for file in files)
        return CliRunner().invoke(app, ["serve", "--port", "0", "--data", "data", *flags])

    return serve


def test_every_club_file_and_gallery_rule_is_loaded(serve, tmp_path):
    assert serve("mmg-pins", "a.toml", "b.toml").exit_code == 0
    with closing(Database(tmp_path / "data")) as database:
        store = ClubStore(database)
        first, second = (
            store.get("rules", store.listed(game, "rules")[0].id)
            for game in ("bolt-action", "assault")
        )
    assert (first["club"], second["club"]) == ("Club a", "Club b")
    assert len(first["own_rules"]) == 1


def test_two_club_files_for_one_game_are_refused(serve):
    assert "c.toml: this is a second club file" in str(serve("a.toml", "c.toml").exception)
