"""How long the bot takes over a move in a saved game, from cold. Run it on a quiet machine."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tableside.engine.game.registry import game_names
from tableside.match.matches import Matches
from tableside.playtest.scenario import find_scenario
from tableside.store.database import Database
from tableside.store.games import SavedGames


def move_times(game: str, matches: Matches) -> list[float]:
    """The seconds for each move of a game between two bots, with saving it."""
    setup = find_scenario(game).setup
    sides = [side.model_copy(update={"player": "bot"}) for side in setup.sides]
    match, seat = matches.seated(matches.begin(setup.model_copy(update={"sides": sides})).token)
    times = []
    while not match.now.position.battle.result:
        start = time.perf_counter()
        match.let_bots_move(seat, match.now.entry.number_for(seat))
        times.append(time.perf_counter() - start)
    return times


def main() -> None:
    with TemporaryDirectory() as folder:
        database = Database(Path(folder))
        for game in game_names():
            first, *rest = move_times(game, Matches(SavedGames(database)))
            print(
                f"{game}: setting up and the first move {first:.2f} s; then {len(rest)} moves, "
                f"median {median(rest):.3f} s, slowest {max(rest):.2f} s"
            )
        database.close()


if __name__ == "__main__":
    main()
