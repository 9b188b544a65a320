"""What a unit sees from a hex."""

from collections.abc import Mapping
from typing import Any

from tableside.engine import FrozenMap, Table
from tableside.engine.widgets.look import Look, Sighting
from tableside.games.assault.battle import Battle
from tableside.games.assault.ground import describe
from tableside.games.assault.sight import sight
from tableside.geometry.hexes import Hex


def look(table: Table, battle: Battle, name: str, move: Mapping[str, Any] | None) -> Look:
    """The enemies that a unit sees, with its shot at each if it were to stand there and fire."""
    at = Hex.named(move["to"]) if move else battle[name].at
    if not (battle.mapped and at):
        return Look()
    there = battle.moved(battle[name].but(marker=None), at).but(turn=None)
    enemies = (u for u in there.standing().values() if u.side != battle[name].side)
    sightings = []
    for hexes, _, enemy in sorted((at.distance(u.at), u.name, u) for u in enemies if u.at):
        seen = sight(table, there, there[name], enemy.at or at, enemy)
        if not seen.blocked:
            parts = [
                f"{hexes} hex{'es' * (hexes != 1)}",
                describe(table, there.place(enemy.at or at)),
            ]
            parts += ["hindered"] * bool(seen.hindrances)
            shot = FrozenMap(do="fire", unit=name, target=enemy.name)
            sightings.append(Sighting(enemy.name, ", ".join(filter(None, parts)), shot))
    return Look(f"{at}: {describe(table, there.place(at))}", tuple(sightings), there)
