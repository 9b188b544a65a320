"""Picking the lists that a side fields: saved, bundled, or from a file."""

from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData

from tableside.club.forces import read_force
from tableside.engine.core.values import unused_name
from tableside.engine.game.forces import Force, Review
from tableside.engine.game.game import Game
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput, within
from tableside.match.changes import check_fieldable
from tableside.store.club_store import ClubStore
from tableside.web.forces.saved import load_forces, save_force, without_faults
from tableside.web.rulebook.history import club_rulebook
from tableside.web.server.site import uploads
from tableside.web.widgets.fields import texts
from tableside.web.widgets.form_errors import blame_input, reason


@dataclass(frozen=True)
class SideReview:
    """What the rules make of one side's lists, or why they cannot be fielded."""

    forces: list[tuple[Force, Review]]
    problem: str | None = None


def forces_on_offer(store: ClubStore, game: Game[Any]) -> dict[str, Force]:
    """The club's own lists, then the bundled ones, by the key that a form sends."""
    saved = {f"saved-{id}": force for id, force in load_forces(store, game).items()}
    bundled = {f"bundled-{force.name}": force for force in game.armoury.bundled()}
    return {key: force for key, force in (saved | bundled).items() if not force.library}


def picked_forces(store: ClubStore, game: Game[Any], form: FormData, slot: int) -> list[Force]:
    on_offer = forces_on_offer(store, game)
    keys = texts(form, f"force.{slot}")
    if not on_offer.keys() >= set(keys):
        raise BadInput("One of those lists is no longer saved. Reload the page and pick again.")
    club = club_rulebook(store, game)
    with blame_input(f"file.{slot}"):
        uploaded = [read_force(document, club) for document in uploads(form, f"file.{slot}")]
    return [on_offer[key] for key in keys] + uploaded


def keep_new_forces(store: ClubStore, game: Game[Any], forces: list[Force]) -> None:
    """Save lists that came from files. A saved list of the same name stays as it is."""
    with store.transaction():
        known = list(forces_on_offer(store, game).values())
        for force in forces:
            if not any(_is_same_list(force, each) for each in known):
                name = unused_name(force.name, {each.name: each for each in known})
                known.append(force.model_copy(update={"name": name}))
                save_force(store, known[-1])


def _is_same_list(new: Force, saved: Force) -> bool:
    is_alike = (new.units, new.settings) == (saved.units, saved.settings)
    return is_alike and saved.name.startswith(new.name)


def reviewed(store: ClubStore, rulebook: Rulebook, form: FormData, slot: int) -> SideReview:
    reviews = []
    try:
        for force in picked_forces(store, rulebook.game, form, slot):
            with within(force.name):
                check_fieldable(rulebook, force)
                if faults := without_faults(rulebook, force)[1]:
                    raise BadInput(f"it cannot be fielded as it is. {faults[0]}")
                reviews.append((force, rulebook.game.armoury.review(Unattended(rulebook), force)))
    except BadInput as error:
        return SideReview(reviews, reason(error))
    return SideReview(reviews)
