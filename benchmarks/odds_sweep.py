"""Ordinary attacks between the bundled forces, at the table's budget, against release 0.1.0.

Each side solves them in a process of its own, and they take turns. It counts processor time.
"""

from collections.abc import Iterator
from itertools import permutations, product
from statistics import median

from benchmarks.release import TODAY, released, worker
from tableside.engine.game.registry import find_game

#: By game: the forces that meet, and the attacks that each unit makes on each of the other's.
SWEEPS = {
    "bolt-action": (
        ("british-2500", "german-2500"),
        (
            {"do": "fire", "range": 5},
            {"do": "fire", "range": 18, "cover": "soft"},
            {"do": "assault"},
        ),
    ),
    "alpha-strike": (("anvil-lance", "ember-lance"), ({"do": "attack", "range": 5},)),
    "assault": (("soviet-assault-group", "german-battle-group"), ({"do": "fire", "range": 2},)),
}
_NOT_ON_THE_CARD = ("name", "platoon", "role", "points")

# Answers each situation with its seconds and whether it was exact; with null if it is refused.
SOLVER = """
import json, sys, time
from tableside.club.situation import BadInput, odds, read_situation

for line in sys.stdin:
    try:
        it = read_situation(json.loads(line))
        start = time.process_time()
        table = {"budget": 25_000, "samples": 1_000, "guess": True}
        found = odds(it.rulebook, it.battle, it.steps, it.watch, **table)
        print(json.dumps([time.process_time() - start, not found.samples]), flush=True)
    except BadInput:
        print("null", flush=True)
"""


def distinct_units(game: str, force: str) -> list[dict]:
    units = find_game(game).tactics.forces()[force].units
    cards = {str([v for k, v in u.items() if k not in _NOT_ON_THE_CARD]): u for u in units}
    return list(cards.values())


def situations() -> Iterator[tuple[str, dict]]:
    for game, (forces, attacks) in SWEEPS.items():
        for sides in permutations([distinct_units(game, force) for force in forces]):
            for attacker, target, attack in product(*sides, attacks):
                units = [
                    attacker | {"name": "A", "side": "Blue"},
                    target | {"name": "B", "side": "Red"},
                ]
                action = attack | {"unit": "A", "target": "B"}
                label = f"{attacker['name']} at {target['name']}, {attack}"
                situation = {"game": game, "units": units, "actions": [action]}
                yield label, situation
                if seats := target.get("transport"):
                    riders = {"name": "C", "side": "Red", "models": seats, "aboard": "B"}
                    yield f"{label}, loaded", situation | {"units": [*units, riders]}


def main() -> None:
    results: dict[str, list] = {"now": [], "the release": []}
    with released() as release, worker(TODAY, SOLVER) as now, worker(release, SOLVER) as then:
        for label, situation in situations():
            if all(both := (now(situation), then(situation))):
                for found, (seconds, exact) in zip(results.values(), both, strict=True):
                    found.append((seconds, exact, label))
    for name, found in results.items():
        (slowest, _, label), times = max(found), [seconds for seconds, _, _ in found]
        print(
            f"{name}: {len(found)} attacks, {sum(not exact for _, exact, _ in found)} sampled; "
            f"median {1000 * median(times):.1f} ms, slowest {1000 * slowest:.0f} ms ({label})"
        )
        empty = max(seconds for seconds, _, label in found if not label.endswith("loaded"))
        print(f"  with no transport loaded, slowest {1000 * empty:.0f} ms")


if __name__ == "__main__":
    main()
