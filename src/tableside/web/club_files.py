"""Loading a club file or a gallery rule into the club's rulebook."""

from typing import Any

from starlette.datastructures import FormData

from tableside.engine.rulebook import ClubRules, Rulebook, loadable
from tableside.errors import validated
from tableside.store.shelf import Shelf
from tableside.web.club_rules import History
from tableside.web.rule_differences import differences
from tableside.web.rule_edits import lost_rows, save_edit
from tableside.web.rule_merge import merged, parts


def in_place_of(club: Rulebook, file: ClubRules) -> Rulebook:
    """A file's rules in place of the club's. What cannot be loaded of the club's stays."""
    return loadable(club.game, merged(club, club.chosen, file, club.whole)[0])


def has_example(club: Rulebook, example: Rulebook) -> bool:
    """Whether the club has this gallery rule already, changed or not."""
    ours = parts(club, club.whole)
    things = (path for path, value in parts(club, example.whole).items() if isinstance(value, dict))
    return any(path in ours for path in things)


def with_example(club: Rulebook, example: Rulebook) -> Rulebook:
    """The club's rules with a gallery rule after them, unless they have it already."""
    if has_example(club, example):
        return club
    return club.changed_to(club.whole.over(example.whole.over(club.whole)))


def remember_file(history: History, name: str, file: ClubRules) -> None:
    """Record that a file has just been loaded, for `load_at_start`."""
    shelf, game = history.shelf, history.game.name
    record = {"rules": file.model_dump(mode="json"), "version": history.latest().number}
    with shelf.transaction():
        for each in shelf.listed(game, "club-file"):
            if each.name == name:
                shelf.remove("club-file", each.id)
        shelf.add(game, "club-file", name, record)


def load_at_start(shelf: Shelf, name: str, file: Rulebook, is_example: bool) -> list[str]:
    """Load what `serve --rules` names, never twice over later edits. Returns what to print."""
    history = History(shelf, file.game)
    latest = history.latest()
    club, loaded = latest.rulebook, _as_last_loaded(history, name, file, is_example)
    lines = []
    if loaded is None:
        rulebook = with_example(club, file) if is_example else in_place_of(club, file.chosen)
    else:
        # Only what has changed in the file since is loaded, and the workshop's edits stand.
        rules, conflicts = merged(club, loaded, club.whole, file.chosen)
        rulebook = loadable(file.game, rules)
        clashing = {path[:3] for path in conflicts}
        lines = [
            f"  Kept as the workshop has it, though the file differs: {each.subject}"
            for each in differences(rulebook, file)
            if each.path in clashing
        ]
    changes = differences(club, rulebook)
    lines = [f"  {each}" for each in (*changes, *lost_rows(shelf, club, rulebook))] + lines
    with shelf.transaction():
        save_edit(
            history, latest, rulebook, f"Loaded {name}", FormData(overwrite=str(latest.number))
        )
        if changes or loaded != file.chosen or not _records(history):
            remember_file(history, name, file.chosen)
    title = file.game.title
    if not changes:
        return [f"{name} is loaded already. Later edits to the rules for {title} are kept.", *lines]
    return [f"Loaded {name} into the rules for {title}. The workshop can take it back.", *lines]


def _records(history: History) -> list[tuple[str, Any]]:
    """The name and the record of each file that has been loaded, the latest first."""
    listed = sorted(history.shelf.listed(history.game.name, "club-file"), key=lambda each: -each.id)
    return [(each.name, history.shelf.get("club-file", each.id)) for each in listed]


def _as_last_loaded(history: History, name: str, file: Rulebook, example: bool) -> ClubRules | None:
    """What the file held when it was last loaded; None if it is to be loaded afresh."""
    records, latest = _records(history), history.latest()
    ours, given = parts(file, latest.rulebook.whole), parts(file, file.chosen)
    if not records:  # an earlier release kept no record, but the rules show it
        is_there = all(path in ours for path in given)
        return file.chosen if is_there and latest.number and not example else None
    for place, (known_as, record) in enumerate(records):
        rules = validated(ClubRules, record["rules"])
        if known_as == name or rules == file.chosen:
            # Going back to it from another file, with no edit since, loses nothing.
            swapping = place and not example and records[0][1]["version"] == latest.number
            return None if swapping else rules
    return None
