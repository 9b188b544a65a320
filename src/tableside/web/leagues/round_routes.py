"""A league's rounds: their terms, lists and pairings, and each pairing's table and result."""

from random import Random
from typing import Annotated

from fastapi import Path
from fastapi.responses import HTMLResponse, RedirectResponse

from tableside.engine import Setup
from tableside.errors import BadInput
from tableside.league.model import League, Outcome, Pairing
from tableside.league.pairing import paired, with_game
from tableside.web.forces.saved import forces_on_offer
from tableside.web.forces.waving import waved_through
from tableside.web.leagues.forms import ListsEditor, ResultEditor, RoundEditor
from tableside.web.leagues.saved import LeagueForm, SavedLeague, TheLeague
from tableside.web.leagues.tables import RoundLists, tables_of
from tableside.web.maps.choices import scenario_fields
from tableside.web.play.seats import SEAT, url_of
from tableside.web.server.pages import redirect
from tableside.web.server.routing import new_router
from tableside.web.widgets.edit_merging import ConflictForm
from tableside.web.widgets.forms import Sent, TapId, posted

router = new_router("leagues", "/leagues/{game}/{id}")

_Number = Annotated[int, Path(description="A round's number, from 1.")]
_Pairing = Annotated[str, Path(description="A pairing's id.")]


def _terms(saved: SavedLeague, number: int) -> RoundEditor:
    return RoundEditor(number, saved.club, scenario_fields(saved.site.store, saved.game))


def _lists(saved: SavedLeague, number: int) -> ListsEditor:
    return ListsEditor(number, forces_on_offer(saved.site.store, saved.game))


def _to_round(saved: SavedLeague, number: int) -> RedirectResponse:
    """The league's page shows its current round, and any other has only its own."""
    latest = League.model_validate(saved.site.store.get("league", saved.id))
    return redirect(saved.url if number == latest.current else f"{saved.url}/rounds/{number}")


@router.post("/rounds")
def add_round(
    saved: TheLeague, number: int = posted("The new round's number.")
) -> RedirectResponse:
    """Add a round on the terms of the one before, unless it is there already."""

    def added(league: League) -> League:
        round = league.round(number - 1).but(title="", pairings=(), byes=())
        is_new = number > len(league.rounds)
        return league.but(rounds=(*league.rounds, round)) if is_new else league

    saved.change(added)
    return redirect(f"{saved.url}/rounds/{number}")


@router.get("/rounds/{number}")
def show_round(saved: TheLeague, number: _Number) -> HTMLResponse:
    """Show a round's games, and whatever is wrong with its lists."""
    league = saved.league
    waiting = league.unpaired(number)
    waiting += (m for p in league.round(number).pairings if not p.outcome.winner for m in p.members)
    try:
        lists = RoundLists(saved.site, saved.club, league, number)
        breaches, to_confirm = lists.findings(dict.fromkeys(waiting))
    except BadInput as error:
        breaches, to_confirm = [str(error)], []
    return saved.page(
        "round", number=number, found={"breaches": breaches, "to_confirm": to_confirm}
    )


@router.get("/rounds/{number}/terms")
def edit_terms(saved: TheLeague, number: _Number) -> HTMLResponse:
    """Open the form for a round's mission, points, list rules and scenario."""
    return saved.page("terms", number=number, form=_terms(saved, number).fields(saved.league))


@router.post("/rounds/{number}/terms")
def save_terms(saved: TheLeague, number: _Number, form: Sent[LeagueForm]) -> RedirectResponse:
    """Save a round's terms, given as `field.NAME`. Games that have begun keep theirs."""
    saved.save(_terms(saved, number), form)
    return redirect(f"{saved.url}/rounds/{number}")


@router.get("/rounds/{number}/lists")
def edit_lists(saved: TheLeague, number: _Number) -> HTMLResponse:
    """Open the form for the members' lists."""
    return saved.page("lists", number=number, form=_lists(saved, number).fields(saved.league))


@router.post("/rounds/{number}/lists")
def save_lists(saved: TheLeague, number: _Number, form: Sent[LeagueForm]) -> RedirectResponse:
    """Save the lists from this round on. `field.MEMBER` is `saved-NUMBER` or `bundled-NAME`."""
    saved.save(_lists(saved, number), form)
    return redirect(f"{saved.url}/rounds/{number}")


@router.post("/rounds/{number}/delete")
def delete_round(saved: TheLeague, number: _Number) -> RedirectResponse:
    """Delete the last round, if it has no games."""

    def deleted(league: League) -> League:
        if league.round(number).pairings or not 1 < number == len(league.rounds):
            raise BadInput("Only the last round can be deleted, and only while it has no games.")
        for id, member in league.members.items():
            lists = {round: key for round, key in member.lists.items() if round < number}
            league = league.with_member(id, lists=lists)
        return league.but(rounds=league.rounds[:-1])

    saved.change(deleted)
    return redirect(saved.url)


@router.post("/rounds/{number}/pair")
def pair_round(saved: TheLeague, number: _Number, form: Sent[LeagueForm]) -> RedirectResponse:
    """Pair everyone who has no game in a round. Swiss asks first if results are missing."""

    def pair(league: League) -> League:
        missing = sum(round.unfinished for round in league.rounds[: number - 1])
        if missing and league.system == "swiss" and not league.round(number).pairings:
            problem = f"Swiss pairs by the standings, and results are missing: {missing}."
            form.confirm(missing, problem, ("Pair anyway", "Wait"))
        return paired(league, number, Random())

    saved.change(pair, form.tap)
    return _to_round(saved, number)


@router.post("/rounds/{number}/games")
def add_game(
    saved: TheLeague,
    number: _Number,
    first: str = posted("The id of the member who takes the first side."),
    second: str = posted("The opponent's id."),
    tap: TapId = None,
) -> RedirectResponse:
    """Pair two members by hand."""
    saved.change(lambda league: with_game(league, number, first, second), tap)
    return _to_round(saved, number)


@router.post("/rounds/{number}/unpair")
def unpair_round(saved: TheLeague, number: _Number) -> RedirectResponse:
    """Remove a round's byes, and its pairings that have neither a table nor a result."""

    def unpaired(league: League) -> League:
        tables, pairings = tables_of(saved.site.matches), league.round(number).pairings
        begun = tuple(each for each in pairings if each.id in tables or each.outcome.winner)
        return league.with_round(number, pairings=begun, byes=())

    saved.change(unpaired)
    return redirect(f"{saved.url}/rounds/{number}")


@router.post("/pairings/{pairing}/table")
def open_table(saved: TheLeague, pairing: _Pairing, form: Sent[ConflictForm]) -> RedirectResponse:
    """Go to a pairing's game, starting it if need be. It asks first if a list breaks the terms."""
    league, matches = saved.league, saved.site.matches
    number, game = league.pairing(pairing)
    if table := tables_of(matches).get(pairing):
        return redirect(SEAT.format(token=table[0]))
    if game.outcome.winner:
        raise BadInput("That game has a result already. Reload the league’s page.")
    lists = RoundLists(saved.site, saved.club, league, number)
    faults = [f"{league.members[id].name}: {e}" for id in game.members for e in lists.faults(id)]
    sides = waved_through(form, lists.rulebook, [*map(lists.side, game.members)], faults)
    rules, scenario = lists.rulebook.chosen, league.round(number).scenario
    setup = Setup(game=league.game, sides=sides, rules=rules, scenario=scenario)
    title = f"{' v '.join(league.names(game))} · {league.name}, round {number}"
    return redirect(url_of(matches.begin(setup, title, tap=pairing)))


@router.get("/pairings/{pairing}")
def edit_result(saved: TheLeague, pairing: _Pairing) -> HTMLResponse:
    """Open the form for a pairing's result."""
    number, game = saved.league.pairing(pairing)
    form = ResultEditor(pairing).fields(saved.league)
    return saved.page("result", number=number, pairing=game, form=form, blank=Outcome())


@router.post("/pairings/{pairing}")
def save_result(saved: TheLeague, pairing: _Pairing, form: Sent[LeagueForm]) -> RedirectResponse:
    """Save `field.winner`, `field.major`, and each figure by side, such as `field.vp.0`."""
    saved.save(ResultEditor(pairing), form)
    return _to_round(saved, saved.league.pairing(pairing)[0])


@router.post("/pairings/{pairing}/clear")
def clear_result(saved: TheLeague, pairing: _Pairing) -> RedirectResponse:
    """Clear what was typed in for a pairing, which leaves its table's result."""
    saved.change(lambda league: ResultEditor(pairing).typed(league, Outcome()))
    return _to_round(saved, saved.league.pairing(pairing)[0])


@router.post("/pairings/{pairing}/delete")
def remove_pairing(
    saved: TheLeague, pairing: _Pairing, form: Sent[ConflictForm]
) -> RedirectResponse:
    """Remove a pairing. It asks first if that has a table or a result. Its game stays."""

    def unless_it(each: Pairing) -> Pairing | None:
        if each.id != pairing:
            return each
        if each.outcome.winner or pairing in tables_of(saved.site.matches):
            problem = "This game has a table or a result, and would no longer count."
            form.confirm(saved.version, problem, ("Remove it", "Keep it"))
        return None

    saved.change(lambda league: league.with_pairings(unless_it))
    return redirect(f"{saved.url}/rounds/{saved.league.pairing(pairing)[0]}")
