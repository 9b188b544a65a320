"""The roster of BattleScribe and New Recruit, which is the same tree in XML and JSON."""

from collections.abc import Iterator
from dataclasses import dataclass

from tableside.errors import within
from tableside.reading.document import Document
from tableside.reading.records import Record, records_in
from tableside.reading.trees import TEXT


@dataclass(frozen=True)
class Profile:
    """A row of statistics, such as a weapon's."""

    name: str
    type: str
    values: Record


@dataclass(frozen=True)
class Selection:
    """A unit, a model or an upgrade. Its `number` is the total, not so many for each parent."""

    name: str
    type: str
    number: int
    nickname: str
    points: float
    categories: tuple[str, ...]  # the primary one first
    rules: tuple[str, ...]
    profiles: tuple[Profile, ...]
    children: tuple["Selection", ...]

    def walk(self) -> Iterator["Selection"]:
        """This selection and all those under it, depth first."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Detachment:
    """A group of selections from one catalogue, which the format calls a force."""

    name: str
    catalogue: str
    selections: tuple[Selection, ...]


@dataclass(frozen=True)
class Roster:
    """A whole army list. Its `system` is the name of its game."""

    name: str
    system: str
    points: float
    detachments: tuple[Detachment, ...]


def read_roster(document: Document) -> Roster | None:
    """The roster in a file; None if the file is something else."""
    root = next((top.child("roster") for top in records_in(document.tree) if "roster" in top), None)
    if root is None or not ("forces" in root or "gameSystemName" in root):
        return None
    return Roster(
        root.text("name"), root.text("gameSystemName"), _points(root), tuple(_detachments(root))
    )


def _detachments(parent: Record) -> Iterator[Detachment]:
    for force in parent.children("forces"):
        yield Detachment(force.text("name"), force.text("catalogueName"), _selections(force))
        yield from _detachments(force)


def _selections(parent: Record) -> tuple[Selection, ...]:
    selections = map(_selection, parent.children("selections"))
    return tuple(each for each in selections if each.number > 0)


def _selection(node: Record) -> Selection:
    with within(node.text("name")):
        categories = sorted(node.children("categories"), key=lambda each: not each.flag("primary"))
        number = node.whole("number")
        return Selection(
            node.text("name"),
            node.text("type").lower(),
            1 if number is None else number,
            node.text("customName"),
            _points(node),
            tuple(each.text("name") for each in categories),
            tuple(each.text("name") for each in node.children("rules")),
            tuple(map(_profile, node.children("profiles"))),
            _selections(node),
        )


def _profile(node: Record) -> Profile:
    values = {each.text("name"): each.text(TEXT) for each in node.children("characteristics")}
    return Profile(node.text("name"), node.text("typeName"), Record(values))


def _points(node: Record) -> float:
    costs = node.children("costs")
    return sum(
        cost.number("value") or 0
        for cost in costs
        if cost.text("name").lower() in ("pts", "points")
    )
