"""What each side sees of its support, and may do with it."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tableside.engine import Board, Detail, Field, FrozenMap, Offer, Option, Table
from tableside.engine.widgets.table_map import Pin
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.equipment.mines import on_the_ground
from tableside.games.alpha_strike.house_rules.battlefield_support import (
    attacks,
    battlefield_support,
    buying,
    cards,
)
from tableside.games.alpha_strike.house_rules.battlefield_support.cards import CardEffect
from tableside.games.alpha_strike.house_rules.battlefield_support.mines import (
    FIELDS,
    SupportMines,
    fields_known_to,
)
from tableside.games.alpha_strike.turns import why_not_while_moving
from tableside.games.alpha_strike.units import Unit
from tableside.games.alpha_strike.views import board, offers
from tableside.games.alpha_strike.views.table_map import with_pins
from tableside.open_table.views import point_field


@battlefield_support.adjusts(offers.table_offers)
def _offer_cards(table: Table, usual: tuple[Offer, ...], battle: Battle) -> tuple[Offer, ...]:
    return (*usual, *(each for side in battle.sides for each in _offers(table, battle, side)))


def _offers(table: Table, battle: Battle, side: str) -> Iterator[Offer]:
    params, calling = FrozenMap(side=side), not attacks.why_not_call(battle)
    if battle.before_play and (budget := battlefield_support.options(table).budget):
        on_sale = {key: card for key, card in cards.CARDS.rows(table).items() if not card.pv}
        bought = FrozenMap(Counter(key for key in cards.hand(battle, side) if key in on_sale))
        field = buying.counts_field("cards", f"Spend up to {budget} points", on_sale)
        fields = (field.but(value=bought),)
        yield Offer("buy-support", "Buy support", side, params, fields, odds=False)
    if calling and (card := _pick(table, battle, side, *attacks.ATTACKS)).options:
        enemies = (unit for unit in battle.living(battle.opponent(side)) if not unit.riding)
        ground = Option("", "Open ground", "For bombs and shells")
        aims = (*offers.unit_options(enemies), *[ground] * (not battle.ground))
        target = Field("target", "Aim at", "pick", aims)
        yield Offer("call-support", "Call support", side, params, (card, target))
        if battle.ground and (card := _pick(table, battle, side, CardEffect.BLAST)).options:
            steps = card, point_field("at", "Aim at")
            label = "Call support, at open ground"
            yield Offer("call-support", label, side, params, steps, minor=True)
    card = _pick(table, battle, side, CardEffect.MINES)
    if card.options and (calling or battle.before_play):
        hidden = Field("hidden", "Hidden, with the 2″ template", "toggle", value=False)
        where = Field("where", "Where", "text", value="")
        where = point_field("at", "Where") if battle.ground else where
        mines = (card.but(value=card.options[0].value), *(hidden,) * battle.before_play, where)
        yield Offer("place-mines", "Place mines", side, params, mines, odds=False)


def _pick(table: Table, battle: Battle, side: str, *effects: CardEffect) -> Field:
    held = cards.held(table, battle, side).items()
    options = (Option(k, c.label, buying.describe(c)) for k, c in held if c.effect in effects)
    return Field("card", "Card", "pick", tuple(options))


@battlefield_support.adjusts(offers.unit_offers)
def _offer_entering(
    table: Table, usual: tuple[Offer, ...], battle: Battle, unit: Unit
) -> tuple[Offer, ...]:
    fields = FIELDS.of(battle)
    if not fields or unit.token or why_not_while_moving(battle, unit):
        return usual
    # Only its owner knows of a hidden field, and so says when a unit enters it.
    entering = (
        offers.offer(
            unit, "enter-mines", f"Enter {name}", unit.helpless, params={"mines": name}
        ).but(side=field.side if field.hidden else unit.side, hint=field.where, minor=True)
        for name, field in fields.items()
        if on_the_ground(table, unit) and not field.at
    )
    return (*usual, *entering)


def _notice(name: str, field: SupportMines) -> Detail:
    parts = f"{field.inches}″ across", f"{field.need}+, damage {field.damage}", field.where
    return Detail(name, " · ".join(filter(None, parts)), battlefield_support.name)


@battlefield_support.adjusts(board.notices)
def _show_mines(table: Table, usual: tuple[Detail, ...], battle: Battle) -> tuple[Detail, ...]:
    return (*usual, *(_notice(name, f) for name, f in fields_known_to(battle, None).items()))


def _drawn(shown: Board, fields: Mapping[str, SupportMines]) -> Board:
    """The board with these fields on its map, if it has one."""
    pins = (
        Pin(field.at, "hazard", field.inches / 2, "Mines", f"{name}: {_notice(name, field).text}")
        for name, field in fields.items()
        if field.at
    )
    return with_pins(shown, pins)


@battlefield_support.adjusts(board.board)
def _draw_mines(table: Table, shown: Board, battle: Battle) -> Board:
    return _drawn(shown, fields_known_to(battle, None))


@battlefield_support.adjusts(board.as_known_to)
def _hide_mines(table: Table, known: Battle, battle: Battle, side: str | None) -> Battle:
    return FIELDS.set(known, fields_known_to(known, side))


@battlefield_support.adjusts(board.with_secrets)
def _show_hand(table: Table, shown: Board, seen: Board, battle: Battle, side: str) -> Board:
    hidden = {name: f for name, f in FIELDS.of(battle).items() if f.hidden and f.side == side}
    own = [_notice(name, field) for name, field in hidden.items()]
    if hand := buying.in_words(table, Counter(cards.hand(battle, side))):
        own.insert(0, Detail(f"{side}: support", hand, battlefield_support.name))
    return _drawn(shown, hidden).but(notices=(*shown.notices, *own))
