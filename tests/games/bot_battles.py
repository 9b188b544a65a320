"""Whole battles between bots, with every action kept. Each is fixed by its seed."""

import tomllib
from dataclasses import dataclass, replace

from tableside.club.files import rules_in
from tableside.playtest.scenario import find_scenario
from tableside.playtest.studies import under
from tableside.simulation.appraiser import appraiser_for
from tableside.simulation.arena import Arena
from tableside.simulation.player import PlayerKind

BOTS = (PlayerKind.BOT, PlayerKind.BOT)


@dataclass
class Deed:
    do: str
    params: object
    before: object
    after: object


class Watched(Arena):
    """Keeps its `deeds`, and each question that it was `asked` with the answer."""

    def __init__(self, *args):
        super().__init__(*args)
        self.deeds, self.asked = [], []

    def do(self, decision):
        before = self.battle
        super().do(decision)
        self.deeds.append(Deed(decision.action.do, decision.params, before, self.battle))

    def _ask(self, asked):
        answer = super()._ask(asked)
        self.asked.append((asked.question, answer))
        return answer


def appraiser_of(game, rules):
    return appraiser_for(game, rules, None)


def scenario_of(name, club="", **settings):
    """A bundled scenario, with a club's file laid over its rules."""
    scenario = under(find_scenario(name), rules_in(tomllib.loads(club)))
    return with_setup(scenario, scenario=scenario.setup.scenario | settings)


def with_setup(whole, /, **changes):
    return replace(whole, setup=whole.setup.model_copy(update=changes))


def opening(scenario, seed=0, players=BOTS):
    """An arena in which nothing has happened yet."""
    setup = scenario.setup
    appraiser = appraiser_of(setup.game, setup.rules.model_dump_json())
    battle = appraiser.rulebook.game.tactics.opening_battle(appraiser.table, setup, bool(seed % 2))
    return Watched(appraiser, battle, dict(zip(scenario.sides, players, strict=True)), str(seed))


def played(scenario, seed=0, players=BOTS):
    arena = opening(scenario, seed, players)
    arena.ending = arena.play()
    assert list(arena.game.faults(arena.appraiser.table, arena.battle)) == []
    return arena


def deeds(scenario, seeds):
    """Battle after battle, for as long as they are wanted."""
    return (deed for seed in range(seeds) for deed in played(scenario, seed).deeds)


def wins_against(scenario, rival, seeds):
    """The bot's wins, with each force in turn from each edge."""
    won = 0
    for seed in range(seeds):
        seat = seed // 2 % 2
        players = (rival, PlayerKind.BOT) if seat else (PlayerKind.BOT, rival)
        won += played(scenario, seed, players).ending.winner == scenario.sides[seat]
    return won


def share_in_terrain(ground):
    """By area, of an open table whose terrain does not overlap."""
    return sum(a.size[0] * a.size[1] for a in ground.terrain) / (ground.width * ground.depth)
