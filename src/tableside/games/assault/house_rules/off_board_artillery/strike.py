"""The strike: when it may be called, the shift, and the final drift."""

from functools import partial

from tableside.engine import Refused, Table, action, query, rule
from tableside.games.assault import command
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.fire import can_react, has_reacted
from tableside.games.assault.sight import IN_SIGHT, sees_hex
from tableside.games.assault.turns import can_act
from tableside.games.assault.units import Morale, Unit
from tableside.geometry.hexes import Hex
from tableside.geometry.lines import toward

from . import artillery, hexes_in_words
from .cards import BATTERIES, MODES, SALVOS, Battery, Salvo, battery_of, with_battery
from .diagrams import offset, salvo_diagram
from .drift import drift
from .modes import Strike, shells_of


def _shifted_aim(table: Table, battle: Battle, battery: Battery, params: Strike) -> Hex:
    if not battery.mission:
        raise Refused(f"{params.card} cannot strike: no unit has spotted a hex for it.")
    marker, longest = battery.mission.marker, artillery.options(table).longest_shift
    goal = params.shift_toward or (battery.mission.spotted if params.shift else marker)
    hexes = marker.distance(goal) if params.shift is None else params.shift
    who = battery.mission.spotter or "The spotter"
    if hexes > longest:
        raise Refused(f"{who} cannot shift {params.card} by {hexes} hexes: the limit is {longest}.")
    aim = toward(marker, goal, hexes, battle.map.holds)
    if aim != marker and not (battle.map.holds(aim) or battle.map.holds(goal)):
        raise Refused(f"{who} cannot shift {params.card} off the map.")
    return aim


def is_reaction(battle: Battle, side: str) -> bool:
    """Whether an enemy of this side is paused in mid-move, so that it may react."""
    march = battle.turn and battle.turn.march
    return bool(march and march.watched and battle[march.unit].side != side)


@query
def check_spotter_ready(table: Table, battle: Battle, battery: Battery, aim: Hex | None) -> None:
    """The spotter must be alive and still see the marker, even if hindered."""
    card, mission, options = battery.card.name, battery.mission, artillery.options(table)
    assert mission
    if not mission.spotter:
        if not table.measure(IN_SIGHT, wording="The spotter still sees the marker"):
            raise Refused(f"{card} cannot strike: the spotter has no line of sight.")
        return
    spotter = battle[mission.spotter]
    if spotter.gone:
        raise Refused(f"{card} cannot strike: the spotter ({spotter.name}) is destroyed.")
    if spotter.morale is not Morale.STEADY and not options.shaken_spotter:
        raise Refused(f"{card} cannot strike: the spotter ({spotter.name}) has a morale marker.")
    hexes = {"marker": mission.marker, "spotted": mission.spotted, "shifted": aim or mission.marker}
    hex = hexes[options.must_see]
    if not sees_hex(table, battle, spotter, hex):
        raise Refused(
            f"{card} cannot strike: the spotter ({spotter.name}) has no line of sight to {hex}."
        )


def check_timing(battle: Battle, battery: Battery) -> None:
    """Refuse unless it is this side's move in the Action Phase, or it may react."""
    command.check_play_goes_on(battle, battery.card.name)
    if not is_reaction(battle, battery.side):
        command.check_side_to_act(battle, battery.side, battery.card.name, Phase.ACTION)


def _can_strike(table: Table, battle: Battle, side: str) -> bool:
    waiting = (each for each in BATTERIES.of(battle).values() if each.side == side and each.mission)
    return any(
        not command.refusal(check_spotter_ready, table, battle, each, None) for each in waiting
    )


@artillery.adjusts(can_act)
def strike_as_action(table: Table, able: bool, battle: Battle, side: str) -> bool:
    """In the Action Phase the strike takes the place of an activation, at no further cost.

    The spotter must still see {must_see}.
    """
    return able or _can_strike(table, battle, side)


@artillery.adjusts(can_react)
def strike_as_reaction(table: Table, able: bool, battle: Battle, mover: Unit) -> bool:
    """A strike may also interrupt an enemy's move."""
    return able or _can_strike(table, battle, battle.opponent(mover.side))


@query
def _salvo_at(table: Table, field: Battle, battery: Battery, aim: Hex, params: Strike) -> Salvo:
    mission = battery.mission
    assert mission
    single = mission.marker.distance(aim) > artillery.options(table).free_shift
    origin = field[mission.spotter].at if mission.spotter else None
    held = not mission.spotter
    return Salvo(battery.card, battery.side, params.mode, aim, single, (), origin, held)


@rule
def final_drift(table: Table, field: Battle, battery: Battery, aim: Hex, params: Strike) -> Salvo:
    """Roll yellow for drift from the aim. Each critical on a drift roll adds a blue die to the
    primary hex's dice, and only hexes on the map are hit.
    """
    mission, salvo = battery.mission, _salvo_at(table, field, battery, aim, params)
    assert mission
    table.note(f"{battery.side} called {params.card}: {MODES[params.mode].lower()}.")
    if aim != mission.marker:
        cost = ", so each die counts only its better symbol" if salvo.single else ""
        table.note(f"The aim shifts {offset(mission.marker, aim)}{cost}.")
    fall = drift(table, "Y", mission.scout, "Final drift")
    impact = aim.step(fall.direction, fall.hexes)
    where = f": the impact is in {impact}" if field.mapped and field.map.holds(impact) else ""
    table.note("The strike lands {}{}.", fall, where)
    bonus = "B" * min(mission.bonus + fall.bonus, artillery.options(table).bonus_dice)
    salvo = fall_of_shot(table, field, salvo.but(impact=impact), bonus, params)
    picture = partial(salvo_diagram, impact, salvo.shells, mission.marker, aim)
    table.note(f"It hits {hexes_in_words(len(salvo.shells))}.", picture=picture)
    return salvo


@rule
def fall_of_shot(table: Table, field: Battle, salvo: Salvo, bonus: str, params: Strike) -> Salvo:
    """Each hex on the map gets its dice, which fall on whoever stands there."""
    standing = field.standing()
    shells = tuple(
        shell.but(target=standing[shell.hex].name) if shell.hex in standing else shell
        for shell in shells_of(table, field, salvo, bonus, params)
        if field.map.holds(shell.hex)
    )
    return salvo.but(shells=shells)


@query
def _with_card_played(table: Table, battle: Battle, params: Strike) -> tuple[Battery, Hex, Battle]:
    """The card, its aim, and the battle once it has been played."""
    battery = battery_of(battle, params.card)
    check_timing(battle, battery)
    aim = _shifted_aim(table, battle, battery, params)
    check_spotter_ready(table, battle, battery, aim)
    # Beside a real board the player keeps the cards, so the app's copy can be called again.
    spent = bool(battery.mission and battery.mission.spotter)
    battle = with_battery(battle, Battery(battery.card, battery.side, spent=spent))
    if is_reaction(battle, battery.side):
        return battery, aim, has_reacted(battle)
    return battery, aim, command.hand_over(table, battle.with_turn(exposed=()), battery.side)


@action
def strike(table: Table, battle: Battle, params: Strike) -> Battle:
    """Pick a mode, shift the aim, and roll the final drift."""
    battery, aim, battle = _with_card_played(table, battle, params)
    artillery.mark_fired(table)
    if battle.turn:
        battle = command.declare(table, battle, "the strike")
    if battery.card.invented:
        table.assume("invented cards")
    # Only who stands where matters to the fall of shot, so odds solve it once for many battles.
    positions = Battle(battle.sides, battle.map, battle.units)
    salvo = final_drift(table, positions, battery, aim, params)
    return SALVOS.set(battle, (*SALVOS.of(battle), salvo))
