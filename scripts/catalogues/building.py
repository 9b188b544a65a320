"""Choosing from a BattleScribe catalogue, and writing the choice as BattleScribe does.

A modifier is applied if it looks at the unit itself. One that looks at the rest of the force, as
for a theatre or a period, is taken to offer its entry and is otherwise left out.
"""

import gzip
import operator
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

UNLIMITED = 99
_COMPARISONS = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}


@dataclass
class Info:
    """A profile, or a rule if its type is empty."""

    name: str
    type: str
    cells: dict[str, str]


@dataclass
class Pick:
    """A chosen entry. Its number is the total, not so many for each parent."""

    entry: "Entry"
    number: int
    groups: tuple["Entry", ...]
    children: list["Pick"] = field(default_factory=list)
    name: str = ""
    cost: float = 0
    infos: list[Info] = field(default_factory=list)

    def walk(self) -> Iterator["Pick"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def profiles(self, type: str) -> list[Info]:
        return [info for info in self.infos if info.type == type]


class Entry:
    """An entry or a group of them, merged with the link that leads to it."""

    def __init__(self, element: Element, ids: dict[str, Element]) -> None:
        target = ids[element.attrib["targetId"]] if element.tag == "entryLink" else element
        self.ids, self.elements = ids, list(dict.fromkeys([target, element]))
        self.name, self.type = target.attrib["name"], target.get("type", "group")
        self.default = target.get("defaultSelectionEntryId")
        self.own_ids = [each.attrib["id"] for each in self.elements]
        kinds = ("selectionEntries", "selectionEntryGroups", "entryLinks")
        self.members = [Entry(each, ids) for kind in kinds for each in self.all(f"{kind}/*")]
        self.modifiers = [each for element in self.elements for each in _modifiers(element)]

    def all(self, path: str) -> list[Element]:
        return [each for element in self.elements for each in element.findall(path)]

    def value(self, key: str, start: str, chosen: Counter[str]) -> str:
        return _modified(self.modifiers, key, start, chosen)

    def is_offered(self, chosen: Counter[str]) -> bool:
        hidden = any(each.get("hidden") == "true" for each in self.elements)
        by_force = any(
            each.get("field") == "hidden" and _outside(on) for each, on in self.modifiers
        )
        return by_force or self.value("hidden", str(hidden).lower(), chosen) == "false"

    def limits(self, chosen: Counter[str]) -> tuple[int, int]:
        """The fewest and the most that its parent may have."""
        found = {"min": [0], "max": [UNLIMITED]}
        for each in self.all("constraints/*"):
            if each.get("scope") not in ("force", "roster") and each.get("field") == "selections":
                limit = int(float(self.value(each.attrib["id"], each.attrib["value"], chosen)))
                found[each.attrib["type"]] += [limit] * (limit >= 0)
        return max(found["min"]), min(found["max"])

    def options(self) -> Iterator[tuple["Entry", ...]]:
        """The path to each entry below this one."""
        for member in self.members:
            if member.type != "group":
                yield (member,)
            yield from ((member, *path) for path in member.options())

    @property
    def categories(self) -> list[tuple[str, bool]]:
        links = (each for each in self.all("categoryLinks/*") if each.get("targetId") in self.ids)
        return [
            (self.ids[e.attrib["targetId"]].attrib["name"], e.get("primary") == "true")
            for e in links
        ]


class Catalogue:
    """A folder that holds a game system and one catalogue, gzipped."""

    def __init__(self, folder: Path) -> None:
        files = [next(folder.glob(pattern)) for pattern in ("*.gst.gz", "*.cat.gz")]
        roots = [fromstring(gzip.decompress(file.read_bytes())) for file in files]
        elements = [element for root in roots for element in root.iter()]
        for element in elements:
            element.tag = element.tag.rpartition("}")[2]
        ids = {element.attrib["id"]: element for element in elements if "id" in element.attrib}
        kinds = (each for each in elements if each.tag == "costType")
        ids["points"] = next(
            e for e in kinds if e.attrib["name"].strip().lower() in ("pts", "points")
        )
        self.system, self.name = (root.attrib["name"] for root in roots)
        tops = (
            e
            for root in roots
            for kind in ("selectionEntries", "entryLinks")
            for e in root.findall(f"{kind}/*")
        )
        self.entries = [Entry(each, ids) for each in tops]

    def roster(self, unit: Pick) -> bytes:
        """A .ros file with just this unit."""
        roster = Element("roster", name="Check", gameSystemName=self.system)
        _add_cost(roster, sum(each.cost for each in unit.walk()))
        force = SubElement(
            SubElement(roster, "forces"), "force", name="Force", catalogueName=self.name
        )
        _write(SubElement(force, "selections"), unit)
        return tostring(roster)


def choices(entry: Entry) -> Iterator[tuple[str, Pick]]:
    """A unit with no option, then with each in turn: once, and twice where that is allowed."""
    seen = set()
    cases = [((), 1), *((path, times) for path in entry.options() for times in (1, 2))]
    for path, times in cases:
        unit = _build(entry, path, times)
        chosen = tuple((id(each.entry), each.number) for each in unit.walk())
        if chosen not in seen and unit.children:  # a heading with nothing under it is no unit
            seen.add(chosen)
            yield " > ".join(each.name for each in (entry, *path)) + " ×2" * (times > 1), unit


def _build(entry: Entry, path: tuple[Entry, ...], times: int) -> Pick:
    # What is offered depends on what is chosen, so choose until it settles.
    chosen: Counter[str] = Counter()
    for _ in range(4):
        unit = Pick(entry, 1, ())
        _fill(unit, path, times, chosen)
        before, chosen = chosen, Counter()
        for pick in unit.walk():
            for each in (pick.entry, *pick.groups):
                chosen.update(dict.fromkeys(each.own_ids, pick.number))
        if chosen == before:
            break
    for pick in unit.walk():
        _describe(pick, chosen)
    return unit


def _fill(pick: Pick, path: tuple[Entry, ...], times: int, chosen: Counter[str]) -> None:
    for child in _choose(pick.entry, (), path, times, chosen):
        child.number *= pick.number
        pick.children.append(child)
        rest = path[path.index(child.entry) + 1 :] if child.entry in path else ()
        _fill(child, rest, times, chosen)


def _choose(
    parent: Entry,
    groups: tuple[Entry, ...],
    path: tuple[Entry, ...],
    times: int,
    chosen: Counter[str],
) -> list[Pick]:
    """The option on the path, and the fewest other members that the limits allow."""
    picks: list[Pick] = []
    offered = [each for each in parent.members if each.is_offered(chosen)]
    for member in offered:
        fewest, most = member.limits(chosen)
        wanted = (times if member is path[-1] else 1) if member in path else 0
        if member.type == "group":
            picks += _choose(member, (*groups, member), path, times, chosen)
        elif number := min(max(fewest, wanted), most):
            picks.append(Pick(member, number, groups))
    if parent.type != "group":
        return picks
    fewest, most = parent.limits(chosen)
    for pick in sorted(picks, key=lambda each: each.entry in path):
        pick.number -= min(pick.number, max(0, sum(each.number for each in picks) - most))
    fillers = [each for each in offered if each.type != "group"]
    fillers.sort(key=lambda each: parent.default not in each.own_ids)
    if path and "matching experience" in "".join(each.name for each in path):
        fillers.sort(key=lambda each: each.name not in path[-1].name)
    for member in fillers:
        pick = next((each for each in picks if each.entry is member), Pick(member, 0, groups))
        short = max(0, fewest - sum(each.number for each in picks))
        picks += [pick] * (not any(each is pick for each in picks))
        pick.number = min(pick.number + short, member.limits(chosen)[1])
    return [pick for pick in picks if pick.number]


def _describe(pick: Pick, chosen: Counter[str]) -> None:
    entry = pick.entry
    pick.name = entry.value("name", entry.name, chosen)
    kind = entry.ids["points"].attrib["id"]
    price = ["0", *(e.attrib["value"] for e in entry.all("costs/*") if e.get("typeId") == kind)][-1]
    pick.cost = float(entry.value(kind, price, chosen)) * pick.number
    for owner in (entry, *pick.groups):
        for link in [*owner.all("profiles/*"), *owner.all("rules/*"), *owner.all("infoLinks/*")]:
            target = entry.ids.get(link.get("targetId", ""), link)
            modifiers = [each for e in dict.fromkeys([target, link]) for each in _modifiers(e)]
            if _modified(modifiers, "hidden", link.get("hidden", "false"), chosen) == "false":
                cells = {
                    cell.attrib["name"]: _modified(
                        modifiers, cell.attrib["typeId"], cell.text or "", chosen
                    )
                    for cell in target.iter("characteristic")
                }
                name = _modified(modifiers, "name", target.attrib["name"], chosen)
                pick.infos.append(Info(name, target.get("typeName", ""), cells))


def _modifiers(
    owner: Element, around: tuple[Element, ...] = ()
) -> Iterator[tuple[Element, tuple[Element, ...]]]:
    """Each modifier, with itself and the groups around it, whose conditions must all hold."""
    for modifier in owner.findall("modifiers/*"):
        yield modifier, (*around, modifier)
    for group in owner.findall("modifierGroups/*"):
        yield from _modifiers(group, (*around, group))


def _outside(holders: tuple[Element, ...]) -> bool:
    tests = (
        each
        for holder in holders
        for kind in ("conditions", "conditionGroups")
        for each in holder.findall(f"{kind}//condition")
    )
    return any(each.get("scope") in ("force", "roster", "primary-category") for each in tests)


def _holds(holder: Element, chosen: Counter[str]) -> bool:
    results = [_holds(group, chosen) for group in holder.findall("conditionGroups/*")]
    for test in holder.findall("conditions/*"):
        compare = _COMPARISONS.get(test.attrib["type"])
        results.append(
            bool(compare and compare(chosen[test.attrib["childId"]], float(test.attrib["value"])))
        )
    return any(results) if holder.get("type") == "or" else all(results)


def _modified(
    modifiers: list[tuple[Element, tuple[Element, ...]]], key: str, value: str, chosen: Counter[str]
) -> str:
    for modifier, holders in modifiers:
        if modifier.get("field") != key or _outside(holders):
            continue
        if all(_holds(holder, chosen) for holder in holders):
            change, kind = modifier.get("value", ""), modifier.get("type")
            repeats = [each for holder in holders for each in holder.findall("repeats/*")]
            times = chosen[repeats[0].attrib["childId"]] if repeats else 1
            if kind in ("increment", "decrement"):
                value = str(
                    float(value) + float(change) * times * (1 if kind == "increment" else -1)
                )
            else:
                value = f"{value} {change}" if kind == "append" else change
    return value


def _add_cost(parent: Element, points: float) -> None:
    SubElement(SubElement(parent, "costs"), "cost", name="pts", value=str(points))


def _write(parent: Element, pick: Pick) -> None:
    made = SubElement(
        parent, "selection", name=pick.name, type=pick.entry.type, number=str(pick.number)
    )
    rules, profiles, selections, categories = (
        SubElement(made, tag) for tag in ("rules", "profiles", "selections", "categories")
    )
    for info in pick.infos:
        if not info.type:
            SubElement(rules, "rule", name=info.name)
            continue
        profile = SubElement(profiles, "profile", name=info.name, typeName=info.type)
        cells = SubElement(profile, "characteristics")
        for name, text in info.cells.items():
            SubElement(cells, "characteristic", name=name).text = text
    for child in pick.children:
        _write(selections, child)
    for name, primary in pick.entry.categories:
        SubElement(categories, "category", name=name, primary=str(primary).lower())
    _add_cost(made, pick.cost)
