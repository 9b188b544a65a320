"""What a host picks for a battle."""

from typing import Annotated, Literal

from tableside.engine import Field, FrozenMap, Option, Options, Table, option
from tableside.games.assault.battle import Battle, Command, Turn
from tableside.games.assault.ground import MapKeys
from tableside.games.assault.mustering import on_map
from tableside.games.assault.rosters import stock
from tableside.games.assault.units import BLANK


class Scenario(Options):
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
        if not self.map:
            return Battle(sides)
        pools = zip(sides, (self.first_points, self.second_points), strict=True)
        first = sides[self.initiative == "second"]
        turn = Turn(
            self.turns,
            first,
            first,
            always_first=self.initiative != "roll",
            commands=FrozenMap((side, Command(pool)) for side, pool in pools if pool),
        )
        return on_map(table, Battle(sides, turn=turn), self.map)
