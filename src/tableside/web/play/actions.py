"""What a seat does: start an action, answer its questions, correct, undo and redo."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData

from tableside.engine.core.dice import Symbols
from tableside.engine.play.replay import Prompt, Speed
from tableside.engine.widgets.forms import Field, Offer
from tableside.errors import BadInput, validated
from tableside.match import changes
from tableside.match.drafts import draft, first_result
from tableside.match.open_actions import Change
from tableside.match.position import Position
from tableside.web.play.seats import SEAT, SeatView, TheView
from tableside.web.play.views import table
from tableside.web.server.site import Form
from tableside.web.widgets.fields import read_fields, text, texts, to_json
from tableside.web.widgets.form_errors import blame_fields
from tableside.web.widgets.toggles import read_tapped, toggle_fields

router = APIRouter(prefix=SEAT, tags=["acting"], default_response_class=HTMLResponse)

FIELD = "field."


@dataclass(frozen=True)
class _Filling:
    """An offer, as far as its form has been filled in."""

    offer: Offer
    values: dict[str, Any]

    @property
    def steps(self) -> list[Field]:
        return [field for field in self.offer.fields if field.value is None]

    @property
    def next_step(self) -> Field | None:
        return next((each for each in self.steps if self.values.get(each.name) is None), None)


def _filling(view: SeatView, position: Position, form: FormData) -> _Filling:
    unit, key = (next(iter(texts(form, name)), "") for name in ("unit", "offer"))
    offer = position.offer(view.seat, unit or None, key)
    return _Filling(offer, read_fields(offer.fields, form, FIELD))


@router.post("/form")
def offer_form(view: TheView, form: Form) -> HTMLResponse:
    """An offer's next step, or its form with the odds. Nothing is changed."""
    now = view.match.now
    filling = _filling(view, now.position, form)
    offer, values, step = filling.offer, filling.values, filling.next_step
    taken = [each for each in filling.steps if values.get(each.name) is not None]
    carried = [
        (name, value)
        for name, value in form.multi_items()
        if name in ("unit", "offer", "stamp")
        or any(f"{name}.".startswith(f"{FIELD}{each.name}.") for each in taken)
    ]
    shared = {"offer": offer, "taken": [(each, values[each.name]) for each in taken]}
    if step:
        return view.page("play/step.html", now, step=step, carried=carried, **shared)
    tapped = read_tapped(form)
    drafted = draft(now.position, offer, values, tapped)
    toggles, untapped = toggle_fields(drafted.toggles, tapped)
    own = [_filled(each, values) for each in offer.fields if each.value is not None]
    return view.page(
        "play/form.html",
        now,
        draft=drafted,
        result=first_result(now.position, drafted) if _speed(form) is Speed.RECORD else None,
        inputs=own + toggles,
        carried=carried + untapped,
        **shared,
    )


def _filled(field: Field, values: dict[str, Any]) -> Field:
    value = values.get(field.name)
    keep = value is None or field.kind == "map"
    return field.but(name=FIELD + field.name, value=field.value if keep else value)


@router.post("/act")
def act(view: TheView, form: Form) -> HTMLResponse:
    """Take up an offer."""
    tap = view.tap(form)
    if view.match.has_counted(tap):
        return table(view)
    position = view.match.now.position
    filling = _filling(view, position, form)
    if step := filling.next_step:
        raise BadInput("Pick this first.", step.label)
    # Looking ahead may be slow, so it is done before the game is locked.
    drafted = draft(position, filling.offer, filling.values, read_tapped(form))
    if "result" in form and (asked := first_result(position, drafted)):
        result = read_fields([asked.but(name="result")], form)["result"]
        drafted = drafted.with_result(asked, result)
    return _apply(view, form, changes.start, drafted, _speed(form), _stamp(form), tap.who)


@router.post("/answer")
def answer(view: TheView, form: Form) -> HTMLResponse:
    """Answer an open question."""
    if view.match.has_counted(view.tap(form)):
        return table(view)
    stamp, key = _stamp(form), _key(form)
    prompt = changes.prompt_for(view.match.now.position, view.seat, stamp, key)
    return _apply(view, form, changes.answer, stamp, key, _answer_to(prompt, form))


def _answer_to(prompt: Prompt, form: FormData) -> Any:
    if not isinstance(prompt.dice, Symbols):
        return read_fields([prompt.field.but(name="value")], form).get("value")
    faces = []
    for index, die in enumerate(prompt.dice.pool):
        shown = [face for face in die.faces if to_json(face) == text(form, f"die.{index}")]
        if not shown:
            raise BadInput(f"Tap the face that die {index + 1} ({die.colour}) shows.")
        faces.append(shown[0])
    return faces


@router.post("/roll")
def roll(view: TheView, form: Form) -> HTMLResponse:
    """Hand one roll to the app."""
    return _apply(view, form, changes.hand_over, _stamp(form), _key(form))


@router.post("/speed")
def speed(view: TheView, form: Form) -> HTMLResponse:
    """Carry on with an open action at another speed."""
    return _apply(view, form, changes.change_speed, _stamp(form), _speed(form))


@router.post("/cancel")
def cancel(view: TheView, form: Form) -> HTMLResponse:
    """Give up an open action."""
    return _apply(view, form, changes.cancel, _stamp(form))


@router.get("/correct")
def dials(view: TheView, unit: str | None = None) -> HTMLResponse:
    """What can be corrected by hand, on a unit or on the battle."""
    now = view.match.now
    inputs = [dial.field for dial in now.position.dials(view.seat, unit)]
    return view.page("play/correct.html", now, unit=unit, inputs=inputs)


@router.post("/correct")
def correct(view: TheView, form: Form, unit: str | None = None) -> HTMLResponse:
    """Correct by hand. Only what the player changed is set, whatever partners did meanwhile."""
    fields = [dial.field for dial in view.match.now.position.dials(view.seat, unit)]
    changed = {
        name: value
        for name, value in read_fields(fields, form, FIELD).items()
        if to_json(value) != text(form, f"was.{name}")
    }
    with blame_fields(fields, FIELD):
        return _apply(view, form, changes.correct, unit, changed)


@router.post("/undo")
def undo(view: TheView, form: Form) -> HTMLResponse:
    """Take back the last input, whoever made it."""
    view.match.undo(view.tap(form), validated(int, text(form, "seen")))
    return table(view)


@router.post("/redo")
def redo(view: TheView, form: Form) -> HTMLResponse:
    view.match.redo(view.tap(form), validated(int, text(form, "seen")))
    return table(view)


def _apply(
    view: SeatView, form: FormData, change: Callable[..., Change], *args: Any
) -> HTMLResponse:
    view.match.apply(view.tap(form), lambda position: change(position, view.seat, *args))
    return table(view)


def _speed(form: FormData) -> Speed:
    return validated(Speed, text(form, "speed") or Speed.APP)


def _stamp(form: FormData) -> str:
    return text(form, "stamp")


def _key(form: FormData) -> str:
    return text(form, "key")
