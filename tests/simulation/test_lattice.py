from math import dist

from tableside.engine import Rulebook, query
from tableside.engine.odds.examples import counting_game
from tableside.engine.rulebook.unattended import Unattended
from tableside.geometry.open_table import OpenTable
from tableside.simulation.lattice import MOST_STRAYS, shared_lattice


@query
def sight(table):
    """Everything is in sight."""


def look(near, far, aloft):
    return dist(near, far), dist(near, far)


def test_a_later_battle_keeps_the_lattice_and_drops_the_places_off_it():
    table, ground = Unattended(Rulebook(counting_game())), OpenTable(width=24, depth=24)
    lattice = shared_lattice(table, ground, 12, look, sight, ())
    first, second = lattice.spots[:2]
    assert first.lines[second].out == 12
    for number in range(MOST_STRAYS + 1):
        assert first.lines[lattice.at[6, 7 + number / 16]].out == 1 + number / 16

    assert shared_lattice(table, ground, 12, look, sight, ()) is lattice
    assert len(lattice.at) == 4
    assert list(first.lines) == [second]
    assert first.lines[lattice.at[6, 9]].out == 3
