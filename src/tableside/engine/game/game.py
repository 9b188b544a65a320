"""What a game must tell the engine."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from tableside.engine.core.results import Scoreline
from tableside.engine.core.table import Table
from tableside.engine.core.values import Value
from tableside.engine.declarations.house_rules import HouseRule
from tableside.engine.declarations.options import Options
from tableside.engine.game.calculator import Staging
from tableside.engine.game.footprint import Footprint
from tableside.engine.game.forces import Armoury, Demo, Force, Setup
from tableside.engine.game.sheet import Outline
from tableside.engine.widgets.board import Board
from tableside.engine.widgets.forms import Dial, Offer
from tableside.engine.widgets.hexmap import Outlook, Paint
from tableside.engine.widgets.look import Look
from tableside.errors import BadInput, validated, within

B = TypeVar("B")

UNITS = "units"  # the group of subjects that odds watch unless told otherwise
DESTROYED = "destroyed"  # the outcome of every measure of a unit that is gone


class Game(ABC, Generic[B]):
    """The base class of a game, whose battles are values of type `B`. It takes no arguments.

    Its actions, charts and questions are whatever the modules of `package` declare.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    edition: ClassVar[str]
    theme: ClassVar[str]  # its accent, as a CSS colour dark enough to carry white text
    package: ClassVar[str]
    secrets: ClassVar[bool] = True  # if not, every seat shares one board
    battle_type: type[B]
    house_rules: Sequence[HouseRule[Any]] = ()
    scenario: ClassVar[type[Options]] = Options
    real_table_only: Sequence[str] = ()  # the keys of its scenario that a map on screen settles
    paints: Sequence[Paint] = ()  # what its hex maps are drawn with, if it has any
    staging: Staging[B] = Staging()  # for the odds calculator
    outline: Outline = Outline()  # of its printed reference

    # Setting up

    @property
    @abstractmethod
    def armoury(self) -> Armoury:
        """What reads and checks its forces."""

    @abstractmethod
    def demos(self) -> Sequence[Demo]:
        """Ready battles for the first page."""

    @abstractmethod
    def begin(self, table: Table, sides: tuple[str, ...], scenario: Any) -> B:
        """A battle with no units yet. `scenario` is an instance of the game's `scenario`."""

    @abstractmethod
    def enlist(self, table: Table, battle: B, side: str, force: Force) -> B:
        """Merge a list into a side, giving each unit a name of its own."""

    def lay_out(self, table: Table, battle: B, ground: Mapping[str, Any]) -> B:
        """The battle, which has no units yet, on the map that a set-up's `ground` describes."""
        raise BadInput(f"{self.title} cannot be played on screen. Play it at a real table.")

    def adapt(self, table: Table, battle: B) -> B:
        """Bring a battle into line with rules that have just been changed."""
        return battle

    def set_up(self, table: Table, setup: Setup) -> B:
        """The battle that a set-up begins, with every force enlisted."""
        names = tuple(side.name for side in setup.sides)
        if len(names) != 2 or names[0] == names[1] or not all(map(str.strip, names)):
            raise BadInput("a battle needs two sides. Give each a name of its own.", "sides")
        with within("scenario"):
            battle = self.begin(table, names, validated(self.scenario, setup.scenario))
        if setup.ground is not None:
            with within("ground"):
                battle = self.lay_out(table, battle, setup.ground)
        for side in setup.sides:
            for force in side.forces:
                with within(force.name):
                    if force.game != self.name:
                        raise BadInput(f"this force is for {force.game}. Pick one for {self.name}.")
                    battle = self.enlist(table, battle, side.name, force)
        return battle

    # At the table

    @abstractmethod
    def board(self, table: Table, battle: B, seen_by: tuple[str, ...]) -> Board:
        """The battle, showing the secrets of the sides in `seen_by` and no others."""

    def as_known_to(self, table: Table, battle: B, side: str | None, /) -> B:
        """The battle without others' secrets, on which a side's forms look ahead at an action."""
        return battle

    @abstractmethod
    def offers(self, table: Table, battle: B, unit: str | None) -> Sequence[Offer]:
        """What this unit can do; or, for None, what can be done with no unit."""

    @abstractmethod
    def dials(self, table: Table, battle: B, unit: str | None) -> Sequence[Dial[B]]:
        """What can be corrected by hand on this unit; or, for None, on the battle."""

    @abstractmethod
    def faults(self, table: Table, battle: B) -> Iterator[str]:
        """Every invariant that the battle breaks. Legal play breaks none."""

    def outlook(self, table: Table, battle: B, params: Value) -> Outlook | None:
        """What to show before the action with these parameters, beyond its bar charts."""
        return None

    def look(self, table: Table, battle: B, unit: str, move: Mapping[str, Any] | None, /) -> Look:
        """What a unit sees on the map: where it stands, or after the move with these keys."""
        return Look()

    def in_use(self, table: Table, battle: B) -> Collection[str]:
        """The keys of the special rules and the like that a battle's units have.

        Of the catalogues and `needs` in its outline, the reference prints only these.
        """
        return ()

    # After the battle

    def scoreline(self, table: Table, battle: B) -> Scoreline | None:
        """The turn and the score so far. The battle report reads it as each turn ends."""
        return None

    def survivors(
        self, table: Table, battle: B, side: str, listed: Sequence[dict[str, Any]]
    ) -> list[dict[str, Any]]:
        """What is left of a side, as a force's `units`. `listed` are those that it fielded.

        By default, it is those whose cards are not gone, with no damage.
        """
        cards = self.board(table, battle, (side,)).cards
        gone = {card.unit for card in cards if card.side == side and card.gone}
        return [unit for unit in listed if unit.get("name") not in gone]

    def points_of(self, unit: Any) -> int:
        """What one of a battle's units cost in its list."""
        return 0

    # On screen, and in playtests

    @property
    def open_table(self) -> Any:
        """Its `open_table.rules.OpenTableRules`, if it is played on an open table."""
        return None

    @property
    def tactics(self) -> Any:
        """Its scenarios and bots as a `simulation.tactics.Tactics`, if it has any."""
        return None

    # Odds

    @abstractmethod
    def situation(self, table: Table, data: Mapping[str, Any]) -> B:
        """The battle in a situation file, from the keys that are the game's own."""

    @abstractmethod
    def subjects(self, battle: B) -> Mapping[str, str]:
        """Everything that odds can watch, and its group: `UNITS`, or another such as "hexes"."""

    @abstractmethod
    def measures(self, table: Table, battle: B, subject: str) -> Mapping[str, str]:
        """The state of a subject, in words. A unit that is gone is `DESTROYED` in each."""

    def settle(self, table: Table, battle: B, subject: str | None) -> B:
        """Resolve what an action left pending: all of it, or just what concerns `subject`.

        An action with many independent parts records them and leaves them to this. Play settles
        everything at once; after the last action, odds settle one watched subject at a time and
        so never multiply the parts together.
        """
        return battle

    def shortcuts_hold(self, footprint: Footprint) -> bool:
        """Whether odds may use `settle` for one subject, `settle_before`, `narrow` and `forget`.

        Those must change no result by the book, under the game's own house rules, or with any
        numbers corrected. Say here under which of a club's rules they still change none. Odds
        never use them under a rule in Python.
        """
        return not footprint

    def settle_before(self, table: Table, battle: B, params: Value) -> B:
        """For odds: `settle` only as much as the action with these parameters needs."""
        return self.settle(table, battle, None)

    def narrow(self, table: Table, battle: B, subject: str) -> B:
        """For odds, after the last action: wipe what one subject's measures cannot depend on."""
        return battle

    def forget(self, battle: B, actors: frozenset[str]) -> B:
        """For odds: wipe what no measure can depend on, when only `actors` will act again."""
        return battle
