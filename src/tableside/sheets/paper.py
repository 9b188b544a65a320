"""The sizes that a sheet is printed on."""

from enum import StrEnum


class Paper(StrEnum):
    """A paper size."""

    A4 = "a4"
    LETTER = "letter"
