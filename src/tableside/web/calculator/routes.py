"""The odds calculator's pages: one unit against another, and a grid of each against each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData

from tableside.engine import Field, Force, Rulebook, options_of
from tableside.engine.rulebook.rulebook import shared_rulebook
from tableside.engine.rulebook.unattended import Unattended
from tableside.web.calculator.form import LONGEST_MENU, UnitLists, read_calculator
from tableside.web.calculator.grid import CELLS_AT_ONCE, Grid
from tableside.web.rulebook.history import club_rulebook
from tableside.web.server.pages import page
from tableside.web.server.routing import new_router
from tableside.web.server.site import TheGame, TheSite
from tableside.web.server.slow_jobs import queued
from tableside.web.widgets.fields import read_fields, to_json
from tableside.web.widgets.forms import Form, Sent, posted

router = new_router("calculator", "/odds/{game}")

_Place = Annotated[int, Query(description="The unit's place in its list, from 0.")]
_Places = Annotated[
    list[int], Query(description="The same. Repeat it for more.", max_length=CELLS_AT_ONCE)
]


@dataclass(frozen=True)
class Calculator:
    """The rules that a calculator starts from, its lists, and the seat that it is open at."""

    rulebook: Rulebook
    lists: UnitLists
    seat_url: str = ""

    @property
    def url(self) -> str:
        """The path of its first page."""
        return f"{self.seat_url}/odds/{self.rulebook.game.name}"

    def page(self, template: str, **context: Any) -> HTMLResponse:
        """Render one of this package's templates."""
        context |= {"game": self.rulebook.game, "left_out": self.rulebook.left_out}
        back = self.seat_url or "/"
        return page(f"calculator/{template}.html", url=self.url, back=back, **context)


def _calculator(request: Request, site: TheSite, game: TheGame) -> Calculator:
    at_seat: Calculator | None = getattr(request.state, "calculator", None)
    return at_seat or Calculator(club_rulebook(site.store, game), UnitLists(site.store, game))


_TheCalculator = Annotated[Calculator, Depends(_calculator)]


class _CalculatorForm(Form):
    attackers: str = posted("The attacker's list, as the page names it.", alias="list.0")
    targets: str = posted("The target's list.", alias="list.1")
    house_rule: Sequence[str] = posted("A house rule to have on. Repeat it for more.", ())


@router.get("")
@queued
def open_calculator(calculator: _TheCalculator, request: Request) -> HTMLResponse:
    """Open the odds calculator. The query may fill in its form."""
    return _worked_out(calculator, FormData(request.query_params), "page")


@router.post("")
@queued
def work_out_odds(calculator: _TheCalculator, form: Sent[_CalculatorForm]) -> HTMLResponse:
    """Work out one action's odds. The game adds the fields for the units and the action."""
    return _worked_out(calculator, form.inputs, "panel")


@router.get("/grid")
def open_grid(calculator: _TheCalculator, request: Request) -> HTMLResponse:
    """Open the matchup grid, empty: the page asks for its cells a few at a time."""
    form = FormData(request.query_params)
    rulebook, rules = _rules(calculator.rulebook, form)
    lists, game = calculator.lists, rulebook.game
    (ours, attackers), (theirs, targets) = (lists.picked(form, slot) for slot in (0, 1))
    conditions = _conditions(rulebook, form)
    shared = [("list.0", ours), ("list.1", theirs), (rules.name, "")]
    shared += [(rules.name, name) for name in rules.value]
    return calculator.page(
        "grid",
        rules=rules,
        lists=lists.names,
        picked=(ours, theirs),
        conditions=conditions,
        attackers=_distinct(attackers, game.armoury.group_key),
        targets=_distinct(targets, game.armoury.group_key),
        at_once=CELLS_AT_ONCE,
        too_long=max(len(attackers.units), len(targets.units)) > LONGEST_MENU,
        query=urlencode([*shared, *((each.name, to_json(each.value)) for each in conditions)]),
    )


@router.get("/cell")
@queued
def grid_cells(
    calculator: _TheCalculator, request: Request, row: _Place, column: _Places
) -> HTMLResponse:
    """Work out cells in one row of the grid: each is one unit's usual attack on another."""
    form = FormData(request.query_params)
    rulebook, rules = _rules(calculator.rulebook, form)
    facts = {each.name: each.value for each in _conditions(rulebook, form)}
    grid = Grid(rulebook, [calculator.lists.picked(form, slot) for slot in (0, 1)], facts)
    cells = [grid.cell(row, each) for each in column]
    ticked = urlencode([(rules.name, name) for name in ("", *rules.value)])
    return calculator.page("cells", link=f"{calculator.url}?{ticked}", cells=cells)


def _rules(club: Rulebook, form: FormData) -> tuple[Rulebook, Field]:
    """The club's rules with the house rules that the form ticks, and the field that ticks them."""
    titles = options_of({each.name: each.title for each in club.on_offer})
    field = Field("house_rule", "House rules", "many", titles, club.chosen.house_rules)
    ticked = tuple(read_fields([field], form).get(field.name, field.value))
    chosen = club.chosen.model_copy(update={"house_rules": ticked})
    return shared_rulebook(club.game, chosen), field.but(value=ticked)


def _worked_out(calculator: Calculator, form: FormData, template: str) -> HTMLResponse:
    rulebook, rules = _rules(calculator.rulebook, form)
    shown = read_calculator(calculator.lists, rulebook, form)
    return calculator.page(template, rules=rules, calculator=shown)


def _conditions(rulebook: Rulebook, form: FormData) -> list[Field]:
    fields = rulebook.game.staging.conditions(Unattended(rulebook))
    given = {name: value for name, value in read_fields(fields, form).items() if value is not None}
    return [each.but(value=given.get(each.name, each.value)) for each in fields]


def _distinct(force: Force, group: str) -> dict[int, str]:
    """The names of a list's units by their places, less those that repeat an earlier one."""
    first: dict[str, int] = {}
    for place, unit in enumerate(force.units[:LONGEST_MENU]):
        first.setdefault(to_json({k: unit[k] for k in unit if k not in ("name", group)}), place)
    return {place: str(force.units[place].get("name")) for place in first.values()}
