import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from tableside.club.forces import read_force
from tableside.errors import BadInput
from tableside.reading.document import Document


def pick(name, *children, type="upgrade", number=1, points=0, profiles=(), rules=(), primary=None):
    return {
        "name": name,
        "type": type,
        "number": number,
        "selections": children,
        "costs": [{"name": "points", "value": points}],
        "profiles": profiles,
        "rules": [{"name": rule} for rule in rules],
        "categories": [{"name": primary, "primary": True}] if primary else [],
    }


def unit(name, *children, **keys):
    return pick(name, *children, type="unit", **keys)


def model(name, *children, **keys):
    return pick(name, *children, type="model", **keys)


def profile(kind, name, **values):
    cells = [{"name": key.replace("_", " "), "$text": text} for key, text in values.items()]
    return {"name": name, "typeName": kind, "characteristics": cells}


def roster(system, *platoons, points=0):
    forces = [
        {"name": name, "catalogueName": "Armies of the soviet union", "selections": units}
        for name, units in platoons
    ]
    costs = [{"name": "points", "value": points}]
    return {"name": "Guards", "gameSystemName": system, "costs": costs, "forces": forces}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree):
    def element(tag, node):
        made = ElementTree.Element(tag)
        for key, value in node.items():
            if key == "$text":
                made.text = value
            elif isinstance(value, list | tuple):
                inner = key.replace("ies", "y").removesuffix("s")
                ElementTree.SubElement(made, key).extend(element(inner, each) for each in value)
            else:
                made.set(key, str(value))
        return made

    namespace = {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return ElementTree.tostring(element("roster", tree | namespace))


def as_zip(tree):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("Guards.ros", as_xml(tree))
    return packed.getvalue()


def read(tree, save=as_json):
    return read_force(Document("list.dat", save(tree)))


def essentials(unit):
    return tuple(unit.get(key) for key in ("quality", "models", "weapons", "points"))


RIFLE = profile("Weapon", "Rifle", Range='24"', Shots="1", Pen="-")
HULL = profile(
    "Vehicle", "Hull", Damage_Value="8+ (Light Tank)", Movement_Type="Tracked", Special_Rules="Slow"
)
SQUAD = unit(
    "Guards squad",
    pick("Experienced"),
    model("NCO", pick("Submachine gun", points=4), points=10),
    model("Rifleman", pick("Rifle", number=6, profiles=[RIFLE]), number=6, points=60),
    pick("Lucky flag", points=5),
    rules=["Stubborn", "Assault"],
)
TANK = model(
    "Little tank",
    pick("Veteran"),
    pick("Light anti-tank gun"),
    pick("Co-axial MMG"),
    profiles=[HULL],
    points=150,
)
LEADER = TANK | {"categories": [{"name": "Platoon command vehicle", "primary": True}]}
THIRD_EDITION = roster(
    "Bolt Action: Third Edition",
    ("Configuration", [pick("Late war")]),
    ("Rifle Platoon", [SQUAD]),
    ("Armoured Platoon", [TANK, LEADER]),
    points=379,
)


@pytest.mark.parametrize("save", [as_json, as_xml, as_zip])
def test_a_roster_of_models_with_weapons_reads_alike_in_each_container(save):
    force = read(THIRD_EDITION, save)
    squad, tank, leader = force.units
    assert essentials(squad) == ("regular", 7, {"smg": 1, "rifle": 6}, 79)
    assert squad["traits"] == ["stubborn", "Lucky flag"]
    assert essentials(tank) == ("veteran", None, {"light-at-gun": 1, "coaxial-mmg": 1}, 150)
    assert (tank["armour"], tank["mobility"], tank["traits"]) == (8, "tracked", ["slow"])
    assert (leader["role"], tank["role"]) == ("command", "mandatory")
    assert (force.name, force.points, force.settings) == ("Guards", 379, {"nation": "soviet-union"})
    assert (force.warnings, force.doubts) == ([], [])


def test_a_second_edition_roster_has_soldiers_and_weapons_as_upgrades():
    section = unit(
        "Infantry Section",
        pick("NCO", points=10),
        pick("Regular Soldier", number=7, points=70, profiles=[RIFLE]),
        pick("LMG", points=20),
        pick("SMG", number=2, points=6),
    )
    gun = profile("Artillery", "Light Howitzer", Range='48" (24-60)', Shots="1", Crew="4")
    quality = profile("Unit Quality", "Inexperienced", Morale="8")
    hull = profile("Vehicle", "Van", Type="Wheeled", Damage_Value="Soft-skin 6+", Transport="8")
    units = [
        section,
        pick("Old gun", profiles=[gun, quality]),
        unit("Van", profiles=[hull, quality]),
    ]
    force = read(roster("Bolt Action 2.0", ("Reinforced Platoon", units)))
    section, gun, van = force.units
    assert essentials(section) == ("regular", 8, {"lmg": 1, "smg": 2, "rifle": 4}, 106)
    assert essentials(gun) == ("inexperienced", 4, {"light-howitzer": 1}, None)
    assert (van["armour"], van["mobility"], van["transport"]) == (6, "wheeled", 8)
    assert "2nd-edition list" in force.warnings[0]
    assert 'Light howitzer: the list gives range 48" (24-60)' in force.warnings[1]


OFFICER = unit(
    "Platoon Commander",
    pick("Regular", points=30),
    pick("Replace rifle with submachine gun", points=4),
    pick("Additional Regular man", number=2, points=20),
    points=54,
    primary="Rifle Platoon",
)


@pytest.mark.parametrize("stated", [108, 0])
def test_costs_repeated_in_their_unit_count_once_and_each_commander_starts_a_platoon(stated):
    force = read(roster("Bolt Action 3ed", ("Army List", [OFFICER, OFFICER]), points=stated))
    assert essentials(force.units[0]) == ("regular", 3, {"smg": 1, "rifle": 2}, 54)
    assert [each["platoon"] for each in force.units] == ["Rifle Platoon", "Rifle Platoon 2"]


def test_an_lmg_listed_as_both_upgrade_and_gunner_is_one_lmg():
    men = model("LMG Gunner"), model("LMG Loader with rifle"), model("Rifleman", number=3)
    squad = unit("Squad", pick("Veteran"), pick("LMG Team (gunner and loader)"), *men)
    (squad,) = read(roster("Bolt Action 3ed", ("Army List", [squad]))).units
    assert essentials(squad) == ("veteran", 5, {"lmg": 1, "rifle": 3}, None)


def test_bare_names_give_generic_units_and_a_question_about_each_guess():
    tank = unit("Panzer IV", pick("Ausf. G", pick("Veteran")))
    units = [unit("Medium Mortar Team"), unit("Scout squad"), tank, unit("Mystery")]
    force = read(roster("Bolt Action 3ed", ("Army List", units)))
    assert force.units[0]["weapons"] == {"medium-mortar": 1}
    assert force.units[2]["name"] == "Panzer IV Ausf. G"
    assert [set(doubt.keys) for doubt in force.doubts] == [
        {"quality"},
        {"quality", "models", "weapons"},
        {"armour", "mobility", "weapons"},
        {"type", "quality", "models", "weapons"},
    ]
    assert force.warnings == [
        "Not in the list, and given what is usual: Medium Mortar Team (its weapon, 3 men)."
    ]


def test_a_choice_that_is_not_a_unit_is_reported():
    force = read(
        roster("Bolt Action 3ed", ("Rifle Platoon", [SQUAD, pick("Doctrine", pick("Dig"))]))
    )
    assert len(force.units) == 1
    assert "Doctrine, Dig" in force.warnings[0]


@pytest.mark.parametrize("save", [as_json, as_zip])
def test_another_games_roster_is_refused_by_naming_that_game(save):
    with pytest.raises(BadInput, match="this list is for Goblin Wars 3"):
        read(roster("Goblin Wars 3", ("Rifle Platoon", [SQUAD])), save)


SECOND, THIRD = "Bolt Action 2.0", "Bolt Action: Third Edition"


def one(system, selection):
    """The unit, and the keys that are asked about."""
    force = read(roster(system, ("Rifle Platoon", [selection])))
    return force.units[0], {key for doubt in force.doubts for key in doubt.keys}


def wrapped(name, weapon, number=1, **keys):
    return pick(name, pick(weapon, number=number), number=number, **keys)


def test_a_wrapper_is_neither_a_man_nor_a_second_weapon():
    options = wrapped("NCO SMG", "SMG"), wrapped("LMG", "LMG")
    rule = pick("Lorried infantry", rules=["Lorried infantry"])
    men = wrapped("Regular NCO", "Rifle", type="model"), wrapped("Regular Soldier", "Rifle", 9)
    fausts = wrapped("Panzerfaust", "Panzerfaust", 2)
    squad, asked = one(SECOND, unit("Squad", *options, fausts, rule, *men))
    assert (squad["models"], asked) == (10, set())
    assert squad["weapons"] == {"rifle": 7, "smg": 1, "lmg": 1, "panzerfaust": 2}


def test_an_officer_who_holds_his_men_is_one_of_them():
    leader = pick("Captain", pick("Regular"), pick("SMG"), wrapped("Regular Soldier", "SMG", 2))
    officer, asked = one(SECOND, unit("Officer", leader))
    assert essentials(officer) == ("regular", 3, {"smg": 3}, None)
    assert (officer["traits"], asked) == (["company-commander"], set())


def test_a_models_name_gives_its_unit_no_job():
    men = model("Sniper", pick("Rifle"), pick("Pistol")), model("Observer", pick("Rifle"))
    team, _ = one(THIRD, unit("Sniper Team", pick("Veteran"), *men))
    assert (team["models"], team["weapons"], team["traits"]) == (2, {"rifle": 1}, ["sniper"])


def test_a_gun_listed_under_armour_is_a_vehicle_with_a_question():
    gun = profile("Weapon", "Super-heavy anti-tank gun", Range='84"', Shots="1", Pen="+7")
    tank, asked = one(THIRD, unit("Mammut", pick("Regular"), profiles=[gun], primary="Armour"))
    assert (tank["type"], tank["weapons"]) == ("vehicle", {"super-heavy-at-gun": 1})
    assert asked == {"armour", "mobility"}


@pytest.mark.parametrize(
    ("names", "weapons"),
    [
        (["Front, Left, Rear Arc Turret-mounted MMG", "Hull-mounted, Rear-facing MMG"], {"mmg": 2}),
        (["Turret Rear-mounted MMG"], {"rear-mmg": 1}),
        (["Turret-mounted 75mm Medium AT Gun"], {"75mm-tank-gun": 1}),
        (["4 Light autocannons", "Twin MMG"], {"light-autocannon": 4, "mmg": 2}),
    ],
)
def test_a_mounted_weapon_is_read_with_its_count_and_mount(names, weapons):
    tow = profile("Ability", "Tow")
    tank, asked = one(
        THIRD, model("Tank", pick("Regular"), *map(pick, names), profiles=[HULL, tow])
    )
    assert (tank["weapons"], tank["tow"], asked) == (weapons, True, set())


def test_an_option_that_the_selections_do_not_show_is_asked_about():
    option = pick("Replace the gun with a light howitzer")
    assert one(THIRD, TANK | {"selections": [*TANK["selections"], option]})[1] == {"weapons"}


def page(name, composition, weapons, *options, rules="", listed=()):
    cells = {"Composition / Type": composition, "Weapons": weapons, "Rules and options": rules}
    profiles = [profile("Army Book Unit", name, **cells)]
    profiles += [profile("Special Rule", each) for each in listed]
    return one("Bolt Action 3ed", unit(name, pick("Regular"), *options, profiles=profiles))


def test_an_army_book_squad_is_its_page_changed_by_its_options():
    squad, asked = page(
        "Line Squad",
        "1 NCO and 4 men",
        "Rifles",
        pick("Add up to 6 men for +9pts each", number=3),
        pick("Up to 3 men may replace a rifle with an SMG for +3pts", number=2),
        pick("1 man may take a light machine gun for +20pts"),
        rules="Stubborn; Tank hunters (if grenades are bought)",
        listed=["Stubborn", "Tank hunters"],
    )
    assert essentials(squad) == ("regular", 8, {"smg": 2, "lmg": 1, "rifle": 4}, None)
    assert (squad["traits"], asked) == (["stubborn"], set())


def test_an_army_book_vehicle_has_its_main_gun_replaced():
    arms = "1 light howitzer with co-axial MMG and 2 hull MMGs"
    option = pick("Exchange the main gun for a heavy anti-tank gun for +60pts")
    tank, asked = page("Mammut", "9+ (medium tank) Transport 4 Tow None", arms, option)
    assert tank["weapons"] == {"heavy-at-gun": 1, "coaxial-mmg": 1, "mmg": 2}
    assert (tank["armour"], tank["mobility"], tank["transport"]) == (9, "tracked", 4)
    assert (tank.get("tow"), asked) == (None, set())


@pytest.mark.parametrize(
    ("composition", "weapons", "options", "key"),
    [
        ("7+ (armoured carrier)", "1 MMG", [], "mobility"),
        ("9+ (medium tank)", "1 heat ray and 1 MMG", [], "weapons"),
        ("9+ (medium tank)", "1 MMG", ["Replace the HMG with a light howitzer"], "weapons"),
        ("1 NCO and 4 men", "Rifles", ["Replace a rifle with an SMG, or with a pistol"], "weapons"),
        ("1 NCO and 4 men", "Rifles", ["Additional Veteran man"], "quality"),
    ],
)
def test_what_a_page_leaves_open_is_asked(composition, weapons, options, key):
    assert page("Mammut", composition, weapons, *map(pick, options))[1] == {key}
