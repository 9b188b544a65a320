"""What the map editor needs of each kind of map."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from tableside.drawing.maps import AnyMap
from tableside.engine import Field, Paint, Rulebook
from tableside.web.widgets.edit_merging import Conflicts

D = TypeVar("D", bound=BaseModel)

ERASER = "-"


class Editor(ABC, Generic[D]):
    """Edits one game's maps, each a `document` with a `name`, under a club's rulebook."""

    document: type[D]

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook, self.game = rulebook, rulebook.game

    @property
    @abstractmethod
    def paints(self) -> Sequence[Paint]:
        """The brushes. Those of the first one's layer are the ground."""

    @abstractmethod
    def bundled(self) -> dict[str, Any]:
        """The maps that come with the game, by name."""

    @abstractmethod
    def fields(self, plan: D) -> tuple[Field, ...]:
        """The fields for a map's name and size."""

    @abstractmethod
    def painted(self, plan: D, strokes: Any) -> D:
        """The map after some strokes, as JSON, and less whatever lies off it."""

    @abstractmethod
    def picture(self, plan: D) -> AnyMap:
        """The map as the widget that draws it."""

    @abstractmethod
    def merged(self, *maps: D) -> tuple[D, Conflicts]:
        """Two edits of a map as one, given as base, ours and theirs. Ours wins."""
