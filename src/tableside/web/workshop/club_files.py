"""Loading a club file or a gallery rule into the club's rulebook."""

from tableside.engine import ClubRules, Rulebook
from tableside.engine.rulebook.rulebook import load_what_fits
from tableside.errors import validated
from tableside.store.club_store import ClubStore
from tableside.web.rulebook.differences import differences
from tableside.web.rulebook.history import History
from tableside.web.rulebook.merge import merge_rules, parts, with_parts
from tableside.web.workshop.edits import rows_in_use


def in_place_of(club: Rulebook, file: ClubRules) -> Rulebook:
    """A file's rules in place of the club's. What cannot be loaded of the club's stays."""
    return load_what_fits(club.game, merge_rules(club, club.chosen, file, club.whole)[0])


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


def load_at_start(store: ClubStore, name: str, file: Rulebook, is_example: bool) -> list[str]:
    """Load what `serve --rules` names, never twice over later edits. Returns what to print."""
    history, title = History(store, file.game), file.game.title
    latest = history.latest()
    club, loaded = latest.rulebook, _as_last_loaded(history, name, file, is_example)
    clashing = set()
    if loaded is None:
        rulebook = with_example(club, file) if is_example else in_place_of(club, file.chosen)
    else:
        # Only what has changed in the file since is loaded, and the workshop's edits stand.
        rules, conflicts = merge_rules(club, loaded, club.whole, file.chosen)
        rulebook, clashing = load_what_fits(file.game, rules), {path[:3] for path in conflicts}
    in_use = dict(rows_in_use(store, club, rulebook))  # there is nobody to ask, so these stay
    rulebook = load_what_fits(file.game, with_parts(club, rulebook.whole, club.whole, in_use))
    changes = differences(club, rulebook)
    details = [*map(str, changes), *(f"Kept {row}." for row in in_use.values())]
    details += (
        f"Kept as the workshop has it, though the file differs: {each.subject}"
        for each in differences(rulebook, file)
        if each.path in clashing
    )
    with store.transaction():
        if changes:
            history.append(rulebook.whole, f"Loaded {name}", latest.number)
        for each in store.listed(file.game.name, "club-file"):
            if each.name == name:
                store.remove("club-file", each.id)
        store.add(file.game.name, "club-file", name, file.chosen.model_dump(mode="json"))
    heading = (
        f"Loaded {name} into the rules for {title}. The workshop can take that back."
        if changes
        else f"{name} changes nothing. The rules for {title} stay as they were last edited."
    )
    return [heading, *(f"  {line}" for line in details)]


def _loaded_files(history: History) -> list[tuple[str, ClubRules]]:
    """Each file that has been loaded at a start, by name, with what it held. The last is first."""
    listed = history.store.listed(history.game.name, "club-file")
    return [
        (each.name, validated(ClubRules, history.store.get("club-file", each.id)))
        for each in sorted(listed, key=lambda each: -each.id)
    ]


def _as_last_loaded(history: History, name: str, file: Rulebook, example: bool) -> ClubRules | None:
    """What the file held when it was last loaded; None if it is to be loaded afresh."""
    files, latest = _loaded_files(history), history.latest()
    ours, given = parts(file, latest.rulebook.chosen), parts(file, file.chosen)
    if files and not example and parts(file, files[0][1]) == ours:
        return None  # the rules are just as the last file has them, so there is no edit to lose
    for known_as, rules in files:
        if known_as == name or rules == file.chosen:
            return rules
    if example or not latest.number:
        return None
    # It may have been loaded in the workshop, or by a release that kept no record.
    saved = (validated(ClubRules, each.document) for each in history.versions() if each.number)
    was_a_version = any(parts(file, rules) == given for rules in saved)
    is_within = not files and given.items() <= ours.items()
    return file.chosen if was_a_version or is_within else None
