"""Restoring a backup: whatever it holds is added to the database, and nothing there is lost."""

import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryDirectory
from typing import IO, Any, get_args

from tableside.errors import BadInput
from tableside.store.club_store import ClubStore, Kind, Listing
from tableside.store.database import FILE, Database, NotSaved
from tableside.store.games import SavedGames

RESTORED = "Restored from a backup"
BEFORE_RESTORING = "As the rules were before the backup was restored"


def restore(database: Database, backup: IO[bytes], name: str) -> Counter[str]:
    """Add a backup's contents, all or none. Returns how many of each kind, and games, were added.

    What is there already is skipped. A game, force or map that has changed since comes back beside
    the present one, and a rulebook comes back as its latest version.
    """
    with TemporaryDirectory() as folder:
        with Path(folder, FILE).open("wb") as file:
            shutil.copyfileobj(backup, file)
            if not file.tell():
                raise BadInput("this file is empty. Pick one that Back up saved.", file=name)
        try:
            with closing(Database(Path(folder))) as source, database.writing():
                added = _restore_documents(ClubStore(source), ClubStore(database))
                return added + Counter(
                    game=_restore_games(SavedGames(source), SavedGames(database))
                )
        except BadInput as error:
            if not isinstance(error, NotSaved) and (error.file or "").startswith(folder):
                error.file = name
            raise


def _restore_games(source: SavedGames, target: SavedGames) -> int:
    added = 0
    for id, header in source.headers().items():
        entries = source.entries(id)
        last = entries[-1]
        copies = (each for each, other in target.headers().items() if other == header)
        if any(target.bodies(each, 1, last.number) == [last.body] for each in copies):
            continue
        seats = [
            (token if target.game_of(token) is None else token_urlsafe(16), role, side)
            for token, role, side in source.seats(id)
        ]
        target.create(header, seats, source.fixed(id), entries)
        added += 1
    return added


def _restore_documents(source: ClubStore, target: ClubStore) -> Counter[str]:
    added = Counter[str]()
    for game in source.games():
        for kind in get_args(Kind):
            restore_one = _restore_rulebook if kind == "rules" else _restore_document
            # Read first, so that two like documents in the backup both come back.
            present = target.listed(game, kind)
            for each in source.listed(game, kind):
                added[kind] += restore_one(source, target, kind, each, present)
    return added


def _restore_rulebook(
    source: ClubStore, target: ClubStore, kind: Kind, saved: Listing, present: list[Listing]
) -> bool:
    first, *later = versions = source.history(kind, saved.id)[::-1]
    if not present:
        id = target.add(saved.game, kind, saved.name, first.document, first.note, at=first.at)
        for version in later:
            target.update(kind, id, _becoming(version.document), version.note, at=version.at)
        return True
    id = present[0].id
    before = target.version(kind, id)
    known = [version.document for version in target.history(kind, id)]
    for version in versions[:-1]:
        if version.document not in known:
            target.update(kind, id, _becoming(version.document), version.note, at=version.at)
    # The club's own rules come next to last, so that taking back one change undoes the restore.
    target.update(kind, id, _becoming(before.document), BEFORE_RESTORING)
    return target.update(kind, id, _becoming(versions[-1].document), RESTORED) != before


def _restore_document(
    source: ClubStore, target: ClubStore, kind: Kind, saved: Listing, present: list[Listing]
) -> bool:
    version, name = source.version(kind, saved.id), saved.name
    document, names = version.document, {each.name for each in present}
    while not any(target.get(kind, each.id) == document for each in present if each.name == name):
        if name not in names:
            target.add(saved.game, kind, name, document, RESTORED, at=version.at)
            return True
        name += " (restored)"
        document = document | {"name": name} if "name" in document else document
    return False


def _becoming(document: Any) -> Any:
    return lambda _: document
