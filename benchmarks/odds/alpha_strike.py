"""Alpha Strike workloads, and the same rules as an icepool user would write them."""

from typing import NamedTuple

import icepool
from icepool import d6

from benchmarks.odds import Workload, chances

SKILL, MEDIUM_RANGE, DAMAGE = 4, 2, 2
CRITICALS = {
    2: "destroyed",
    3: "engine",
    6: "weapon",
    7: "mp",
    8: "weapon",
    11: "engine",
    12: "destroyed",
}
TMM_AFTER_MP_HITS = (2, 1, 0, -4)  # 10 inches, then 5, 2 and immobile
WEAPON_STEPS = 3  # from 2 damage to none


class Mech(NamedTuple):
    points: int  # armour and structure together
    engine: int = 0
    mp: int = 0
    weapon: int = 0
    tmm: int = TMM_AFTER_MP_HITS[0]
    blocks: int = 0  # left in the shield
    tried: bool = False


WRECK = Mech(0)


def shots(attackers, turns, armour, structure, shield):
    """Attackers at medium range, each turn, at a 'Mech with or without a light shield."""

    def damaged(mech, points):
        return mech._replace(points=mech.points - points) if mech.points > points else WRECK

    def critical(mech, roll):
        result = CRITICALS.get(roll)
        if mech == WRECK or result == "destroyed" or (result == "engine" and mech.engine):
            return WRECK
        if result is None:
            return mech
        if getattr(mech, result) == (WEAPON_STEPS if result == "weapon" else 3):
            return damaged(mech, 1)
        return mech._replace(**{result: getattr(mech, result) + 1})

    def hit(mech, roll):
        after = icepool.Die([damaged(mech, DAMAGE)])
        for _ in range((mech.points - DAMAGE < structure) + (roll == 12)):
            after = icepool.map(
                lambda state, roll: critical(Mech(*state), roll), after, 2 @ d6, star=False
            )
        return after

    def attack(state, roll):
        mech = Mech(*state)
        if mech == WRECK or roll < SKILL + MEDIUM_RANGE + mech.tmm:
            return mech
        if mech.tried or not mech.blocks:
            return hit(mech, roll)
        mech = mech._replace(tried=True)
        return (2 @ d6 >= SKILL + 4).if_else(mech._replace(blocks=mech.blocks - 1), hit(mech, roll))

    def end_phase(state):
        mech = Mech(*state)
        return mech if mech == WRECK else mech._replace(tmm=TMM_AFTER_MP_HITS[mech.mp], tried=False)

    def by_icepool():
        mechs = icepool.Die([Mech(armour + structure, blocks=2 * shield)])
        for _ in range(turns):
            mechs = mechs.map(attack, 2 @ d6, repeat=attackers, star=False).map(
                end_phase, star=False
            )
        measures = {
            "armour": lambda mech: max(mech[0] - structure, 0) if mech[0] else "destroyed",
            "structure": lambda mech: min(mech[0], structure) or "destroyed",
        }
        return {"Target": {name: chances(mechs, measure) for name, measure in measures.items()}}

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
