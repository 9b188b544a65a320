"""A rifle platoon's commander and his squads act as one group, on one die."""

from collections.abc import Sequence
from typing import Literal

from tableside.engine import Field, HouseRule, Kept, Options, Table, option
from tableside.games.bolt_action.battle import Unit
from tableside.games.bolt_action.house_rules.shared_die import Group, mandatory_first, share_one_die
from tableside.games.bolt_action.mustering import extra_fields
from tableside.games.bolt_action.selectors import commander, selector_of, slot


class _GroupOptions(Options):
    squads: int = option(2, "Squads that join their commander", low=1, high=4, assumed=True)
    rout: Literal["hit", "all"] = option(
        "hit",
        "When shared pins rout the group",
        words={"hit": "Only the unit hit is lost", "all": "The whole group is lost"},
        assumed=True,
    )


command_groups = HouseRule(
    "command-groups",
    title="Command groups",
    summary="A rifle platoon's commander and squads share one die and their pins. Details assumed.",
    options=_GroupOptions,
)

GROUP: Kept[Group] = Kept("command_group", Group, ())
GROUPED = Kept("grouped", bool, False, in_files=True)


def _group_of(table: Table, platoon: list[Unit]) -> Sequence[Unit]:
    """The commander, the mandatory squads or else the first, and any that the player adds."""
    officer = commander(platoon)
    if not officer or officer.is_vehicle or selector_of(table, platoon) != "rifle":
        return ()
    squads = [unit for unit in platoon if slot(table, unit) == "squad"]
    mandatory = mandatory_first(squads)[: command_groups.options(table).squads]
    return (officer, *(unit for unit in squads if unit in mandatory or GROUPED.of(unit)))


@command_groups.adjusts(extra_fields)
def join_the_group(table: Table, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    """A rifle platoon's commander and {squads} of its squads are a command group.

    Its other squads may join. Teams keep their own dice.
    """
    joins = Field(GROUPED.name, "Joins its platoon's command group", "toggle", value=False)
    return (*fields, joins)


SHARED = share_one_die(command_groups, GROUP, "Command group", _group_of)

command_groups.step("Form the group", join_the_group)
command_groups.step("Order the group", *SHARED.orders)
command_groups.step("Pins on the group", *SHARED.pins)
command_groups.step("Losses", "Each takes its own casualties and checks.", *SHARED.losses)
