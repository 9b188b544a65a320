"""Finds the games that are installed, or added by a module."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from tableside.engine.game.extensions import added_games, added_house_rules, module_paths
from tableside.engine.game.game import Game
from tableside.errors import BadInput, match_spelling, unknown


def game_names() -> list[str]:
    installed = (entry.name for entry in entry_points(group="tableside.games"))
    return list(dict.fromkeys((*installed, *added_games())))


def find_game(name: str) -> Game[Any]:
    """A game, with the house rules that other packages and modules add to it."""
    return _game(name, module_paths())


@cache
def _game(name: str, modules: tuple[str, ...]) -> Game[Any]:
    meant = match_spelling(name, game_names())
    if meant not in game_names():
        raise BadInput(unknown("game", name, game_names()), "game")
    kind = added_games().get(meant) or entry_points(group="tableside.games")[meant].load()
    game: Game[Any] = kind()
    for rule in added_house_rules(game.package):
        if rule not in game.house_rules:
            if any(each.name == rule.name for each in game.house_rules):
                raise BadInput(f'{game.title} has two house rules "{rule.name}". Rename yours.')
            game.house_rules = (*game.house_rules, rule)
    return game
