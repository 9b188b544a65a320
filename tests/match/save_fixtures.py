"""Add this version's saved games to `saved/`, for every later version to open.

Run it before each release: `python -m tests.match.save_fixtures`.
"""

import gzip
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.registry import game_names
from tableside.engine.play.replay import Speed
from tableside.match.position import CODE_VERSION
from tableside.store.database import FILE
from tableside.web.forces.saved import save_force
from tableside.web.rulebook.history import History
from tests.conformance.random_play import compatible_rules, full_setup
from tests.waiting import as_long_as
from tests.web.random_taps import Host, hosting

SAVED = Path(__file__).with_name("saved")
TAPS = 45


def played(site, client, game):
    """Under every house rule, with an undo in the log, and stopped at a roll for the players."""
    setup = full_setup(game, ClubRules(house_rules=compatible_rules(game)))
    host, rng = Host(site, client, site.matches.begin(setup).token), Random(1)
    save_force(site.store, setup.sides[0].forces[0])
    History(site.store, host.match.game).append(setup.rules, "Changed rules and charts")
    for _ in range(TAPS):
        host.tap(rng, rng.choice(list(Speed)))
    host.undo()

    def awaits_a_roll():
        actions = host.match.now.position.open_actions(host.seat)
        return any(action.lines and action.prompts[0].kind == "roll" for action in actions)

    for _ in as_long_as(lambda: not awaits_a_roll()):
        host.tap(rng, Speed.GUIDED)
    return host


def main():
    kept = SAVED / CODE_VERSION
    if kept.exists():
        sys.exit(f"{kept} exists. If that version was never released, delete it first.")
    with TemporaryDirectory() as folder:
        with hosting(Path(folder)) as (site, client):
            hosts = {game: played(site, client, game) for game in game_names()}
            files = {f"{game}.json": host.get("/export").content for game, host in hosts.items()}
        files[FILE] = Path(folder, FILE).read_bytes()
    kept.mkdir(parents=True)
    for name, data in files.items():
        (kept / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main()
