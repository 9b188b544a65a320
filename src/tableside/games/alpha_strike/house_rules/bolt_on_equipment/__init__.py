"""One piece of equipment bolted to the outside of a unit."""

from typing import Literal

from tableside.engine import HouseRule, Options, option


class Settings(Options):
    """The rulings that a club may change."""

    loss_on: int = option(5, "An item is destroyed on a D6 of", low=2, high=7)
    loss_roll: Literal["attack", "point"] = option(
        "attack", "Roll for its loss", words={"attack": "Once an attack", "point": "For each point"}
    )
    lost_at_once: bool = option(False, "A destroyed item stops working at once")
    slows_jets: bool = option(True, "Weight also slows built-in jump jets")
    blocks: Literal["attempt", "success"] = option(
        "attempt",
        "Each turn, a shield gets",
        words={"attempt": "One attempt", "success": "Attempts until one succeeds"},
    )
    shields_face_front: bool = option(False, "Shields block only direct attacks from the front")
    asterisk_rolls: bool = option(False, "1* and 2* add a 0* roll")
    harms_battle_armour: bool = option(False, "Anti-infantry items also harm battle armour")
    far_mortars: bool = option(False, "Mortars take a further +3 beyond sight")
    scatter_hits_directly: bool = option(True, "A scattered shell can score a direct hit")
    pack_keeps_tmm: bool = option(False, "A jump pack costs no TMM while it jumps")
    drones_airborne: bool = option(True, "Drones get the +1 for airborne targets")
    drones_jammed: bool = option(False, "Enemy ECM stops a drone from spotting")
    drones_own_movement: bool = option(False, "A spotting drone uses its own movement")
    smoke_rolls: bool = option(False, "Smoke is aimed like a mortar, and may scatter")
    smoke_at_once: bool = option(False, "Smoke appears at once, counting that turn")


bolt_ons = HouseRule(
    "bolt-on-equipment",
    title="Bolt-on equipment",
    summary="Each unit may carry one item, from shields and mortars to drones.",
    options=Settings,
    suggests=["anti-infantry-damage"],
)
