"""The rulebook's optional rule for units that begin the battle out of sight."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints

from tableside.engine import (
    Badge,
    Board,
    Choice,
    Detail,
    Field,
    Force,
    HouseRule,
    Kept,
    Numbers,
    Offer,
    Options,
    Refused,
    Table,
    UnitCard,
    UnitId,
    Value,
    action,
    query,
)
from tableside.engine.widgets.table_map import TableMap
from tableside.games.alpha_strike import corrections, fielding, turns
from tableside.games.alpha_strike.battle import Battle, Phase, record, refuse, why_absent
from tableside.games.alpha_strike.combat import shots, weapons
from tableside.games.alpha_strike.combat.attack_rolls import deliver
from tableside.games.alpha_strike.combat.electronics import JAMMERS, covered
from tableside.games.alpha_strike.combat.shots import Kind, Shot, party
from tableside.games.alpha_strike.combat.target_numbers import TO_HIT, skill_for
from tableside.games.alpha_strike.end_phase import hurt_at_once
from tableside.games.alpha_strike.equipment.probes import PROBES, probe_of
from tableside.games.alpha_strike.movement import ByUnit, Moving, move
from tableside.games.alpha_strike.positions import within
from tableside.games.alpha_strike.units import Hit, Mode, Unit
from tableside.games.alpha_strike.views import board, offers, specials
from tableside.games.alpha_strike.views.offers import offer

hidden_units = HouseRule(
    "hidden-units",
    title="Hidden units",
    summary="Units may begin hidden from the other side, until they act or a probe finds them.",
    options=Options,
    secrets=True,
)

REACH = Numbers(Path(__file__).with_suffix(".toml"), "hidden-units")

_SOMEWHERE = "As noted"
_Place = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=200),
    BeforeValidator(lambda given: _SOMEWHERE * given if isinstance(given, bool) else given),
]
HIDDEN: Kept[str] = Kept("hidden", _Place, "", in_files=True)  # where it is, and how it faces

FOUND: Choice[tuple[str, ...]] = Choice(
    "found", "Which hidden units does {0} find?", tuple[UnitId, ...], (), ahead=False, many=True
)


class Hiding(Value):
    """The parameters of hiding a unit."""

    unit: UnitId
    where: _Place = ""


def _hidden_of(battle: Battle, side: str) -> list[Unit]:
    return [unit for unit in battle.concealed.values() if unit.side == side]


def _concealed(battle: Battle, unit: Unit) -> Battle:
    """With the unit off the table, and any infantry that it carries."""
    for each in (unit, *battle.aboard(unit.name)):
        concealed = battle.concealed.set(each.name, HIDDEN.set(each, HIDDEN.of(unit)))
        battle = battle.but(units=battle.units.without(each.name), concealed=concealed)
    return battle


def _revealed(table: Table, battle: Battle, name: str) -> Battle:
    """With the unit on the table, and any infantry that it carries."""
    if name not in battle.concealed:
        raise Refused(f"{name} is not hidden.")
    carrier = battle.concealed[name].riding or name
    for unit in battle.concealed.values():
        if carrier in (unit.name, unit.riding):
            place = HIDDEN.of(unit)
            table.note(f"{unit.name} was revealed{f' ({place})' * (place != _SOMEWHERE)}.")
            battle = battle.but(concealed=battle.concealed.without(unit.name))
            battle = record(table, battle, on_being_revealed(table, battle, HIDDEN.set(unit, "")))
    return battle


@query
def hiding_limit(table: Table, battle: Battle, side: str) -> int:
    """The scenario says how many units a side may hide."""
    return len(battle.force(side))


@query
def why_not_hide(table: Table, battle: Battle, unit: Unit) -> str | None:
    """Before play, note a unit's place and facing in secret. It cannot be on clear or paved ground,
    on the surface of water, or airborne."""
    if battle.order and not battle.before_play:
        return f"{unit.name} can hide only before the first initiative."
    if unit.riding:
        return f"{unit.name} is riding {unit.riding}, and hides with it."
    links = (each.link.controller for each in battle.units.values() if each.link)
    if unit.link or unit.name in links:
        return f"{unit.name} is a drone or runs one, and its link would give it away."
    return None


@action
def hide(table: Table, battle: Battle, hiding: Hiding) -> Battle:
    """A hidden unit takes no slot, cannot be attacked, and projects nothing."""
    unit = battle[hiding.unit]
    refuse(why_absent(battle, unit.name) or unit.helpless or why_not_hide(table, battle, unit))
    place = hiding.where or _SOMEWHERE
    battle = _concealed(battle, HIDDEN.set(unit, place))
    refuse(_why_too_many(table, battle, unit.side))
    table.note(f"{unit.name} is hidden{f' ({place})' * bool(hiding.where)}.", secret=unit.side)
    return battle


def _why_too_many(table: Table, battle: Battle, side: str) -> str | None:
    most = hiding_limit(table, battle, side)
    too_many = sum(not unit.riding for unit in _hidden_of(battle, side)) > most
    return f"{side} may hide {f'only {most}' if most else 'none'} of its units." * too_many or None


@action
def reveal(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """A unit is revealed when its player likes, or by base contact."""
    return _revealed(table, battle, by.unit)


@query
def on_being_revealed(table: Table, battle: Battle, unit: Unit) -> Unit:
    """To move or attack, it must be revealed at the start of that phase."""
    order = battle.order
    if order is None or order.phase is Phase.INITIATIVE:
        return unit
    if order.phase is Phase.MOVEMENT and not order.mover:
        return unit
    begun = any(map(turns.has_attacked, battle.living()))
    return unit.doing(mode=Mode.STANDSTILL, finished=begun)


@query
def probe_range(table: Table, unit: Unit) -> int:
    """A probe that ends its move near a hidden unit reveals it: LPRB within {hidden-units.lprb}″,
    PRB within {hidden-units.prb}″ and BH within {hidden-units.bh}″. Enemy ECM blocks a probe, but
    only AECM blocks BH."""
    probe = probe_of(unit.card)
    return REACH(table, probe.lower()) if probe else 0


@hidden_units.adjusts(move)
def _probe(table: Table, after: Battle, battle: Battle, moving: Moving) -> Battle:
    unit = after[moving.unit]
    enemy = after.opponent(unit.side)
    if not (_hidden_of(after, enemy) and (inches := probe_range(table, unit))):
        return after
    codes = ("AECM",) if probe_of(unit.card) == "BH" else JAMMERS
    if covered(table, after, unit, unit, codes):
        return after
    after = turns.commit(table, after)
    hidden, everyone = _hidden_of(after, enemy), after.in_the_open()
    likely = tuple(
        each.name
        for each in hidden
        if within(unit.at, each.at, inches) and not covered(table, everyone, unit, each, codes)
    )
    # Every hidden unit is listed, so that being asked tells the other side nothing.
    wording = (
        f"Which hidden units are within {after.length(inches)} of {unit.name}? "
        f"Leave out any that your {'AECM' if codes != JAMMERS else 'ECM'} screens."
    )
    options = {each.name: each.name for each in hidden if not each.riding}
    found = likely
    if not after.ground:
        found = table.choose(
            FOUND, enemy, unit.name, options=options, default=found, wording=wording
        )
    if not found:
        table.note(f"{unit.name}'s probe found nothing.")
    for name in found:
        after = _revealed(table, after, name)
    return after


@action
def ambush(table: Table, battle: Battle, aimed: weapons.AtTarget) -> Battle:
    """A hidden unit may fire at once on an enemy that moves within {hidden-units.ambush}″. It needs
    its skill, changed only by its own critical hits, and may overheat. The damage takes effect at
    once, and it does nothing more that turn."""
    battle = _revealed(table, battle, aimed.unit)
    unit = battle[aimed.unit]
    refuse(turns.why_not_while_moving(battle, unit) or _why_unarmed(unit))
    target = shots.target_of(table, battle, unit, aimed.target)
    if within(unit.at, target.at, reach := REACH(table, "ambush")) is False:
        refuse(f"{unit.name} can ambush only within {battle.length(reach)}.")
    has_rear = not (target.card.is_infantry or target.token)
    rear = has_rear and shots.strikes_rear(table, unit, target)
    shot = Shot(Kind.WEAPON, party(table, unit), party(table, target), "short", rear=rear)
    overheat = weapons.declare_overheat(table, shot)
    damage = weapons.weapon_damage(table, shot) + weapons.overheat_damage(table, shot, overheat)
    hits = TO_HIT.row(table, "fire-control")
    need = skill_for(table, unit, "weapon")
    need = need.plus(hits.amount * unit.hits.count(Hit.FIRE_CONTROL), hits.label)
    volley = weapons.volley_of(table, shot, damage).but(need=need)
    unit = unit.doing(mode=Mode.STANDSTILL, attack="sprung its ambush", overheat=overheat)
    battle = record(table, battle, unit.doing(fired=True, early=True, finished=True))
    return hurt_at_once(table, deliver(table, turns.commit(table, battle), volley), target.name)


def _why_unarmed(unit: Unit) -> str | None:
    if unit.riding:
        return f"{unit.name} is riding {unit.riding}, and cannot attack."
    armed = weapons.card_damage(unit, "main", "short")
    return None if armed else f"{unit.name} has no damage value at short range."


@hidden_units.adjusts(fielding.field_force)
def _hide_as_listed(table: Table, after: Battle, battle: Battle, side: str, force: Force) -> Battle:
    for unit in after.living(side):
        if HIDDEN.of(unit) and not why_not_hide(table, after, unit):
            after = _concealed(after, unit)
    return after


@hidden_units.replaces(corrections.under_new_rules)
def _stay_hidden(table: Table, battle: Battle) -> Battle:
    return battle


@hidden_units.adjusts(turns.why_not_begin)
def _check_limits(table: Table, reason: str | None, battle: Battle) -> str | None:
    for side in battle.sides if battle.before_play and not reason else ():
        if too_many := _why_too_many(table, battle, side):
            return f"{too_many} Reveal the rest."
    return reason


@hidden_units.adjusts(offers.unit_offers)
def _offer_hiding(
    table: Table, usual: tuple[Offer, ...], battle: Battle, unit: Unit
) -> tuple[Offer, ...]:
    if not battle.before_play or not hiding_limit(table, battle, unit.side):
        return usual
    where = Field("where", "Where, and facing which way", "text", value="", hint="Kept secret")
    blocked = why_not_hide(table, battle, unit)
    fields = () if battle.ground else (where,)
    return (*usual, offer(unit, "hide", "Hide", blocked, *fields, odds=False))


@hidden_units.replaces(offers.concealed_offers)
def _offer_revealing(table: Table, battle: Battle, unit: Unit) -> tuple[Offer, ...]:
    revealing = offer(unit, "reveal", "Reveal", None, odds=False)
    if turns.why_not_while_moving(battle, unit):
        return (revealing,)
    hint = f"An enemy moves within {battle.length(REACH(table, 'ambush'))}"
    targets = offers.targets(battle, unit)
    return revealing, offer(unit, "ambush", "Ambush", _why_unarmed(unit), targets, hint=hint)


@hidden_units.adjusts(board.with_secrets)
def _mark_cards(table: Table, shown: Board, seen: Board, battle: Battle, side: str) -> Board:
    def marked(card: UnitCard) -> UnitCard:
        if card.side != side or card.unit not in battle.concealed:
            return card
        place = Detail("Hidden", HIDDEN.of(battle.concealed[card.unit]), hidden_units.name)
        badge = Badge("Hidden", "good", hidden_units.name)
        return card.but(badges=(badge, *card.badges), details=(place, *card.details))

    if isinstance(table_map := shown.map, TableMap):
        hidden = {unit.name for unit in _hidden_of(battle, side)}
        tokens = (t.but(mark="Hid") if t.name in hidden else t for t in table_map.counters)
        shown = shown.but(map=table_map.but(counters=tuple(tokens)))
    return shown.but(cards=tuple(map(marked, shown.cards)))


@hidden_units.adjusts(specials.automated_specials)
def _automate(table: Table, codes: frozenset[str]) -> frozenset[str]:
    return codes.union(PROBES)


@hidden_units.adjusts(fielding.unit_fields)
def _ask_for_place(table: Table, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    hint = "Blank: it begins on the table"
    return (*fields, Field(HIDDEN.name, "Begins hidden, at", "text", hint=hint, minor=True))


hidden_units.step("Hiding", why_not_hide, hide)
hidden_units.step("Revealing", reveal, on_being_revealed, probe_range)
hidden_units.step("Ambush", ambush)
