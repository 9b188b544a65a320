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

bolt_ons.step("Before play", carrying.bolt_it_on)
bolt_ons.step("Moving", jump_packs.move_with_item, jump_packs.pack_distance)
bolt_ons.step(
    "Drones", drones.follow_controller, drones.spot_as_controller, drones.fall_with_launcher
)
bolt_ons.step("Firing", launchers.aim_mortar, launchers.direct_hits)
bolt_ons.step("When hit", shields.block, carrying.roll_for_loss)
bolt_ons.step("End Phase", carrying.lose_in_the_end_phase)
