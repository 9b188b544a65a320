"""What a host picks for a battle."""

from typing import Annotated, Literal

import pydantic

from tableside.engine import Field, FrozenMap, Option, Options, Table, Value, option
from tableside.errors import within
from tableside.games.assault.battle import Battle, Command, Turn
from tableside.games.assault.deployment import ROWS
from tableside.games.assault.ground import Map, Small, read_place
from tableside.games.assault.rosters import stock
from tableside.games.assault.units import BLANK
from tableside.geometry.hexes import Hex

Words = Annotated[
    tuple[str, ...], pydantic.BeforeValidator(lambda w: w.split() if isinstance(w, str) else w)
]


class MapKeys(Value):
    """A map as files and the map editor write it."""

    columns: Annotated[int, pydantic.Field(ge=1, le=52)]
    rows: Annotated[int, pydantic.Field(ge=1, le=52)]
    terrain: FrozenMap[Hex, Words] = FrozenMap()
    smoke: FrozenMap[Hex, Small] = FrozenMap()
    name: str = ""

    def laid_under(self, table: Table, battle: Battle) -> Battle:
        """The battle on this map, with its smoke."""
        blank, places = Map(self.columns, self.rows), {}
        for hex, words in self.terrain.items():
            with within("map", "terrain", hex):
                places[blank.check(hex)] = read_place(table, words)
        battle = battle.but(map=blank.but(places=FrozenMap(places)))
        with within("map", "smoke"):
            for hex, markers in self.smoke.items():
                if markers:
                    battle = battle.with_place(
                        blank.check(hex), battle.place(hex).but(smoke=markers)
                    )
        return battle


class Ground(Value):
    """A set-up's `ground`. Sides set up within so many rows of the map's top and bottom edges."""

    deployment: Annotated[int, pydantic.Field(ge=1, le=26)] = ROWS


class Scenario(Options):
    """The map, the number of turns, the command points and the initiative."""

    map: Annotated[MapKeys | None, BLANK] = option(stock.maps()[0], "Map")
    turns: int = option(6, "Turns", low=1, high=30)
    first_points: int = option(0, "First side's command points (0: play without)", low=0, high=40)
    second_points: int = option(0, "Second side's command points", low=0, high=40)
    initiative: Literal["roll", "first", "second"] = option(
        "roll",
        "Initiative",
        words={"roll": "Rolled each turn", "first": "The first side", "second": "The second side"},
    )

    def fields(self) -> tuple[Field, ...]:
        map_field, *others = super().fields()
        ready = (Option(each, each["name"]) for each in stock.maps())
        none = Option({}, "No map", "Beside a real board, with no phases")
        return (
            map_field.but(kind="map", options=(*ready, none), value=map_field.value or {}),
            *others,
        )

    def battle(self, table: Table, sides: tuple[str, ...]) -> Battle:
        """The battle with no units yet. With no map, it has no phases."""
        if not self.map:
            return Battle(sides, last_turn=self.turns)
        pools = zip(sides, (self.first_points, self.second_points), strict=True)
        first = sides[self.initiative == "second"]
        turn = Turn(
            self.turns,
            first,
            first,
            always_first=self.initiative != "roll",
            commands=FrozenMap((side, Command(pool)) for side, pool in pools if pool),
        )
        return self.map.laid_under(table, Battle(sides, turn=turn))
