"""Scenarios: two forces, a map and the rules that they play by, from a TOML file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from tableside.club.forces import read_force
from tableside.engine.declarations.data_files import read_toml
from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.forces import Force, Setup, Side
from tableside.engine.game.registry import find_game, game_names
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput, match_spelling, one_of, unknown, validated, within
from tableside.reading.document import Document
from tableside.simulation.tactics import Tactics


class _Side(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    forces: list[str] = Field(min_length=1)  # bundled names, or files beside the scenario


class _Keys(ClubRules):
    game: str
    title: str = ""
    sides: list[_Side] = Field(min_length=2, max_length=2)
    scenario: dict[str, Any] = Field({})
    ground: dict[str, Any] = Field({})


@dataclass(frozen=True)
class Scenario:
    """A set-up to playtest."""

    title: str
    setup: Setup

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the sides."""
        return tuple(side.name for side in self.setup.sides)


def tactics_of(game: str) -> Tactics[Any]:
    """A game's bots and maps, or `BadInput` if it has none."""
    tactics: Tactics[Any] | None = find_game(game).tactics
    if tactics is None:
        raise BadInput(f'"{game}" has no bots, so it cannot be playtested. Pick another.', "game")
    return tactics


def bundled_scenarios(game: str | None = None) -> dict[str, Path]:
    """The files of one game's scenarios, or every game's, by name."""
    folders = (find_game(name).tactics for name in ([game] if game else game_names()))
    files = (file for each in folders if each for file in each.scenarios.glob("*.toml"))
    return dict(sorted((file.stem, file) for file in files))


def bundled_grounds(game: str) -> dict[str, dict[str, Any]]:
    """The `[ground]` of each of a game's scenarios, by its name."""
    grounds = (read_toml(file).get("ground", {}) for file in bundled_scenarios(game).values())
    return {ground["name"]: ground for ground in grounds if "name" in ground}


def find_scenario(name: str, club: Rulebook | None = None) -> Scenario:
    """A scenario by its file's path, or by a bundled one's name."""
    path = Path(name)
    if not (path.is_file() or path.suffix):
        bundled = bundled_scenarios(name if name in game_names() else None)
        path = bundled[one_of("scenario", name, bundled)]
    return read_scenario(Document.open(path), path.parent, club)


def read_scenario(
    document: Document, folder: Path | None = None, club: Rulebook | None = None
) -> Scenario:
    """Read a scenario file. Its forces are bundled ones, or files in `folder`.

    They may carry the weapons and equipment that `club` adds, whose rules stay off.
    """
    with document.locating_errors():
        keys = validated(_Keys, document.toml())
        game = find_game(keys.game)
        tactics = tactics_of(game.name)
        rules = ClubRules(**{key: getattr(keys, key) for key in ClubRules.model_fields})
        if club and club.game.name != game.name:
            problem = f"this is {game.title}, and the club's rules are for {club.game.title}."
            raise BadInput(f"{problem} Pick another scenario.", "game")
        rulebook = Rulebook(game, rules.over(club.by_the_book().chosen) if club else rules)
        sides = []
        for index, side in enumerate(keys.sides):
            with within("sides", index, "forces"):
                forces = [_force(rulebook, name, folder) for name in side.forces]
            sides.append(Side(name=side.name, forces=forces))
        settings = keys.model_dump(include={"scenario", "ground"})
        setup = Setup(game=game.name, sides=sides, rules=rulebook.chosen, **settings)
        tactics.opening_battle(Unattended(rulebook), setup, swapped=False)
    return Scenario(keys.title or document.title, setup)


def _force(rulebook: Rulebook, name: str, folder: Path | None) -> Force:
    if folder and (folder / name).is_file():
        return read_force(Document.open(folder / name), rulebook)
    bundled = tactics_of(rulebook.game.name).forces()
    if match_spelling(name, bundled) not in bundled:
        raise BadInput(f"{unknown('force', name, bundled)} Or name a file beside the scenario.")
    return bundled[match_spelling(name, bundled)]
