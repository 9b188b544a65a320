"""The options that every command takes: a club file, and modules of Python rules."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tableside.engine.rulebook.rulebook import Rulebook


def _add_modules(files: list[Path] | None) -> list[Path] | None:
    if files:
        from tableside.engine.game.registry import add_modules

        add_modules(_or_from_the_gallery(file, ".py") for file in files)
    return files


RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A club file, or the name of a gallery rule."),
]
Modules = Annotated[
    list[Path] | None,
    typer.Option(
        "--module",
        metavar="FILE.py",
        help="Python that adds house rules or a game. It is run, so use only what you trust.",
        callback=_add_modules,
    ),
]


def club_rulebook(rules: Path | None, game: str | None = None) -> "Rulebook | None":
    """The rulebook in a club file, which must be for `game` if that is given."""
    from tableside.club.files import read_club_file
    from tableside.engine.game.registry import find_game
    from tableside.reading.document import Document

    if rules is None:
        return None
    expected = find_game(game) if game else None
    return read_club_file(Document.open(_or_from_the_gallery(rules, ".toml")), expected)


def chosen_rulebook(game: str, rules: Path | None, house_rules: Iterable[str] = ()) -> "Rulebook":
    """The book or a club file, with these house rules on as well."""
    from tableside.engine.game.club_rules import ClubRules
    from tableside.engine.game.registry import find_game
    from tableside.engine.rulebook.rulebook import Rulebook

    club = club_rulebook(rules, game) or Rulebook(find_game(game))
    return Rulebook(club.game, ClubRules(house_rules=tuple(house_rules)).over(club.chosen))


def is_gallery_name(file: Path) -> bool:
    """Whether this stands for a rule of a gallery, rather than for a file."""
    return not (file.suffix or file.parent != Path() or file.exists())


def _or_from_the_gallery(file: Path, suffix: str) -> Path:
    from tableside.club.files import gallery
    from tableside.engine.game.registry import find_game, game_names
    from tableside.errors import BadInput, unknown

    if not is_gallery_name(file):
        return file
    examples = {n: p for g in game_names() for n, p in gallery(find_game(g), suffix).items()}
    if file.name not in examples:
        raise BadInput(unknown("file or gallery rule", file, examples))
    return examples[file.name]
