"""Random tables that are the same from either side's edge."""

from random import Random
from typing import Any

from tableside.open_table.rules import OpenTableRules

_TRIES = 40  # to find room for each piece
_USUAL_AREA = 72 * 48

Box = tuple[float, float, float, float]  # left, top, right and bottom


def random_table(rules: OpenTableRules, width: float, depth: float, rng: Random) -> dict[str, Any]:
    """The keys of a table with three objectives, in which each piece of terrain has a twin."""
    pitch = rules.pitch
    flank = width * rng.uniform(0.15, 0.3), depth * rng.uniform(0.4, 0.6)
    objectives = [flank, (width / 2, depth / 2), (width - flank[0], depth - flank[1])]
    boxes: list[Box] = [(x - 1, y - 1, x + 1, y + 1) for x, y in objectives]
    terrain = []
    for kind, scenery in rules.scenery.items():
        for _ in range(int(scenery.pieces * width * depth / _USUAL_AREA + rng.random())):
            for _ in range(_TRIES):
                across, down = rng.choice(scenery.sizes)[:: rng.choice((1, -1))]
                x, y = _corner(rng, width, across, pitch), _corner(rng, depth, down, pitch)
                box = x, y, x + across, y + down
                twin = width - box[2], depth - box[3], width - x, depth - y
                if not any(_within(pitch, box, other) for other in (twin, *boxes)):
                    boxes += box, twin
                    corners = [[round(each, 1) for each in one[:2]] for one in (box, twin)]
                    terrain += [{"kind": kind, "at": at, "size": [across, down]} for at in corners]
                    break
    places = [{"at": [round(x, 1), round(y, 1)]} for x, y in objectives]
    return {"width": width, "depth": depth, "terrain": terrain, "objectives": places}


def _corner(rng: Random, table: float, piece: float, pitch: float) -> float:
    """On a line of the lattice, or astride one for a piece as thin as a wall."""
    start = pitch * rng.randint(1, max(int((table - piece) / pitch) - 1, 1))
    return start - piece / 2 if piece < pitch else start


def _within(gap: float, one: Box, other: Box) -> bool:
    return all(one[n] < other[n + 2] + gap and other[n] < one[n + 2] + gap for n in (0, 1))
