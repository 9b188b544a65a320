"""How well each game's bot plays, and whether a mirrored battle is even. The figures are exact
for the seed, so the machine need not be quiet."""

from dataclasses import replace

from tableside.engine.game.registry import game_names
from tableside.playtest import executors, studies
from tableside.playtest.findings import Findings, plus_or_minus
from tableside.playtest.running import Run
from tableside.playtest.scenario import Scenario, find_scenario
from tableside.simulation.player import PlayerKind

EACH_FORCE = 100  # battles
MIRRORED = 400
TARGETS = {PlayerKind.RANDOM: "9 in 10", PlayerKind.NEAREST: "2 in 3"}


def play(study: studies.Study, battles: int, pool: executors.Workers) -> Findings:
    run = Run(study, battles)
    run.play(pool)
    return Findings(run)


def mirrored(scenario: Scenario) -> Scenario:
    first, second = scenario.setup.sides
    sides = [first, second.model_copy(update={"forces": first.forces})]
    return replace(scenario, setup=scenario.setup.model_copy(update={"sides": sides}))


def measure(game: str, pool: executors.Workers) -> None:
    scenario = find_scenario(game)
    for rival, target in TARGETS.items():
        first, second = play(studies.against(scenario, rival), EACH_FORCE, pool).variants
        won, drawn, lost = map(sum, zip(first.record, second.record[::-1], strict=True))
        print(
            f"{game}, against {rival}: won {won}, drew {drawn}, lost {lost}; "
            f"{won / (2 * EACH_FORCE):.1%} outright (target {target})"
        )
    (even,) = play(studies.as_it_stands(mirrored(scenario)), MIRRORED, pool).variants
    rate = plus_or_minus(even.figures[0].level)
    print(f"{game}, mirrored: the first side's win rate is {rate}% over {MIRRORED} battles")


def main() -> None:
    with executors.processes(executors.cores()) as pool:
        for game in game_names():
            measure(game, pool)


if __name__ == "__main__":
    main()
