"""The order of the quick reference. Its words are the rules' docstrings and the charts' rows."""

from tableside.engine import Layout, Outline, Section
from tableside.engine.declarations.charts import Number
from tableside.engine.declarations.quoting import signed
from tableside.games.alpha_strike import end_phase, movement, profiles, turns
from tableside.games.alpha_strike.combat import (
    artillery,
    attack_rolls,
    blasts,
    criticals,
    damage,
    electronics,
    networks,
    physical,
    shells,
    shots,
    spotting,
    target_numbers,
    weapons,
)
from tableside.games.alpha_strike.equipment import cargo, mines, sensors, smoke, transport
from tableside.games.alpha_strike.views import terrain


def _modifier(row: Number) -> str:
    return signed(row.value)


def _gun_rules(gun: shells.Shell) -> str:
    rules = {"usual range modifiers": gun.cannon, "never aimed at a unit": gun.points_only}
    return ", ".join(rule for rule, has in rules.items() if has)


_RANGES = Layout(
    shots.RANGES,
    {"Up to": lambda row: f"{row.up_to}″", "Modifier": lambda row: signed(row.amount)},
)
_ARTILLERY = Layout(
    shells.ARTILLERY,
    {
        "Damage": lambda gun: f"{gun.damage}/{gun.splash}" if gun.splash else gun.damage,
        "Radius": lambda gun: f"{gun.core:g}″/" * (gun.core != gun.radius) + f"{gun.radius:g}″",
        "Scatter": lambda gun: f"{gun.scatter}″",
        "Range": lambda gun: f"{gun.nearest}–" * bool(gun.nearest) + f"{gun.reach}″",
    },
    remark=_gun_rules,
    title="Guns",
    note="Damage and radius are inner/outer. Scatter is for each point that the roll misses by.",
)

OUTLINE = Outline(
    (
        Section(
            "The turn",
            ("Initiative", turns.initiative),
            ("Uneven sides", turns.moves_in_pair),
            ("Combat", weapons.cease_fire),
            ("End Phase", end_phase.end_turn),
            ("Heat", end_phase.next_heat),
            ("Crashes", end_phase.end_unit_turn),
            ("Crippled", movement.crippled),
            ("Withdrawal", movement.withdraw),
            ("Victory", end_phase.verdict),
        ),
        Section(
            "Movement",
            ("Modes", movement.move),
            ("Distance", movement.allowance),
            ("Sprinting", turns.why_out_of_action),
            ("Hits and heat", profiles.effective_card),
            terrain.TERRAIN,
            terrain.CLIMBING,
            ("Mounting", transport.mount),
            ("Dismounting", transport.dismount),
            ("Carriers lost", transport.leave_wrecks),
            ("Cargo", cargo.load),
            ("Troop holds", transport.convert_hold),
        ),
        Section(
            "Weapon attacks",
            ("One attack", shots.why_not_attack),
            ("Target", weapons.attack),
            ("Declaring", weapons.open_fire),
            ("Target number", target_numbers.target_number),
            ("Hits", attack_rolls.roll_to_hit),
            ("Rolls", attack_rolls.roll_weapons),
            _RANGES,
            target_numbers.TO_HIT,
            Layout(target_numbers.SCREENS, {"": _modifier}),
            ("Terrain", shots.survey),
            ("Smoke", shots.smoke_on),
            ("Darkness", shots.light_on),
            ("Searchlights", sensors.switch_light),
            shots.DISTANCES,
        ),
        Section(
            "Damage",
            ("Value", weapons.weapon_damage),
            ("Minimal", damage.roll_minimal),
            ("Rear", weapons.bare_volley),
            ("No value", weapons.aim),
            ("Overheat", weapons.overheat_damage),
            ("Defences", damage.incoming_damage),
            ("Marking", damage.suffer),
            ("Riders", damage.hits_riders),
            Layout(damage.DAMAGE_NUMBERS, title="Damage numbers"),
        ),
        Section(
            "Critical hits",
            ("When", damage.critical_causes),
            ("Armoured parts", criticals.critical_roll),
            Layout(criticals.MECH_CRITICALS, dice="2D6"),
            Layout(criticals.VEHICLE_CRITICALS, dice="2D6"),
            Layout(criticals.PROTOMECH_CRITICALS, dice="2D6"),
            ("Effects", criticals.critical_hit),
            ("Ammunition", criticals.ammo_hit),
            ("Vehicles", criticals.motive_roll),
            Layout(criticals.MOTIVE_DAMAGE, dice="2D6"),
            Layout(criticals.ROLL_MODIFIERS, {"": _modifier}),
        ),
        Section(
            "Physical attacks",
            ("Who", physical.why_not_physical),
            ("Ramming", movement.why_not_ram),
            ("To hit", physical.physical),
            ("Damage", physical.physical_damage),
            ("To the attacker", physical.damage_to_attacker),
        ),
        Section(
            "Indirect fire and artillery",
            ("Indirect fire", spotting.indirect),
            ("Spotters", spotting.why_not_spot),
            ("Spotting", spotting.spot),
            ("Artillery", artillery.artillery),
            ("To hit", artillery.artillery_number),
            ("Scatter", blasts.impact_of),
            ("Blast", blasts.catch),
            _ARTILLERY,
        ),
        Section(
            "Mines, smoke and electronics",
            ("Laying mines", mines.lay_mines),
            ("Stacking", mines.sow),
            ("Entering", mines.enter_minefield),
            ("Explosion", mines.explode),
            ("Sweeping", mines.sweep),
            ("Smoke", smoke.age_smoke),
            mines.ROLLS,
            ("Sensors", sensors.drop_sensor),
            ("Crushing them", sensors.crush_sensor),
            ("Drones", electronics.link_drones),
            ("Drone links", electronics.check_links),
            ("C3", networks.c3_partners),
            ("ECM", electronics.under_ecm),
        ),
    )
)
