"""The dice of one unit's fire at one target: hits, pins, saves and damage."""

from enum import StrEnum
from math import inf

from tableside.engine import (
    D6,
    Roll,
    RollChart,
    Score,
    Successes,
    Table,
    Total,
    Value,
    query,
    recordable,
    rule,
)
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.gunnery import VEHICLES, Burst, Effect, rollable
from tableside.games.bolt_action.views.text import counted, listed
from tableside.games.bolt_action.volleys import SHOOTING
from tableside.games.bolt_action.weapons import ONE


class Result(StrEnum):
    """A row of a vehicle damage chart."""

    STUNNED = "stunned"
    IMMOBILISED = "immobilised"
    ON_FIRE = "on fire"
    KNOCKED_OUT = "knocked out"


FULL_DAMAGE: RollChart[Result] = RollChart(chart_file("vehicles"), "full-damage", Result)
SUPERFICIAL_DAMAGE: RollChart[Result] = RollChart(
    chart_file("vehicles"), "superficial-damage", Result
)


class Mark(Value):
    """As much of a target as the dice need to know."""

    name: str
    models: int
    vehicle: bool = False
    armoured: bool = False
    medic: bool = False


class Hits(Value):
    """A number of hits with the same effect."""

    effect: Effect
    count: int


class Harm(Value):
    """What one unit's fire did."""

    hit: bool = False
    pins: int = 0
    casualties: int = 0
    results: tuple[Result, ...] = ()
    flamed: bool = False
    on_target: tuple[str, ...] = ()  # whose indirect fire has found the range
    sources: tuple[str, ...] = ()  # the volleys that hit, of those whose hits are told apart
    waiting: tuple[Effect, ...] = ()  # hits on armour, to be rolled if it outlasts the `results`

    def __str__(self) -> str:
        nobody = ["no losses"] if self.pins else []
        parts = [f"{self.casualties} dead"] if self.casualties else list(self.results) or nobody
        parts += [counted(self.pins, "pin")] if self.pins else []
        parts += ["flamed"] if self.flamed else []
        parts += [f"{counted(len(self.waiting), 'hit')} still to roll"] if self.waiting else []
        text = ", ".join(parts).capitalize() or ("Hit, to no effect" if self.hit else "Missed")
        text += f", hit by the {listed(self.sources)}" if self.sources else ""
        return f"{text} ({listed(self.on_target)} on target)" if self.on_target else text


@recordable(lambda mark, bursts: f"The fire at {mark.name}")
def resolve(table: Table, mark: Mark, bursts: tuple[Burst, ...]) -> Harm:
    """Roll to hit, place pins, take cover saves, then roll for damage."""
    harm: Harm = table.through(mark.name, (roll_to_hit, bursts), (_harm_from, mark))
    return harm


@rule
def _harm_from(table: Table, all_hits: tuple[Hits, ...], mark: Mark) -> Harm:
    if not all_hits:
        return Harm()
    shock = _pins_and_flame(table, mark.name, tuple([hits.effect for hits in all_hits]))
    harm = inflict(table, mark, all_hits)
    return shock.but(casualties=harm.casualties, results=harm.results, waiting=harm.waiting)


@rule
def _pins_and_flame(table: Table, name: str, effects: tuple[Effect, ...]) -> Harm:
    """The part of the harm that does not depend on how many hits there were."""
    pins = max((effect.pins for effect in effects), key=lambda dice: dice.most)
    return Harm(
        hit=True,
        pins=table.roll(pins, f"Pins on {name}"),
        flamed=any(effect.flame for effect in effects),
        on_target=tuple(effect.lobbed_by for effect in effects if effect.lobbed_by),
        sources=tuple(effect.source for effect in effects if effect.source),
    )


@rule
def roll_to_hit(table: Table, name: str, bursts: tuple[Burst, ...]) -> tuple[Hits, ...]:
    """Hits that do the same thing are pooled, whatever scored them."""
    rolls = [
        Roll(
            Successes(burst.dice, burst.to_hit.value),
            f"{burst.by}, {burst.weapons}, to hit {name}",
            burst.to_hit,
        )
        for burst in bursts
    ]
    pooled: dict[Effect, int] = {}
    for burst, count in zip(bursts, table.together(rolls), strict=True):
        if count:
            pooled[burst.effect] = pooled.get(burst.effect, 0) + count
    return tuple(Hits(effect, count) for effect, count in pooled.items())


@query
def inflict(table: Table, mark: Mark, all_hits: tuple[Hits, ...]) -> Harm:
    """Each hit that is not saved rolls for damage."""
    return table.fold(strike_home, Harm(), _each_man_once(mark, all_hits), mark)


def _each_man_once(mark: Mark, all_hits: tuple[Hits, ...]) -> tuple[Hits, ...]:
    """Shells of several kinds share the men out between them, the heaviest first."""
    shells = [hits for hits in all_hits if hits.effect.blast]
    if len(shells) < 2:
        return all_hits
    shared, covered, struck = [], 0, 0
    for hits in sorted(shells, key=lambda h: h.effect.damage.value if h.effect.damage else inf):
        covered = min(covered + hits.count * hits.effect.spread.plus, mark.models)
        men = ((covered + 1) // 2 if hits.effect.halved else covered) - struck
        struck += men
        shared.append(Hits(hits.effect.but(spread=ONE, halved=False), men))
    return (*shared, *(hits for hits in all_hits if not hits.effect.blast))


@rule
def strike_home(table: Table, harm: Harm, hits: Hits, mark: Mark) -> Harm:
    effect = hits.effect
    if effect.damage is None or finished(harm, mark):
        return harm
    scored = hits_scored(table, mark, hits)
    if mark.armoured:
        through = unsaved(table, scored, mark.name, effect)
        return table.fold(_strike_or_wait, harm, [effect] * through, mark)
    count = table.through(scored, (unsaved, mark.name, effect), (wounds, mark.name, effect))
    return wound(table, harm, mark, effect, count)


def finished(harm: Harm, mark: Mark) -> bool:
    """Whether the harm so far has already destroyed the target."""
    wrecked = Result.KNOCKED_OUT in harm.results or harm.results.count(Result.IMMOBILISED) > 1
    return wrecked or harm.casualties >= mark.models


@query
def hits_scored(table: Table, mark: Mark, hits: Hits) -> int:
    """A shell hits every man under its template, or half of them if they are Down on foot."""
    effect, each = hits.effect, hits.effect.spread
    dice = Total(each.dice * hits.count, each.sides, each.plus * hits.count)
    count = table.roll(dice, f"Hits on {mark.name}")
    count = min(count, mark.models) if effect.blast else count
    return (count + 1) // 2 if effect.halved else count


@rule
def unsaved(table: Table, hits: int, name: str, effect: Effect) -> int:
    if effect.save is None:
        return hits
    saves = Successes(hits, effect.save.value)
    return hits - table.attempt(saves, f"Cover saves for {name}", effect.save)


@query
def _to_wound(table: Table, effect: Effect) -> Score | None:
    return rollable(table, effect.damage)


@rule
def wounds(table: Table, hits: int, name: str, effect: Effect) -> int:
    need = _to_wound(table, effect)
    return table.attempt(Successes(hits, need.value), f"Damage to {name}", need) if need else 0


def wound(table: Table, harm: Harm, mark: Mark, effect: Effect, count: int) -> Harm:
    """Each wound kills a man, unless a medic saves him. Any wound wrecks a soft-skin."""
    if mark.vehicle:
        return harm.but(results=(Result.KNOCKED_OUT,)) if count else harm
    if mark.medic and effect.small_arms:
        count -= table.roll(Successes(count, SHOOTING(table, "medic")), f"Medic for {mark.name}")
    return harm.but(casualties=min(harm.casualties + count, mark.models))


@rule
def _strike_or_wait(table: Table, harm: Harm, effect: Effect, mark: Mark) -> Harm:
    """Few vehicles outlast two results, so those are applied before more hits are rolled."""
    if len(harm.results) < 2 or finished(harm, mark):
        return strike_armour(table, harm, effect, mark)
    return harm.but(waiting=(*harm.waiting, effect))


@rule
def strike_armour(table: Table, harm: Harm, effect: Effect, mark: Mark) -> Harm:
    if finished(harm, mark):
        return harm
    margin = penetration(table, mark, effect)
    results = damage_results(table, mark.name, margin, effect.result_bonus)
    return harm.but(results=harm.results + results)


def penetration(table: Table, mark: Mark, effect: Effect) -> int:
    """By how much a hit beats the armour; negative if it does not."""
    if effect.damage is None:
        return -1
    roll = table.attempt(D6, f"Damage to {mark.name}", effect.damage)
    return roll - effect.damage.value if roll >= SHOOTING(table, "best-roll") else -1


@rule
def damage_results(table: Table, name: str, margin: int, bonus: int) -> tuple[Result, ...]:
    """Equalling the damage value is superficial damage, and beating it is full. Beating it by
    {vehicles.massive} is massive: two results."""
    if margin < 0:
        return ()
    chart = FULL_DAMAGE if margin else SUPERFICIAL_DAMAGE
    first = chart.roll(table, f"{chart.title} to {name}", plus=bonus)
    if margin and first is not Result.KNOCKED_OUT and margin >= VEHICLES(table, "massive"):
        return first, chart.roll(table, f"Massive damage to {name}, second result", plus=bonus)
    return (first,)
