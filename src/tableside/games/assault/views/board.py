"""The board: unit cards, the map and whose move it is."""

from collections.abc import Iterator

from tableside.engine import (
    Badge,
    Board,
    Cell,
    Counter,
    Detail,
    FrozenMap,
    HexMap,
    Outlook,
    Table,
    Track,
    UnitCard,
    Value,
    query,
)
from tableside.engine.own_rules import has_mission
from tableside.games.assault.battle import Battle, Phase, Turn
from tableside.games.assault.cards import Aspect, Card, print_bands
from tableside.games.assault.command import activate, refusal
from tableside.games.assault.defence import ATTACK_DICE
from tableside.games.assault.deployment import deployable
from tableside.games.assault.ground import MINE_MARKERS, Place, palette
from tableside.games.assault.mines import mined
from tableside.games.assault.turns import objectives_held
from tableside.games.assault.units import Marker, Morale, Unit, bearing_of
from tableside.games.assault.views.offers import unit_offers
from tableside.games.assault.views.sight_map import view_from

_MARKERS = {
    Marker.NORMAL: "Normal action",
    Marker.FAST: "Fast action",
    Marker.MAY_FIRE: "Moved, may fire",
    Marker.MAY_MOVE: "Fired, may move",
}


def card_summary(card: Card) -> str:
    """A card in one line, such as "Infantry, defence Y, move 2"."""
    experience = "" if card.experience == "regular" else f"{card.experience} "
    kind = "armour" if card.armoured else card.type
    facts = [f"{experience}{kind}".capitalize(), f"defence {card.defence or 'none'}"]
    return ", ".join([*facts, f"move {card.movement}", *card.traits])


def _details(card: Card) -> Iterator[Detail]:
    sides = ", ".join(f"{side} {card.defence_from(side) or 'none'}" for side in Aspect)
    lines = {
        "Defence": sides if card.flank or card.rear or card.above else "",
        "Attack": print_bands(card.attack),
        "Against armour": print_bands(card.anti_armour),
        "Indirect": print_bands(card.indirect),
        "Smoke": card.smoke,
        "Blast": card.blast,
        "Carries": f"{card.transport} strength of infantry and guns" if card.transport else "",
        "Card": "Invented, not from the box" if card.invented else "",
    }
    yield from (Detail(label, text) for label, text in lines.items() if text)


def winded_label(table: Table) -> str:
    """The marker of a unit that went fast last turn, with the attack dice that it costs."""
    lost = ATTACK_DICE.rows(table)["winded"].lose
    return f"Attack {'die' if lost == 1 else 'dice'} −{lost}" if lost else "Went fast last turn"


def _badges(table: Table, battle: Battle, unit: Unit) -> Iterator[Badge]:
    if unit.morale is not Morale.STEADY:
        yield Badge(unit.morale.title(), "bad")
    if unit.marker:
        yield Badge(_MARKERS.get(unit.marker, unit.marker.title()), "order")
    if unit.concealed:
        yield Badge(unit.concealed.title(), "good")
    shown = (
        (unit.flipped and not unit.gone, Badge("Half strength", "warn")),
        (unit.immobilised, Badge("Immobilised", "bad")),
        (unit.at and mined(battle, unit, unit.at), Badge("In a minefield", "bad")),
        (unit.dug_in, Badge("Dug in", "good")),
        (unit.winded, Badge(winded_label(table), "warn")),
        (unit.riding, Badge(f"{'Towed by' if unit.gun else 'Riding'} {unit.riding}")),
        (unit.covered_by and unit.marker, Badge(f"Covered by {unit.covered_by}", "good")),
    )
    yield from (badge for applies, badge in shown if applies)
    known = table.rulebook.written.abilities.known
    yield from (Badge(known[card].title, "good") for card in unit.command_cards if card in known)


def _is_ready(table: Table, battle: Battle, unit: Unit) -> bool:
    turn = battle.turn
    if not turn or not battle.in_play(unit):
        return False
    if turn.phase is Phase.INITIATIVE:
        return bool(battle.deployment) and deployable(battle, unit)
    if turn.phase is Phase.SUPPORT or (turn.march and turn.march.watched):
        # Few units have support to give, or a shot to react with.
        return any(not (each.blocked or each.minor) for each in unit_offers(table, battle, unit))
    if turn.active:
        return unit.name == turn.active and not turn.march
    return not refusal(activate, table, battle, unit, Phase.ACTION)


@query
def unit_card(table: Table, battle: Battle, unit: Unit) -> UnitCard:
    """A unit at a glance."""
    where = unit.at or ("" if unit.gone else f"Arrives in turn {unit.arrives}")
    return UnitCard(
        unit.name,
        unit.side,
        " · ".join(filter(None, (where if battle.mapped else "", card_summary(unit.card)))),
        tracks=(Track("Strength", unit.strength, unit.card.strength),),
        badges=tuple(_badges(table, battle, unit)),
        details=tuple(_details(unit.card)),
        ready=_is_ready(table, battle, unit),
        gone=unit.gone,
    )


def cell_of(place: Place) -> Cell:
    """A hex's contents as the map draws them."""
    notes = ((place.smoke, f"{place.smoke} smoke"), (place.held_by, f"held by {place.held_by}"))
    text = ", ".join(note for applies, note in notes if applies)
    return Cell(place.words(), text=text, haze=place.smoke)


def short_name(name: str) -> str:
    """Four characters for a counter: a whole word if one fits, and the unit's number."""
    words = name.split()
    number = words.pop()[:2] if len(words) > 1 and words[-1].isdecimal() else ""
    room = 4 - len(number)
    whole = (word for word in words if len(word) <= room and word not in ("team", "crew"))
    word = next(whole, words[0][:room])
    return word[0].upper() + word[1:] + number


def counter_of(table: Table, battle: Battle, unit: Unit) -> Counter:
    """A unit as the map draws it."""
    assert unit.at
    state = [
        f"strength {unit.strength}",
        *(badge.text.lower() for badge in _badges(table, battle, unit)),
    ]
    state += [f"carrying {rider.name}" for rider in battle.riders(unit.name)]
    mark = "!" if unit.morale is not Morale.STEADY else "✓" if unit.marker else ""
    return Counter(
        unit.at,
        unit.name,
        battle.sides.index(unit.side) % 2,
        short_name(unit.name),
        ", ".join(state),
        f"{unit.strength}{mark}",
        bearing_of(unit.faces) if unit.faces else None,
    )


@query
def battle_map(table: Table, battle: Battle) -> HexMap | None:
    """The ground, the units, and what each of them can see."""
    if not battle.mapped:
        return None
    places = {**battle.map.places, **battle.changed}
    return HexMap(
        battle.map.columns,
        battle.map.rows,
        FrozenMap((hex, cell_of(place)) for hex, place in places.items()),
        tuple(
            counter_of(table, battle, unit).but(sees=view_from(table, battle, unit))
            for unit in battle.standing().values()
        ),
        paints=palette(table),
    )


def _waiting(battle: Battle, turn: Turn) -> tuple[str, tuple[str, ...]]:
    if turn.resolving:
        return f"Waiting for {turn.resolving} to be resolved.", ()
    if turn.phase is Phase.INITIATIVE:
        return "Set up any new units, then roll for the initiative.", ()
    if turn.phase is Phase.PLANNING:
        return "Plan the turn in secret.", tuple(s for s in battle.sides if s not in turn.done)
    if turn.phase is Phase.ORGANISATION:
        return "Nobody has more to do: end the turn.", ()
    if turn.march and turn.march.watched:
        mover = battle[turn.march.unit]
        enemy = battle.opponent(mover.side)
        return f"{mover.name} entered {mover.at}. {enemy} may react.", (enemy,)
    if turn.active:
        return f"{turn.active} must finish the activation.", (turn.to_act,)
    task = "use support" if turn.phase is Phase.SUPPORT else "activate a unit"
    return f"{turn.to_act} to {task}, or pass.", (turn.to_act,)


def _stats(battle: Battle, turn: Turn, seen_by: tuple[str, ...]) -> Iterator[Detail]:
    if any(place.objective for place in battle.map.places.values()):
        held = (f"{side} {objectives_held(battle, side)}" for side in battle.sides)
        yield Detail("Objectives", ", ".join(held))
    for side, command in turn.commands.items():
        if side in seen_by and turn.phase is not Phase.INITIATIVE:
            points = [("to allot", command.spare), *command.allotted.items()]
            points.append(("reserve", command.reserve))
            text = ", ".join(f"{n} {use}" for use, n in points if n)
            yield Detail(f"{side} command points", text or "none")


def _own_markers(battle: Battle, seen_by: tuple[str, ...]) -> Iterator[Detail]:
    """What lies under the face-down minefield markers that these sides laid."""
    fields = sorted(battle.minefields().items())
    for index, side in enumerate(battle.sides):
        own = [(hex, it.mines) for hex, it in fields if it.laid_by == index and not it.face_up]
        parts = (
            f"{label}: {hexes}."
            for kind, label in MINE_MARKERS.items()
            if (hexes := ", ".join(hex for hex, mines in own if mines is kind))
        )
        if side in seen_by and (text := " ".join(parts)):
            yield Detail(f"{side} face-down markers", text)


@query
def board(table: Table, battle: Battle, seen_by: tuple[str, ...]) -> Board:
    """The battle as these sides may see it: how the others allotted command points is secret."""
    cards = tuple(unit_card(table, battle, unit) for unit in battle.units.values())
    turn, hexmap = battle.turn, battle_map(table, battle)
    if not turn:
        stage = f"Turn {battle.turn_number}" if has_mission(battle) else "Beside your board"
        result = battle.result.reason if battle.result else None
        return Board(
            stage, result or "Pick the unit that acts.", (), cards, map=hexmap, result=result
        )
    # Which units are ready follows from a side's secret planning.
    cards = tuple(card if card.side in seen_by else card.but(ready=False) for card in cards)
    if hexmap:
        ready = {card.unit for card in cards if card.ready}
        counters = (each.but(ready=each.name in ready) for each in hexmap.counters)
        hexmap = hexmap.but(counters=tuple(counters))
    prompt, to_move = ("The battle is over.", ()) if turn.result else _waiting(battle, turn)
    reminder = Detail("Command cards", "If you use them, discard and draw to 3.", manual=True)
    return Board(
        f"Turn {turn.number} of {turn.last} · {turn.phase.title()}",
        prompt,
        to_move,
        cards,
        tuple(_stats(battle, turn, seen_by)),
        (*[reminder] * (turn.phase is Phase.PLANNING), *_own_markers(battle, seen_by)),
        hexmap,
        str(turn.result) if turn.result else None,
    )


@query
def outlook(table: Table, battle: Battle, params: Value) -> Outlook | None:
    """What to show before an action, beyond its bar charts."""
    return None
