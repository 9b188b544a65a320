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
ALIKE = [(4, "Y")] * 7  # strength and defence
MIXED = [(4, "Y"), (3, "Y"), (4, "G"), (2, "G"), (5, "Y"), (3, "G"), (4, "YG")]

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
def shelled(colours, strength, defence):
    """(strength, morale steps) of infantry in the open, which has lost its weakest die."""

    def outcome(criticals, hits, suppressions):
        def follow_up(best):
            steps = bool(suppressions) + (2 if best[0] else any(best))
            return strength - criticals - hits, min(steps, 2)

        if criticals + hits >= strength:
            return 0, 0
        return survivors("G" * criticals, "B" * criticals).map(follow_up, star=False)

    return survivors(colours, defence).map(outcome, star=True)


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
    def fate(landing, name, card):
        fall = under(
            name,
            lambda bonus: shelled(CARD["primary"] + bonus, *card),
            lambda: shelled(CARD["secondary"], *card),
            (card[0], 0),
        )
        units, morale = landing.map(fall, star=True), ("steady", "suppressed", "fallback")
        return {
            "strength": chances(units, lambda unit: unit[0] or "destroyed"),
            "morale": chances(units, lambda unit: morale[unit[1]] if unit[0] else "destroyed"),
        }

    def by_icepool():
        landing = impact()
        return {f"In {name}": fate(landing, name, card) for name, card in placed.items()}

    placed = dict(zip(HEXES, cards, strict=True))
    targets = [infantry(f"In {name}", "Red", name, *card) for name, card in placed.items()]
    watch = [target["name"] for target in targets]
    return Workload(
        f"Assault: a barrage on seven {label} units",
        situation("effect", targets, watch),
        by_icepool,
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


WORKLOADS = [barrage("identical", ALIKE), barrage("different", MIXED), smoke_screen()]
