"""The files that hold the game's numbers and tables."""

from pathlib import Path

ATTACKS = Path(__file__).with_name("attacks.toml")
DAMAGE = Path(__file__).with_name("damage.toml")
EQUIPMENT = Path(__file__).with_name("equipment.toml")
MOVEMENT = Path(__file__).with_name("movement.toml")
