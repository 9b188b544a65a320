"""The club's shelf: forces, rules and maps kept between games."""

from dataclasses import dataclass
from typing import Any, Literal

from tableside.errors import BadInput
from tableside.store.database import Database, packed

Kind = Literal["force", "rules", "map"]


@dataclass(frozen=True)
class Shelved:
    id: int
    game: str
    name: str


class Shelf:
    """Documents of plain JSON, by game and kind."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, game: str, kind: Kind) -> list[Shelved]:
        query = "SELECT id, game, name FROM shelf WHERE game = ? AND kind = ? ORDER BY lower(name)"
        return [Shelved(*row) for row in self._database.read(query, game, kind)]

    def get(self, kind: Kind, id: int) -> Any:
        query = "SELECT body FROM shelf WHERE kind = ? AND id = ?"
        for (body,) in self._database.read(query, kind, str(id)):
            return self._database.unpacked(body)
        raise BadInput(f"That {kind} is no longer saved. Pick another.")

    def add(self, game: str, kind: Kind, name: str, document: Any) -> int:
        with self._database.writing() as connection:
            query = "INSERT INTO shelf VALUES (NULL, ?, ?, ?, ?) RETURNING id"
            id: int = connection.execute(query, (game, kind, name, packed(document))).fetchone()[0]
        return id

    def replace(self, id: int, name: str, document: Any) -> None:
        with self._database.writing() as connection:
            query = "UPDATE shelf SET name = ?, body = ? WHERE id = ?"
            connection.execute(query, (name, packed(document), id))

    def keep(self, game: str, kind: Kind, name: str, document: Any) -> int:
        """Add a document, or replace the one of that name."""
        for each in self.listed(game, kind):
            if each.name == name:
                self.replace(each.id, name, document)
                return each.id
        return self.add(game, kind, name, document)

    def remove(self, kind: Kind, id: int) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM shelf WHERE kind = ? AND id = ?", (kind, str(id)))
