"""Setting up a game. It takes a copy of the club's rules, and never changes them."""

from collections.abc import Sequence
from secrets import token_hex
from typing import Any, Literal

from fastapi.responses import HTMLResponse, RedirectResponse

from tableside.club.events import missions_on_offer, with_mission
from tableside.engine import Rulebook, Setup, Side
from tableside.errors import BadInput
from tableside.web.forces.saved import forces_on_offer, keep_new_forces
from tableside.web.forces.waving import waved_through
from tableside.web.maps.choices import RANDOM, chosen_map, map_options, scenario_fields
from tableside.web.play.seats import url_of
from tableside.web.rulebook.form import RulesForm, chart_rows, read_rules
from tableside.web.rulebook.history import History
from tableside.web.server.pages import page, redirect
from tableside.web.server.routing import new_router
from tableside.web.server.site import NamedGame, TheSite
from tableside.web.setup.lists import ListsForm, reviews_page
from tableside.web.widgets.fields import read_fields
from tableside.web.widgets.form_errors import blame_fields
from tableside.web.widgets.forms import Files, Sent, TapId, Trimmed, posted, uploaded

router = new_router("lobby", "/new/{name}")

LONGEST_NAME = 40

_Player = Literal["person", "easy", "bot"]


class _NewGameForm(ListsForm, RulesForm):
    second_forces: Sequence[str] = posted("As `force.0`, for the second side.", (), "force.1")
    second_files: Files = uploaded("As `file.0`, for the second side.", "file.1")
    first_side: Trimmed = posted("The first side's name.", alias="side.0")
    second_side: Trimmed = posted("The second side's name.", alias="side.1")
    version: int | None = posted("The version of the club's rules that the page showed.", None)
    mission: str | None = posted(
        "A mission's name, or empty for none. By default, the club's.", None
    )
    where: Literal["table", "screen", ""] = posted("At a real table, or on screen.", "")
    map: str = posted("On an open table: `bundled-NAME`, `saved-NUMBER` or `random`.", RANDOM)
    first_player: _Player = posted("Who plays the first side on screen.", "person", "player.0")
    second_player: _Player = posted("Who plays the second.", "person", "player.1")
    tap: TapId = None

    def rules(self, shown: Rulebook) -> Rulebook:
        rulebook = read_rules(shown, self)
        return rulebook if self.mission is None else with_mission(rulebook, self.mission)

    def sides(self) -> list[tuple[Sequence[str], Files]]:
        return [*super().sides(), (self.second_forces, self.second_files)]


@router.get("")
def set_up_game(site: TheSite, game: NamedGame) -> HTMLResponse:
    """Open the form for a new game."""
    latest = History(site.store, game).latest()
    return page(
        "setup/new.html",
        game=game,
        version=latest.number,
        rulebook=latest.rulebook,
        charts=chart_rows(latest.rulebook),
        missions=missions_on_offer(latest.rulebook),
        forces=forces_on_offer(site.store, game),
        scenario=scenario_fields(site.store, game),
        maps=map_options(site.store, latest.rulebook) if game.open_table else (),
    )


@router.post("/review")
def review_lists(site: TheSite, game: NamedGame, form: Sent[_NewGameForm]) -> HTMLResponse:
    """Check the lists, given the fields that starting the game takes. Nothing is saved."""
    shown = History(site.store, game).version(form.version).rulebook
    return reviews_page(site.store, shown, form.rules(shown), form)


@router.post("")
def start_game(site: TheSite, game: NamedGame, form: Sent[_NewGameForm]) -> RedirectResponse:
    """Start a game, and go to the host's seat. Lists from files are saved for the next game.

    The game adds `scenario.KEY`, `option.RULE.KEY` and `cell.CHART.ROW.KEY`.
    """
    shown = History(site.store, game).version(form.version).rulebook
    on_screen, names = form.where == "screen", (form.first_side, form.second_side)
    players: tuple[_Player, ...] = (
        (form.first_player, form.second_player) if on_screen else ("person",) * 2
    )
    sides = [
        Side(name=name[:LONGEST_NAME], forces=form.picked(site.store, game, slot), player=player)
        for slot, (name, player) in enumerate(zip(names, players, strict=True))
    ]
    for side in (each for each in sides if not each.forces and set(players) != {"person"}):
        raise BadInput(f"A game with the bot needs a list for {side.name}. Pick one.")
    forces = [force for side in sides for force in side.forces]
    rulebook = form.with_rules_for(forces, shown, form.rules(shown))
    sides = waved_through(form, rulebook, sides)
    fields = game.scenario().fields()
    given = read_fields(fields, form.inputs, "scenario.")
    scenario = {key: value for key, value in given.items() if value is not None}
    ground: dict[str, Any] | None = {} if on_screen else None
    if on_screen and game.open_table:
        ground = chosen_map(site.store, rulebook, form.map, form.tap or token_hex())
    if form.where == "table":
        scenario |= {field.name: {} for field in fields if field.kind == "map"}
    with blame_fields(fields, "scenario.", ("scenario",)):
        rules = rulebook.chosen
        setup = Setup(game=game.name, sides=sides, rules=rules, scenario=scenario, ground=ground)
        host = site.matches.begin(setup, tap=form.tap)
    keep_new_forces(site.store, game, forces)
    return redirect(url_of(host))
