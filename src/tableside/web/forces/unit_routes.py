"""A saved force's units: finding them in libraries, adding, correcting and removing them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from starlette.datastructures import FormData

from tableside.engine import Doubt, Force
from tableside.errors import BadInput
from tableside.web.forces.editor import UNIT, ForceEditor, Keys, checksum
from tableside.web.forces.saved import SavedForce, TheForce, load_forces
from tableside.web.forces.search import search
from tableside.web.server.pages import redirect
from tableside.web.server.site import Form
from tableside.web.widgets.conflicts import merged_fields, refuse_conflict, version_of
from tableside.web.widgets.fields import read_fields, tap_of, text
from tableside.web.widgets.form_errors import reason

MOST_FOUND = 50
CATALOGUE = 0  # as a library's id; the store counts from 1

router = APIRouter(prefix="/{game}/{id}")


@dataclass(frozen=True)
class _SearchResult:
    library: int
    place: int
    name: str
    summary: str
    source: str


@dataclass(frozen=True)
class _UnitSource:
    """The unit that a form is about: the force's own, a pick from a library, or a blank one."""

    place: int | None = None
    library: int | None = None
    pick: int = 0
    group: str = ""

    def start(self, saved: SavedForce, editor: ForceEditor) -> tuple[Keys, list[Doubt]]:
        """Its keys before the form changes them, and what is in doubt about them."""
        if self.place is not None:
            return editor.unit(self.place), editor.doubts(self.place)
        grouped = {editor.armoury.group_key: self.group} if self.group else {}
        if self.library is None:
            return grouped, []
        library = _library(saved, self.library)
        return library.unit(self.pick) | grouped, library.doubts(self.pick)


_TheSource = Annotated[_UnitSource, Depends()]


def _library(saved: SavedForce, id: int) -> ForceEditor:
    if id == CATALOGUE:
        return ForceEditor(saved.game.armoury.catalogue())
    return SavedForce(saved.store, saved.game, id).open()


def _search(saved: SavedForce, query: str, template: str, group: str) -> Response:
    editor = saved.open()
    forces = {**load_forces(saved.store, saved.game), CATALOGUE: saved.game.armoury.catalogue()}
    libraries = {id: force for id, force in forces.items() if force.library}
    if saved.id in libraries:
        libraries = {saved.id: editor.force}
    picks = _distinct_units(libraries)
    units = [libraries[id].units[place] for id, place in picks]
    hits = search(units, query, editor.can_field)
    found = []
    for hit in hits[:MOST_FOUND]:
        (id, place), unit = picks[hit], units[hit]
        source = libraries[id].name if len(libraries) > 1 else ""
        found.append(_SearchResult(id, place, unit["name"], editor.summary(unit), source))
    return saved.page(template, editor, group=group, found=found, count=len(hits), query=query)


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
    source = _UnitSource(None, library, pick, text(form, "group"))
    unit, doubts = source.start(saved, saved.open())
    editor = saved.change(lambda old: old.add(unit, doubts), tap_of(form))
    return saved.page("tally", editor, added=editor.force.units[-1]["name"])


@router.get("/unit")
def unit_form(saved: TheForce, source: _TheSource) -> Response:
    editor = saved.open()
    unit, doubts = source.start(saved, editor)
    if source.place is None and source.library is not None:
        editor = editor.holding(editor.add(unit))  # for the total that adding it would give
    return saved.page("unit", editor, source=source, unit=unit, doubts=doubts)


def _located(
    saved: SavedForce, editor: ForceEditor, place: int, form: FormData
) -> tuple[Keys, int | None]:
    """The unit as the form first showed it, and its place now; None if it has been removed."""
    version, stamped = version_of(form), text(form, "stamp")
    if version is None:
        return editor.unit(place, stamped), place
    if drawn_from := saved.earlier(version):
        unit = editor.holding(drawn_from).unit(place, stamped)
        return unit, saved.place_now(place, version, editor.version)
    place = next(
        (i for i, unit in enumerate(editor.force.units) if checksum(unit) == stamped), place
    )
    return editor.unit(place, stamped), place


def _typed(editor: ForceEditor, unit: Keys, form: FormData) -> Keys:
    return editor.corrected(unit, read_fields(editor.unit_form(unit), form, UNIT))


def _edited(
    saved: SavedForce, editor: ForceEditor, source: _UnitSource, form: FormData
) -> tuple[Keys, int | None]:
    """The unit with the form's edits and any made meanwhile, and its place; None to add it."""
    if source.place is None:
        return _typed(editor, source.start(saved, editor)[0], form), None
    base, place = _located(saved, editor, source.place, form)
    ours = _typed(editor, base, form)
    if place is None:
        problem = "This unit was removed elsewhere while you were editing."
        refuse_conflict(form, editor.version, problem, choices=("Add it again", "Leave it out"))
        return ours, None
    theirs = editor.unit(place)
    fields = editor.unit_form(theirs)
    unit = merged_fields((base, ours, theirs), fields, form, editor.version, UNIT)
    editor.check_edit(theirs, unit)
    return unit, place


def _with_unit(editor: ForceEditor, unit: Keys, place: int | None) -> Force:
    return editor.add(unit) if place is None else editor.put(place, unit)


@router.post("/unit/preview")
def preview_unit(saved: TheForce, source: _TheSource, form: Form) -> Response:
    """What saving the form would give, or what is still wrong with it."""
    editor = saved.open()
    try:
        unit, place = _edited(saved, editor, source, form)
        return saved.page("preview", editor.holding(_with_unit(editor, unit, place)), unit=unit)
    except BadInput as error:
        return saved.page("preview", editor, problem=reason(error))


@router.post("/unit")
def save_unit(saved: TheForce, source: _TheSource, form: Form) -> Response:
    saved.change(lambda old: _with_unit(old, *_edited(saved, old, source, form)), tap_of(form))
    return redirect(saved.url)


@router.post("/unit/confirm")
def confirm_unit(saved: TheForce, place: int, form: Form) -> Response:
    """Agree with what an import took the unit to be."""

    def edit(editor: ForceEditor) -> Force:
        _, now = _located(saved, editor, place, form)
        return editor.force if now is None else editor.put(now, editor.unit(now))

    return saved.page("review", saved.change(edit))


@router.post("/unit/copy")
def copy_unit(saved: TheForce, place: int, form: Form) -> Response:
    """Save any edits to the unit, and add another like it."""

    def edit(editor: ForceEditor) -> Force:
        unit, now = _edited(saved, editor, _UnitSource(place), form)
        if now is not None and unit == editor.unit(now):
            return editor.add(unit, editor.doubts(now))
        return editor.holding(_with_unit(editor, unit, now)).add(unit)

    saved.change(edit, tap_of(form))
    return redirect(saved.url)


@router.post("/unit/remove")
def remove_unit(saved: TheForce, place: int, form: Form) -> Response:
    with saved.store.transaction():
        editor = saved.open()
        unit, now = _located(saved, editor, place, form)
        if now is not None:
            if editor.unit(now) != unit:
                problem = "This unit was changed elsewhere after you opened it."
                refuse_conflict(form, editor.version, problem, choices=("Remove it", "Keep it"))
            saved.remove_unit(now)
    return redirect(saved.url)
