"""A sniper must be spotted before he can be shot at."""

from typing import Literal

from tableside.engine import Choice, HouseRule, Score, Table, UnitId, option
from tableside.games.bolt_action.aiming import HOLD_FIRE, Shot, lay, may_aim_at
from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.house_rules.observing import ObservingOptions
from tableside.games.bolt_action.shooting import Volleys, find_targets


class _SpottingOptions(ObservingOptions):
    after_firing: int = option(4, "Roll to spot a sniper who has fired", low=1, high=7)
    silent: int = option(5, "Roll to spot one who has not", low=1, high=7)
    failure: Literal["no-shot", "another-target"] = option(
        "no-shot",
        "A unit that fails to spot him",
        words={"no-shot": "Loses its shot", "another-target": "May pick another target"},
    )


sniper_spotting = HouseRule(
    "sniper-spotting",
    title="Spotting snipers",
    summary="A sniper must be spotted to be shot at. Target acquisition takes its place.",
    options=_SpottingOptions,
)

OTHER_TARGET = Choice("other_target", "Another target for {last}", str, HOLD_FIRE, ahead=False)


@sniper_spotting.adjusts(find_targets)
def spot_snipers(table: Table, found: Volleys, battle: Battle, volleys: Volleys) -> Volleys:
    """To shoot at a sniper, spot him on {after_firing}+ if he has fired ({fired}), or {silent}+ if
    not. Another sniper needs one less. A unit that fails {failure}."""
    for by, target in dict.fromkeys((volley.by, volley.target) for volley in found):
        if not battle[target].has("sniper"):
            continue
        if _spots(table, battle, by, target):
            table.note(f"{by} spotted {target}.")
        else:
            table.note(f"{by} failed to spot {target}, and lost that shot.")
            wasted = [each for each in found if (each.by, each.target) == (by, target)]
            found = tuple(each for each in found if each not in wasted)
            if sniper_spotting.options(table).failure == "another-target":
                found += _elsewhere(table, battle, by, [each.arm.key for each in wasted])
    return found


def _spots(table: Table, battle: Battle, by: UnitId, sniper: UnitId) -> bool:
    options = sniper_spotting.options(table)
    need = Score(options.silent, "he has not fired", on_die=True)
    if options.has_fired(battle[sniper]):
        need = Score(options.after_firing, "he has fired", on_die=True)
    need = need.plus(battle[by].has("sniper"), "a sniper is looking")
    return table.passes(need, f"{by} to spot {sniper}")


def _elsewhere(table: Table, battle: Battle, by: UnitId, weapons: list[str]) -> Volleys:
    seen = (enemy for enemy in battle.enemies(by) if may_aim_at(table, battle, by, enemy.name))
    others = {enemy.name: enemy.name for enemy in seen if not enemy.has("sniper")}
    target = table.choose(
        OTHER_TARGET, battle[by].side, by, options={HOLD_FIRE: "Nothing", **others}
    )
    shots = tuple(Shot(target, by, weapon) for weapon in weapons if target != HOLD_FIRE)
    return tuple(lay(table, battle, by, battle[by].order or Order.FIRE, shots))
