"""The rule at the table: its offers, and what each side sees of the cards."""

from collections.abc import Iterator

from tableside.engine import (
    Board,
    Cell,
    Detail,
    Dial,
    Field,
    FrozenMap,
    HexMap,
    Offer,
    Option,
    Table,
    options_of,
)
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.command import activate, refusal
from tableside.games.assault.ground import palette
from tableside.games.assault.sight import sees_hex
from tableside.games.assault.units import Unit
from tableside.games.assault.views.board import battle_map, board, cell_of, counter_of
from tableside.games.assault.views.dials import dials
from tableside.games.assault.views.offers import hex_field, offer_for, side_offers, unit_offers
from tableside.geometry.hexes import Hex

from . import artillery, hexes_in_words
from .calling import check_spotter, pay_for_card
from .cards import BATTERIES, MODES, ArtilleryCard, Battery, Mission, Mode, Salvo, with_battery
from .diagrams import hex_name, mission_diagram, offset, salvo_diagram
from .real_board import LANDED, REPORT, held_salvo, hexes_and_contents
from .strike import check_spotter_ready, check_timing, is_reaction


def _missions(battle: Battle) -> list[tuple[Battery, Mission]]:
    return [(each, each.mission) for each in BATTERIES.of(battle).values() if each.mission]


def _card_details(card: ArtilleryCard) -> tuple[Detail, ...]:
    uses = ("primary", "secondary", "smoke", "blast")
    return tuple(Detail(use.title(), getattr(card, use) or "none") for use in uses)


@artillery.adjusts(unit_offers)
def _spotting(
    table: Table, offers: tuple[Offer, ...], battle: Battle, unit: Unit
) -> tuple[Offer, ...]:
    if not battle.mapped or refusal(activate, table, battle, unit, Phase.SUPPORT):
        return offers
    cards = [
        Option(name, name, str(battery.card))
        for name, battery in BATTERIES.of(battle).items()
        if not battery.spent and not refusal(check_spotter, table, battle, unit, battery)
    ]
    if not cards:
        return offers
    hexes = (hex for hex in battle.map.hexes if sees_hex(table, battle, unit, hex))
    seen = hex_field("hex", "Target hex", hexes)
    card = Field("card", "Card", "pick", tuple(cards), cards[0].value)
    return (offer_for(unit, "spot", "Spot for artillery", seen, card).but(odds=False), *offers)


def _strike_offer(table: Table, battle: Battle, battery: Battery, mission: Mission) -> Offer:
    options, marker = artillery.options(table), mission.marker

    def shift(hex: Hex) -> Option:
        hint = "single successes" if marker.distance(hex) > options.free_shift else "free"
        way = hex if battle.mapped else offset(marker, hex)
        return Option(hex, "No shift" if hex == marker else way, hint)

    within = sorted(marker.within(options.longest_shift), key=marker.distance)
    aims = tuple(shift(hex) for hex in within if hex == marker or battle.map.holds(hex))
    splits = options_of({"deal": "Deal them, strongest first", "choose": "Choose after the drift"})
    cost = f"Past {hexes_in_words(options.free_shift)}, each die keeps only one symbol."
    fields = (
        Field("mode", "Mode", "pick", options_of(MODES), Mode.EFFECT),
        Field("shift_toward", "Tap a hex to shift the aim", "hex", aims, marker, hint=cost),
        Field("split", "Suppressive fire's two groups", "pick", splits, "deal", minor=True),
    )
    name = battery.card.name
    label = f"Strike with {name}" + (" as a reaction" if is_reaction(battle, battery.side) else "")
    blocked = refusal(check_spotter_ready, table, battle, battery, None)
    side = battery.side if mission.spotter else None
    return Offer("strike", label, side, FrozenMap(card=name), fields, blocked, odds=False)


def _offers_after_landing(table: Table, battle: Battle, salvo: Salvo) -> Iterator[Offer]:
    """Describing a hex never rolls. The roll has its own form, which lists every hex."""
    hexes = options_of({s.hex: hex_name(battle, salvo.impact, s.hex) for s in salvo.shells})
    label, hint = "A stand-in's defence dice", "From its card, like YG"
    fields = (
        Field("hex", "Hex", "hex", hexes),
        Field("defence", label, "text", value="", hint=hint, minor=True),
    )
    more = FrozenMap(more=True)
    yield Offer("fill-hex", "Describe a hex", None, more, fields, odds=False)
    yield Offer("resolve", "Roll for these hexes", None, odds=False)


def _offers_without_map(table: Table, battle: Battle) -> Iterator[Offer]:
    if salvo := held_salvo(battle):
        yield from _offers_after_landing(table, battle, salvo)
        return
    for battery, mission in _missions(battle):
        yield _strike_offer(table, battle, battery, mission)
        params = FrozenMap(card=battery.card.name)
        yield Offer("call-off", "Call it off", None, params, instant=True)
        return
    scout = Field("scout", "The spotter is a Scout", "toggle", value=False)
    for name, battery in BATTERIES.of(battle).items():
        params, face = FrozenMap(card=name), _card_details(battery.card)
        yield Offer("call", f"Call {name}", None, params, (scout,), odds=False, details=face)


def _offers_on_map(table: Table, battle: Battle) -> Iterator[Offer]:
    for name, battery in BATTERIES.of(battle).items():
        side, in_hand = battery.side, not (battery.laid or battery.spent)
        if battery.mission and not refusal(check_timing, battle, battery):
            yield _strike_offer(table, battle, battery, battery.mission)
        elif in_hand and not refusal(pay_for_card, table, battle, side):
            label, params = f"Lay {name} face down", FrozenMap(card=name)
            yield Offer(
                "lay-card", label, side, params, instant=True, details=_card_details(battery.card)
            )


@artillery.adjusts(side_offers)
def _calling(table: Table, offers: tuple[Offer, ...], battle: Battle) -> tuple[Offer, ...]:
    own = _offers_on_map(table, battle) if battle.mapped else _offers_without_map(table, battle)
    return (*own, *offers)


@artillery.adjusts(battle_map)
def _markers(table: Table, hexmap: HexMap | None, battle: Battle) -> HexMap | None:
    if hexmap:
        for battery, mission in _missions(battle):
            cell = hexmap.cells.get(mission.marker, Cell())
            text = ", ".join(filter(None, (cell.text, f"{battery.side}'s target marker")))
            marked = cell.but(label="✛", ring="aim", text=text)
            hexmap = hexmap.but(cells=hexmap.cells.set(mission.marker, marked))
        return hexmap
    for _, mission in _missions(battle):
        return mission_diagram(mission, artillery.options(table).longest_shift)
    salvo = held_salvo(battle) or LANDED.of(battle)
    if not salvo:
        return None
    hexmap = salvo_diagram(salvo.impact, salvo.shells)
    cells = hexmap.cells
    for hex, place in battle.changed.items():
        cells = cells.set(hex, cell_of(place).but(label=cells.get(hex, Cell()).label, ring="hit"))
    counters = tuple(counter_of(table, battle, unit) for unit in battle.standing().values())
    return hexmap.but(cells=cells, counters=counters, paints=palette(table))


def _cards_seen(table: Table, battle: Battle, seen_by: tuple[str, ...]) -> Iterator[Detail]:
    """Until a unit spots for it, the other side cannot even tell that a card was laid."""
    for side in battle.sides:
        parts = []
        for name, battery in BATTERIES.of(battle).items():
            mission = battery.mission
            aim = f", aimed at {mission.marker} by {mission.spotter}" if mission else ""
            if battery.side != side or battery.spent:
                continue
            if mission and refusal(check_spotter_ready, table, battle, battery, None):
                aim += ", who cannot call it as things stand"
            if side in seen_by:
                parts.append(f"{name}: {'face down' if battery.laid else 'in hand'}{aim}.")
            elif mission:
                parts.append(f"A card is face down{aim}.")
        if parts:
            yield Detail(f"{side} artillery", " ".join(parts), artillery.name)


def _next_step(table: Table, battle: Battle) -> str:
    if held_salvo(battle):
        return "The shells have landed. Describe each hex that is not empty, then roll."
    for _, mission in _missions(battle):
        moved = mission.marker != mission.spotted
        where = f"{offset(mission.spotted, mission.marker)} of" if moved else "on"
        return f"The marker lies {where} the hex you picked. Strike when you are ready."
    if REPORT.of(battle):
        return f"Do this on the board. Smoke stops at {artillery.options(table).smoke_cap} a hex."
    return "Pick a hex on your board that the spotter sees, then call a card."


@artillery.adjusts(board)
def _cards(table: Table, seen: Board, battle: Battle, seen_by: tuple[str, ...]) -> Board:
    if battle.mapped:
        return seen.but(notices=(*seen.notices, *_cards_seen(table, battle, seen_by)))
    if not BATTERIES.of(battle):
        return seen
    salvo = held_salvo(battle)
    listed = hexes_and_contents(table, battle, salvo) if salvo else REPORT.of(battle)
    to_do = tuple(Detail(where, what) for where, what in listed)
    # Until the strike, the log's own diagram shows all there is to see.
    hexmap = None if _missions(battle) else seen.map
    return seen.but(prompt=_next_step(table, battle), to_do=to_do, map=hexmap)


def _marker_dial(battle: Battle, battery: Battery, mission: Mission) -> Dial[Battle]:
    def set_(table: Table, now: Battle, hex: str) -> Battle:
        return with_battery(now, battery.but(mission=mission.but(marker=Hex.named(hex))))

    hexes = (mission.marker, *battle.map.hexes)
    field = hex_field(f"marker-{mission.spotter}", f"{mission.spotter}'s target marker", hexes)
    return Dial(field.but(value=mission.marker), set_)


@artillery.adjusts(dials)
def _marker_dials(
    table: Table, usual: tuple[Dial[Battle], ...], battle: Battle, unit: str | None
) -> tuple[Dial[Battle], ...]:
    if unit is not None or not battle.mapped:
        return usual
    return (*usual, *(_marker_dial(battle, *each) for each in _missions(battle)))
