"""`tableside rules`: the house rules on offer, and which values are not the publisher's word."""

from typing import Annotated

import typer


def rules(
    game: Annotated[
        str | None, typer.Argument(help="A game, for its options and assumed values.")
    ] = None,
) -> None:
    """List the house rules, their options, and what is assumed."""
    from tableside.cli.rules_report import show_game, show_overview
    from tableside.engine.game import find_game, game_names

    if game is None:
        show_overview([find_game(name) for name in game_names()])
    else:
        show_game(find_game(game))
