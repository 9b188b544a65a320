"""The map editor, and the maps that the club keeps."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, Query
from fastapi.responses import HTMLResponse, RedirectResponse

from tableside.errors import validated
from tableside.web.maps.choices import editor_for
from tableside.web.maps.editor import ERASER, Editor
from tableside.web.maps.open_tables import RANDOM
from tableside.web.rulebook.history import club_rulebook
from tableside.web.server.pages import page, redirect
from tableside.web.server.routing import new_router
from tableside.web.server.site import NamedGame, TheSite
from tableside.web.widgets.edit_merging import EditForm
from tableside.web.widgets.fields import from_json, read_fields
from tableside.web.widgets.form_errors import FieldError, blame_fields
from tableside.web.widgets.forms import Sent, TapId, posted

router = new_router("maps", "/maps/{name}")

_ID = Query(description="A saved map's number.")
_Id = Annotated[int | None, _ID]
_Bundled = Annotated[str, Query(description="The name of a bundled map to start from.")]


class _MapForm(EditForm):
    plan: str = posted("The map before the strokes, as JSON.")
    strokes: str = posted(
        "A JSON list of `[paint, [hex, ...]]`, or of `[paint, [[x, y], [x, y]]]`."
    )
    title: str = posted("The map's new name.", alias="name")
    columns: str = posted("A hex map's width.")
    rows: str = posted("A hex map's height.")
    width: str = posted("An open table's width, in inches.")
    depth: str = posted("An open table's depth.")
    deployment: str = posted("How far from its own edge a side sets up on it.")
    tap: TapId = None

    def maps(self, editor: Editor[Any]) -> tuple[Any, Any]:
        """The map as it was opened, and as it has been edited."""
        start = validated(editor.document, from_json(self.plan))
        fields = editor.fields(start)
        given = {k: v for k, v in read_fields(fields, self.inputs).items() if v is not None}
        with blame_fields(fields):
            resized = validated(editor.document, start.model_dump() | given)
        return start, editor.painted(resized, from_json(self.strokes))


def _editor(site: TheSite, game: NamedGame) -> Editor[Any]:
    if editor := editor_for(club_rulebook(site.store, game)):
        return editor
    raise HTTPException(404, f"{game.title} is not played on a map.")


_TheEditor = Annotated[Editor[Any], Depends(_editor)]


@router.get("")
def list_maps(site: TheSite, editor: _TheEditor) -> HTMLResponse:
    """List the saved maps and those that come with the game."""
    kept = site.store.listed(editor.game.name, "map")
    return page("maps/list.html", game=editor.game, kept=kept, bundled=editor.bundled())


@router.get("/edit")
def edit_map(
    site: TheSite, editor: _TheEditor, id: _Id = None, copy: _Bundled = ""
) -> HTMLResponse:
    """Open the editor on a saved map, a copy of a bundled one, or a blank one."""
    keys, version = editor.bundled().get(copy, {}) | {"name": ""}, 0
    if id is not None:
        if id not in [each.id for each in site.store.listed(editor.game.name, "map")]:
            raise HTTPException(404, "This map is no longer saved.")
        latest = site.store.version("map", id)
        keys, version = latest.document, latest.number
    plan = validated(editor.document, keys)
    shown = {"plan": plan, "picture": editor.picture(plan), "eraser": ERASER, "random": RANDOM}
    return page("maps/edit.html", game=editor.game, editor=editor, id=id, version=version, **shown)


@router.post("/paint")
def paint_map(editor: _TheEditor, form: Sent[_MapForm]) -> HTMLResponse:
    """Draw the map with the strokes so far. Nothing is saved."""
    return page("maps/canvas.html", game=editor.game, picture=editor.picture(form.maps(editor)[1]))


@router.post("")
def save_map(
    site: TheSite, editor: _TheEditor, form: Sent[_MapForm], id: _Id = None
) -> RedirectResponse:
    """Save a map. One that has been deleted meanwhile is saved anew."""
    store, game, (base, edited) = site.store, editor.game, form.maps(editor)
    with store.transaction():
        if store.saved_by(form.tap) is not None:
            return redirect(f"/maps/{game.name}")
        kept = {each.id: each.name for each in store.listed(game.name, "map")}
        if id in kept and form.version is not None:
            latest = store.version("map", id)
            theirs = validated(editor.document, latest.document)
            edited = form.merge(latest.number, editor.merged, base, edited, theirs)
        taken = [*editor.bundled(), *(title for each, title in kept.items() if each != id)]
        if not edited.name or edited.name in taken:
            raise FieldError("Give the map a name that no other map has.", "name")
        document = edited.model_dump(mode="json")
        if id in kept:
            store.update("map", id, lambda _: document, tap=form.tap)
        else:
            store.add(game.name, "map", edited.name, document, tap=form.tap)
    return redirect(f"/maps/{game.name}")


@router.post("/delete")
def delete_map(site: TheSite, editor: _TheEditor, id: Annotated[int, _ID]) -> RedirectResponse:
    """Delete a saved map."""
    site.store.remove("map", id)
    return redirect(f"/maps/{editor.game.name}")
