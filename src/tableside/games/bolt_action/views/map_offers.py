"""A unit's offers on a map, where moves and aim points are picked, and sight bars targets."""

from collections.abc import Callable, Iterable, Iterator

from tableside.engine import FrozenMap, Offer, Refused, Table
from tableside.games.bolt_action.actions import Aimed, declared, reach_on_order
from tableside.games.bolt_action.armament import on_foot
from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.gunnery import in_range
from tableside.games.bolt_action.manoeuvres import path_to_contact
from tableside.games.bolt_action.sighting import has_sight
from tableside.games.bolt_action.terrain import OPEN_TABLE
from tableside.open_table.views import FACES, move_field, point_field

_PACES = {"advance": Order.ADVANCE, "dismount": Order.ADVANCE, "run": Order.RUN}


def on_the_map(
    table: Table, battle: Battle, unit: Unit, offers: Iterable[Offer]
) -> Iterator[Offer]:
    """The usual offers, with what the map adds to them and less what it does by itself."""
    if not battle.turn and unit.on_table:
        to = move_field([OPEN_TABLE.zone(table, battle, unit.side)])
        place = Offer("place", "Set up", unit.side, FrozenMap(unit=unit.name), (to,), odds=False)
        yield place
        if unit.has("spotter"):
            params = place.params.set("spotter", True)
            yield place.but(label="Set its spotter up", params=params, minor=True)
    for offer in offers:
        if offer.blocked:
            yield offer
        elif offer.do != "spring-ambush" or "at_turn_end" in offer.params:
            yield _adapted(table, battle, unit, offer)


def _adapted(table: Table, battle: Battle, unit: Unit, offer: Offer) -> Offer:
    def unseen(name: str) -> str | None:
        return None if has_sight(table, battle, unit.name, name) else "Out of sight"

    def too_far(name: str) -> str | None:
        return None if path_to_contact(table, battle, unit, battle[name]) else "Out of reach"

    match offer.do:
        case "advance" | "dismount" | "run":
            moving = battle.put(on_foot(unit)) if offer.do == "dismount" else battle
            reach = reach_on_order(table, moving, unit.name, _PACES[offer.do])
            to = (move_field(reach.outlines()),) if reach.inches else ()
            fields = (*to, *offer.fields, *(() if unit.is_infantry else (FACES,)))
            offer = offer.but(fields=fields, instant=offer.instant and not fields)
            return offer if to else _barring(offer, unseen)
        case "fire" | "spring-ambush":
            order = Order.FIRE if offer.do == "fire" else Order.AMBUSH
            return _barring(offer, lambda name: _why_no_shot(table, battle, unit, order, name))
        case "assault":
            return _barring(offer, too_far)
        case "call-support" if offer.fields:
            return _barring(offer, unseen)
        case "call-support" | "fire-smoke":
            return offer.but(fields=(point_field("at", "Aim at"),))
    return offer


def _why_no_shot(table: Table, battle: Battle, unit: Unit, order: Order, target: str) -> str | None:
    try:
        volleys = table.quietly(declared, battle, Aimed(unit.name, target), order)
    except Refused:
        return "Out of sight"
    return None if any(in_range(table, volley) for volley in volleys) else "Out of range"


def _barring(offer: Offer, why_not: Callable[[str], str | None]) -> Offer:
    """The offer with its targets barred for these reasons, and blocked itself if all are."""
    fields = []
    for field in offer.fields:
        if field.name == "target":
            options = tuple(each.but(blocked=why_not(each.value)) for each in field.options)
            field = field.but(options=options)
            if all(each.blocked for each in options):
                offer = offer.but(blocked="No enemy is in sight and in reach.")
        fields.append(field)
    return offer.but(fields=tuple(fields))
