"""Two units on a table made for the test. Spots are the odd inches."""

from tableside.engine import Force, Side
from tableside.games.alpha_strike.battle import Order, Phase
from tableside.games.alpha_strike.units import IDLE
from tests.games.alpha_strike.support import GAME, MECH
from tests.games.bot_battles import opening, scenario_of, with_setup
from tests.support import Played

WEST, EAST = (11.0, 21.0), (31.0, 21.0)


def strip(kind, x, across):
    """Terrain from the top of the table to the bottom, but for the sides' zones."""
    return {"kind": kind, "at": (x, 4), "size": (across, 40)}


def facing_off(*terrain, quarry=None, east=EAST, hunter=None, friends=(), club="", **ground):
    """Hunter in the west and Quarry in the east, face to face. Friends are (card, place)."""
    units = {"Hunter": MECH | (hunter or {}), "Quarry": MECH | (quarry or {})}
    sides = [
        Side(name=f"{name}s", forces=[Force(game=GAME, name=name, units=[card | {"name": name}])])
        for name, card in units.items()
    ]
    sides[0].forces[0].units.extend(card for card, _ in friends)
    arena = opening(
        with_setup(scenario_of(GAME, club), sides=sides, ground=ground | {"terrain": terrain})
    )
    places = {"Hunter": WEST, "Quarry": east} | {card["name"]: at for card, at in friends}
    for name, at in places.items():
        faces = 270 if name == "Quarry" else 90
        arena.battle = arena.battle.put(arena.battle[name].but(at=at, faces=faces))
    return arena


def at_phase(arena, phase):
    """The battle with Hunter's side to act, to play actions in."""
    battle = arena.battle.put(arena.battle["Hunter"].but(turn=IDLE))
    arena.battle = battle.but(order=Order(1, phase, "Hunters", ("Hunters",)))
    return Played(arena.rulebook, arena.battle, (), [])


def bots_move(arena):
    at_phase(arena, Phase.MOVEMENT)
    assert arena.step(["Hunters"])
