"""Assault workloads, and the same rules as an icepool user would write them."""

from functools import cache

import icepool
from icepool import Die

from benchmarks.odds import Workload, chances

FACES = {
    "Y": ("CH", "HH", "H", "H", "S", ""),
    "G": ("CH", "H", "H", "S", "", ""),
    "B": ("H", "H", "S", "", "", ""),
}
CARD = {"primary": "YYGB", "secondary": "GB", "smoke": "GGB", "blast": "Y"}
ALIKE = [(4, "Y")] * 7  # strength and defence
MIXED = [(4, "Y"), (3, "Y"), (4, "G"), (2, "G"), (5, "Y"), (3, "G"), (4, "YG")]

# Axial steps from J9, and the hexes that they reach.
RING = {"J8": (0, -1), "J10": (0, 1), "K9": (1, -1), "K10": (1, 0), "I9": (-1, 0), "I10": (-1, 1)}
HEXES = {"J9": (0, 0), **RING}

# Whole numbers add faster than vectors, so each count is a digit: criticals, hits, suppressions.
WORTH = {"C": 400, "H": 20, "S": 1}
SECONDARY, MISSED = -1, -2  # what falls on a hex, unless it is the primary with its bonus dice


def counts(packed):
    return packed // 400, packed // 20 % 20, packed % 20


@cache
def pool(colours):
    if len(colours) > 1:
        return pool(colours[:-1]) + pool(colours[-1])
    return Die([sum(WORTH[symbol] for symbol in face) for face in FACES[colours]])


@cache
def cancel(attack, defence):
    """What is left of an attack: each defending symbol cancels its like, or a weaker one."""
    left, spare = [], 0
    for attacking, defending in zip(counts(attack), counts(defence), strict=True):
        spare += defending
        left.append(max(attacking - spare, 0))
        spare = max(spare - attacking, 0)
    return tuple(left)


@cache
def survivors(attack, defence):
    return icepool.map(cancel, pool(attack), pool(defence), star=False)


@cache
def impact():
    """(q, r, bonus dice) after the exploratory shells and the final drift."""

    def drift(face, q, r):
        hexes = 0 if face[:1] in ("C", "H") else 1 if face else 2
        return hexes * q, hexes * r, "C" in face

    def add(one, other):
        return one[0] + other[0], one[1] + other[1], one[2] + other[2]

    drifts = (Die([drift(face, *way) for face in FACES[c] for way in RING.values()]) for c in "GY")
    return icepool.map(add, *drifts, star=False)


@cache
def falling(in_the_ring):
    """What falls on the hex aimed at, or on one of the six around it, which are all alike."""

    def fall(landing):
        step = (in_the_ring - landing[0], -landing[1])
        return landing[2] if step == (0, 0) else SECONDARY if step in RING.values() else MISSED

    return impact().map(fall, star=False)


@cache
def follow_up(criticals):
    """The steps of morale that critical hits cost."""

    def steps(attack, defence):
        best = cancel(attack, defence)
        return 2 if best[0] else int(any(best))

    return icepool.map(steps, pool("G" * criticals), pool("B" * criticals), star=False)


@cache
def harm(colours, defence, strength):
    """(strength, suppressed, criticals to follow up) of infantry in the open."""

    def outcome(left):
        criticals, hits, suppressions = left
        if criticals + hits >= strength:
            return 0, False, 0
        return strength - criticals - hits, suppressions > 0, criticals

    return survivors(colours, defence).map(outcome, star=False)


@cache
def shelled(in_the_ring, strength, defence):
    """A unit's chances, over every place that the shells may land."""

    def struck(fall):
        if fall == MISSED:
            return strength, False, 0
        colours = CARD["secondary"] if fall == SECONDARY else CARD["primary"] + "B" * fall
        return harm(colours, defence, strength)

    units = falling(in_the_ring).map(struck, star=False)
    shaken = units.map(lambda unit: morale(*unit[1:]) if unit[0] else "destroyed", star=False)
    return {
        "strength": chances(units, lambda unit: unit[0] or "destroyed"),
        "morale": chances(shaken, str),
    }


@cache
def morale(suppressed, criticals):
    states = ("steady", "suppressed", "fallback", "fallback")
    if not criticals:
        return states[suppressed]
    return follow_up(criticals).map(lambda steps: states[suppressed + steps], star=False)


@cache
def smoke_dice(colours):
    """Criticals and hits together."""
    if len(colours) > 1:
        return smoke_dice(colours[:-1]) + smoke_dice(colours[-1])
    return Die([face.count("C") + face.count("H") for face in FACES[colours]])


@cache
def smoked(in_the_ring):
    """A hex's chances, over every place that the shells may land."""

    def markers(fall):
        if fall == MISSED:
            return 0
        free, bonus = (1, 0) if fall == SECONDARY else (2, fall)
        return smoke_dice(CARD["smoke"] + "B" * bonus) + free

    return {"smoke": chances(falling(in_the_ring).map(markers, star=False), lambda n: min(n, 5))}


def infantry(name, side, at, strength=4, defence="Y"):
    card = {"type": "infantry", "strength": strength, "defence": defence}
    return {"name": name, "side": side, "at": at, **card}


def situation(mode, targets, watch):
    return {
        "game": "assault",
        "house_rules": ["off-board-artillery"],
        "map": {"columns": 19, "rows": 17},
        "cards": [{"name": "Battery", "side": "Blue", **CARD}],
        "units": [infantry("Observer", "Blue", "J2"), *targets],
        "actions": [
            {"do": "spot", "unit": "Observer", "card": "Battery", "hex": "J9"},
            {"do": "strike", "card": "Battery", "mode": mode},
        ],
        "watch": watch,
    }


def barrage(label, cards):
    def by_icepool():
        return {f"In {name}": shelled(name in RING, *card) for name, card in placed.items()}

    placed = dict(zip(HEXES, cards, strict=True))
    targets = [infantry(f"In {name}", "Red", name, *card) for name, card in placed.items()]
    watch = [target["name"] for target in targets]
    return Workload(
        f"Assault: a barrage on seven {label} units",
        situation("effect", targets, watch),
        by_icepool,
    )


def smoke_screen():
    def by_icepool():
        return {name: smoked(name in RING) for name in HEXES}

    return Workload(
        "Assault: a smoke screen on seven hexes", situation("smoke", (), list(HEXES)), by_icepool
    )


WORKLOADS = [barrage("identical", ALIKE), barrage("different", MIXED), smoke_screen()]
