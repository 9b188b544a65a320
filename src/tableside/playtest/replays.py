"""A recorded battle as a report keeps it: each distinct map and counter once, then its steps."""

from typing import Any, Self

from pydantic import BaseModel

from tableside.drawing.maps import AnyMap, draw, draw_counter
from tableside.engine import Counter, HexMap
from tableside.engine.widgets.table_map import TableMap, Token
from tableside.playtest.battles import Replay


class Step(BaseModel):
    """One step: its stage and log, and the numbers of its map and of its counters."""

    stage: str
    lines: tuple[str, ...]
    map: int
    counters: list[int]


class KeptReplay(BaseModel):
    """A battle to step through."""

    title: str
    maps: list[TableMap | HexMap]  # with no counters
    counters: list[Token | Counter]
    steps: list[Step]

    @classmethod
    def of(cls, title: str, replay: Replay) -> Self:
        """A battle that a playtest has recorded."""
        maps: dict[AnyMap, int] = {}
        counters: dict[Any, int] = {}
        steps = []
        for frame in replay.frames:
            shown = frame.board.map or TableMap(1.0, 1.0)
            # What each counter sees would be most of the file.
            plain = (c.but(sees="") if isinstance(c, Counter) else c for c in shown.counters)
            numbers = [counters.setdefault(c.but(ready=False), len(counters)) for c in plain]
            bare = maps.setdefault(shown.but(counters=()), len(maps))
            steps.append(
                Step(stage=frame.board.stage, lines=frame.lines, map=bare, counters=numbers)
            )
        title += f" ({replay.winner} wins)" if replay.winner else " (drawn)"
        return cls(title=title, maps=list(maps), counters=list(counters), steps=steps)

    def drawn(self) -> dict[str, Any]:
        """The same with its maps and counters as HTML, for the report's script."""
        drawings = {
            "maps": list(map(draw, self.maps)),
            "counters": list(map(draw_counter, self.counters)),
        }
        return drawings | {"steps": [step.model_dump() for step in self.steps]}
