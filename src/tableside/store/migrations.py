"""The tables, as the steps from each format to the next. A released step never changes."""

import json
import sqlite3
import zlib
from typing import Any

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
UPDATE fixed SET body = in_name_order(body) WHERE digest LIKE 'rules-%';
UPDATE shelf SET body = in_name_order(body) WHERE kind = 'rules';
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


def migrate(connection: sqlite3.Connection, format: int) -> None:
    """Bring a database from this format to the present one, in one transaction. 0 is empty."""
    connection.create_function("in_name_order", 1, _packed_in_name_order)
    steps = "".join(_STEPS[format:])
    stamp = f"PRAGMA user_version = {FORMAT};" if steps else ""
    connection.executescript(f"BEGIN EXCLUSIVE; {steps} {stamp} COMMIT;")


def in_name_order(rules: dict[str, Any]) -> dict[str, Any]:
    """A format 1 rulebook, with its own rules listed in the order in which they ran: by name."""
    return rules | {"own_rules": sorted(rules["own_rules"], key=lambda rule: rule["name"])}


def _packed_in_name_order(body: bytes) -> bytes:
    try:
        return zlib.compress(json.dumps(in_name_order(json.loads(zlib.decompress(body)))).encode())
    except zlib.error:
        return body  # One damaged record must not keep the others from opening.
