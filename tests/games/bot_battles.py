"""Whole battles between bots, with every action kept. Each is fixed by its seed."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache

from tableside.club.files import rules_in
from tableside.engine import ClubRules, Rulebook
from tableside.engine.game.registry import find_game
from tableside.playtest.scenario import find_scenario
from tableside.playtest.studies import under
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.arena import BattleSpec, PlayerKind

BOTS = (PlayerKind.BOT, PlayerKind.BOT)


@dataclass
class Deed:
    do: str
    params: object
    before: object
    after: object


@cache
def appraiser_of(game, rules):
    return Appraiser(Rulebook(find_game(game), ClubRules.model_validate_json(rules)))


def scenario_of(name, club="", **settings):
    """A bundled scenario, with a club's file laid over its rules."""
    scenario = under(find_scenario(name), rules_in(tomllib.loads(club)))
    return with_setup(scenario, scenario=scenario.setup.scenario | settings)


def with_setup(whole, /, **changes):
    return replace(whole, setup=whole.setup.model_copy(update=changes))


def opening(scenario, seed=0, players=BOTS):
    """An arena that keeps its `deeds`, and the battle that it starts from."""
    setup = scenario.setup
    appraiser = appraiser_of(setup.game, setup.rules.model_dump_json())
    tactics, seats = appraiser.rulebook.game.tactics, zip(scenario.sides, players, strict=True)
    arena = tactics.arena(BattleSpec(appraiser, scenario.ground, dict(seats), str(seed)))
    arena.deeds, take = [], arena.take

    def watched(action, battle, params):
        after = take(action, battle, params)
        arena.deeds.append(Deed(action.do, params, battle, after))
        return after

    arena.take = watched
    return arena, tactics.opening_battle(appraiser.table, setup, scenario.ground, bool(seed % 2))


def played(scenario, seed=0, players=BOTS):
    arena, battle = opening(scenario, seed, players)
    arena.ending = arena.play(battle)
    assert list(arena.rulebook.game.faults(arena.appraiser.table, arena.battle)) == []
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
