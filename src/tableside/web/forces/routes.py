"""The club's saved forces and unit libraries: importing, starting, naming and removing them."""

from fastapi import APIRouter, Response

from tableside.club.forces import force_toml, read_force
from tableside.engine import Field, Force
from tableside.engine.game.registry import find_game
from tableside.errors import BadInput, unknown
from tableside.reading.document import Document
from tableside.web.forces import unit_routes
from tableside.web.forces.editor import ForceEditor, Keys
from tableside.web.forces.saved import TheForce, load_forces, save_force
from tableside.web.rulebook.history import club_rulebook
from tableside.web.server.pages import download, page, redirect
from tableside.web.server.site import HOST_ONLY, Form, TheSite, uploads
from tableside.web.widgets.conflicts import merged_fields, version_of
from tableside.web.widgets.fields import read_fields, tap_of, text, texts
from tableside.web.widgets.form_errors import blame_input

LONGEST_NAME = 80

router = APIRouter(prefix="/forces", dependencies=[HOST_ONLY])
router.include_router(unit_routes.router)


@router.get("/{game}")
def saved_forces(site: TheSite, game: str) -> Response:
    found = find_game(game)
    left_out = club_rulebook(site.store, found).left_out
    return page(
        "forces/list.html", game=found, forces=load_forces(site.store, found), left_out=left_out
    )


@router.post("/{game}/import")
def import_forces(site: TheSite, game: str, form: Form) -> Response:
    """Save the chosen files, or else the pasted text, each under the game that it is for."""
    pasted = [
        Document("Pasted list", each.encode()) for each in texts(form, "pasted") if each.strip()
    ]
    club = club_rulebook(site.store, find_game(game))
    files = uploads(form, "file")
    with blame_input("file" if files else "pasted"):
        forces = [read_force(document, club) for document in files or pasted]
        if not forces:
            raise BadInput("Choose a file, or paste a list.")
    with site.store.transaction():
        saved = [save_force(site.store, force) for force in forces]
    return redirect(saved[0].url if len(saved) == 1 else f"/forces/{game}")


@router.post("/{game}/new")
def start_force(site: TheSite, game: str, form: Form) -> Response:
    """An empty force, or a copy of the bundled one named as `bundled`."""
    found = find_game(game)
    name = text(form, "bundled")
    if not name:
        return redirect(
            save_force(site.store, Force(game=found.name, name="New force"), tap_of(form)).url
        )
    bundled = {force.name: force for force in found.armoury.bundled()}
    if name not in bundled:
        raise BadInput(unknown("force", name, bundled))
    copy = bundled[name].model_copy(update={"name": f"{name} (copy)"})
    return redirect(save_force(site.store, copy, tap_of(form)).url)


@router.get("/{game}/{id}")
def show_force(saved: TheForce) -> Response:
    editor, left_out = saved.open(), club_rulebook(saved.store, saved.game).left_out
    return saved.page("library" if editor.force.library else "force", editor, left_out=left_out)


@router.post("/{game}/{id}")
def name_force(saved: TheForce, form: Form) -> Response:
    """Save the name and the settings, merged with any change since the form was drawn."""
    fields = [field.but(name=f"set.{field.name}") for field in saved.open().settings_form()]
    typed = read_fields(fields, form)
    if name := text(form, "name")[:LONGEST_NAME]:
        typed["name"] = name

    def edit(editor: ForceEditor) -> Force:
        drawn_from = saved.earlier(version_of(form) or editor.version)
        base, now = _heading(drawn_from) if drawn_from else {}, _heading(editor.force)
        ours = {key: value for key, value in (base | typed).items() if value}
        labelled = [Field("name", "The name", "text"), *fields]
        values = merged_fields((base, ours, now), labelled, form, editor.version)
        name = values.pop("name")
        return editor.named(name, {key.removeprefix("set."): v for key, v in values.items()})

    editor = saved.change(edit)
    now = _heading(editor.force)
    # The inputs are drawn again only when they must be, since the player may be typing in one.
    is_behind = any(now.get(key) != (value or None) for key, value in typed.items())
    return saved.page("named", editor, is_behind=is_behind)


def _heading(force: Force) -> Keys:
    return {"name": force.name} | {f"set.{key}": v for key, v in force.settings.items() if v}


@router.post("/{game}/{id}/read")
def dismiss_import_report(saved: TheForce) -> Response:
    saved.change(lambda old: old.without_warnings())
    return redirect(saved.url)


@router.get("/{game}/{id}/toml")
def download_force(saved: TheForce) -> Response:
    force = saved.open().force
    return download(force.name, ".toml", force_toml(force), "application/toml")


@router.post("/{game}/{id}/delete")
def delete_force(saved: TheForce) -> Response:
    saved.store.remove("force", saved.id)
    return redirect(f"/forces/{saved.game.name}")
