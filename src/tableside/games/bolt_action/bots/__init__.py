"""Whole battles of Bolt Action: the map, the bot and two simple players to measure it by."""

from pathlib import Path

from tableside.engine import Setup, Table
from tableside.errors import BadInput
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.bots.arena import BoltActionArena
from tableside.games.bolt_action.bots.terrain import Ground, lattice_of
from tableside.games.bolt_action.rosters.catalogue import bundled_forces
from tableside.simulation.tactics import Tactics


class BoltActionTactics(Tactics[Battle]):
    """Sets up Bolt Action's battles for a playtest."""

    scenarios = Path(__file__).with_name("scenarios")
    ground = Ground
    forces = staticmethod(bundled_forces)
    arena = staticmethod(BoltActionArena)
    limits = (
        "The bot looks one order ahead. It has no plan for the battle, and never feints.",
        "A unit is a point on a 3″ lattice, and moves in straight lines. There are no heights, "
        "roads or arcs of fire, and a template covers the usual number of men.",
        "It values a shot by the real rules, but for a stand-in at full strength with no pins, "
        "seen from the front and through no smoke, and it weighs range and cover apart.",
        "Everything starts on the table. Transports carry their first load and take no other, "
        "and guns are never towed.",
        "A weapon's own spotter stays where he deploys, and cannot be shot. Air strikes only pin.",
        "Ambush is sprung only where a move ends.",
        "It gives the book's orders only, never one that a house rule adds. When to lay smoke or "
        "call support follows rules of thumb.",
    )

    def opening_battle(self, table: Table, setup: Setup, ground: Ground, swapped: bool) -> Battle:
        if not all(map(ground.holds, ground.objectives)):
            raise BadInput("an objective is off the table. Move it.", "ground", "objectives")
        marked = len(ground.objectives)
        if setup.scenario.get("objectives", marked) != marked:
            raise BadInput("list the objectives under [ground] instead.", "scenario", "objectives")
        setup = setup.model_copy(update={"scenario": {**setup.scenario, "objectives": marked}})
        battle = super().opening_battle(table, setup, ground, swapped)
        room = min(map(len, lattice_of(ground).zones))
        for side in battle.sides:
            units = len(battle.living(side))
            if not units:
                raise BadInput(f"{side} has no units. Give it a force with some.", "sides")
            if units > room:
                raise BadInput(
                    f"{side} has {units} units, and room to deploy {room}. "
                    "Widen the table or deepen `deployment`.",
                    "ground",
                )
        return battle
