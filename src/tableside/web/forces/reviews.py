"""Lists that are about to be fielded: the house rules that they need, and their review."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData

from tableside.engine import ClubRules, Force, HouseRule, Rulebook
from tableside.engine.rulebook.equipment import ignored, unused_equipment
from tableside.errors import BadInput
from tableside.store.club_store import ClubStore
from tableside.web.forces.picker import reviewed
from tableside.web.server.pages import page
from tableside.web.widgets.fields import texts


def with_rules_for(
    forces: Iterable[Force], shown: Rulebook, rulebook: Rulebook, form: FormData
) -> Rulebook:
    """The rulebook with each rule on that the forces need and `shown` has off, unless unticked.

    A form that has no `offered` field gets only the rules that it names.
    """
    for rule in _needed(shown, forces):
        is_new_offer = "offered" in form and rule.name not in texts(form, "offered")
        if is_new_offer or rule.name in texts(form, "house_rule"):
            with suppress(BadInput):  # it cannot be played beside a rule that is on
                on = ClubRules(house_rules=(rule.name,))
                rulebook = rulebook.changed_to(on.over(rulebook.whole))
    return rulebook


def reviews_page(
    store: ClubStore,
    shown: Rulebook,
    rulebook: Rulebook,
    form: FormData,
    slots: Sequence[int],
    may_switch: bool = True,
) -> HTMLResponse:
    """Each side's lists under `rulebook`, with the rules that they need offered, already ticked."""
    reviews = {slot: reviewed(store, rulebook, form, slot) for slot in slots}
    forces = {slot: [force for force, _ in each.forces] for slot, each in reviews.items()}
    if may_switch:
        asked = FormData([*form.multi_items(), ("offered", "")])
        fuller = with_rules_for(chain(*forces.values()), shown, rulebook, asked)
        if fuller is not rulebook:
            rulebook = fuller
            reviews = {slot: reviewed(store, rulebook, form, slot) for slot in slots}
    return page(
        "setup/reviews.html",
        reviews=reviews,
        rulebook=rulebook,
        needed={slot: _needed(shown, forces[slot]) if may_switch else [] for slot in slots},
        ignored=ignored,
        may_switch=may_switch,
    )


def _needed(rulebook: Rulebook, forces: Iterable[Force]) -> list[HouseRule[Any]]:
    return list(unused_equipment(rulebook, [unit for force in forces for unit in force.units]))
