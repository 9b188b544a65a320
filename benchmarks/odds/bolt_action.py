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


@cache
def two_dice():
    return 2 @ d6


@cache
def tested(state, pins):
    """A Regular's morale check."""
    holds = two_dice().quantity("<=", max(9 - pins, 2))
    return Die({state: holds, GONE: 36 - holds})


def volleys(name, count, unit, dice, pins=(1,), **rules):
    """Like units fire in turn at ten Regulars in soft cover.

    `dice` is each unit's number of dice, by the roll that they need to kill. A hit causes one of
    `pins`, each as likely as another.
    """

    def by_icepool():
        def handful(need, count):
            kills = (d6 < 5) & (d6 >= need)
            return (count @ (d6 >= 4)).map(lambda hits: hits @ kills if hits else NO_HITS)

        def together(one, other):
            return max(one, other) if NO_HITS in (one, other) else one + other

        handfuls = [handful(*each).simplify() for each in dice.items()]
        volley = icepool.reduce(together, handfuls) if handfuls[1:] else handfuls[0]

        def pinned(models, dead, pins):
            if dead >= models or pins >= 9:
                return GONE
            left = models - dead, pins
            return tested(left, pins) if 2 * dead >= models else left

        def under_fire(squad, dead):
            if dead == NO_HITS:
                return squad
            ways = [pinned(squad[0], dead, squad[1] + more) for more in pins]
            return Die(ways) if ways[1:] else ways[0]

        return measured(Die([(10, 0)]).map(under_fire, volley, star=False, repeat=count))

    names = [f"Squad {number}" for number in range(count)]
    fire = [
        {"do": "fire", "unit": n, "target": "Target", "range": 10, "cover": "soft"} for n in names
    ]
    units = [squad("Target", "Red"), *(squad(each, "Blue", **unit) for each in names)]
    return Workload(f"Bolt Action: {name}", situation(units, fire) | rules, by_icepool)


def flame_at_a_tank():
    """D6 hits of Pen 2 on the top of closed 7+ armour: a 4 is superficial, and more is full."""

    def by_icepool():
        # The throws of two dice that give no damage, and each result.
        results = Die({"none": 18, "stunned": 6, "immobilised": 3, "on fire": 3, "wrecked": 6})

        def struck(tank, result):
            moves, pins = tank  # 2 while it is mobile, and 1 once it is not
            if not moves or result == "none":
                return tank
            left = moves - (result == "immobilised"), pins + 1
            if result == "wrecked" or not left[0] or left[1] >= 9:
                return GONE
            return tested(left, left[1]) if result == "on fire" else left

        tanks, after = Die([(2, pins) for pins in (2, 3, 4)]), []
        for _ in range(6):
            after.append(tanks := tanks.map(struck, results, star=False))
        checked = Die(after).map(lambda it: tested(it, it[1]) if it[0] else GONE, star=False)
        return {"Target": {"pins": measured(Die([checked] * 5 + [(2, 0)]))["Target"]["pins"]}}

    tank = {"name": "Target", "side": "Red", "type": "vehicle", "armour": 7}
    team = squad("Team", "Blue", models=2, weapons={"flamethrower": 1})
    fire = {"do": "fire", "unit": "Team", "target": "Target", "range": 5}
    return Workload("Bolt Action: flame at a tank", situation([tank, team], [fire]), by_icepool)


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


MIXED = {"weapons": {"rifle": 7, "smg": 1, "lmg": 1, "anti-tank-rifle": 1}}
MMG = {"models": 3, "weapons": {"mmg": 1}}
MMG_PINS = {
    "title": "MMG pins",
    "clauses": [{"at": "pins", "when": "weapon = mmg", "then": [{"do": "set", "amount": "D2"}]}],
}
WORKLOADS = [
    volleys("one volley", 1, {}, {4: 10}),
    volleys("6 volleys at one squad", 6, {}, {4: 10}),
    close_quarters(),
    volleys("2 volleys of mixed weapons", 2, MIXED, {4: 11, 2: 1}),
    flame_at_a_tank(),
    volleys("3 MMGs under a club's rule", 3, MMG, {4: 6}, pins=(1, 2), own_rules=[MMG_PINS]),
    volleys("3 MMGs with an ability", 3, MMG | {"traits": ["rapid-machine-guns"]}, {4: 7}),
]
