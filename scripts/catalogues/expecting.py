"""What a catalogue says that a chosen unit is, by another route than the reader's.

The reader knows a weapon by its name, and men by how selections nest. Here a weapon is known by
its figures, and men by the catalogue's groups, which the roster leaves out. Weapons are then dealt
to the men one by one. What the catalogue says only in words is in model-labelled tables.
"""

import re
from collections import Counter
from typing import Any

from catalogues.building import Info, Pick

Unit = dict[str, Any]

UNSAID = "not in the catalogue"  # the reader must ask, or warn of what it supplied
UNCLEAR = "unclear, or not in our charts"  # the reader must ask

# By range, shots and Pen.
FIGURES = {
    "pistol": [(6, 1, 0)],
    "rifle": [(24, 1, 0)],
    "smg": [(12, 2, 0)],
    "assault-rifle": [(18, 2, 0)],
    "lmg": [(36, 4, 0), (36, 2, 0)],
    "mmg": [(36, 6, 0), (36, 5, 0), (36, 3, 0)],
    "hmg": [(48, 6, 1), (48, 3, 1)],
    "anti-tank-rifle": [(48, 1, 2), (36, 1, 2)],
    "panzerfaust": [(12, 1, 6)],
    "panzerschreck": [(24, 1, 6)],
    "light-autocannon": [(48, 2, 2)],
    "heavy-autocannon": [(72, 2, 3)],
    "light-at-gun": [(48, 1, 4)],
    "medium-at-gun": [(60, 1, 5)],
    "heavy-at-gun": [(72, 1, 6)],
    "super-heavy-at-gun": [(84, 1, 7)],
}
HOWITZERS = {(48, "2"): "light-howitzer", (60, "3"): "medium-howitzer", (72, "4"): "heavy-howitzer"}
MORTARS = {(12, "1"): "light-mortar", (12, "2"): "medium-mortar", (12, "3"): "heavy-mortar"}
NEED_A_LOADER = ("lmg", "flamethrower")

RULES = {
    "stubborn": ["stubborn"],
    "fanatics": ["fanatics"],
    "shirkers": ["shirkers"],
    "green": ["green"],
    "tough-fighters": ["tough fighters"],
    "tank-hunters": ["tank hunters"],
    "infiltrators": ["infiltrator", "infiltrators"],
    "cavalry": ["cavalry"],
    "motorcycles": ["motorcycles", "motorbikes"],
    "gun-shield": ["gun shield"],
    "spotter": ["spotter"],
    "recce": ["recce"],
    "open-topped": ["open topped"],
    "command-vehicle": ["command vehicle"],
    "one-man-turret": ["one man turret"],
    "slow": ["slow"],
    "slow-load": ["slow load"],
    "fast": ["fast"],
    "unreliable": ["unreliable"],
    "armoured-all-round": ["armoured all round"],
    "weak-sides": ["weak sides", "weak side armour"],
    "reinforced-front": [
        "reinforced front armour",
        "reinforced frontal armour",
        "heavy frontal armour",
    ],
}
POSTS = {
    "Officer": "officer",
    "Platoon Commander": "officer",
    "High Ranking Officer": "company-commander",
    "Company Commander": "company-commander",
    "Medic": "medic",
    "Medic Team": "medic",
    "Sniper Team": "sniper",
    "Air Forward Observer": "air-observer",
    "Air": "air-observer",
    "Artillery Forward Observer": "artillery-observer",
    "Artillery": "artillery-observer",
}
TRAITS = {*RULES, *POSTS.values()}  # those that are compared
NOT_UNITS = ("Theatre Selector", "Command Vehicle Options", "Points Adjuster", "Configuration")
GROUPS_OF_MEN = ("Members", "Additional Men", "Rank", "Observer")

# Options with no rule or profile attached, by some words of each: the first row that fits counts.
# A number is a change to so many of a weapon, and "*" stands for every weapon.
OPTIONS: dict[str, Unit] = {
    ", or with a": {"weapons": UNCLEAR},
    "can also been given": {"weapons": UNCLEAR},
    "it may then be given": {"weapons": UNCLEAR, "transport": 0, "trait": None},
    "with a low-velocity": {"weapons": UNCLEAR},
    "upgraded to infiltrators": {"trait": "infiltrators"},
    "anti-tank grenades": {"trait": "tank-hunters"},
    "horses": {"trait": "cavalry"},
    "motorcycles": {"trait": "motorcycles"},
    "spotter": {"trait": "spotter"},
    "gun shield": {"trait": "gun-shield"},
    "made shirkers": {"trait": "shirkers"},
    "confers the command": {"trait": "command-vehicle"},
    "armoured cab": {"armour": 7, "trait": "open-topped"},
    "crew to 2": {"models": 2},
    "capacity 14": {"transport": 14},
    "capacity to 14": {"transport": 14},
    "capacity to 15": {"transport": 15, "tow": True},
    "5 and towing": {"transport": 5, "tow": True},
    "5 men and towing": {"transport": 5, "tow": True},
    "lose transport": {"transport": 0, "mmg": 1},
    "replace all weapons": {"*": 0, "light-autocannon": 1, "coaxial-mmg": 1, "trait": "recce"},
    "recce": {"trait": "recce"},
    "open-topped": {"trait": "open-topped"},
    "to medium howitzer": {"light-howitzer": -1, "medium-howitzer": 1},
    "with a super-heavy": {"heavy-at-gun": -1, "super-heavy-at-gun": 1},
    "gun with a flamethrower": {"heavy-at-gun": -1, "vehicle-flamethrower": 1},
    "gun for a heavy anti": {"medium-at-gun": -1, "heavy-at-gun": 1},
    "gun for a heavy howitzer": {"medium-howitzer": -1, "heavy-howitzer": 1},
    "(pak38)": {"light-at-gun": -1, "medium-at-gun": 1},
    "light autocannon with 4": {"light-autocannon": 3},
    "heavy autocannon with 4": {"heavy-autocannon": -1, "light-autocannon": 4},
    "mmgs with a light auto": {"mmg": -2, "light-autocannon": 1},
    "mmg with a light auto": {"mmg": -1, "light-autocannon": 1},
    "mmg for panzerbüchse": {"mmg": -1, "light-at-gun": 1},
    "gun with a medium howitzer": {"heavy-at-gun": -1, "medium-howitzer": 1},
    "launcher for a forward": {"heavy-mortar": -1, "heavy-at-gun": 1},
    "medium mortar": {"light-autocannon": -1, "medium-mortar": 1},
    "with an anti-tank rifle": {"light-at-gun": -1, "anti-tank-rifle": 1},
    "wurfrahmen": {"heavy-mortar": 1},
    "mmg for a pintle": {},
    "mmg to a mmg": {},
    "co-axial mmg": {"coaxial-mmg": 1},
    "mmg": {"mmg": 1},
}
# The same for options that arm one man, or add one.
MENS_OPTIONS = {
    "panzerfaust": "panzerfaust",
    "light machine gun": "lmg",
    "lmg (": "lmg",
    "flamethrower": "flamethrower",
    "assault rifle": "assault-rifle",
    "submachine": "smg",
    "with smg": "smg",
    "sturmpistole": UNCLEAR,
    "grb-39": UNCLEAR,
    "pistol": "pistol",
    "add up to": "man",
    "accompanied": "man",
    "additional": "man",
}
# Special rules that an army book entry gives only in the course of a paragraph.
RULES_IN_PROSE = {
    "Brandenburger Special Forces Squad": {"tough-fighters", "fanatics"},
    "Volksgrenadier Squad": {"green"},
    "Hitler Youth Squad": {"green"},
}
# Army book entries whose weapon profiles are not what their own page says.
MISPRINTS: dict[str, Any] = {
    "Truck": {},
    "150MM Nebelwerfer 41": {"heavy-mortar": 1},
    "Borgward Wanze Ausf. C": {"panzerschreck": 1},
    "Neubaufahrzeug PzKpw V Man A": {"light-howitzer": 1, "light-at-gun": 1, "mmg": 2},
    "Flamethrower Team": UNCLEAR,
    "Sturmtiger": UNCLEAR,
}


def expected(unit: Pick) -> Unit:
    """The keys that the unit should be read with."""
    picks = list(unit.walk())
    page = next((pick for pick in picks if pick.profiles("Army Book Unit")), None)
    hull = next((info for pick in picks for info in pick.profiles("Vehicle")), None)
    categories = {name for name, _ in unit.entry.categories}
    is_vehicle = hull or (page and categories & {"Armour", "Transport"})
    is_compulsory_gun = categories & {"Compulsory Vehicles", "Compulsory Units"} and _crew(unit)
    is_gun = is_compulsory_gun or categories & {"Artillery", "AT_OR_AA_OR_FA_FORCE_ORG"}
    keys: Unit = {"type": "vehicle" if is_vehicle else "artillery" if is_gun else "infantry"}
    keys |= {"quality": _quality(picks), "points": max(0, round(sum(pick.cost for pick in picks)))}
    keys["traits"] = set() if is_vehicle else _post(unit)
    if page:
        _from_page(keys, page, picks)
    else:
        keys["traits"] |= _rules(picks)
        keys |= _from_hull(hull, picks) if hull else _from_men(unit, keys["traits"])
    weapons = keys["weapons"]
    profiles = "".join(info.name for pick in picks for info in pick.profiles("Weapon"))
    if "cavalry" in keys["traits"] and "Cavalry car" in profiles.replace(" Car", " car"):
        weapons["cavalry-carbine"] = weapons.pop("rifle", 0)
    keys["weapons"] = UNCLEAR if weapons == UNCLEAR or UNCLEAR in +weapons else dict(+weapons)
    if keys.get("armour", 6) < 6:
        keys["armour"] = keys["traits"] = UNCLEAR
    return keys


def _quality(picks: list[Pick]) -> str:
    spellings = {"Inexperienced": "inexperienced", "Regular": "regular", "Veteran": "veteran"}
    spellings["Experienced"] = "regular"
    words = (pick.name.removeprefix("Additional ").split()[0] for pick in picks[1:])
    found = {spellings[word] for word in words if word in spellings}
    return found.pop() if len(found) == 1 else UNCLEAR


def _post(unit: Pick) -> set[str]:
    titles = [unit.entry.name]
    if "Observer" in unit.entry.name:
        titles = [pick.entry.name for pick in unit.walk()]
    return {POSTS[title] for title in titles if title in POSTS} or (
        {UNCLEAR} if "Observer" in unit.entry.name else set()
    )


def _traits(names: list[str]) -> set[str]:
    plain = {name.partition("(")[0].replace("-", " ").strip(" .").lower() for name in names}
    return {trait for trait, spellings in RULES.items() if plain.intersection(spellings)}


def _rules(picks: list[Pick]) -> set[str]:
    names = [info.name for pick in picks for info in pick.infos if not info.type]
    cells = (info.cells.get("Special Rules", "") for pick in picks for info in pick.infos)
    names += [name for cell in cells for name in cell.split(",")]
    names += [pick.name for pick in picks[1:] if pick.entry.type == "upgrade"]
    given = (_option(pick).get("trait") for pick in picks if pick.name.startswith("Any unit"))
    return _traits(names) | set(filter(None, given))


def _weapon(profile: Info) -> str | None:
    """None for what does not shoot."""
    cells = profile.cells
    pen, special = cells.get("Pen", cells.get("Penetration", "")), cells["Special Rules"]
    ranges = [int(each) for each in re.findall(r"\d+", cells["Range"])]
    if not ranges:
        by_rule = {"Multiple Launcher": "heavy-mortar", "See unit description": "rifle"}
        is_doubled = profile.name == "Rocket launcher"
        return None if is_doubled else next((by_rule[k] for k in by_rule if k in special), None)
    if "Flamethrower" in special:
        return "flamethrower" if ranges[0] == 6 else "vehicle-flamethrower"
    if pen == "HE":
        template = "".join(re.findall(r'HE ?\((\d)"', special))
        return (HOWITZERS | MORTARS).get((ranges[0], template), UNCLEAR)
    figures = ranges[0], int(cells["Shots"]), int(re.sub(r"\D", "", pen) or 0)
    return next((key for key in FIGURES if figures in FIGURES[key]), UNCLEAR)


def _held(pick: Pick) -> list[str]:
    """The weapons on one selection's own profiles."""
    profiles = [] if pick.name == "None" else pick.profiles("Weapon")
    return list(dict.fromkeys(filter(None, map(_weapon, profiles))))


def _mounted(picks: list[Pick]) -> Counter[str]:
    weapons: Counter[str] = Counter()
    for pick in picks:
        first = pick.name.split()[0]
        count = int(first) if len(first) == 1 and first.isdigit() and pick is not picks[0] else 1
        count *= 2 if " twin " in pick.name.lower() else 1
        held = _held(pick) or ["mmg"] * pick.name.strip().startswith("MMG with")
        if any(info.name == "Versatile" for info in pick.infos) and pick is picks[0]:
            held = []
        for key in held:
            special = "".join(each.cells["Special Rules"] for each in pick.profiles("Weapon"))
            if "axial" in pick.name and key in ("mmg", "lmg"):
                key = f"coaxial-{key}"
            weapons["rear-mmg" if "Turret Rear" in special else key] += count * pick.number
    return weapons


def _from_hull(hull: Info, picks: list[Pick]) -> Unit:
    cells = hull.cells
    gear = cells.get("Movement Type", cells.get("Type", "")).lower()
    gears = [each for each in ("half-track", "tracked", "wheeled") if gear.startswith(each)]
    seats = cells.get("Transport Slots", cells.get("Transport", ""))
    abilities = [info.name for pick in picks for info in pick.profiles("Ability")]
    return {
        "armour": int(re.findall(r"\d+", cells["Damage Value"])[0]),
        "mobility": gears[0] if gears else UNCLEAR,
        "transport": int(seats) if seats.isdigit() else 0,
        "tow": "gun" in cells.get("Tow", "").lower() or "Tow" in abilities,
        "weapons": _mounted(picks),
    }


def _crew(pick: Pick) -> int:
    rules = [info.name for info in pick.infos if info.name.startswith("Crew ") and "(" in info.name]
    return int(re.sub(r"\D", "", rules[0])) if rules else 0


def _is_man(pick: Pick) -> bool:
    group = pick.groups[-1].name if pick.groups else ""
    is_listed = pick.entry.type == "model" or group.endswith(GROUPS_OF_MEN)
    return (is_listed or pick.name == "Veteran Medic") and pick.name != "Spotter"


def _from_men(unit: Pick, traits: set[str]) -> Unit:
    picks = list(unit.walk())
    men = [pick for pick in picks[1:] if _is_man(pick)]
    crew = sum(map(_crew, picks))
    is_team = any(info.name == "Crew" for pick in picks for info in pick.infos)
    models = (
        crew or sum(man.number for man in men) or (UNSAID if is_team or "sniper" in traits else 1)
    )
    if "sniper" in traits:
        return {"models": models, "weapons": Counter(rifle=1)}
    everything = _mounted(picks)
    if not everything and any(info.name == "Multiple Launcher" for info in unit.infos):
        everything["heavy-mortar"] = 1
    if not men or not everything.keys() & {"rifle", "smg", "pistol", "assault-rifle"}:
        return {"models": models, "weapons": everything}
    hands: list[str] = []  # each man's weapon, the leader's first
    owned: list[Pick] = []
    for man in sorted(men, key=lambda each: "NCO" not in each.name):
        others = [each for child in man.children if _is_man(child) for each in child.walk()]
        kit = [each for each in man.walk() if not any(each is other for other in others)]
        owned += kit
        held = [key for each in kit for key in _held(each) if key != "panzerfaust"]
        is_unarmed = "medic" in traits or any(each.name == "Unarmed" for each in kit)
        best = min(held, key=lambda key: key == "pistol", default="" if is_unarmed else "rifle")
        hands += ["" if man.name == "Loader" else best] * man.number
    for _ in range(
        sum(map(hands.count, NEED_A_LOADER)) - sum(m.number for m in men if m.name == "Loader")
    ):
        _deal(hands, "")
    for pick in picks[1:]:
        if not any(pick is each for each in owned):
            for key in _held(pick) * pick.number:
                _deal(hands, key)
    return {
        "models": models,
        "weapons": Counter(filter(None, hands)) + Counter(panzerfaust=everything["panzerfaust"]),
    }


def _deal(hands: list[str], key: str) -> None:
    """Give a weapon to a rifleman in place of his own, and take the next one's if it needs him."""
    for given in [] if key == "panzerfaust" else [key, ""] if key in NEED_A_LOADER else [key]:
        if "rifle" in hands:
            hands[hands.index("rifle")] = given
        else:
            hands.append(UNCLEAR)


def _option(pick: Pick) -> Unit:
    return next((change for words, change in OPTIONS.items() if words in pick.name.lower()), {})


def _from_page(keys: Unit, page: Pick, picks: list[Pick]) -> None:
    cells = page.profiles("Army Book Unit")[0].cells
    composition, rules = cells["Composition / Type"].lower(), cells["Rules and options"]
    for item in re.split(r";| -(?=[A-Z])", rules):
        heading = re.split(r":| (?=[A-Z]{2}|The |German )", item.strip())[0]
        is_given = any(info.name.startswith(heading[:4]) for info in page.profiles("Special Rule"))
        if is_given and not re.search(r"(?i)\(if|only\)", heading):
            keys["traits"] |= _traits([heading])
    keys["traits"] |= RULES_IN_PROSE.get(page.name, set())
    weapons: Counter[str] = Counter()
    for profile in page.profiles("Weapon"):
        if key := _weapon(profile):
            weapons[key] += int(profile.name[-2]) if "(x" in profile.name else 1
    coaxial = cells["Weapons"].count("axial MMG")
    weapons.update({"mmg": -coaxial, "coaxial-mmg": coaxial})
    misprint = MISPRINTS.get(page.name, weapons)
    weapons = Counter([UNCLEAR] if misprint == UNCLEAR else misprint)
    options = [pick for pick in picks[1:] if pick is not page]
    if keys["type"] == "vehicle":
        carrying = composition.split("option")[0] + rules.lower() * rules.startswith("Transport")
        seats = re.findall(r"transport (?:up to )?(\d+)", carrying)
        keys |= {"armour": int(re.findall(r"(\d+)\+", composition)[0]), "mobility": UNSAID}
        if "half-track" in page.name.lower() + composition:
            keys["mobility"] = "half-track"
        if page.name.endswith("Command Vehicle"):
            keys["traits"].add("command-vehicle")
        keys |= {"transport": int(seats[0]) if seats else 0}
        keys["tow"] = "tow " in carrying and "tow none" not in carrying
    elif "nco" in composition or composition.startswith(("1 off", "1 med", "1 cha", "1 for")):
        weapons = _men_of_page(keys, composition, +weapons, options)
    else:
        crew = re.findall(r"(\d)-man team|Team (\d) men", composition + cells["Weapons"])
        keys["models"] = int("".join(crew[0])) if crew else UNSAID
        served = Counter({key: n for key, n in weapons.items() if key not in ("rifle", "pistol")})
        weapons = Counter(rifle=1) if "sniper" in keys["traits"] else +served or Counter([UNCLEAR])
    for pick in options:
        for key, change in _option(pick).items():
            if key == "trait":
                keys["traits"] |= {change or UNCLEAR}
            elif key == "*":
                weapons.clear()
            elif key == "weapons":
                weapons[UNCLEAR] = 1
            elif key in ("armour", "models", "transport", "tow"):
                keys[key] = change
            elif keys["type"] == "vehicle":
                weapons[key] += change * pick.number
    if "low-velocity light anti-tank gun to light" in "".join(pick.name for pick in options):
        weapons["light-at-gun"] = weapons.pop(UNCLEAR)
    keys["weapons"] = Counter([UNCLEAR]) if min(weapons.values(), default=0) < 0 else weapons


def _men_of_page(
    keys: Unit, composition: str, profiles: Counter[str], options: list[Pick]
) -> Counter[str]:
    if models := [pick for pick in options if pick.entry.type == "model"]:
        keys["models"] = sum(pick.number for pick in models)
        named = {"Rifle": "rifle", "SMG": "smg", "LMG": "lmg"}
        armed = (each for man in models if "Loader" not in man.name for each in man.children)
        return sum((Counter({named[each.name]: each.number}) for each in armed), Counter())
    followers = re.findall(r"and (\d) men", composition)
    usual = "rifle" if "rifle" in profiles else "pistol" if "pistol" in profiles else ""
    hands = [usual] * (1 + int(followers[0]) if followers else 1)
    models, extra = len(hands), Counter[str]()
    for pick in options:
        given = next((key for words, key in MENS_OPTIONS.items() if words in pick.name.lower()), "")
        for _ in range(pick.number if given else 0):
            if given == "man":
                hands.append(usual)
                models += 1
            extra["panzerfaust"] += given == "panzerfaust"
            if given != "man":
                _deal(hands, given)
    keys["models"] = models
    return Counter(filter(None, hands)) + extra
