"""A saved force's units: finding them in libraries, adding, correcting and removing them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from starlette.datastructures import FormData

from tableside.engine import Doubt, Force
from tableside.errors import BadInput
from tableside.web.fields import read_fields, text
from tableside.web.pages import go_to
from tableside.web.saved_forces import Saved, TheForce, shelved
from tableside.web.site import Form
from tableside.web.workbench import Keys, Workbench

MOST_FOUND = 50
CATALOGUE = 0  # as a library's id; the shelf counts from 1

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

    def start(
        self, saved: Saved, bench: Workbench, stamp: str | None = None
    ) -> tuple[Keys, list[Doubt]]:
        """Its keys before the form changes them, and what is in doubt about them."""
        if self.place is not None:
            return bench.unit(self.place, stamp), bench.doubts(self.place)
        grouped = {bench.armoury.group_key: self.group} if self.group else {}
        if self.library is None:
            return grouped, []
        library = _library(saved, self.library)
        return library.unit(self.pick) | grouped, library.doubts(self.pick)


TheSubject = Annotated[Subject, Depends()]


def _library(saved: Saved, id: int) -> Workbench:
    if id == CATALOGUE:
        return Workbench(saved.game.armoury.catalogue())
    return Saved(saved.shelf, saved.game, id).open()


def _search(saved: Saved, query: str) -> dict[str, object]:
    forces = {**shelved(saved.shelf, saved.game), CATALOGUE: saved.game.armoury.catalogue()}
    libraries = {id: Workbench(force) for id, force in forces.items() if force.library}
    if saved.id in libraries:
        libraries = {saved.id: libraries[saved.id]}
    hits = [(id, place) for id, library in libraries.items() for place in library.search(query)]
    found = []
    for id, place in hits[:MOST_FOUND]:
        library, unit = libraries[id], libraries[id].unit(place)
        source = library.force.name if len(libraries) > 1 else ""
        found.append(Found(id, place, unit["name"], library.summary(unit), source))
    return {"found": found, "count": len(hits), "query": query}


@router.get("/add")
def pick_units(saved: TheForce, q: str = "", group: str = "") -> Response:
    return saved.page("add", saved.open(), group=group, **_search(saved, q))


@router.get("/search")
def search_units(saved: TheForce, q: str = "", group: str = "") -> Response:
    return saved.page("found", saved.open(), group=group, **_search(saved, q))


@router.post("/add")
def add_unit(saved: TheForce, form: Form, library: int, pick: int) -> Response:
    subject = Subject(None, library, pick, text(form, "group"))
    bench = saved.change(lambda old: old.add(*subject.start(saved, old)))
    return saved.page("tally", bench, added=bench.force.units[-1]["name"])


@router.get("/unit")
def unit_form(saved: TheForce, subject: TheSubject) -> Response:
    bench = saved.open()
    unit, doubts = subject.start(saved, bench)
    if subject.place is None and subject.library is not None:
        bench = bench.holding(bench.add(unit))  # for the total that adding it would give
    return saved.page("unit", bench, subject=subject, unit=unit, doubts=doubts)


def _with_typed(saved: Saved, bench: Workbench, subject: Subject, form: FormData) -> Force:
    unit, _ = subject.start(saved, bench, text(form, "stamp"))
    unit = bench.corrected(unit, read_fields(bench.unit_form(unit), form, "unit."))
    return bench.add(unit) if subject.place is None else bench.put(subject.place, unit)


@router.post("/unit/preview")
def preview_unit(saved: TheForce, subject: TheSubject, form: Form) -> Response:
    """What saving the form would give, or what is still wrong with it."""
    bench = saved.open()
    try:
        bench = bench.holding(_with_typed(saved, bench, subject, form))
    except BadInput as error:
        return saved.page("preview", bench, problem=str(error))
    return saved.page(
        "preview", bench, unit=bench.force.units[-1 if subject.place is None else subject.place]
    )


@router.post("/unit")
def save_unit(saved: TheForce, subject: TheSubject, form: Form) -> Response:
    saved.change(lambda old: _with_typed(saved, old, subject, form))
    return go_to(saved.url)


@router.post("/unit/confirm")
def confirm_unit(saved: TheForce, place: int, form: Form) -> Response:
    """Agree with what an import took the unit to be."""
    bench = saved.change(lambda old: old.put(place, old.unit(place, text(form, "stamp"))))
    return saved.page("review", bench)


@router.post("/unit/copy")
def copy_unit(saved: TheForce, place: int, form: Form) -> Response:
    saved.change(lambda old: old.add(old.unit(place, text(form, "stamp")), old.doubts(place)))
    return go_to(saved.url)


@router.post("/unit/remove")
def remove_unit(saved: TheForce, place: int, form: Form) -> Response:
    saved.change(lambda old: old.remove(place, text(form, "stamp")))
    return go_to(saved.url)
