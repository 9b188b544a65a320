"""Bolt Action workloads, and the same rules as an icepool user would write them."""

from functools import cache

import icepool
from icepool import d6

from benchmarks.odds import Workload, chances


def squad(name, side, **keys):
    return {"name": name, "side": side, "models": 10, "weapons": {"rifle": 10}, **keys}


def situation(units, actions):
    return {"game": "bolt-action", "units": units, "actions": actions, "watch": ["Target"]}


def measured(squads):
    def unless_destroyed(index):
        return lambda state: state[index] if state[0] else "destroyed"

    models, pins = (chances(squads, unless_destroyed(index)) for index in (0, 1))
    return {"Target": {"models": models, "pins": pins}}


def volleys(count):
    """Squads of ten rifles at Regulars in soft cover."""

    def volley(models, pins):
        def after_hits(hits):
            if not (models and hits):
                return models, pins
            return (hits @ ((d6 < 5) & (d6 >= 4))).map(after_casualties)

        def after_casualties(dead):
            if dead >= models:
                return 0, 0
            holds = 2 @ d6 <= max(9 - pins - 1, 2) if 2 * dead >= models else icepool.Die([True])
            return holds.if_else((models - dead, pins + 1), (0, 0))

        return (10 @ (d6 >= 4)).map(after_hits)

    names = [f"Squad {number}" for number in range(count)]
    fire = [
        {"do": "fire", "unit": n, "target": "Target", "range": 18, "cover": "soft"} for n in names
    ]
    return Workload(
        "Bolt Action: one volley" if count == 1 else f"Bolt Action: {count} volleys at one squad",
        situation([squad("Target", "Red"), *(squad(name, "Blue") for name in names)], fire),
        lambda: measured(icepool.Die([(10, 0)]).map(volley, star=True, repeat=count)),
    )


def close_quarters():
    """Ten Regulars charge ten Veterans, and fight until one side is gone."""

    @cache
    def defenders_left(attackers, defenders):
        def round_(dealt, taken):
            ours, theirs = max(attackers - taken, 0), max(defenders - dealt, 0)
            if not (ours and theirs):
                return theirs
            if dealt == taken:
                return defenders_left(ours, theirs) if dealt else icepool.Reroll
            return 0 if dealt > taken else theirs

        return icepool.map(round_, attackers @ (d6 >= 5), defenders @ (d6 >= 4))

    return Workload(
        "Bolt Action: close quarters, ten a side",
        situation(
            [squad("Target", "Red", quality="veteran"), squad("Squad", "Blue")],
            [{"do": "assault", "unit": "Squad", "target": "Target"}],
        ),
        lambda: {"Target": {"models": chances(defenders_left(10, 10), lambda n: n or "destroyed")}},
    )


WORKLOADS = [volleys(1), volleys(6), close_quarters()]
