"""The game's charts, as TOML files in this folder."""

from pathlib import Path


def chart_file(name: str) -> Path:
    """The path of one of the TOML files in this folder."""
    return Path(__file__).with_name(f"{name}.toml")
