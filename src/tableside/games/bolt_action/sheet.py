"""The order of the quick reference. Its words are the rules' docstrings and the charts' rows."""

from tableside.engine import Layout, Outline, Section
from tableside.games.bolt_action import (
    actions,
    activation,
    armament,
    assaults,
    bag,
    cards,
    close_quarters,
    gunnery,
    hits,
    indirect,
    leaders,
    losses,
    markers,
    morale,
    mustering,
    orders,
    reactions,
    selectors,
    shooting,
    smoke,
    support,
    transports,
    turns,
    vehicles,
    victory,
    volleys,
    weapons,
)


def _weapon_rules(weapon: weapons.Weapon) -> str:
    rules = {
        "indirect {}–{}″".format(*weapon.indirect or (0, 0)): weapon.indirect,
        f"{weapon.hits} hits": weapon.hits != weapons.ONE,
        f"on horseback as a {weapon.on_horseback}": weapon.on_horseback,
        "assault": weapon.assault,
        "team": weapon.team,
        "fixed": weapon.fixed,
        "towed": weapon.towed,
        "one shot": weapon.one_shot,
        "shaped charge": weapon.shaped_charge,
        f"smoke {weapon.smoke}″": weapon.smoke,
    }
    return ", ".join(rule for rule, has in rules.items() if has)


def _national_rules(nation: cards.Nation) -> str:
    known = cards.TRAITS.printed
    labels = [known[trait].label if trait in known else trait for trait in nation.traits]
    by_hand = nation.by_hand and f"Left to the players: {nation.by_hand}"
    return ". ".join(filter(None, (", ".join(labels), by_hand)))


def _slots(selector: selectors.Selector) -> str:
    return ", ".join(
        f"{fewest if fewest == most else f'{fewest}–{most}'} {slot.replace('-', ' ')}"
        for slot, (fewest, most) in selector.slots.items()
    )


_WEAPONS = Layout(
    weapons.WEAPONS,
    {
        "Range": lambda weapon: f"{weapon.range}″" if weapon.range else "",
        "Shots": lambda weapon: weapon.shots,
        "Pen": lambda weapon: f"+{weapon.pen}" if weapon.pen else "",
        "HE": lambda weapon: f"{weapon.he}″" if weapon.he else "",
    },
    remark=_weapon_rules,
    title="Weapon",
)

OUTLINE = Outline(
    (
        Section(
            "Orders",
            ("The bag", bag.draw),
            ("Fire", actions.fire),
            ("Advance", actions.advance),
            ("Run", actions.run),
            ("Ambush", actions.ambush),
            ("Rally", actions.rally),
            ("Down", actions.down),
            ("Activation", activation.activate),
            ("Snap to action", leaders.can_be_snapped),
            ("Chains", leaders.extra_dice),
            ("One die", markers.acts_together),
            Layout(
                leaders.LEADERS,
                {
                    "Morale": lambda rank: f"{rank.bonus:+}",
                    "Snaps": lambda rank: rank.dice,
                    "Reach": lambda rank: f"{rank.reach}″",
                },
            ),
        ),
        Section(
            "Order tests and morale",
            ("Order test", activation.must_test),
            ("The roll", morale.morale),
            ("Leaders", morale.leadership),
            ("Naturals", morale.roll_order_test),
            ("Pass", activation.pass_order_test),
            ("Fail", activation.fail_order_test),
            activation.FUBAR,
            ("Friendly fire", activation.friendly_fire),
            ("Panic", activation.panic),
            Layout(
                cards.QUALITY,
                {"Morale": lambda row: row.morale, "Damaged on": lambda row: f"{row.damage}+"},
            ),
            morale.MODIFIERS,
            ("Morale check", morale.morale_check),
            ("Casualties", losses.casualty_check),
            ("Failure", losses.fail_casualty_check),
            ("Rout", losses.rout_value),
            leaders.TESTS,
            ("Green troops", losses.first_blood),
            losses.GREEN,
        ),
        Section(
            "Movement",
            Layout(
                armament.MOVEMENT,
                {"Advance": lambda rate: f"{rate.advance}″", "Run": lambda rate: f"{rate.run}″"},
                remark=lambda rate: rate.terrain,
                title="Rates",
            ),
            ("Guns", armament.can_move),
            ("Dismounting", actions.dismount),
            ("Boarding", transports.cannot_board),
            ("Empty transports", transports.abandon_transport),
        ),
        Section(
            "Shooting",
            ("Targets", shooting.find_targets),
            ("Declaring", actions.declared),
            ("Reactions", reactions.reactions),
            ("From Ambush", actions.spring_ambush),
            ("Sequence", hits.resolve),
            ("Dice", gunnery.dice_of),
            ("To hit", gunnery.to_hit),
            gunnery.TO_HIT,
            Layout(volleys.SHOOTING, title="Shooting numbers"),
            ("Pinning", gunnery.pins_caused),
            ("Armour", gunnery.can_pin),
            losses.PINS,
            ("Saves", gunnery.cover_save),
            Layout(
                gunnery.COVER,
                {"": lambda row: f"{row.value}+" + ", so none unless modified" * (row.value > 6)},
            ),
            gunnery.COVER_SAVE,
            ("Damage", gunnery.damage_roll),
            gunnery.DAMAGE,
        ),
        Section(
            "Weapons",
            _WEAPONS,
            ("Shells", hits.hits_scored),
            Layout(
                weapons.HIGH_EXPLOSIVE,
                {
                    "Pen": lambda row: f"+{row.pen}",
                    "Pins": lambda row: row.pins,
                    "Hits in a building": lambda row: row.in_building,
                },
            ),
            ("Indirect fire", indirect.ranging_in),
            ("Moving targets", markers.relocate),
            ("Spotters", indirect.cannot_spot),
            ("Flame", shooting.flame_check),
            ("Fuel", shooting.burn_fuel),
            ("Smoke", smoke.fire_smoke),
            ("Stray smoke", smoke.smoke_misses),
            smoke.SMOKE,
        ),
        Section(
            "Vehicle damage",
            ("Results", hits.damage_results),
            hits.FULL_DAMAGE,
            hits.SUPERFICIAL_DAMAGE,
            ("Modifiers", gunnery.result_bonus),
            ("Stunned", vehicles.stun),
            ("Immobilised", vehicles.immobilise),
            ("On fire", vehicles.catch_fire),
            ("Turrets", vehicles.turret_jam),
            gunnery.VEHICLES,
            ("Bailing out", losses.bail_out),
            losses.WRECKS,
        ),
        Section(
            "Close quarters",
            ("Who", assaults.cannot_assault),
            ("Defensive fire", assaults.defensive_fire),
            ("First blow", close_quarters.strikes_first),
            ("Blows", close_quarters.blows),
            ("Rounds", close_quarters.fight_round),
            ("Result", close_quarters.melee),
            ("Afterwards", close_quarters.regroup),
            close_quarters.REGROUPING,
            ("Against vehicles", assaults.assault_vehicle),
            Layout(close_quarters.CLOSE_QUARTERS, title="Close quarters numbers"),
        ),
        Section(
            "Support",
            ("Observers", support.call_support),
            support.ARRIVAL,
            support.BARRAGE,
            ("Aircraft", support.air_strike),
            support.BOMBARDMENT,
            smoke.SUPPORT_DICE,
        ),
        Section(
            "The turn and the game",
            ("End of the turn", turns.end_turn),
            ("Keeping orders", turns.may_keep_order),
            ("Victory", victory.verdict),
            orders.SCENARIO,
        ),
        Section(
            "Forces",
            ("Platoons", mustering.inspect),
            Layout(selectors.SELECTORS, remark=_slots),
            mustering.POINTS,
            Layout(cards.TRAITS, remark=lambda row: row.text + " Apply it by hand." * row.manual),
            Layout(cards.NATIONS, remark=_national_rules),
        ),
    )
)
