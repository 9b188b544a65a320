"""The maps that a new game or a playtest may be played on."""

from random import Random
from typing import Any

from tableside.engine import Field, Game, Option, Rulebook
from tableside.errors import BadInput
from tableside.open_table.random_tables import random_table
from tableside.store.club_store import ClubStore
from tableside.web.maps.editor import Editor
from tableside.web.maps.hex_maps import HexEditor
from tableside.web.maps.open_tables import TableEditor

RANDOM = "random"


def editor_for(rulebook: Rulebook) -> Editor[Any] | None:
    """The editor of a game's maps, if it has any."""
    if rulebook.game.open_table:
        return TableEditor(rulebook)
    return HexEditor(rulebook) if rulebook.game.paints else None


def scenario_fields(store: ClubStore, game: Game[Any]) -> tuple[Field, ...]:
    """The form for a game's scenario, with the club's own hex maps on offer too."""
    kept = store.listed(game.name, "map") if game.paints else ()
    own = tuple(Option(store.get("map", each.id), each.name, "Your map") for each in kept)
    return tuple(
        field.but(options=(*field.options, *own)) if field.kind == "map" else field
        for field in game.scenario().fields()
    )


def map_options(store: ClubStore, rulebook: Rulebook) -> tuple[Option, ...]:
    """Each bundled map, each of the club's, and a random table where the game has open ones."""
    editor, game = editor_for(rulebook), rulebook.game
    return (
        *(Option(f"bundled-{name}", name) for name in (editor.bundled() if editor else ())),
        *(
            Option(f"saved-{each.id}", each.name, "Your map")
            for each in store.listed(game.name, "map")
        ),
        *[Option(RANDOM, "A random table")] * bool(game.open_table),
    )


def chosen_map(store: ClubStore, rulebook: Rulebook, key: str, seed: str) -> dict[str, Any]:
    """The keys of one of the `map_options`. A random table has the size that a mission asks for."""
    editor, (kind, _, name) = editor_for(rulebook), key.partition("-")
    if not editor or key not in [option.value for option in map_options(store, rulebook)]:
        raise BadInput("That map is no longer saved. Reload the page and pick again.")
    if key != RANDOM:
        return dict(editor.bundled()[name] if kind == "bundled" else store.get("map", int(name)))
    rules, mission = rulebook.game.open_table, rulebook.written.mission
    size = (mission.written.width, mission.written.depth) if mission else (72, 48)
    width, depth = (min(max(inches, 24), 144) for inches in size)
    return random_table(rules, width, depth, Random(seed))
