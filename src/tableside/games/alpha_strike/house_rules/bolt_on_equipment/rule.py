"""The house rule with all its parts laid on."""

from tableside.games.alpha_strike.house_rules.bolt_on_equipment import (
    bolt_ons,
    carrying,
    drones,
    jump_packs,
    launchers,
    shields,
    views,
)

__all__ = ["bolt_ons", "carrying", "drones", "jump_packs", "launchers", "shields", "views"]
