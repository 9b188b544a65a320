import gzip
import sqlite3
from contextlib import closing

from tableside.store.club_store import ClubStore
from tableside.store.database import FILE, Database, packed
from tableside.store.games import SavedGames
from tableside.store.migrations import in_running_order
from tests.match.save_fixtures import SAVED


def rules(*names, at="to-hit"):
    return {"own_rules": [{"name": name, "clauses": [{"at": at}]} for name in names]}


def test_rules_at_a_hook_that_acts_first_ran_by_name_in_reverse():
    assert in_running_order(rules("a", "z", at="Fired at")) == rules("z", "a", at="Fired at")


def test_format_1_rules_become_a_history_with_own_rules_in_the_order_that_they_ran(tmp_path):
    (tmp_path / FILE).write_bytes(gzip.decompress((SAVED / "0.1.0" / f"{FILE}.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / FILE)) as old, old:
        for name, body in (("Earlier rules", rules("z")), ("Our rules", rules("z", "a"))):
            old.execute("INSERT INTO shelf VALUES (NULL, 'g', 'rules', ?, ?)", (name, packed(body)))
        old.execute("INSERT INTO fixed VALUES (1, 'rules-1', ?)", (packed(rules("z", "a")),))
    for _ in range(2):
        with closing(Database(tmp_path)) as database:
            store = ClubStore(database)
            [kept] = store.listed("g", "rules")
            history = [version.document for version in store.history("rules", kept.id)]
            assert history == [rules("a", "z"), rules("z")]
            assert SavedGames(database).fixed(1)["rules-1"] == rules("a", "z")
