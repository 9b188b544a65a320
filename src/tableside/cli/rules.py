"""`tableside rules`: the house rules on offer, and which values are not the publisher's word."""

from typing import Annotated

import typer

from tableside.cli.options import Modules, RulesFile, chosen_rulebook, club_rulebook
from tableside.errors import BadInput


def rules(
    game: Annotated[
        str | None, typer.Argument(help="A game, for its options and assumed values.")
    ] = None,
    hooks: Annotated[
        bool, typer.Option("--hooks", help="List what a house rule can change.")
    ] = False,
    rules: RulesFile = None,
    modules: Modules = None,
) -> None:
    """List the house rules, their options, and what is assumed."""
    from tableside.cli.hooks_report import show_hooks
    from tableside.cli.rules_report import show_game, show_overview
    from tableside.engine.game.registry import find_game, game_names

    rulebook = chosen_rulebook(game, rules) if game else club_rulebook(rules)
    if rulebook:
        (show_hooks if hooks else show_game)(rulebook)
    elif hooks:
        raise BadInput(f"--hooks needs a game. Add one of: {', '.join(game_names())}.")
    else:
        show_overview([find_game(name) for name in game_names()])
