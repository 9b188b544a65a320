"""Showing players where a strike falls: directions in words, and small maps."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from tableside.engine import Arrow, Cell, FrozenMap, HexMap
from tableside.games.assault.battle import Battle
from tableside.geometry.hexes import DIRECTIONS, Hex

from . import hexes_in_words
from .cards import Mission, Shell


def offset(start: Hex, end: Hex) -> str:
    """The way from one hex to another, such as "2 hexes north, then 1 north-east"."""
    far = start.distance(end)
    for direction, way in DIRECTIONS.items():
        for first in range(far, 0, -1):
            turn = direction % 6 + 1
            if start.step(direction, first).step(turn, far - first) == end:
                rest = f", then {far - first} {DIRECTIONS[turn]}" if first < far else ""
                return f"{hexes_in_words(first)} {way}{rest}"
    return "the same hex"


def hex_name(battle: Battle, impact: Hex, hex: Hex) -> str:
    """A hex's name or, with no map, where it lies from the impact."""
    if battle.mapped:
        return hex
    if hex in impact.neighbours:
        direction = impact.neighbours.index(hex) + 1
        return f"Hex {direction} ({DIRECTIONS[direction]})"
    return "Impact hex" if hex == impact else f"{offset(impact, hex)} of the impact"


def _diagram(
    around: Iterable[Hex], marks: Mapping[Hex, Cell], path: Iterable[Hex], caption: str
) -> HexMap:
    """A small map: some hexes, their marks, and an arrow for each move along the path."""
    arrows = (Arrow(start, end) for start, end in pairwise(path) if start != end)
    cells = dict.fromkeys(around, Cell()) | dict(marks)
    return HexMap(cells=FrozenMap(cells.items()), arrows=tuple(arrows), caption=caption)


def salvo_diagram(impact: Hex, shells: Iterable[Shell], *path: Hex) -> HexMap:
    """The hexes hit, numbered as the log numbers them, and the way there."""
    numbers = {hex: str(n) for n, hex in enumerate(impact.neighbours, 1)} | {impact: "✸"}
    marks = {hex: Cell(label="✛", ring="aim") for hex in path[:1]}
    marks |= {shell.hex: Cell(label=numbers.get(shell.hex, ""), ring="hit") for shell in shells}
    around = (hex for centre in (*path, impact) for hex in (centre, *centre.neighbours))
    return _diagram(around, marks, (*path, impact), "✸ is the impact hex. Direction 1 is up.")


def mission_diagram(mission: Mission, reach: int = 0) -> HexMap:
    """The hex picked and the marker, with the hexes within `reach` of it."""
    marks = {mission.spotted: Cell(label="Aim"), mission.marker: Cell(label="✛", ring="aim")}
    around = (*mission.spotted.within(2), *mission.marker.within(reach))
    caption = "✛ is the target marker. Direction 1 is up."
    return _diagram(around, marks, (mission.spotted, mission.marker), caption)
