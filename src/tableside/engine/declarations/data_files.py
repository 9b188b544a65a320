"""Reading the TOML files that ship with a game. A user's files go through `reading` instead."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_toml(file: Path) -> dict[str, Any]:
    """The file's tables. They are read once and shared, so do not change them."""
    return tomllib.loads(file.read_text(encoding="utf-8"))
