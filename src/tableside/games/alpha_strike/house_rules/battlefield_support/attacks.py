"""Calling in a strike, a strafing run, bombs or artillery."""

from tableside.engine import (
    TWO_D6,
    YES_NO,
    Choice,
    Fact,
    Refused,
    Score,
    Successes,
    Table,
    UnitId,
    Value,
    action,
    query,
    rule,
)
from tableside.games.alpha_strike.battle import Battle, Phase, refuse, why_absent
from tableside.games.alpha_strike.cards import Damage
from tableside.games.alpha_strike.combat.blasts import Aim, burst
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.damage import strike
from tableside.games.alpha_strike.combat.shells import Shell
from tableside.games.alpha_strike.house_rules.battlefield_support import cards
from tableside.games.alpha_strike.house_rules.battlefield_support.cards import (
    CardEffect,
    SupportCard,
)
from tableside.games.alpha_strike.house_rules.battlefield_support.strips import groups_in_strip
from tableside.games.alpha_strike.positions import Position
from tableside.games.alpha_strike.terrain import why_no_point
from tableside.games.alpha_strike.turns import commit, why_not_now
from tableside.games.alpha_strike.units import Unit

ATTACKS = (CardEffect.STRIKE, CardEffect.STRAFING, CardEffect.BLAST)

AIR_COVER: Choice[tuple[str, ...]] = Choice(
    "air_cover", "Send up air cover against the {0}?", tuple[str, ...], (), ahead=False, many=True
)
IN_STRIP: Fact[tuple[str, ...]] = Fact(
    "in_strip",
    "Who else is in the 10″ by 2″ strip?",
    tuple[UnitId, ...],
    (),
    many=True,
    ahead=False,
)
STRIP = Choice("strip", "Lay the strip over", str, "")
SUBMERGED = Fact("submerged", "{0} is submerged", bool, False, YES_NO, aimed=True, minor=True)


class Call(Value):
    """The parameters of calling in support."""

    side: str
    card: str
    target: str = ""  # for a blast, the unit that stands on the aim point, if one does
    at: Position | None = None


def why_not_call(battle: Battle) -> str | None:
    """Why it is not the Combat Phase, which for support lasts until the turn is ended."""
    return why_not_now(battle, Phase.END) and why_not_now(battle, Phase.COMBAT)


@action
def call_support(table: Table, battle: Battle, call: Call) -> Battle:
    """Each card is used once, in any Combat Phase, on an unmodified 2D6. It needs no sight and
    ignores terrain, but cannot harm a submerged unit. A strike hits one unit. Strafing rolls
    against each unit in a 10″ by 2″ strip, friends too. Bombs and shells scatter like artillery."""
    refuse(why_not_call(battle))
    battle, card = cards.spend(table, battle, call.side, call.card)
    if card.effect not in ATTACKS:
        raise Refused(f"{call.side} cannot attack with {card.label}.")
    at = _aim(table, battle, call, card)
    strafing = card.effect is CardEffect.STRAFING
    known = _lay_strip(table, battle, call) if strafing and battle.ground else None
    table.note(f"{call.side} called in support: {card.label}.")
    battle, cancelled = _contest(table, commit(table, battle), battle.opponent(call.side), card)
    if cancelled:
        return battle
    need = support_number(table, card)
    if card.effect is CardEffect.BLAST:
        damage, splash = Damage(card.damage), Damage(card.splash)
        shell = Shell(damage, card.core, splash, card.radius, card.scatter, label=card.label)
        return burst(table, battle, shell, Aim(card.label, call.target, at, call.side), need)
    names: tuple[str, ...] = (call.target,)
    if strafing:
        others = {unit.name: unit.name for unit in _others(battle, call.target)}
        names += table.measure(IN_STRIP, options=others, known=known)
    return table.fold(_attack, battle, names, card, need)


def _others(battle: Battle, target: str) -> list[Unit]:
    return [unit for unit in battle.living() if unit.name != target and not unit.riding]


def _lay_strip(table: Table, battle: Battle, call: Call) -> tuple[str, ...]:
    """Who else is in the strip on a map, where the attacker picks among the ways to lay it."""
    ways = {}
    for group in groups_in_strip(battle[call.target], _others(battle, call.target)):
        told = (unit.name + " (yours)" * (unit.side == call.side) for unit in group)
        ways[", ".join((call.target, *told))] = tuple(unit.name for unit in group)
    return ways[table.choose(STRIP, call.side, call.target, options={way: way for way in ways})]


def _aim(table: Table, battle: Battle, call: Call, card: SupportCard) -> Position | None:
    if not call.target:
        blast = card.effect is CardEffect.BLAST
        refuse(None if blast else f"{call.side} must aim {card.label} at a unit.")
        refuse(why_no_point(battle, call.side, call.at))
        return call.at
    target = battle[call.target]
    refuse(why_absent(battle, target.name))
    if target.gone or target.riding or target.side == call.side:
        raise Refused(f"{call.side} cannot aim at {target.name}, which is no enemy on the table.")
    if not battle.ground and table.measure(SUBMERGED, target.name):
        raise Refused(f"{target.name} is submerged, and support cannot harm it.")
    return target.at


@query
def support_number(table: Table, card: SupportCard) -> Score:
    """Nothing modifies the roll of a support card."""
    return Score(card.need, card.label)


def _contest(table: Table, battle: Battle, side: str, attack: SupportCard) -> tuple[Battle, bool]:
    """Let the defender send up air cover, and say whether it cancelled the attack."""
    if not (attack.light_cover or attack.heavy_cover):
        return battle, False
    covers = cards.held(table, battle, side).items()
    needs = {key: need for key, cover in covers if (need := attack.cancelled_on(cover))}
    options = {key: f"{cover.label}, on {needs[key]}+" for key, cover in covers if key in needs}
    # A side with none is asked too, so that the wait tells the attacker nothing.
    options = options or {"": "None left"}
    sent = table.choose(AIR_COVER, side, attack.label.lower(), options=options, most=1)
    if not any(sent):
        return battle, False
    battle, cover = cards.spend(table, battle, side, sent[0])
    return battle, air_cover(table, cover, Score(needs[sent[0]], cover.label))


@rule
def air_cover(table: Table, cover: SupportCard, need: Score) -> bool:
    """Before an air attack rolls, the defender may use one card of air cover. If that makes its
    roll, the attack is cancelled, and still spent."""
    cancelled = bool(table.attempt(Successes(1, need.value, TWO_D6), cover.label, need))
    table.note("The attack was driven off." if cancelled else "The attack got through.")
    return cancelled


@rule
def _attack(table: Table, battle: Battle, name: str, card: SupportCard, need: Score) -> Battle:
    if not table.attempt(Successes(1, need.value, TWO_D6), f"{card.label} to hit {name}", need):
        return battle
    arms = ("ENE",) * (card.effect is CardEffect.STRAFING)  # reflective armour halves it
    return strike(table, battle, name, Blow(card.damage, Source.WEAPON, arms=arms))
