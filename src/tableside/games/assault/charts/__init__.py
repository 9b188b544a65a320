"""Assault's charts, as TOML."""

from pathlib import Path

CHARTS = Path(__file__).parent
