"""Assault workloads, and the same rules as an icepool user would write them."""

from functools import cache

import icepool
from icepool import Die, Vector

from benchmarks.odds import Workload, chances

FACES = {
    "Y": ("CH", "HH", "H", "H", "S", ""),
    "G": ("CH", "H", "H", "S", "", ""),
    "B": ("H", "H", "S", "", "", ""),
}
CARD = {"primary": "YYGB", "secondary": "GB", "smoke": "GGB", "blast": "Y"}
STRENGTH = 4

# Axial steps from J9, and the hexes that they reach.
RING = {"J8": (0, -1), "J10": (0, 1), "K9": (1, -1), "K10": (1, 0), "I9": (-1, 0), "I10": (-1, 1)}
HEXES = {"J9": (0, 0), **RING}


@cache
def pool(colours):
    """(criticals, hits, suppressions)."""
    dice = (Die([Vector(face.count(s) for s in "CHS") for face in FACES[c]]) for c in colours)
    return sum(dice, Die([Vector((0, 0, 0))]))


def cancel(attack, defence):
    left, spare = [], 0
    for attacking, defending in zip(attack, defence, strict=True):
        spare += defending
        left.append(max(attacking - spare, 0))
        spare = max(spare - attacking, 0)
    return tuple(left)


@cache
def survivors(attack, defence):
    return icepool.map(cancel, pool(attack), pool(defence), star=False)


def impact():
    """(q, r, bonus dice) after the exploratory shells and the final drift."""

    def drift(at, face, step):
        hexes = 0 if face[:1] in ("C", "H") else 1 if face else 2
        return at[0] + hexes * step[0], at[1] + hexes * step[1], at[2] + ("C" in face)

    at = Die([(0, 0, 0)])
    for colour in "GY":
        at = icepool.map(drift, at, Die(FACES[colour]), Die(list(RING.values())), star=False)
    return at


def under(name, primary, secondary, missed):
    """What happens in a hex, over every place that the shells may land."""

    def fall(q, r, bonus):
        step = (HEXES[name][0] - q, HEXES[name][1] - r)
        return (
            primary("B" * bonus)
            if step == (0, 0)
            else secondary()
            if step in RING.values()
            else missed
        )

    return fall


@cache
def shelled(colours):
    """(strength, morale steps) of infantry in the open, which has lost its weakest die."""

    def outcome(criticals, hits, suppressions):
        def follow_up(best):
            steps = bool(suppressions) + (2 if best[0] else any(best))
            return STRENGTH - criticals - hits, min(steps, 2)

        if criticals + hits >= STRENGTH:
            return 0, 0
        return survivors("G" * criticals, "B" * criticals).map(follow_up, star=False)

    return survivors(colours, "Y").map(outcome, star=True)


def situation(mode, occupied, watch):
    unit = {"type": "infantry", "strength": STRENGTH, "defence": "Y"}
    return {
        "game": "assault",
        "house_rules": ["off-board-artillery"],
        "map": {"columns": 19, "rows": 17},
        "cards": [{"name": "Battery", "side": "Blue", **CARD}],
        "units": [
            {"name": "Observer", "side": "Blue", "at": "J2", **unit},
            *({"name": f"In {name}", "side": "Red", "at": name, **unit} for name in occupied),
        ],
        "actions": [
            {"do": "spot", "unit": "Observer", "card": "Battery", "hex": "J9"},
            {"do": "strike", "card": "Battery", "mode": mode},
        ],
        "watch": watch,
    }


def barrage():
    def by_icepool():
        landing, odds = impact(), {}
        for name in HEXES:
            fall = under(
                name,
                lambda bonus: shelled(CARD["primary"] + bonus),
                lambda: shelled(CARD["secondary"]),
                (STRENGTH, 0),
            )
            units = landing.map(fall, star=True)
            morale = ("steady", "suppressed", "fallback")
            odds[f"In {name}"] = {
                "strength": chances(units, lambda unit: unit[0] or "destroyed"),
                "morale": chances(
                    units, lambda unit, m=morale: m[unit[1]] if unit[0] else "destroyed"
                ),
            }
        return odds

    watch = [f"In {name}" for name in HEXES]
    return Workload(
        "Assault: a full barrage on seven units", situation("effect", HEXES, watch), by_icepool
    )


def smoke_screen():
    def markers(colours, free):
        return pool(colours).map(lambda c, h, s: min(c + h + free, 5), star=True)

    def by_icepool():
        landing, smoke = impact(), CARD["smoke"]
        falls = {
            name: under(name, lambda bonus: markers(smoke + bonus, 2), lambda: markers(smoke, 1), 0)
            for name in HEXES
        }
        return {
            name: {"smoke": chances(landing.map(fall, star=True), str)}
            for name, fall in falls.items()
        }

    return Workload(
        "Assault: a smoke screen on seven hexes", situation("smoke", (), list(HEXES)), by_icepool
    )


WORKLOADS = [barrage(), smoke_screen()]
