"""A target must be acquired, or the fire at it is blind."""

from collections.abc import Callable
from pathlib import Path

from tableside.engine import HouseRule, Layout, Modifiers, Numbers, Score, Table, rule
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.gunnery import Burst, Effect
from tableside.games.bolt_action.hits import (
    Harm,
    Hits,
    Mark,
    damage_results,
    finished,
    inflict,
    penetration,
    unsaved,
    wound,
    wounds,
)
from tableside.games.bolt_action.house_rules.observing import ObservingOptions
from tableside.games.bolt_action.shooting import Volleys, open_fire
from tableside.games.bolt_action.volleys import SHOT, Cover, Shooting

target_acquisition = HouseRule(
    "target-acquisition",
    title="Target acquisition",
    summary="Roll to pick out a target. If you fail, only sixes hit, for one wound at most.",
    options=ObservingOptions,
    supersedes=["sniper-spotting"],
)

_SHEET = Path(__file__).with_suffix(".toml")
ACQUISITION = Numbers(_SHEET, "acquisition")
ACQUISITION_PRINTED = Layout(
    ACQUISITION, {"": lambda row: f"{row.value}+" if row.value else "always"}, title="To acquire"
)
MODIFIERS = Modifiers(_SHEET, "acquisition-modifiers", SHOT)

SIXES_ONLY = Score(6, "not acquired", on_die=True)


class Blind(Effect, kw_only=True):
    """The effect of one unit's fire at a target that it has not acquired."""

    by: str


@target_acquisition.adjusts(open_fire)
def acquire(
    table: Table, bursts: tuple[Burst, ...], battle: Battle, volleys: Volleys
) -> tuple[Burst, ...]:
    """Once its target has reacted, each unit firing directly rolls a D6 to acquire it. A target is
    firing if it shot {fired}. If it is not acquired, only natural sixes hit."""
    direct = next((volley for volley in volleys if not volley.indirect), None)
    if not (bursts and direct):
        return bursts
    need = _score_needed(table, Shooting(battle[direct.by], battle[direct.target], direct))
    if need is None or table.passes(need, f"{direct.by} to acquire {direct.target}"):
        return bursts
    table.note(f"{direct.by} failed to acquire {direct.target}: sixes only, one wound at most.")
    return tuple(burst if burst.effect.lobbed_by else _blind(burst) for burst in bursts)


def _score_needed(table: Table, shot: Shooting) -> Score | None:
    """None where acquiring is automatic."""
    target = shot.target
    view = "open" if shot.volley.cover is Cover.OPEN else "obscured"
    firing = "-firing" if target_acquisition.options(table).has_fired(target) else ""
    key = "aircraft" if target.has("aircraft") else f"{target.card.type}-{view}{firing}"
    row = ACQUISITION.row(table, key)
    base = Score(row.value, row.label, on_die=True)
    return MODIFIERS.apply(table, base, shot) if row.value else None


def _blind(burst: Burst) -> Burst:
    effect = Blind(**vars(burst.effect.but(picks_leader=False)), by=burst.by)
    return burst.but(to_hit=SIXES_ONLY, effect=effect)


@target_acquisition.intercepts(inflict)
def one_wound_only(
    table: Table,
    proceed: Callable[[Mark, tuple[Hits, ...]], Harm],
    mark: Mark,
    all_hits: tuple[Hits, ...],
) -> Harm:
    """Each six pins as usual and rolls one die for damage, even for HE or flame.

    Only one wound counts: one casualty, or one damage result. The target takes its cover save.
    """
    blind: dict[str, tuple[Hits, ...]] = {}
    for hits in all_hits:
        if isinstance(hits.effect, Blind):
            blind[hits.effect.by] = (*blind.get(hits.effect.by, ()), hits)
    harm = proceed(mark, tuple(hits for hits in all_hits if not isinstance(hits.effect, Blind)))
    return table.fold(_blind_wound, harm, blind.values(), mark)


@rule
def _blind_wound(table: Table, harm: Harm, all_hits: tuple[Hits, ...], mark: Mark) -> Harm:
    if finished(harm, mark):
        return harm
    if mark.armoured:
        return _blind_damage(table, harm, all_hits, mark)
    for hits in all_hits:
        if wounds(table, _sixes(hits), mark.name, hits.effect):
            return wound(table, harm, mark, hits.effect, unsaved(table, 1, mark.name, hits.effect))
    return harm


def _sixes(hits: Hits) -> int:
    """A shell with nobody under its template wounds nobody."""
    return hits.count if hits.effect.spread.most else 0


def _blind_damage(table: Table, harm: Harm, all_hits: tuple[Hits, ...], mark: Mark) -> Harm:
    each = [hits.effect for hits in all_hits for _ in range(_sixes(hits))]
    margin, effect = table.fold(_deepest, (-1, all_hits[0].effect), each, mark)
    if margin < 0 or not unsaved(table, 1, mark.name, effect):
        return harm
    # A margin of one is full damage and no more, so that massive damage gives a single result.
    results = damage_results(table, mark.name, min(margin, 1), effect.result_bonus)
    return harm.but(results=harm.results + results)


@rule
def _deepest(
    table: Table, best: tuple[int, Effect], effect: Effect, mark: Mark
) -> tuple[int, Effect]:
    margin = penetration(table, mark, effect)
    return (margin, effect) if margin > best[0] else best


target_acquisition.step("Acquire", acquire, ACQUISITION, MODIFIERS)
target_acquisition.step("Fire blind", one_wound_only)
