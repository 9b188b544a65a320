"""What a house rule may tell Assault's bot."""

from collections.abc import Iterable, Mapping

from tableside.games.assault.bots.battlefield import Battlefield
from tableside.geometry.hexes import Hex
from tableside.simulation.player import Decision
from tableside.simulation.tactics import Hints

Goals = Mapping[str, Hex]  # where each unit is heading


class AssaultHints(Hints):
    """What a side should do first in each phase, best first. By default, nothing."""

    def planning(self, field: Battlefield, side: str, goals: Goals) -> Iterable[Decision]:
        """Before its plan is made."""
        return ()

    def support(self, field: Battlefield, side: str, goals: Goals) -> Iterable[Decision]:
        """As its move in the Support Phase."""
        return ()

    def action(self, field: Battlefield, side: str) -> Iterable[Decision]:
        """As its move in the Action Phase, or as its reaction to an enemy's."""
        return ()
