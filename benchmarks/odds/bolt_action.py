"""Bolt Action workloads, and the same rules as an icepool user would write them."""

from functools import cache

import icepool
from icepool import Die, d6

from benchmarks.odds import Workload, chances

NO_HITS, GONE = -1, (0, 0)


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

    def by_icepool():
        kills, two_dice = (d6 < 5) & (d6 >= 4), 2 @ d6
        volley = (10 @ (d6 >= 4)).map(lambda hits: hits @ kills if hits else NO_HITS).simplify()

        @cache
        def tested(models, pins):
            holds = two_dice.quantity("<=", max(9 - pins, 2))
            return Die({(models, pins): holds, GONE: 36 - holds})

        def under_fire(squad, dead):
            models, pins = squad
            if dead == NO_HITS:
                return squad
            if dead >= models:
                return GONE
            left = models - dead, pins + 1
            return tested(*left) if 2 * dead >= models else left

        return measured(Die([(10, 0)]).map(under_fire, volley, star=False, repeat=count))

    names = [f"Squad {number}" for number in range(count)]
    fire = [
        {"do": "fire", "unit": n, "target": "Target", "range": 18, "cover": "soft"} for n in names
    ]
    return Workload(
        "Bolt Action: one volley" if count == 1 else f"Bolt Action: {count} volleys at one squad",
        situation([squad("Target", "Red"), *(squad(name, "Blue") for name in names)], fire),
        by_icepool,
    )


def close_quarters():
    """Ten Regulars charge ten Veterans, and fight until one side is gone."""

    @cache
    def kills(need):
        return (d6 >= need).simplify()

    @cache
    def defenders_left(attackers, defenders):
        def round_(dealt, taken):
            ours, theirs = max(attackers - taken, 0), max(defenders - dealt, 0)
            if not (ours and theirs):
                return theirs
            if dealt == taken:
                return defenders_left(ours, theirs) if dealt else icepool.Reroll
            return 0 if dealt > taken else theirs

        return icepool.map(round_, attackers @ kills(5), defenders @ kills(4), star=False)

    return Workload(
        "Bolt Action: close quarters, ten a side",
        situation(
            [squad("Target", "Red", quality="veteran"), squad("Squad", "Blue")],
            [{"do": "assault", "unit": "Squad", "target": "Target"}],
        ),
        lambda: {"Target": {"models": chances(defenders_left(10, 10), lambda n: n or "destroyed")}},
    )


WORKLOADS = [volleys(1), volleys(6), close_quarters()]
