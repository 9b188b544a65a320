"""What a club's own rules can do to a dice pool or a unit."""

from dataclasses import replace

from tableside.engine import Table
from tableside.engine.own_rules import Effect, Use
from tableside.games.assault import damage
from tableside.games.assault.dice import COLOURS, Pool


def _suffers(name: str, label: str, phrase: str, effect: damage.Effect) -> Effect:
    return Effect(name, label, phrase, lambda table, unit, use: damage.suffer(table, unit, effect))


def _with_rerolls(table: Table, pool: Pool, use: Use) -> Pool:
    return pool.but(rerolls=min(pool.rerolls + use.amount, len(pool.dice)))


ON_A_POOL = (
    Effect(
        "add-die",
        "Add a die",
        "add a {choice} die",
        lambda _, pool, use: pool.plus(use.amount[0].upper(), use.title),
        {colour: colour for colour in COLOURS.values()},
    ),
    Effect(
        "lose-die",
        "Take away the weakest die",
        "take away the weakest die, unless it is the last",
        lambda _, pool, use: pool.less_weakest(use.title),
    ),
    Effect("re-roll", "Re-roll blanks", "re-roll up to {number} blank{s}", _with_rerolls),
)


def if_it_attacks(effect: Effect) -> Effect:
    """The effect, except on an empty pool: that is a unit that does not attack at all."""
    return replace(
        effect, apply=lambda table, pool, use: effect.apply(table, pool, use) if pool.dice else pool
    )


FREE_SUPPRESS = Effect(
    "free-suppress",
    "Add a suppress symbol",
    "add a suppress symbol",
    lambda _, pool, use: pool.but(free=pool.free + 1),
)
# These can force a retreat, so they are offered only where the rules go on to carry one out.
HARM = (
    _suffers("wound", "Lose strength", "{who} loses 1 strength", damage.Effect.WOUND),
    _suffers("suppress", "Suppress", "{who} is suppressed", damage.Effect.SUPPRESS),
    _suffers("fall-back", "Fall back", "{who} falls back", damage.Effect.FALL_BACK),
    _suffers("eliminate", "Eliminate", "{who} is eliminated", damage.Effect.ELIMINATE),
)
