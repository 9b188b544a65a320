"""Alpha Strike workloads, and the same rules as an icepool user would write them."""

from collections import Counter
from functools import cache

from icepool import Die, d6

from benchmarks.odds import Workload, chances

SKILL, MEDIUM_RANGE, DAMAGE = 4, 2, 2
ENGINE, WEAPON, MP, DESTROYED, NOTHING = range(5)
CRITICALS = {2: DESTROYED, 3: ENGINE, 6: WEAPON, 7: MP, 8: WEAPON, 11: ENGINE, 12: DESTROYED}
TMM_AFTER_MP_HITS = (2, 1, 0, -4)  # 10 inches, then 5, 2 and immobile
MOST_HITS = 3  # to weapons or to movement; each further one is a point of damage

# A 'Mech is (armour and structure together, engine hits, weapon hits, movement hits).
WRECK = (0, 0, 0, 0)


def damaged(mech, points):
    return (mech[0] - points, *mech[1:]) if mech[0] > points else WRECK


def critical(mech, result):
    points, engine, weapon, mp = mech
    if not points or result == DESTROYED or (result == ENGINE and engine):
        return WRECK
    if (result == WEAPON and weapon == MOST_HITS) or (result == MP and mp == MOST_HITS):
        return damaged(mech, 1)
    return points, engine + (result == ENGINE), weapon + (result == WEAPON), mp + (result == MP)


def shots(attackers, turns, armour, structure, shield):
    """Attackers at medium range, each turn, at a 'Mech with or without a light shield."""

    def by_icepool():
        two_dice = 2 @ d6
        criticals = two_dice.map(lambda roll: CRITICALS.get(roll, NOTHING)).items()
        blocking = two_dice.quantity(">=", SKILL + 4)

        @cache
        def misses(tmm):
            return two_dice.quantity("<", SKILL + MEDIUM_RANGE + tmm)

        # Plain counts, since a die for each of these would take longer to build than to use.
        @cache
        def after_criticals(mech, rolls):
            """How many of 36 × 36 throws leave each 'Mech, after up to two critical hits."""
            if not rolls:
                return {mech: 36 * 36}
            ways = Counter()
            for result, quantity in criticals:
                for after, n in after_criticals(critical(mech, result), rolls - 1).items():
                    ways[after] += quantity * n // 36
            return ways

        @cache
        def attack(state):
            mech, tmm, blocks, may_block = state
            if mech == WRECK:
                return state
            ways, hits = Counter({state: misses(tmm) * 36**3}), 36 - misses(tmm)
            blocked = blocking * may_block
            ways[mech, tmm, blocks - may_block, False] += hits * blocked * 36**2
            hit, rolls = damaged(mech, DAMAGE), mech[0] - DAMAGE < structure
            for throws, more in ((hits - 1, 0), (1, 1)):  # a 12 is one more critical hit
                for after, n in after_criticals(hit, rolls + more).items():
                    left = (after, tmm, blocks, False) if after[0] else (WRECK, 0, 0, False)
                    ways[left] += throws * (36 - blocked) * n
            return Die(+ways)

        def new_turn(state):
            mech, _, blocks, _ = state
            return mech, TMM_AFTER_MP_HITS[mech[3]], blocks, blocks > 0

        states = Die([((armour + structure, 0, 0, 0), 0, 2 * shield, False)])
        for _ in range(turns):
            states = states.map(new_turn, star=False).map(attack, star=False, repeat=attackers)
        points = states.map(lambda state: state[0][0], star=False)
        measures = {
            "armour": lambda left: max(left - structure, 0) if left else "destroyed",
            "structure": lambda left: min(left, structure) or "destroyed",
        }
        return {"Target": {name: chances(points, measure) for name, measure in measures.items()}}

    card = {
        "type": "BM",
        "size": 3,
        "move": '10"',
        "damage": "2/2/0",
        "armour": armour,
        "structure": structure,
    }
    names = [f"Mech {number}" for number in range(attackers)]
    turn = [{"do": "attack", "unit": name, "target": "Target", "range": 12} for name in names]
    target = {"name": "Target", "side": "Red", **card} | (
        {"bolt_on": "light-shield"} if shield else {}
    )
    return Workload(
        f"Alpha Strike: {attackers * turns} shots at a {'shielded' if shield else 'bare'} 'Mech",
        {
            "game": "alpha-strike",
            "house_rules": ["bolt-on-equipment"] * shield,
            "units": [target, *({"name": name, "side": "Blue", **card} for name in names)],
            "actions": [*turn, {"do": "end-turn"}] * turns,
            "watch": ["Target"],
        },
        by_icepool,
    )


WORKLOADS = [
    shots(2, 1, armour=1, structure=5, shield=False),
    shots(4, 4, armour=10, structure=8, shield=True),
]
