"""The game's charts, as TOML files in this folder."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator


def chart_file(name: str) -> Path:
    """The path of one of the TOML files in this folder."""
    return Path(__file__).with_name(f"{name}.toml")


def _in_order(span: tuple[int, int]) -> tuple[int, int]:
    if not 0 <= span[0] <= span[1]:
        raise ValueError("give the smaller number first, and neither under 0")
    return span


Span = Annotated[tuple[int, int], AfterValidator(_in_order)]  # a cell's least and most
