"""The game's charts, as TOML files in this folder."""

from pathlib import Path


def chart_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")
