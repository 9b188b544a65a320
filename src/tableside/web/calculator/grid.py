"""The cells of the matchup grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from tableside.club.matchups import Matchup, state_fields
from tableside.engine import Force, Rulebook
from tableside.engine.game.calculator import Keys
from tableside.engine.odds.odds import Odds
from tableside.errors import BadInput
from tableside.web.forces.editor import ForceEditor, checksum
from tableside.web.widgets.fields import from_json, to_json
from tableside.web.widgets.form_errors import reason

CELLS_AT_ONCE = 15  # in one request, so that nothing else in the queue waits long

Inputs = list[tuple[str, Any]]
Loss = tuple[Fraction, Fraction]  # the target's mean loss, and its chance of being destroyed


@dataclass
class GridCell:
    """An attack's odds or its `problem`, and the `inputs` that open it in the calculator."""

    inputs: Inputs = field(default_factory=list)
    problem: str = ""
    odds: Odds | None = None
    instead: str = ""  # the attack, if it is not the unit's usual one
    expected: Loss | None = None
    by_the_book: Loss | None = None

    @property
    def query(self) -> str:
        """Its inputs, for an address."""
        return urlencode(self.inputs)


class Grid:
    """The units of two `lists`, each given with its key, set against each other in some `facts`."""

    def __init__(
        self, rulebook: Rulebook, lists: Sequence[tuple[str, Force]], facts: Mapping[str, Any]
    ) -> None:
        self._rulebook, self._lists, self._facts = rulebook, lists, facts
        self._unit = cache(self._unit_and_inputs)

    def cell(self, row: int, column: int) -> GridCell:
        """The usual attack between the units at these places in the lists."""
        cell, units = GridCell(), list[Keys]()
        try:
            for unit, inputs in map(self._unit, (0, 1), (row, column)):
                units.append(unit)
                cell.inputs += inputs
            matchup = Matchup(self._rulebook, units[0], units[1], target_only=True)
            for key, value in self._facts.items():
                cell.inputs.append((f"ask.{to_json((key, [matchup.target]))}", to_json(value)))
            attack, compared = matchup.grid_attack(self._facts)
            cell.inputs.append(("action", attack.label))
            cell.problem, cell.odds = compared.club.problem, compared.club.odds
            cell.instead = attack.label if attack != matchup.usual_attack else ""
            book = compared.book and compared.book.odds
            cell.expected = matchup.expected_loss(cell.odds) if cell.odds else None
            cell.by_the_book = matchup.expected_loss(book) if book else None
        except BadInput as error:
            cell.problem = reason(error)
        return cell

    def _unit_and_inputs(self, slot: int, place: int) -> tuple[Keys, Inputs]:
        (key, force), rulebook, facts = self._lists[slot], self._rulebook, self._facts
        listed = ForceEditor(force).unit(place)
        inputs: Inputs = [(f"list.{slot}", key), (f"unit.{slot}.{key}", place)]
        # A condition that the game takes as part of a unit's state goes there as well.
        unit = rulebook.game.armoury.unit_defaults(force) | listed
        state = {n: facts[n] for n in _state_names(rulebook, to_json(unit)) if n in facts}
        for name, value in state.items():
            inputs.append((f"state.{slot}.{checksum(listed)}.{name}", to_json(value)))
        return unit | state, inputs


@lru_cache(maxsize=128)  # every row meets the same targets
def _state_names(rulebook: Rulebook, unit: str) -> list[str]:
    return [each.name for each in state_fields(rulebook, from_json(unit))]
