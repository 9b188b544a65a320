"""How well each game's bot plays, with and without missions, and whether each scenario is even.
The figures are exact for the seed, so the machine need not be quiet."""

from dataclasses import replace

from tableside.club.files import gallery, rules_in
from tableside.engine.declarations.data_files import read_toml
from tableside.engine.game.registry import find_game, game_names
from tableside.playtest import executors, studies
from tableside.playtest.findings import Findings, plus_or_minus
from tableside.playtest.running import Run
from tableside.playtest.scenario import Scenario, bundled_scenarios, find_scenario
from tableside.simulation.player import PlayerKind

EACH_FORCE = 50  # battles
AS_IT_STANDS = 200
RIVALS = (PlayerKind.RANDOM, PlayerKind.NEAREST, PlayerKind.EASY)


def play(study: studies.Study, battles: int, pool: executors.Workers) -> Findings:
    run = Run(study, battles)
    run.play(pool)
    return Findings(run)


def mirrored(scenario: Scenario) -> Scenario:
    first, second = scenario.setup.sides
    sides = [first, second.model_copy(update={"forces": first.forces})]
    return replace(scenario, setup=scenario.setup.model_copy(update={"sides": sides}))


def record(scenario: Scenario, rival: PlayerKind, battles: int, pool: executors.Workers) -> str:
    first, second = play(studies.against(scenario, rival), battles, pool).variants
    won, drawn, lost = map(sum, zip(first.record, second.record[::-1], strict=True))
    return f"won {won}, drew {drawn}, lost {lost}; {won / (2 * battles):.0%} outright"


def win_rate(scenario: Scenario, pool: executors.Workers) -> str:
    (variant,) = play(studies.as_it_stands(scenario), AS_IT_STANDS, pool).variants
    return f"the first side's win rate is {plus_or_minus(variant.figures[0].level)}%"


def measure(game: str, pool: executors.Workers) -> None:
    scenario = find_scenario(game)
    for rival in RIVALS:
        print(f"{game}, against {rival}: {record(scenario, rival, EACH_FORCE, pool)}", flush=True)
    print(f"{game}, mirrored: {win_rate(mirrored(scenario), pool)}")
    for name in bundled_scenarios(game):
        print(f"{name}: {win_rate(find_scenario(name), pool)}")
    for name, file in gallery(find_game(game)).items():
        rules = rules_in(read_toml(file))
        if any(rule.mission for rule in rules.own_rules):
            mission = studies.under(scenario, rules)
            print(f"{name}: {record(mission, PlayerKind.NO_MISSION, EACH_FORCE, pool)}", flush=True)


def main() -> None:
    with executors.processes(executors.cores()) as pool:
        for game in game_names():
            measure(game, pool)


if __name__ == "__main__":
    main()
