"""A file that a user gave us, readable as whatever it turns out to be."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tableside.errors import BadInput


@dataclass(frozen=True)
class Document:
    name: str
    data: bytes

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            return cls(str(path), path.read_bytes())
        except OSError as error:
            raise BadInput(f"{error.strerror}. Check the path.", file=str(path)) from None

    def toml(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.data.decode("utf-8-sig"))
        except ValueError as error:
            raise BadInput(f"not valid TOML: {error}", file=self.name) from None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Name this file in any bad input met in the block."""
        try:
            yield
        except BadInput as error:
            error.file = error.file or self.name
            raise
