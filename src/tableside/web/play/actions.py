"""What a seat does: start an action, answer its questions, correct, undo and redo."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import Query
from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData

from tableside.engine import Field, Offer, Refused, Symbols
from tableside.engine.play.replay import Prompt, Speed
from tableside.errors import BadInput
from tableside.match import changes
from tableside.match.drafts import draft, first_result
from tableside.match.open_actions import Change
from tableside.match.plans import next_step
from tableside.match.position import Position
from tableside.match.seats import Seat
from tableside.web.play.screen import table
from tableside.web.play.seats import SEAT, SeatView, TapForm, TheView
from tableside.web.server.routing import new_router
from tableside.web.widgets.fields import read_fields, text, to_json
from tableside.web.widgets.form_errors import FieldError, blame_fields
from tableside.web.widgets.forms import Sent, posted
from tableside.web.widgets.toggles import read_tapped, toggle_fields

router = new_router("acting", SEAT, host_only=False)

_FIELD = "field."
_Unit = Annotated[str | None, Query(description="A unit's name; the battle itself if absent.")]


class _ActionForm(TapForm):
    stamp: str = posted("As the page gives it. It keeps a late tap from changing another action.")


class _SpeedForm(_ActionForm):
    speed: Speed = posted("Who rolls: the app, the players one by one, or they have.", Speed.APP)


class _OfferForm(_SpeedForm):
    unit: str = posted("The unit that acts; empty for an offer that needs none.")
    offer: str = posted("The offer's key, as its form gives it.")
    result: str = posted("One of the results that the form lists when `speed` is `record`.")

    def read(self, position: Position, seat: Seat) -> tuple[Offer, dict[str, Any], Field | None]:
        """The offer, the values filled in so far, and the first field that still needs one."""
        offer = position.offer(seat, self.unit or None, self.offer)
        values = read_fields(offer.fields, self.inputs, _FIELD)
        empty = (f for f in offer.fields if f.value is None and values.get(f.name) is None)
        return offer, values, next(empty, None)


class _QuestionForm(_ActionForm):
    key: str = posted("The open question, as its form gives it.")


class _AnswerForm(_QuestionForm):
    value: Sequence[str] = posted("The answer, as JSON. Repeat it to give several.", ())


class _UndoForm(TapForm):
    seen: int = posted("The last entry that the player has seen: the table's `data-seen`.", ...)


@router.post("/form")
def fill_in_offer(view: TheView, form: Sent[_OfferForm]) -> HTMLResponse:
    """Get an offer's next step, or its form with the odds. Nothing is changed.

    The game adds `field.NAME` for each of the offer's fields, and `ask.NAME` for each toggle, as
    JSON. A toggle that still holds its `untapped.NAME` goes on following the rules.
    """
    now = view.match.now
    offer, values, step = form.read(now.position, view.seat)
    taken = [f for f in offer.fields if f.value is None and values.get(f.name) is not None]
    carried = [
        (name, value)
        for name, value in form.inputs.multi_items()
        if name in ("unit", "offer", "stamp")
        or any(f"{name}.".startswith(f"{_FIELD}{each.name}.") for each in taken)
    ]
    shared = {"offer": offer, "taken": [(each, values[each.name]) for each in taken]}
    point = taken and taken[-1].kind == "point"
    if step:
        try:
            step = next_step(now.position, offer, values, step) if point else step
        except Refused as refusal:
            raise FieldError(f"{refusal} Pick another place.", _FIELD + taken[-1].name) from None
        return view.page("play/step.html", now, step=step, carried=carried, **shared)
    tapped = read_tapped(form.inputs)
    drafted = draft(now.position, offer, values, tapped)
    toggles, untapped = toggle_fields(drafted.toggles, tapped)
    own = [_filled(each, values) for each in offer.fields if each.value is not None]
    return view.page(
        "play/form.html",
        now,
        draft=drafted,
        result=first_result(now.position, drafted) if form.speed is Speed.RECORD else None,
        inputs=own + toggles,
        carried=carried + untapped,
        **shared,
    )


def _filled(field: Field, values: dict[str, Any]) -> Field:
    value = values.get(field.name)
    keep = value is None or field.kind == "map"
    return field.but(name=_FIELD + field.name, value=field.value if keep else value)


@router.post("/act")
def take_offer(view: TheView, form: Sent[_OfferForm]) -> HTMLResponse:
    """Take up an offer. The game adds `field.NAME`, `ask.NAME` and `untapped.NAME`."""
    tap, position = view.tap(form), view.match.now.position
    if view.match.has_counted(tap):
        return table(view)
    offer, values, step = form.read(position, view.seat)
    if step:
        raise BadInput("Pick this first.", step.label)
    # Looking ahead may be slow, so it is done before the game is locked.
    drafted = draft(position, offer, values, read_tapped(form.inputs))
    if form.result and (asked := first_result(position, drafted)):
        result = read_fields([asked.but(name="result")], form.inputs)["result"]
        drafted = drafted.with_result(asked, result)
    return _apply(view, form, changes.start, drafted, form.speed, form.stamp, tap.who)


@router.post("/answer")
def answer_question(view: TheView, form: Sent[_AnswerForm]) -> HTMLResponse:
    """Answer an open question. Counts go in `value.OPTION`, and symbol dice in `die.0` onwards."""
    if view.match.has_counted(view.tap(form)):
        return table(view)
    prompt = changes.prompt_for(view.match.now.position, view.seat, form.stamp, form.key)
    return _apply(view, form, changes.answer, form.stamp, form.key, _answer_to(prompt, form.inputs))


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
def roll_dice(view: TheView, form: Sent[_QuestionForm]) -> HTMLResponse:
    """Have the app make one roll."""
    return _apply(view, form, changes.hand_over, form.stamp, form.key)


@router.post("/speed")
def change_speed(view: TheView, form: Sent[_SpeedForm]) -> HTMLResponse:
    """Change who rolls the rest of an open action."""
    return _apply(view, form, changes.change_speed, form.stamp, form.speed)


@router.post("/cancel")
def cancel_action(view: TheView, form: Sent[_ActionForm]) -> HTMLResponse:
    """Give up an open action."""
    return _apply(view, form, changes.cancel, form.stamp)


@router.get("/correct")
def correction_form(view: TheView, unit: _Unit = None) -> HTMLResponse:
    """See what can be corrected by hand, on a unit or on the battle."""
    now = view.match.now
    inputs = [dial.field for dial in now.position.dials(view.seat, unit)]
    return view.page("play/correct.html", now, unit=unit, inputs=inputs)


@router.post("/correct")
def correct(view: TheView, form: Sent[TapForm], unit: _Unit = None) -> HTMLResponse:
    """Correct by hand. Each `field.NAME` that differs from its `was.NAME` is set."""
    fields = [dial.field for dial in view.match.now.position.dials(view.seat, unit)]
    changed = {
        name: value
        for name, value in read_fields(fields, form.inputs, _FIELD).items()
        if to_json(value) != text(form.inputs, f"was.{name}")
    }
    with blame_fields(fields, _FIELD):
        return _apply(view, form, changes.correct, unit, changed)


@router.post("/undo")
def undo(view: TheView, form: Sent[_UndoForm]) -> HTMLResponse:
    """Take back the last input, whoever made it."""
    view.match.undo(view.tap(form), form.seen)
    return table(view)


@router.post("/redo")
def redo(view: TheView, form: Sent[_UndoForm]) -> HTMLResponse:
    """Put back the last input that was taken back."""
    view.match.redo(view.tap(form), form.seen)
    return table(view)


def _apply(
    view: SeatView, form: TapForm, change: Callable[..., Change], *args: Any
) -> HTMLResponse:
    view.match.apply(view.tap(form), lambda position: change(position, view.seat, *args))
    return table(view)
