"""The strike: mode, shift and final drift, as far as knowing which dice fall on which hex."""

from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from tableside.engine import Cell, Choice, HexMap, Refused, Table, Value, action, query
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.command import check_move, hand_over, refusal
from tableside.games.assault.dice import Letters, Pool, ranked
from tableside.games.assault.fire import can_react, has_reacted
from tableside.games.assault.house_rules.off_board_artillery import artillery
from tableside.games.assault.house_rules.off_board_artillery.cards import (
    BATTERIES,
    MODES,
    SALVOS,
    Battery,
    Mission,
    Mode,
    Salvo,
    Shell,
    battery_of,
    secondary_hexes,
    with_battery,
)
from tableside.games.assault.house_rules.off_board_artillery.drift import (
    diagram,
    drift,
    hex_name,
    offset,
)
from tableside.games.assault.sight import IN_SIGHT, sees_hex
from tableside.games.assault.support import roll_smoke
from tableside.games.assault.turns import can_act
from tableside.games.assault.units import Morale, Unit
from tableside.geometry.hexes import Hex
from tableside.geometry.lines import toward

SECOND_HEX = Choice(
    "second_hex", "Where does the second group fall?", Hex, Hex.at(1, 1), ahead=False
)
FIRST_GROUP = Choice("first_group", "Which dice fall on the primary hex?", Letters, "", ahead=False)


class Strike(Value):
    card: str
    mode: Mode
    shift: Annotated[int, Field(ge=0)] | None = None  # at most; left out, all the way
    shift_toward: Hex | None = None  # left out, the hex first spotted
    secondary: Hex | None = None  # for suppressive fire, if it turns out to be next to the impact
    split: Literal["deal", "choose"] = "deal"


def shifted_aim(table: Table, battle: Battle, battery: Battery, params: Strike) -> Hex:
    assert battery.mission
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
    march = battle.turn and battle.turn.march
    return bool(march and march.watched and battle[march.unit].side != side)


@query
def check_spotter_ready(table: Table, battle: Battle, battery: Battery, aim: Hex | None) -> None:
    """The spotter must be alive and still see the marker, even if hindered."""
    card, mission, options = battery.card.name, battery.mission, artillery.options(table)
    if not mission:
        raise Refused(f"{card} cannot strike: no unit has spotted a hex for it.")
    if not mission.spotter:
        if not table.measure(IN_SIGHT, wording="The spotter still sees the marker"):
            raise Refused(f"{card} cannot strike: the spotter has no line of sight.")
        return
    spotter = battle[mission.spotter]
    if spotter.gone:
        raise Refused(f"{card} cannot strike: its spotter, {spotter.name}, is destroyed.")
    if spotter.morale is not Morale.STEADY and not options.shaken_spotter:
        raise Refused(f"{card} cannot strike: its spotter, {spotter.name}, has a morale marker.")
    hex = must_see(table, mission, aim or mission.marker)
    if not sees_hex(table, battle, spotter, hex):
        raise Refused(f"{card} cannot strike: {spotter.name} has no line of sight to {hex}.")


def must_see(table: Table, mission: Mission, aim: Hex) -> Hex:
    hexes = {"marker": mission.marker, "spotted": mission.spotted, "shifted": aim}
    return hexes[artillery.options(table).must_see]


def check_moment(battle: Battle, battery: Battery) -> None:
    if not is_reaction(battle, battery.side):
        check_move(battle, battery.side, battery.card.name, Phase.ACTION)


def _can_strike(table: Table, battle: Battle, side: str) -> bool:
    waiting = (each for each in BATTERIES.of(battle).values() if each.side == side and each.mission)
    return any(not refusal(check_spotter_ready, table, battle, each, None) for each in waiting)


@artillery.adjusts(can_act)
def strike_as_action(table: Table, able: bool, battle: Battle, side: str) -> bool:
    """In the Action Phase the strike takes the place of an activation, at no further cost, if the
    spotter still sees its target. Shift the aim {free_shift} hex for free, or up to {longest_shift}
    for single successes, then roll yellow for the final drift.
    """
    return able or _can_strike(table, battle, side)


@artillery.adjusts(can_react)
def strike_as_reaction(table: Table, able: bool, battle: Battle, mover: Unit) -> bool:
    """A strike may also interrupt an enemy's move."""
    return able or _can_strike(table, battle, battle.enemy_of(mover.side))


@query
def split_dice(table: Table, dice: str, side: str, choose: bool) -> tuple[str, str]:
    """Two groups, as even as may be. Unasked, deal strongest first, starting with the primary hex."""
    first = dice[::2]
    if choose:
        sizes = (len(dice) - len(dice) // 2, len(dice) // 2)
        groups = {"".join(group) for size in sizes for group in combinations(dice, size)}
        options = {group: group or "None" for group in sorted(groups)}
        first = table.choose(FIRST_GROUP, side, options=options, default=first)
    second = dice
    for die in first:
        second = second.replace(die, "", 1)
    return first, second


def _second_hex(
    table: Table, battle: Battle, salvo: Salvo, hexes: list[Hex], wish: Hex | None
) -> Hex:
    """Unasked, an enemy's hex; or empty ground, if the hex that was wished for cannot be had."""
    if wish in hexes:
        return wish
    standing = battle.standing()

    def appeal(hex: Hex) -> tuple[int, int]:
        unit = standing.get(hex)
        if wish:
            return not unit, hex.distance(wish)
        return (1 if not unit else 0 if unit.side == salvo.side else 2 - unit.card.armoured), 0

    options = {hex: hex_name(battle, salvo.impact, hex) for hex in hexes}
    for hex in options.keys() & standing.keys():
        options[hex] += f" ({standing[hex].name})"
    return table.choose(SECOND_HEX, salvo.side, options=options, default=max(hexes, key=appeal))


def _suppressive(
    table: Table, battle: Battle, salvo: Salvo, bonus: str, params: Strike
) -> list[Shell]:
    card, blast = salvo.card, salvo.card.blast or "B"
    first, second = split_dice(
        table, ranked(card.primary + bonus), salvo.side, params.split == "choose"
    )
    shells = [Shell(salvo.impact, ranked(first + blast), 1)]
    hexes = list(filter(battle.map.holds, secondary_hexes(card, salvo.mode, salvo.impact)))
    if hexes:
        chosen = _second_hex(table, battle, salvo, hexes, params.secondary)
        shells.append(Shell(chosen, ranked(second + blast), 1))
        if artillery.options(table).suppressive_smoke == "all":
            shells += [Shell(hex, "", 1) for hex in hexes if hex != chosen]
    return shells


def _screen(table: Table, battle: Battle, salvo: Salvo, bonus: str) -> list[Shell]:
    options, dice = artillery.options(table), salvo.card.smoke
    usual = int(options.screen_adds_marker)
    shells = [Shell(salvo.impact, ranked(dice + bonus), usual + 1)]
    shells += [
        Shell(hex, dice, usual) for hex in secondary_hexes(salvo.card, salvo.mode, salvo.impact)
    ]
    if options.smoke_dice == "afresh":
        return shells
    # Each hex hangs on the one before, so these are rolled now.
    left, rolled = shells[0].dice, []
    for shell in (each for each in shells if battle.map.holds(each.hex)):
        what = f"Smoke on {hex_name(battle, salvo.impact, shell.hex)}"
        markers, left = roll_smoke(table, Pool(left, salvo.single, what=what))
        rolled.append(Shell(shell.hex, "", shell.smoke + markers))
    return rolled


def _shells(table: Table, battle: Battle, salvo: Salvo, bonus: str, params: Strike) -> list[Shell]:
    if salvo.mode is Mode.SMOKE:
        return _screen(table, battle, salvo, bonus)
    if salvo.mode is Mode.SUPPRESSIVE:
        return _suppressive(table, battle, salvo, bonus, params)
    around = secondary_hexes(salvo.card, salvo.mode, salvo.impact)
    secondary = (Shell(hex, salvo.card.secondary, 1) for hex in around)
    return [Shell(salvo.impact, ranked(salvo.card.primary + bonus), 1), *secondary]


def salvo_diagram(salvo: Salvo, *path: Hex) -> HexMap:
    """The hexes hit, numbered as the log numbers them, and the way there."""
    numbers = {hex: str(n) for n, hex in enumerate(salvo.impact.neighbours, 1)} | {
        salvo.impact: "✸"
    }
    marks = {hex: Cell(label="✛", ring="aim") for hex in path[:1]}
    marks |= {s.hex: Cell(label=numbers.get(s.hex, ""), ring="hit") for s in salvo.shells}
    around = (hex for centre in (*path, salvo.impact) for hex in centre.within(1))
    return diagram(around, marks, (*path, salvo.impact), "✸ is the impact hex. Direction 1 is up.")


@action
def strike(table: Table, battle: Battle, params: Strike) -> Battle:
    """Pick a mode, shift the aim, and roll the final drift. Each critical on a drift roll adds a
    blue die to the primary hex's dice.
    """
    battery, options = battery_of(battle, params.card), artillery.options(table)
    check_moment(battle, battery)
    aim = shifted_aim(table, battle, battery, params) if battery.mission else None
    check_spotter_ready(table, battle, battery, aim)
    mission, card = battery.mission, battery.card
    assert mission and aim
    table.touch(artillery.name)
    if card.invented:
        table.assume("invented cards")
    single = mission.marker.distance(aim) > options.free_shift
    table.note(f"{battery.side} calls {card.name}: {MODES[params.mode].lower()}.")
    if aim != mission.marker:
        cost = ", so each die counts only its better symbol" if single else ""
        table.note(f"The aim shifts {offset(mission.marker, aim)}{cost}.")
    fall = drift(table, "Y", mission.scout, "Final drift")
    impact = aim.step(fall.direction, fall.hexes)
    origin = battle[mission.spotter].at if mission.spotter else None
    salvo = Salvo(card, battery.side, params.mode, impact, single, (), origin, not mission.spotter)
    where = f": the impact is in {impact}" if battle.mapped and battle.map.holds(impact) else ""
    table.note(f"The strike lands {fall}{where}.")
    bonus = "B" * min(mission.bonus + fall.bonus, options.bonus_dice)
    standing = battle.standing()
    shells = (
        shell.but(target=standing[shell.hex].name) if shell.hex in standing else shell
        for shell in _shells(table, battle, salvo, bonus, params)
        if battle.map.holds(shell.hex)
    )
    salvo = salvo.but(shells=tuple(shells))
    told = f"Hexes hit: {len(salvo.shells)}."
    table.note(told, picture=salvo_diagram(salvo, mission.marker, aim))
    battle = SALVOS.set(battle, (*SALVOS.of(battle), salvo))
    # Beside a real board the player keeps the cards, so the app's copy can be called again.
    battle = with_battery(battle, battery.in_hand().but(spent=not salvo.held))
    if is_reaction(battle, battery.side):
        return has_reacted(battle)
    return hand_over(table, battle.with_turn(exposed=()), battery.side)
