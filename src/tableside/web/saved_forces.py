"""The saved force that a route is about."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Annotated, Any

from fastapi import Depends, Response

from tableside.engine import Force, Game
from tableside.engine.game import find_game
from tableside.errors import BadInput
from tableside.store.shelf import Shelf
from tableside.web.pages import page
from tableside.web.rules_editor import club_rulebook
from tableside.web.site import TheSite
from tableside.web.workbench import Workbench, stamp

_changing = Lock()


def shelve(shelf: Shelf, force: Force) -> "Saved":
    id = shelf.add(force.game, "force", force.name, force.model_dump(mode="json"))
    return Saved(shelf, find_game(force.game), id)


@dataclass(frozen=True)
class Saved:
    shelf: Shelf
    game: Game[Any]
    id: int

    @property
    def url(self) -> str:
        return f"/forces/{self.game.name}/{self.id}"

    def open(self) -> Workbench:
        force = Force.model_validate(self.shelf.get("force", self.id))
        if force.game != self.game.name:
            raise BadInput(f"That force is not for {self.game.title}. Pick another.")
        club = club_rulebook(self.shelf, self.game).chosen
        return Workbench(force, charts=json.dumps(club.charts))

    def change(self, edit: Callable[[Workbench], Force]) -> Workbench:
        with _changing:
            bench = self.open()
            force = edit(bench)
            self.shelf.replace(self.id, force.name, force.model_dump(mode="json"))
        return bench.holding(force)

    def page(self, template: str, bench: Workbench, **context: Any) -> Response:
        shared: dict[str, Any] = {
            "game": self.game,
            "url": self.url,
            "force": bench.force,
            "stamp": stamp,
        }
        return page(f"forces/{template}.html", bench=bench, **shared, **context)


def shelved(shelf: Shelf, game: Game[Any]) -> dict[int, Force]:
    listed = shelf.listed(game.name, "force")
    return {each.id: Saved(shelf, game, each.id).open().force for each in listed}


def _saved(site: TheSite, game: str, id: int) -> Saved:
    return Saved(site.shelf, find_game(game), id)


TheForce = Annotated[Saved, Depends(_saved)]
