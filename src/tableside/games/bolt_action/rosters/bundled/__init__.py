"""Forces of our own making, kept beside this file as ordinary force files."""

from functools import cache
from pathlib import Path

from tableside.engine import Force
from tableside.reading.document import Document

NAMES = ("us-1000", "german-1000", "british-2500", "german-2500")


@cache
def bundled_force(name: str) -> Force:
    """The force with one of the `NAMES`."""
    keys = Document.open(Path(__file__).with_name(f"{name}.toml")).toml()
    settings = {"nation": keys.pop("nation")}
    return Force(**keys, settings=settings)
