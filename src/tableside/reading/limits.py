"""How much a file may hold. Each limit is well above real use, and is checked before the work."""

from tableside.errors import BadInput

MEGABYTE = 1024 * 1024

MOST_BYTES = 32 * MEGABYTE
MOST_UNPACKED_BYTES = 64 * MEGABYTE
MOST_TOML_BYTES = 8 * MEGABYTE  # its parser is far slower than the others
MOST_NESTING = 64
MOST_PARTS = 500_000  # lines of text; objects and lists of JSON; values of TOML; tags of XML
MOST_ATTRIBUTES = 1_000_000
MOST_VALUES = 4_000_000
MOST_UNITS = 400  # in a force
MOST_UNIT_LINES = 300  # men, weapons and options listed under one unit
MOST_LIBRARY_UNITS = 50_000
MOST_LETTERS = 2_000  # in one name or cell


def at_most(limit: int, count: int, what: str) -> None:
    """Raise `BadInput` if there are more than `limit` of `what`."""
    if count > limit:
        raise BadInput(
            f"this has more than {limit:,} {what}. Split it, or check it is the right one."
        )


def too_large(limit: int, state: str = "") -> BadInput:
    """The error for a file of more than `limit` bytes."""
    return BadInput(
        f"this file is over {limit // MEGABYTE} MB{state}. Split it, or check it is the right one."
    )


def too_deep() -> BadInput:
    """The error for a file that is nested past the limit."""
    return BadInput(
        f"this file is nested more than {MOST_NESTING} levels deep. Check it is the right one."
    )
