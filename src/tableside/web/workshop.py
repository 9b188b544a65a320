"""The workshop: the club's rulebook as a file, and its own rules built from menus."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.datastructures import FormData

from tableside.club.files import club_file, gallery, read_club_file
from tableside.engine import ClubRules, Rulebook
from tableside.engine.game import find_game
from tableside.engine.own_rules.compiling import hooks_of
from tableside.engine.own_rules.hooks import Hooks
from tableside.engine.own_rules.written import OwnRule
from tableside.errors import BadInput, unknown, validated
from tableside.reading.document import Document
from tableside.store.shelf import Shelf
from tableside.web.backroom import in_turn
from tableside.web.duelling import calculator
from tableside.web.fields import text
from tableside.web.new_rows import NewRow, added_rows, without_row
from tableside.web.pages import download, go_to, page
from tableside.web.rule_builder import Builder
from tableside.web.rule_forms import form_of
from tableside.web.rules_editor import club_rulebook, keep_rules, kept_rules
from tableside.web.site import HOST_ONLY, Form, TheSite, uploads

router = APIRouter(
    prefix="/workshop/{game}",
    tags=["workshop"],
    dependencies=[HOST_ONLY],
    default_response_class=HTMLResponse,
)


def _club(site: TheSite, game: str) -> Rulebook:
    return club_rulebook(site.shelf, find_game(game))


Club = Annotated[Rulebook, Depends(_club)]


@router.get("")
def rulebook(site: TheSite, club: Club) -> HTMLResponse:
    own = [rule.name for rule in club.chosen.own_rules]
    added = added_rows(club)
    taken = {*own, *(row.key.partition(".")[2] for row in added)}
    examples = {name: _example(club, name) for name in gallery(club.game) if name not in taken}
    return page(
        "workshop/rulebook.html",
        game=club.game,
        club=club,
        own=[rule for rule in club.on_offer if rule.name in own],
        added=added,
        writable=hooks_of(club) is not None,
        examples={name: _blurb(each) for name, each in examples.items()},
        has_earlier=kept_rules(site.shelf, club.game, earlier=True) is not None,
        unfit=_unfit(site.shelf, club),
    )


@router.get("/file", response_class=Response)
def download_file(club: Club) -> Response:
    name = f"{club.chosen.club or 'club'} {club.game.name}"
    return download(name, ".toml", club_file(club), "application/toml")


@router.post("/file")
def load_file(site: TheSite, club: Club, form: Form) -> RedirectResponse:
    """Put a club file in place of the club's rules for its game."""
    for document in uploads(form, "file"):
        loaded = read_club_file(document)
        return _kept(site.shelf, loaded, loaded.chosen)
    raise BadInput("Choose a club file first.")


@router.post("/change")
def change(site: TheSite, club: Club, form: Form) -> RedirectResponse:
    """Name the club, add an example, remove a rule or a row, or take back the last change."""
    rules = club.chosen
    if "club" in form:
        rules = validated(ClubRules, rules.model_dump() | {"club": text(form, "club")})
    elif "example" in form:
        rules = rules.over(_example(club, text(form, "example")).chosen)
    elif "remove" in form:
        rules = _without(rules, text(form, "remove"))
    elif "remove_row" in form:
        rules = without_row(rules, *text(form, "remove_row").partition(".")[::2])
    elif "undo" in form:
        rules = kept_rules(site.shelf, club.game, earlier=True) or rules
    return _kept(site.shelf, club, rules)


@router.get("/rule")
async def rule_page(site: TheSite, club: Club, name: str = "") -> HTMLResponse:
    """The menus for a new rule, or for the club's rule of this name."""
    rules = {rule.name: rule for rule in club.chosen.own_rules}
    if name and name not in rules:
        raise BadInput(unknown("rule", name, rules))
    form = form_of(_hooks(club), rules[name]) if name else FormData()
    return await in_turn(_with_odds, "workshop/rule.html", site.shelf, club, form)


@router.post("/rule/menus")
def redraw_menus(club: Club, form: Form) -> HTMLResponse:
    return page("workshop/menus.html", **_drafted(club, form))


@router.post("/rule/odds")
async def rework_odds(site: TheSite, club: Club, form: Form) -> HTMLResponse:
    return await in_turn(_with_odds, "calculator/panel.html", site.shelf, club, form)


@router.post("/rule")
def save_rule(site: TheSite, club: Club, form: Form) -> RedirectResponse:
    builder = Builder(club, _hooks(club), form)
    return _kept(site.shelf, club, _with(club.chosen, builder.rule(), builder.name))


@router.get("/row")
def row_page(club: Club) -> HTMLResponse:
    """A new weapon, piece of equipment or other row, starting from a copy of one."""
    return page("workshop/row.html", game=club.game, row=NewRow(club, FormData()))


@router.post("/row/cells")
def redraw_row(club: Club, form: Form) -> HTMLResponse:
    return page("workshop/cells.html", row=NewRow(club, form))


@router.post("/row")
def save_row(site: TheSite, club: Club, form: Form) -> RedirectResponse:
    return _kept(site.shelf, club, NewRow(club, form).added())


def _hooks(club: Rulebook) -> Hooks:
    hooks = hooks_of(club)
    if hooks is None:
        raise BadInput(f"{club.game.title} offers no hooks to rules without code.")
    return hooks


def _checked(club: Rulebook, rules: ClubRules) -> Rulebook:
    try:
        return Rulebook(club.game, rules)
    except BadInput as error:
        # The secretary is looking at menus, so of a file's keys only a chart's cell would help.
        match error.path:
            case ("charts", str(chart), _, str(cell), *_):
                raise BadInput(f"{club.charts[chart].heading(cell)}: {error.problem}") from None
        raise BadInput(error.problem[:1].upper() + error.problem[1:]) from None


def _kept(shelf: Shelf, club: Rulebook, rules: ClubRules) -> RedirectResponse:
    keep_rules(shelf, club.game, _checked(club, rules).chosen)
    return go_to(f"/workshop/{club.game.name}")


def _unfit(shelf: Shelf, club: Rulebook) -> str:
    """Why the saved rules are not in force, as when they need a module that was not given."""
    try:
        Rulebook(club.game, kept_rules(shelf, club.game))
    except BadInput as error:
        return str(error)
    return ""


def _with(rules: ClubRules, rule: OwnRule, replacing: str) -> ClubRules:
    """With this rule switched on, in place of the one named."""
    own = [rule if each.name == replacing else each for each in rules.own_rules]
    if not any(each.name == replacing for each in rules.own_rules):
        own.append(rule)
    on = dict.fromkeys((*rules.house_rules, rule.name))
    return validated(ClubRules, dict(rules) | {"own_rules": own, "house_rules": list(on)})


def _without(rules: ClubRules, name: str) -> ClubRules:
    own = tuple(rule for rule in rules.own_rules if rule.name != name)
    on = tuple(each for each in rules.house_rules if each != name)
    return rules.model_copy(update={"own_rules": own, "house_rules": on})


def _example(club: Rulebook, name: str) -> Rulebook:
    files = gallery(club.game)
    if name not in files:
        raise BadInput(unknown("example", name, files))
    return read_club_file(Document.open(files[name]))


def _blurb(example: Rulebook) -> tuple[str, str]:
    for rule in example.chosen.own_rules:
        return rule.title, rule.summary
    row = added_rows(example)[0]
    return row.label, f"{row.chart_title} · {row.cells}"


def _drafted(club: Rulebook, form: FormData) -> dict[str, Any]:
    """The menus, and the club's rulebook with their rule in it, or what that still lacks."""
    builder = Builder(club, _hooks(club), form)
    try:
        rule = builder.rule(untitled="Untitled rule")
        draft = _checked(club, _with(club.chosen, rule, builder.name))
    except BadInput as error:
        return {"builder": builder, "draft": club, "sentences": [], "problem": error.problem}
    compiled = next(each for each in draft.on_offer if each.name == rule.name)
    sentences = compiled.text(draft.options[rule.name])
    return {"builder": builder, "draft": draft, "sentences": sentences, "problem": ""}


def _with_odds(template: str, shelf: Shelf, club: Rulebook, form: FormData) -> HTMLResponse:
    drafted = _drafted(club, form)
    shown = calculator(shelf, drafted["draft"], form)
    return page(template, game=club.game, calculator=shown, **drafted)
