import json

import pytest

from tableside.club.forces import read_force
from tableside.errors import BadInput
from tableside.reading.document import Document


def line(name, quantity=None, reach="", shots="", pen="", notes=""):
    item = {"IsVehicle": "false", "ItemName": name, "ItemRange": reach, "ItemROF": shots}
    counted = {"ItemQuantity": quantity, "ItemPEN": pen} if quantity else {"ItemPen": pen}
    return item | counted | {"ItemNotes": notes}


def hull(damage, mobility="Tracked", seats="-", notes=""):
    item = {"IsVehicle": "true", "ItemQuantity": 1, "ItemMobility": mobility}
    return item | {"ItemTransport": seats, "ItemDamageValue": damage, "ItemNotes": notes}


def entry(name, *items, section="Infantry", points="50", skill="Regular"):
    keys = {"SectionName": section, "UnitName": name, "UnitPoints": points, "UnitSkill": skill}
    return keys | {"UnitItems": items}


def army(*platoons, kind="Rifle", **root):
    title = f"** v3 Armies of the U.S. - {kind} Platoon ** (LW)"
    tree = {"Platoons": [{"PlatoonName": title, "Units": units} for units in platoons], **root}
    return read_force(Document("Dog Company.json", json.dumps(tree).encode()))


SQUAD = entry(
    "Ranger squad",
    line("NCO with Submachine gun", 1, '12"', "2", notes="Assault "),
    line("Infantry with Rifle", 6, '24"', "1"),
    line("Infantry with Light Machine gun (requires loader)", 1, '36"', "4"),
    line("Panzerfaust", 2, '12"', "1", "+6", "One-shot, Shaped Charge"),
    line("Anti-tank grenades", notes="Tank hunters"),
    skill="Veteran",
)


def test_a_squad_is_counted_from_its_lines_and_the_loader_gives_up_his_rifle():
    force = army([SQUAD], TotalPoints=50, OrderDice=1)
    assert force.units == [
        {
            "name": "Ranger squad",
            "platoon": "Rifle Platoon",
            "type": "infantry",
            "quality": "veteran",
            "models": 8,
            "weapons": {"smg": 1, "rifle": 5, "lmg": 1, "panzerfaust": 2},
            "traits": ["tank-hunters"],
            "points": 50,
        }
    ]
    assert (force.name, force.settings) == ("Dog Company", {"nation": "united-states"})
    assert (force.warnings, force.doubts) == ([], [])


def test_a_teams_crew_comes_from_its_notes_and_its_spotter_is_not_one_of_them():
    notes = 'Team (4 men), Fixed, Indirect fire, HE (3") '
    mortar = line("Heavy Mortar team", 1, '12"-72"', "1", "HE", notes)
    (unit,) = army([entry("Mortar", mortar, line("Spotter", notes="Spotter"))]).units
    assert (unit["models"], unit["weapons"], unit["traits"]) == (
        4,
        {"heavy-mortar": 1},
        ["spotter"],
    )


def test_a_gun_is_artillery_and_a_medic_is_unarmed():
    gun = line("Medium anti-tank gun", 1, '60"', "1", "+5", "Team (3 men), Fixed, Gun shield")
    medic = entry("Medic", line("Medic", 1, notes="Medics"), line("Unarmed Infantry", 1))
    gun, medic = army([entry("57mm M1", gun), medic]).units
    assert (gun["type"], gun["models"], gun["traits"]) == ("artillery", 3, ["gun-shield"])
    assert (medic["models"], medic.get("weapons"), medic["traits"]) == (2, None, ["medic"])


def test_the_command_vehicle_option_joins_its_tank_and_the_next_tank_is_mandatory():
    guns = (
        line("Turret-mounted medium anti-tank gun", None, '60"', "1", "+5", '(75mm) HE (2")'),
        line("Co-axial MMG", None, '36"', "3", notes="Wet stowage (late, rare)"),
    )
    tank = entry("Tank", hull("9+", notes="Easily catches fire"), *guns, section="Vehicle")
    rule = line("Command Vehicle special rule")
    option = entry("Command Vehicle rule", rule, section="Options", points="10", skill="")
    force = army([tank | {"SectionName": "Command Vehicle"}, tank, option, tank], kind="Armoured")
    assert [(unit["role"], unit["points"]) for unit in force.units] == [
        ("command", 60),
        ("mandatory", 50),
        ("optional", 50),
    ]
    assert force.units[0]["weapons"] == {"75mm-tank-gun": 1, "coaxial-mmg": 1}
    traits = ["easily-catches-fire", "Wet stowage (late, rare)", "command-vehicle"]
    assert force.units[0]["traits"] == traits


def test_an_unarmed_transport_stays_unarmed():
    force = army([entry("Lorry", hull("6+", "Wheeled", "12, tows a light gun"))])
    (unit,) = force.units
    assert (unit["transport"], unit["tow"], unit.get("weapons")) == (12, True, None)
    assert force.doubts == []


def test_second_edition_figures_are_warned_of_once():
    team = entry("MG", line("Medium Machine gun team", 1, '36"', "5", notes="Team (3 men)"))
    (warning,) = army([team, team]).warnings
    assert "MMG: the list gives 5 shots" in warning
    assert "6 shots" in warning


def test_a_strange_weapon_is_matched_by_its_figures_or_else_kept_and_asked_about():
    like_a_bazooka = line("Stovepipe team", 1, '24"', "1", "+5", "Team (2 men)")
    like_nothing = line("Rocket rail", 1, '99"', "7", "+1", "Team (2 men)")
    force = army([entry("Pipes", like_a_bazooka), entry("Rails", like_nothing)])
    assert force.units[0]["weapons"] == {"bazooka": 1}
    assert force.units[1]["traits"] == ['Rocket rail: 99", shots 7, Pen +1']
    assert [(doubt.unit, doubt.keys) for doubt in force.doubts] == [(1, ("weapons",))]


def test_totals_that_disagree_with_the_units_are_not_accepted():
    force = army([SQUAD], TotalPoints=70, OrderDice=2)
    assert force.warnings == ["The list says 2 order dice, but 1 units were found."]
    assert "says 70 points, but its units add up to 50" in force.doubts[0].question


def test_two_platoons_of_a_kind_stay_apart():
    platoons = [unit["platoon"] for unit in army([SQUAD], [SQUAD]).units]
    assert platoons == ["Rifle Platoon", "Rifle Platoon 2"]


def test_a_list_past_the_limits_is_refused():
    with pytest.raises(BadInput, match="more than 400 units"):
        army(*[[]] * 401)
    with pytest.raises(BadInput, match="more than 300 lines in one unit"):
        army([entry("Horde", *[line("Infantry", 1)] * 301)])


def test_a_bad_number_is_refused_by_its_place():
    with pytest.raises(BadInput, match=r"Dog Company\.json, Platoons #1 Units #2 UnitPoints"):
        army([SQUAD, SQUAD | {"UnitPoints": "lots"}])


def test_men_who_have_a_weapon_in_addition_are_not_more_men():
    extra = line("men have Panzerfaust in addition to other weapons", 2, '12"', "1", "+6")
    gunner = line("Infantry with LMG (requires loader)", 1, '36"', "5", notes="Hitlers Buzz Saw")
    men = line("NCO with SMG", 1, '12"', "2"), line("Infantry with Rifle", 6, '24"', "1")
    force = army([entry("Line squad", *men, gunner, extra)])
    (unit,) = force.units
    assert (unit["models"], unit["traits"], force.doubts) == (8, ["rapid-machine-guns"], [])
    assert unit["weapons"] == {"rifle": 5, "smg": 1, "lmg": 1, "panzerfaust": 2}


@pytest.mark.parametrize(
    ("figures", "weapons"),
    [
        (('48"', "8", "+2", 'Flak, HE (1")'), {"light-autocannon": 4}),
        (('36"-72"', "1", "HE", 'HE (3"), Multiple launcher'), {"heavy-mortar": 1}),
        (('48"(30-60")', "1", "HE", 'Howitzer, HE (2")'), {"light-howitzer": 1}),
        (('72"', "1", "+6", 'HE (2")'), {"heavy-at-gun": 1}),
    ],
)
def test_a_gun_under_its_makers_name_is_known_by_its_figures(figures, weapons):
    *figures, notes = figures
    gun = line("Model 38", 1, *figures, f"Team (3 men), Fixed, {notes}")
    force = army([entry("Model 38", gun, section="Artillery")])
    (unit,) = force.units
    assert (unit["type"], unit["models"], unit["weapons"]) == ("artillery", 3, weapons)
    assert force.doubts == []


def test_a_wagon_softer_than_a_soft_skin_is_asked_about_and_is_no_tank():
    force = army([entry("Wagon", hull("3+", "Wheeled", "6"))])
    (unit,) = force.units
    assert (unit["armour"], unit.get("weapons"), force.doubts[0].keys) == (6, None, ("armour",))


def test_men_with_no_quantity_are_asked_about():
    force = army([entry("Squad", line("NCO with SMG"), line("Infantry with Rifle", 4))])
    assert (force.units[0]["models"], force.doubts[0].keys) == (5, ("models",))


def test_more_weapons_than_men_are_asked_about():
    spare = line("Submachine gun", None, '12"', "2")
    (doubt,) = army([entry("Squad", line("Infantry with Rifle", 1, '24"', "1"), spare)]).doubts
    assert "1 man cannot carry 2 weapons" in doubt.question
