"""A saved force's units: finding them in libraries, adding, correcting and removing them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from starlette.datastructures import FormData

from tableside.engine import Doubt, Force
from tableside.errors import BadInput
from tableside.web.forces.editor import UNIT, Keys, Workbench, stamp
from tableside.web.forces.saved import Saved, TheForce, shelved
from tableside.web.forces.search import search
from tableside.web.server.pages import go_to
from tableside.web.server.site import Form
from tableside.web.widgets.conflicts import merged_fields, refuse_conflict, version_of
from tableside.web.widgets.fields import read_fields, tap_of, text
from tableside.web.widgets.form_errors import reason

MOST_FOUND = 50
CATALOGUE = 0  # as a library's id; the store counts from 1

router = APIRouter(prefix="/{game}/{id}")


@dataclass(frozen=True)
class Found:
    library: int
    place: int
    name: str
    summary: str
    source: str


@dataclass(frozen=True)
class Subject:
    """The unit that a form is about: the force's own, a pick from a library, or a blank one."""

    place: int | None = None
    library: int | None = None
    pick: int = 0
    group: str = ""

    def start(self, saved: Saved, bench: Workbench) -> tuple[Keys, list[Doubt]]:
        """Its keys before the form changes them, and what is in doubt about them."""
        if self.place is not None:
            return bench.unit(self.place), bench.doubts(self.place)
        grouped = {bench.armoury.group_key: self.group} if self.group else {}
        if self.library is None:
            return grouped, []
        library = _library(saved, self.library)
        return library.unit(self.pick) | grouped, library.doubts(self.pick)


TheSubject = Annotated[Subject, Depends()]


def _library(saved: Saved, id: int) -> Workbench:
    if id == CATALOGUE:
        return Workbench(saved.game.armoury.catalogue())
    return Saved(saved.store, saved.game, id).open()


def _search(saved: Saved, query: str, template: str, group: str) -> Response:
    bench = saved.open()
    forces = {**shelved(saved.store, saved.game), CATALOGUE: saved.game.armoury.catalogue()}
    libraries = {id: force for id, force in forces.items() if force.library}
    if saved.id in libraries:
        libraries = {saved.id: bench.force}
    picks = _distinct_units(libraries)
    units = [libraries[id].units[place] for id, place in picks]
    hits = search(units, query, bench.can_field)
    found = []
    for hit in hits[:MOST_FOUND]:
        (id, place), unit = picks[hit], units[hit]
        source = libraries[id].name if len(libraries) > 1 else ""
        found.append(Found(id, place, unit["name"], bench.summary(unit), source))
    return saved.page(template, bench, group=group, found=found, count=len(hits), query=query)


def _distinct_units(libraries: dict[int, Force]) -> list[tuple[int, int]]:
    """Each unit's library and place, less those that repeat an earlier one."""
    seen: dict[str, list[Keys]] = {}
    picks = []
    for id, library in libraries.items():
        for place, unit in enumerate(library.units):
            if unit not in (namesakes := seen.setdefault(unit["name"], [])):
                namesakes.append(unit)
                picks.append((id, place))
    return picks


@router.get("/add")
def pick_units(saved: TheForce, q: str = "", group: str = "") -> Response:
    return _search(saved, q, "add", group)


@router.get("/search")
def search_units(saved: TheForce, q: str = "", group: str = "") -> Response:
    return _search(saved, q, "found", group)


@router.post("/add")
def add_unit(saved: TheForce, form: Form, library: int, pick: int) -> Response:
    subject = Subject(None, library, pick, text(form, "group"))
    unit, doubts = subject.start(saved, saved.open())
    bench = saved.change(lambda old: old.add(unit, doubts), tap_of(form))
    return saved.page("tally", bench, added=bench.force.units[-1]["name"])


@router.get("/unit")
def unit_form(saved: TheForce, subject: TheSubject) -> Response:
    bench = saved.open()
    unit, doubts = subject.start(saved, bench)
    if subject.place is None and subject.library is not None:
        bench = bench.holding(bench.add(unit))  # for the total that adding it would give
    return saved.page("unit", bench, subject=subject, unit=unit, doubts=doubts)


def _located(saved: Saved, bench: Workbench, place: int, form: FormData) -> tuple[Keys, int | None]:
    """The unit as the form first showed it, and its place now; None if it has been removed."""
    version, stamped = version_of(form), text(form, "stamp")
    if version is None:
        return bench.unit(place, stamped), place
    if drawn_from := saved.earlier(version):
        unit = bench.holding(drawn_from).unit(place, stamped)
        return unit, saved.place_now(place, version, bench.version)
    place = next((i for i, unit in enumerate(bench.force.units) if stamp(unit) == stamped), place)
    return bench.unit(place, stamped), place


def _typed(bench: Workbench, unit: Keys, form: FormData) -> Keys:
    return bench.corrected(unit, read_fields(bench.unit_form(unit), form, UNIT))


def _edited(
    saved: Saved, bench: Workbench, subject: Subject, form: FormData
) -> tuple[Keys, int | None]:
    """The unit with the form's edits and any made meanwhile, and its place; None to add it."""
    if subject.place is None:
        return _typed(bench, subject.start(saved, bench)[0], form), None
    base, place = _located(saved, bench, subject.place, form)
    ours = _typed(bench, base, form)
    if place is None:
        problem = "This unit was removed elsewhere while you were editing."
        refuse_conflict(form, bench.version, problem, choices=("Add it again", "Leave it out"))
        return ours, None
    theirs = bench.unit(place)
    fields = bench.unit_form(theirs)
    unit = merged_fields((base, ours, theirs), fields, form, bench.version, UNIT)
    bench.check_edit(theirs, unit)
    return unit, place


def _with_unit(bench: Workbench, unit: Keys, place: int | None) -> Force:
    return bench.add(unit) if place is None else bench.put(place, unit)


@router.post("/unit/preview")
def preview_unit(saved: TheForce, subject: TheSubject, form: Form) -> Response:
    """What saving the form would give, or what is still wrong with it."""
    bench = saved.open()
    try:
        unit, place = _edited(saved, bench, subject, form)
        return saved.page("preview", bench.holding(_with_unit(bench, unit, place)), unit=unit)
    except BadInput as error:
        return saved.page("preview", bench, problem=reason(error))


@router.post("/unit")
def save_unit(saved: TheForce, subject: TheSubject, form: Form) -> Response:
    saved.change(lambda old: _with_unit(old, *_edited(saved, old, subject, form)), tap_of(form))
    return go_to(saved.url)


@router.post("/unit/confirm")
def confirm_unit(saved: TheForce, place: int, form: Form) -> Response:
    """Agree with what an import took the unit to be."""

    def edit(bench: Workbench) -> Force:
        _, now = _located(saved, bench, place, form)
        return bench.force if now is None else bench.put(now, bench.unit(now))

    return saved.page("review", saved.change(edit))


@router.post("/unit/copy")
def copy_unit(saved: TheForce, place: int, form: Form) -> Response:
    """Save any edits to the unit, and add another like it."""

    def edit(bench: Workbench) -> Force:
        unit, now = _edited(saved, bench, Subject(place), form)
        if now is not None and unit == bench.unit(now):
            return bench.add(unit, bench.doubts(now))
        return bench.holding(_with_unit(bench, unit, now)).add(unit)

    saved.change(edit, tap_of(form))
    return go_to(saved.url)


@router.post("/unit/remove")
def remove_unit(saved: TheForce, place: int, form: Form) -> Response:
    with saved.store.transaction():
        bench = saved.open()
        unit, now = _located(saved, bench, place, form)
        if now is not None:
            if bench.unit(now) != unit:
                problem = "This unit was changed elsewhere after you opened it."
                refuse_conflict(form, bench.version, problem, choices=("Remove it", "Keep it"))
            saved.remove_unit(now)
    return go_to(saved.url)
