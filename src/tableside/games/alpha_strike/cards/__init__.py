"""A unit's printed card, and the notation it is written in."""

from tableside.games.alpha_strike.cards.card import Card, UnitType, point_value
from tableside.games.alpha_strike.cards.damage import (
    MINIMAL,
    NO_DAMAGE,
    Damage,
    DamageValue,
    parse_damage,
    parse_damage_line,
)
from tableside.games.alpha_strike.cards.moves import Move, parse_move, tmm_for
from tableside.games.alpha_strike.cards.specials import Special, Specials, parse_specials

__all__ = [
    "MINIMAL",
    "NO_DAMAGE",
    "Card",
    "Damage",
    "DamageValue",
    "Move",
    "Special",
    "Specials",
    "UnitType",
    "parse_damage",
    "parse_damage_line",
    "parse_move",
    "parse_specials",
    "point_value",
    "tmm_for",
]
