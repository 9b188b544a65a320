"""The order in which house rules' overrides lie on a rule."""

from collections.abc import Iterable, Sequence
from typing import Any

from tableside.engine.core.table import Rule
from tableside.engine.declarations.house_rules import Body, Override
from tableside.engine.own_rules.running import AtEvent
from tableside.errors import BadInput


def _places(changes: Iterable[Override], own: Sequence[str]) -> dict[int, str]:
    """The name by which each own rule's change is sorted, by its id, so that they run as listed.

    Those on one rule swap names among themselves, which keeps their place among other house rules.
    """
    groups: dict[tuple[Rule[..., Any], bool], list[Override]] = {}
    for change in changes:
        if change.house_rule in own:
            acts_before = isinstance(change.body, AtEvent) and change.body.event.before
            groups.setdefault((change.rule, acts_before), []).append(change)
    places: dict[int, str] = {}
    for (_, acts_before), group in groups.items():
        listed = [name for name in own if any(change.house_rule == name for change in group)]
        # Of those that act before a rule, the one laid on last is the first to run.
        names = dict(zip(listed, sorted(listed, reverse=acts_before), strict=True))
        places |= {id(change): names[change.house_rule] for change in group}
    return places


def stacked_bodies(changes: Sequence[Override], own: Sequence[str]) -> dict[Rule[..., Any], Body]:
    """Each changed rule's body: its replacement first, then the rest by stage and by name."""
    places = _places(changes, own)

    def order(change: Override) -> tuple[bool, int, str]:
        return change.how != "replaces", change.stage, places.get(id(change), change.house_rule)

    bodies: dict[Rule[..., Any], Body] = {}
    replaced_by: dict[Rule[..., Any], str] = {}
    for change in sorted(changes, key=order):
        rule = change.rule
        if change.how == "replaces":
            if rule in replaced_by:
                raise BadInput(
                    f'"{replaced_by[rule]}" and "{change.house_rule}" both replace the rule '
                    f'"{rule.name}". Switch one of them off.',
                    "house_rules",
                )
            replaced_by[rule] = change.house_rule
        bodies[rule] = change.over(bodies.get(rule, rule.body))
    return bodies
