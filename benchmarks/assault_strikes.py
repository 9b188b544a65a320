"""How long the exact odds of an off-board strike take, for each kind of situation."""

import time

from tableside.club.situation import read_situation

RUNS = 3
CARD = {"side": "Red", "primary": "YYGB", "secondary": "GB", "smoke": "GGB", "blast": "Y"}
SPOT = {"do": "spot", "unit": "Observer", "card": "First", "hex": "J9"}
TANK = {"type": "vehicle", "defence": "RY", "flank": "YG", "above": "G"}


def unit(name, side, at, **keys):
    card = {"type": "infantry", "strength": 4, "defence": "Y"}
    return {"name": name, "side": side, "at": at, **card, **keys}


def strike(mode, card="First", **keys):
    return {"do": "strike", "card": card, "mode": mode, **keys}


def situation(*actions, target=(), observer=(), others=(), terrain="clear", watch=("Target", "J9")):
    return {
        "game": "assault",
        "house_rules": ["off-board-artillery"],
        "map": {"columns": 19, "rows": 17, "terrain": {"J9": terrain}},
        "cards": [{"name": name, **CARD} for name in ("First", "Second")],
        "units": [
            unit("Observer", "Red", "J2", **dict(observer)),
            unit("Target", "Blue", "J9", **dict(target)),
            *others,
        ],
        "actions": [SPOT, *actions],
        "watch": list(watch),
    }


CROWD = [unit(f"In {hex}", "Blue", hex) for hex in ("J8", "K9", "K10", "J10", "I10", "I9")]
KINDS = {
    "fire for effect": situation(strike("effect")),
    "a long shift": situation(strike("effect", shift=2)),
    "a scout, a free shift, light forest": situation(
        strike("effect", shift=1), observer={"traits": ["scout"]}, terrain="light-forest"
    ),
    "suppressive fire": situation(strike("suppressive", secondary="J9")),
    "a smoke screen": situation(strike("smoke"), watch=["J9"]),
    "a tank": situation(strike("effect"), target=TANK),
    "a bunker": situation(strike("effect"), terrain="bunker"),
    "seven occupied hexes": situation(
        strike("effect"), others=CROWD, watch=["Target", *(each["name"] for each in CROWD)]
    ),
    "two smoke screens": situation(
        SPOT | {"unit": "Other", "card": "Second"},
        strike("smoke"),
        strike("smoke", "Second"),
        others=[unit("Other", "Red", "J16")],
        watch=["J9"],
    ),
}


def main() -> None:
    print(f"Processor time for exact odds, best of {RUNS}, with nothing solved beforehand")
    for kind, data in KINDS.items():
        times = []
        for _ in range(RUNS):
            made, start = read_situation(data), time.process_time()
            odds = made.odds()
            times.append(time.process_time() - start)
        print(f"{min(times):6.2f} s  {kind}{'  (sampled)' if odds.samples else ''}")


if __name__ == "__main__":
    main()
