"""Two units on a table made for the test. Spots are the odd inches."""

from dataclasses import replace

from tableside.engine import Force, Side
from tableside.errors import validated
from tableside.games.alpha_strike.battle import Order, Phase, record
from tableside.games.alpha_strike.bots.terrain import Ground
from tableside.games.alpha_strike.units import IDLE
from tableside.playtest.scenario import find_scenario
from tests.games.alpha_strike.support import GAME, MECH
from tests.games.bot_battles import opening, with_setup

WEST, EAST = (11.0, 21.0), (31.0, 21.0)


def facing_off(*terrain, quarry=None, east=EAST, hunter=None, friends=(), **ground):
    """Hunter in the west and Quarry in the east, face to face. Friends are (card, place)."""
    units = {"Hunter": MECH | (hunter or {}), "Quarry": MECH | (quarry or {})}
    sides = [
        Side(name=f"{name}s", forces=[Force(game=GAME, name=name, units=[card | {"name": name}])])
        for name, card in units.items()
    ]
    sides[0].forces[0].units.extend(card for card, _ in friends)
    scenario = with_setup(find_scenario(GAME), sides=sides)
    arena, battle = opening(
        replace(scenario, ground=validated(Ground, ground | {"terrain": terrain}))
    )
    places = {"Hunter": WEST, "Quarry": east} | {card["name"]: at for card, at in friends}
    for name, at in places.items():
        battle = record(arena, battle, battle[name].but(at=at))
    arena.set_up(battle)
    arena.pieces["Hunter"].faces, arena.pieces["Quarry"].faces = east, WEST
    return arena


def to_move(arena):
    """At the start of Hunter's move."""
    battle = record(arena, arena.battle, arena.battle["Hunter"].but(turn=IDLE))
    arena.battle = battle.but(order=Order(1, Phase.MOVEMENT, "Hunters", ("Hunters",)))
    arena.pieces["Hunter"].update(battle["Hunter"])
    arena.players["Hunters"].prepare()
    return arena
