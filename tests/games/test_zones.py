"""A side's units must fit in its zone."""

import pytest

from tableside.club.files import rules_in
from tableside.engine import Force, Rulebook, Setup, Side
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput
from tableside.playtest.scenario import find_scenario
from tests.games.alpha_strike.support import MECH
from tests.games.bolt_action.troops import squad
from tests.games.bot_battles import opening, with_setup
from tests.web.random_taps import hosting

RIFLES = {key: value for key, value in squad().items() if key != "side"}
#: One row of places: 24″ at a pitch of 3″, and at one of 2″.
NARROW = {
    "bolt-action": (RIFLES, {"width": 24, "depth": 24, "deployment": 3}, 8),
    "alpha-strike": (MECH, {"width": 24, "depth": 24, "deployment": 2}, 12),
}


def setup_of(game, card, count, ground, **keys):
    def side(name, count):
        units = [card | {"name": f"{name} {n}"} for n in range(1, count + 1)]
        return Side(name=name, forces=[Force(game=game, name=f"{name} list", units=units)])

    return Setup(game=game, sides=[side("Red", count), side("Blue", 1)], ground=ground, **keys)


def set_up(setup):
    game = find_game(setup.game)
    return game.set_up(Unattended(Rulebook(game, setup.rules)), setup)


@pytest.mark.parametrize("game", NARROW)
def test_one_unit_more_than_a_zone_holds_is_refused(game):
    card, ground, most = NARROW[game]
    full = set_up(setup_of(game, card, most, ground))
    assert {unit.at[1] for unit in full.living("Red")} == {ground["deployment"] / 2}
    crowded = setup_of(game, card, most + 1, ground)
    with pytest.raises(BadInput, match=f"no room to deploy Red {most + 1}. Pick a map"):
        set_up(crowded)
    with pytest.raises(BadInput, match="no room to deploy"):
        opening(with_setup(find_scenario(game), sides=crowded.sides, ground=ground))


def test_a_row_of_hexes_holds_one_unit_in_each():
    force = next(iter(find_game("assault").armoury.bundled()))
    keys = {"scenario": {"map": {"columns": 4, "rows": 6}}}
    set_up(setup_of("assault", force.units[0], 4, {"deployment": 1}, **keys))
    with pytest.raises(BadInput, match="no room to deploy Red 5"):
        set_up(setup_of("assault", force.units[0], 5, {"deployment": 1}, **keys))


def test_a_missions_zone_is_checked_before_the_game_begins(tmp_path):
    card, ground, most = NARROW["bolt-action"]
    mission = {"zones": [{"depth": 3}], "scoring": [{"per": "kill"}]}
    rules = rules_in({"own_rules": [{"title": "Thin line", "mission": mission}]})
    ground = ground | {"deployment": 9}
    with hosting(tmp_path) as (site, _):
        site.matches.begin(setup_of("bolt-action", card, most, ground, rules=rules))
        with pytest.raises(BadInput, match="no room to deploy Red 9"):
            site.matches.begin(setup_of("bolt-action", card, most + 1, ground, rules=rules))
