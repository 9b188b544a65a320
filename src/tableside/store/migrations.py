"""The tables, as the steps from each format to the next. A released step never changes."""

import json
import sqlite3
import zlib
from contextlib import closing
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import Any

from tableside.errors import normalise

APPLICATION = int.from_bytes(b"TbSd")

_TO_FORMAT_1 = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, title TEXT NOT NULL,
    sides BLOB NOT NULL, secret TEXT NOT NULL);
CREATE TABLE seats (
    token TEXT PRIMARY KEY, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    role TEXT NOT NULL, side TEXT);
CREATE TABLE fixed (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, digest TEXT NOT NULL,
    body BLOB NOT NULL, PRIMARY KEY (game, digest));
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    tap TEXT, body BLOB NOT NULL, state BLOB, PRIMARY KEY (game, number), UNIQUE (game, tap));
CREATE TABLE shelf (
    id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, kind TEXT NOT NULL,
    name TEXT NOT NULL, body BLOB NOT NULL);
PRAGMA application_id = {APPLICATION};
"""

# Format 1 kept a club's rules and the ones before them as two documents. They become one history.
_TO_FORMAT_2 = """
UPDATE fixed SET body = in_running_order(body) WHERE digest LIKE 'rules-%';
UPDATE shelf SET body = in_running_order(body) WHERE kind = 'rules';
CREATE TABLE versions (
    document INTEGER NOT NULL REFERENCES shelf ON DELETE CASCADE, number INTEGER NOT NULL,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f+00:00', 'now')),
    note TEXT NOT NULL DEFAULT '', tap TEXT, body BLOB NOT NULL, PRIMARY KEY (document, number));
INSERT INTO versions (document, number, body) SELECT id, 1, body FROM shelf WHERE kind != 'rules';
INSERT INTO versions (document, number, note, body)
    SELECT first_value(id) OVER (PARTITION BY game ORDER BY name DESC),
        row_number() OVER (PARTITION BY game ORDER BY name), 'From before the upgrade', body
    FROM shelf WHERE kind = 'rules';
DELETE FROM shelf WHERE id NOT IN (SELECT document FROM versions);
ALTER TABLE shelf DROP COLUMN body;
CREATE INDEX versions_by_tap ON versions (tap);
CREATE INDEX entries_by_tap ON entries (tap) WHERE number = 0;
"""

_STEPS = (_TO_FORMAT_1, _TO_FORMAT_2)
FORMAT = len(_STEPS)


def migrate(connection: sqlite3.Connection, format: int, target: int = FORMAT) -> None:
    """Bring a database from one format to a later one, in one transaction. 0 is empty."""
    connection.create_function("in_running_order", 1, _packed_in_running_order)
    steps = "".join(_STEPS[format:target])
    stamp = f"PRAGMA user_version = {target};" if steps else ""
    connection.executescript(f"BEGIN EXCLUSIVE; {steps} {stamp} COMMIT;")


def has_columns_of(connection: sqlite3.Connection, format: int) -> bool:
    """Whether a database has every table and column that this format should."""
    query = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
    with closing(sqlite3.connect(":memory:")) as fresh:
        migrate(fresh, 0, format)
        return set(fresh.execute(query)) <= set(connection.execute(query))


def in_running_order(rules: dict[str, Any]) -> dict[str, Any]:
    """A format 1 rulebook, with its own rules listed in the order in which they ran.

    That was by name, but by name in reverse at the hooks that act before their rule. Two rules
    that share hooks of both kinds go by the first kind.
    """
    own = {rule["name"]: rule for rule in sorted(rules["own_rules"], key=lambda r: r["name"])}
    hooks = {name: set(map(_hook, rule["clauses"])) for name, rule in own.items()}
    follows: dict[str, list[str]] = {name: [] for name in own}
    for first, second in combinations(own, 2):
        if shared := hooks[first] & hooks[second]:
            earlier, later = (second, first) if shared <= _RAN_IN_REVERSE else (first, second)
            follows[later].append(earlier)
    try:
        order = list(TopologicalSorter(follows).static_order())
    except CycleError:
        order = list(own)
    return rules | {"own_rules": [own[name] for name in order]}


_RAN_IN_REVERSE = {
    *("abouttoshoot", "hit", "breaks", "routs", "transportlost", "destroyed"),
    *("criticalhit", "turnends"),
}


def _hook(clause: dict[str, Any]) -> str:
    at = normalise(clause["at"])
    return "hit" if at == "firedat" else at  # The two lay on one rule.


def _packed_in_running_order(body: bytes) -> bytes:
    try:
        rules = json.loads(zlib.decompress(body))
    except zlib.error:
        return body  # One damaged record must not keep the others from opening.
    return zlib.compress(json.dumps(in_running_order(rules)).encode())
