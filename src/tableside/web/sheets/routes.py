"""Quick references and unit cards: the club's, and those of a game in progress."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.responses import FileResponse, HTMLResponse, Response

from tableside.engine.game.registry import find_game
from tableside.errors import BadInput, validated
from tableside.sheets.cards import force_cards, uncorrected, unit_cards, with_rules_needed
from tableside.sheets.model import Sheet
from tableside.sheets.paper import Paper
from tableside.sheets.printing import TEMPLATES, as_html, as_pdf
from tableside.sheets.reference import reference
from tableside.web.forces.picker import forces_on_offer
from tableside.web.forces.saved import without_faults
from tableside.web.play.seats import SEAT, TheView
from tableside.web.rulebook.history import club_rulebook
from tableside.web.server.pages import download, page
from tableside.web.server.site import HOST_ONLY, TheSite
from tableside.web.server.slow_jobs import run_queued

router = APIRouter(tags=["printing"], default_response_class=HTMLResponse)


@dataclass(frozen=True)
class _Printer:
    """How the address asks for a sheet."""

    paper: str = Paper.A4.value
    screen: bool = False  # a page to read, rather than a PDF

    async def __call__(self, make: Callable[[], Sheet]) -> Response:
        return await run_queued(self._print, make, validated(Paper, self.paper))

    def _print(self, make: Callable[[], Sheet], paper: Paper) -> Response:
        sheet = make()
        if self.screen:
            return HTMLResponse(as_html(sheet, paper, ("/sheet.css", f"/themes/{sheet.game}.css")))
        return download(sheet.title, ".pdf", as_pdf(sheet, paper).data, "application/pdf")


Printer = Annotated[_Printer, Depends()]


@router.get("/sheet.css", response_class=FileResponse)
def stylesheet() -> FileResponse:
    return FileResponse(TEMPLATES / "sheet.css", media_type="text/css")


@router.get("/sheets/{game}", dependencies=[HOST_ONLY])
def club_sheets(site: TheSite, game: str) -> HTMLResponse:
    found = find_game(game)
    return page(
        "sheets/sheets.html",
        game=found,
        url=f"/sheets/{found.name}",
        back="/",
        rulebook=club_rulebook(site.store, found),
        rules_url=f"/rules/{found.name}",
        forces={key: force.name for key, force in forces_on_offer(site.store, found).items()},
    )


@router.get("/sheets/{game}/reference", dependencies=[HOST_ONLY])
async def club_reference(site: TheSite, game: str, printer: Printer) -> Response:
    return await printer(lambda: reference(club_rulebook(site.store, find_game(game))))


@router.get("/sheets/{game}/cards", dependencies=[HOST_ONLY])
async def saved_force_cards(site: TheSite, game: str, printer: Printer, of: str = "") -> Response:
    def make() -> Sheet:
        rulebook = club_rulebook(site.store, find_game(game))
        force = forces_on_offer(site.store, rulebook.game).get(of)
        if not force:
            raise BadInput("That force is no longer saved. Go back and pick another.")
        notes = list(map(str, rulebook.left_out))
        rulebook = with_rules_needed(rulebook, force)
        force, faults = without_faults(rulebook, force)
        return replace(force_cards(rulebook, force), warnings=[*notes, *faults])

    return await printer(make)


@router.get(f"{SEAT}/sheets")
def table_sheets(view: TheView) -> HTMLResponse:
    now = view.match.now
    sides = sorted(now.position.sides, key=lambda side: side != view.seat.side)
    return view.page(
        "sheets/sheets.html",
        now,
        url=f"{view.url}/sheets",
        back=view.url,
        rulebook=now.position.rulebook,
        rules_url=f"{view.url}/rules",
        forces={side: side for side in sides},
    )


@router.get(f"{SEAT}/sheets/reference")
async def table_reference(view: TheView, printer: Printer) -> Response:
    """The rules that this game is played by."""
    return await printer(lambda: reference(view.match.now.position.rulebook))


@router.get(f"{SEAT}/sheets/cards")
async def side_cards(view: TheView, printer: Printer, of: str = "") -> Response:
    """A side's units as they stand, and as this seat may see them."""

    def make() -> Sheet:
        position = view.match.now.position
        board = position.board(view.seat)
        cards = [card for card in board.cards if card.side == of and not card.gone]
        if not cards:
            raise BadInput("That side has no units to print.")
        usual = replace(position, rulebook=uncorrected(position.rulebook)).board(view.seat)
        return unit_cards(position.rulebook, of, cards, board.stage, usual.cards)

    return await printer(make)
