"""The board: whose move it is, the bag, the score and each unit's card."""

from collections.abc import Iterator
from functools import lru_cache

from tableside.engine import Badge, Board, Detail, Rulebook, Table, Track, UnitCard, UnitId, query
from tableside.engine.rulebook.unattended import Unattended
from tableside.games.bolt_action.armament import can_move, carried, fireable, movement
from tableside.games.bolt_action.bag import all_given, bag, snapped
from tableside.games.bolt_action.battle import Battle, Order, Place, Unit
from tableside.games.bolt_action.cards import NATIONS, QUALITY, TRAITS
from tableside.games.bolt_action.gunnery import dice_of
from tableside.games.bolt_action.indirect import ranging_in
from tableside.games.bolt_action.orders import cannot_be_ordered
from tableside.games.bolt_action.victory import held_on_the_map, kills, score
from tableside.games.bolt_action.views.table_map import table_map
from tableside.games.bolt_action.views.text import counted, listed


@query
def board(table: Table, battle: Battle, seen_by: tuple[str, ...]) -> Board:
    """The whole battle. Nothing is secret, so it is the same whoever sees it."""
    prompt, to_move = _next_move(table, battle)
    dice = " · ".join(f"{side} {count}" for side, count in bag(table, battle).items())
    killed = {side: kills(battle, side) for side in battle.sides}
    points = {side: score(table, battle, side, count) for side, count in killed.items()}
    scores = " · ".join(f"{side} {count}" for side, count in points.items())
    cards = {name: unit_card(table, battle, name) for name in battle.units}
    held: tuple[Detail, ...] = ()
    if battle.ground and battle.scenario and battle.scenario.objectives:
        counts = (f"{side} {held_on_the_map(table, battle, side)}" for side in battle.sides)
        held = (Detail("Objectives", " · ".join(counts)),)
    return Board(
        stage=f"Turn {battle.turn} of {battle.last_turn}" if battle.turn else "Deployment",
        prompt=prompt,
        to_move=to_move,
        cards=tuple(cards.values()),
        stats=(
            Detail("In the bag", dice),
            Detail("Kills" if points == killed else "Score", scores),
            *held,
        ),
        notices=tuple(_notices(table, battle)),
        map=table_map(table, battle, cards) if battle.ground else None,
        result=battle.result.reason if battle.result else None,
    )


def _next_move(table: Table, battle: Battle) -> tuple[str, tuple[str, ...]]:
    if battle.result:
        return battle.result.reason, ()
    if battle.ground and not battle.turn:
        return "Set up. Drag your units about your zone, then start the battle.", ()
    if not battle.turn:
        return "Set up. Tap a unit to hold it in reserve or put it in a transport.", ()
    called = snapped(battle)
    sides = tuple(dict.fromkeys([*(unit.side for unit in called), *battle.hand]))
    if called:
        why = "Banzai" if called[0].banzai else "Snap to action"
        return f"{why}: order {listed(unit.name for unit in called)}.", sides
    if sides:
        dice = "die" if len(battle.hand) == 1 else "dice"
        return f"{listed(battle.hand)} {dice}: pick a unit.", sides
    return "Every die is given. End the turn." if all_given(table, battle) else "Draw a die.", ()


def _notices(table: Table, battle: Battle) -> Iterator[Detail]:
    for cloud in battle.smoke:
        yield Detail(cloud.name, f"{cloud.inches}″ across")
    for strike in battle.strikes:
        what = f"Air strike on {strike.target}" if strike.target else "Barrage"
        yield Detail(f"Called by {strike.observer}", what)


@query
def unit_card(table: Table, battle: Battle, unit: UnitId) -> UnitCard:
    """A unit as its player sees it."""
    underway = bool(battle.turn) and not battle.result
    return _card(table.rulebook, battle[unit], underway and not cannot_be_ordered(battle, unit))


@lru_cache(maxsize=4096)  # an action changes a unit or two of sixty
def _card(rulebook: Rulebook, unit: Unit, ready: bool) -> UnitCard:
    table = Unattended(rulebook)
    return UnitCard(
        unit=unit.name,
        side=unit.side,
        summary=_summary(table, unit),
        group=unit.card.platoon,
        tracks=() if unit.is_vehicle else (Track("Men", unit.models, unit.card.models),),
        badges=tuple(_badges(table, unit)) if unit.alive else (),
        details=tuple(_details(table, unit)) if unit.alive else (),
        ready=ready,
        gone=unit.gone,
    )


def _summary(table: Table, unit: Unit) -> str:
    """What tells it from its neighbours: the pips already show how many men it has."""
    weapons = ", ".join(arm.weapon.label for arm in carried(table, unit))
    armour = f"{unit.card.armour}+" if unit.card.armour else ""
    return " · ".join(filter(None, (QUALITY.rows(table)[unit.card.quality].label, armour, weapons)))


def _badges(table: Table, unit: Unit) -> Iterator[Badge]:
    if unit.order:
        yield Badge(unit.order.label, "order")
    if unit.pins:
        yield Badge(counted(unit.pins, "pin"), "warn")
    troubles = {
        "Immobilised": unit.immobilised,
        "Turret jammed": unit.turret_jammed,
        "Leader lost": unit.leader_lost,
    }
    yield from (Badge(text, "bad") for text, shown in troubles.items() if shown)
    states = {
        "Banzai!" if unit.banzai else "Snapped to action": unit.snapped_by,
        "Dismounted": unit.dismounted,
        "Command": unit.is_command_vehicle,
        "In reserve": unit.place is Place.RESERVE,
        "Outflanking": unit.place is Place.OUTFLANKING,
        "Hidden": unit.hidden,
        "First wave": unit.place is Place.FIRST_WAVE,
        f"In {unit.aboard}": unit.aboard,
        f"{'HE' if unit.loaded == 'he' else 'Anti-tank'} shell loaded": unit.loaded,
    }
    yield from (Badge(text) for text, shown in states.items() if shown)
    if unit.ranging and unit.order in (None, Order.FIRE):
        target = unit.ranging.target or "its point"
        yield Badge(f"{ranging_in(table, unit.ranging)} on {target}", "good")


def _details(table: Table, unit: Unit) -> Iterator[Detail]:
    quality, rate = QUALITY.rows(table)[unit.card.quality], movement(table, unit)
    yield Detail("Morale", f"{quality.morale}, damaged on {unit.card.armour or quality.damage}+")
    if can_move(table, unit):
        yield Detail("Moves", f"Advance {rate.advance}″, Run {rate.run}″. {rate.terrain}".strip())
    in_hand = {arm.key: arm for arm in fireable(table, unit)}
    for arm in carried(table, unit):
        label, text = f"{arm.count} × " * (arm.count > 1) + arm.weapon.label, "Only on foot"
        if ready := in_hand.get(arm.key):
            text = f"{counted(dice_of(table, unit, ready), 'die', 'dice')}, {ready.weapon}"
        yield Detail(label, text)
    if unit.card.transport or unit.card.tow:
        loads = [counted(unit.card.transport, "seat")] * bool(unit.card.transport)
        yield Detail("Carries", listed(loads + ["a gun in tow"] * unit.card.tow))
    yield from _special_rules(table, unit)


def _special_rules(table: Table, unit: Unit) -> Iterator[Detail]:
    """Its traits and national rules, marking those that the referee does not apply to it."""
    for key in unit.card.traits:
        if trait := TRAITS.rows(table).get(key):
            manual = trait.manual or (key == "recce" and not unit.is_vehicle)
            yield Detail(trait.label, trait.text, manual=manual)
        else:
            yield Detail(key, "", manual=True)
    nation = NATIONS.rows(table).get(unit.card.nation or "")
    if nation and nation.by_hand:
        yield Detail(f"National rules ({nation.label})", nation.by_hand, manual=True)
