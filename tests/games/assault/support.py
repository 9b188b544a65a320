"""Tiny Assault battles. A roll is answered with its faces: `dice("CH H -")`."""

from tableside.engine import ClubRules, Force, Rulebook, Setup, Side
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.steps import read_step
from tableside.engine.rulebook.unattended import Unattended
from tableside.geometry.hexes import Hex
from tests.support import Played, answered, scene

RULE = "off-board-artillery"


def dice(faces):
    return [face.strip("-") for face in faces.split()]


def rolls(script):
    """Several rolls: "H H | - | 4", where a number is a plain D6."""
    parts = [part.strip() for part in script.split("|") if part.strip()]
    return [int(part) if part.isdecimal() else dice(part) for part in parts]


def infantry(name, side, at=None, **keys):
    card = {"type": "infantry", "strength": 4, "defence": "Y", "attack": "0: Y; 1-8: YG"}
    return {"name": name, "side": side, **card, **({"at": at} if at else {}), **keys}


def gun(name, side, at=None, **keys):
    card = {"type": "gun", "strength": 3, "movement": 1, "anti_armour": "0-8: R"}
    return infantry(name, side, at, **card | keys)


def tank(name, side, at=None, **keys):
    armour = {"defence": "RY", "flank": "Y", "rear": "B", "above": "G"}
    return infantry(name, side, at, **{"type": "vehicle", "movement": 4, **armour} | keys)


def truck(name, side, at=None, **keys):
    card = {"type": "vehicle", "strength": 2, "defence": "B", "traits": ["wheeled", "truck"]}
    return infantry(name, side, at, **card | keys)


def sheet(terrain=None, smoke=None):
    return {"columns": 19, "rows": 17, "terrain": terrain or {}, "smoke": smoke or {}}


def on_map(*units, terrain=None, smoke=None, **keys):
    """A situation: a map, and no phases."""
    return scene("assault", units, map=sheet(terrain, smoke), **keys)


def battle(*entries, terrain=None, rules=(), **scenario):
    """A whole game between Red and Blue, at its Planning Phase, with Red first."""
    game = find_game("assault")
    sides = [
        Side(name=side, forces=[Force(game="assault", name=side, units=_of(entries, side))])
        for side in ("Red", "Blue")
    ]
    scenario = {"map": sheet(terrain), "initiative": "first", **scenario}
    setup = Setup(game="assault", sides=sides, scenario=scenario)
    rulebook = Rulebook(game, ClubRules(house_rules=rules))
    start = Played(rulebook, game.set_up(Unattended(rulebook), setup), (), [])
    return start if scenario["initiative"] == "roll" else start.then({"do": "initiative"})


def _of(entries, side):
    return [
        {k: v for k, v in each.items() if k != "side"} for each in entries if each["side"] == side
    ]


def do(played, action, script="", **keys):
    return played.then({"do": action, **keys}, *rolls(script))


def passes(played, times=1):
    for _ in range(times):
        played = do(played, "pass", side=played.battle.turn.to_act)
    return played


def to_support(played):
    return do(do(played, "plan", side="Red"), "plan", side="Blue")


def to_action(played):
    return passes(to_support(played), 2)


def next_turn(played):
    for _ in range(100):
        if played.battle.turn.phase != "action":
            return do(played, "end-turn")
        played = passes(played)
    raise AssertionError("passing never ends the action phase")


def pool(played, words):
    """The dice that were asked for under these words, as letters."""
    return "".join(die.colour[0].upper() for die in played.prompt(words).dice.pool)


def place(played, hex):
    return played.battle.place(Hex.named(hex))


def offers(played, unit=None):
    return played.rulebook.game.offers(played.table, played.battle, unit)


def board(played, *seen_by):
    return played.rulebook.game.board(played.table, played.battle, seen_by)


def blanks(played, action, **keys):
    """Play an action on which every symbol die shows a blank and every D6 a 6."""
    step = read_step(played.rulebook, played.battle, {"do": action, **keys})

    def answer(prompt):
        if prompt.kind != "roll":
            return prompt.field.value
        if hasattr(prompt.dice, "pool"):
            return [""] * len(prompt.dice.pool)
        return prompt.dice.results()[-1]

    now, prompts = answered(played.rulebook, played.battle, step, answer)
    return Played(played.rulebook, now.battle, now.lines, prompts)
