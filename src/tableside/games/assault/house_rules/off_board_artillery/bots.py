"""The bot's off-board artillery: when to lay a card, who spots, and which mode to call."""

from collections.abc import Iterator
from sys import maxsize

from tableside.engine import Table
from tableside.engine.core.values import LazyDict
from tableside.engine.odds.solver import Solver
from tableside.games.assault.battle import Battle
from tableside.games.assault.bots.battlefield import TRIED, Battlefield, Piece, best_first
from tableside.games.assault.bots.evaluation import (
    FIRER,
    SIDES,
    TARGET,
    TARGET_HEX,
    StandIn,
    battle_between,
    lasting_harm,
)
from tableside.games.assault.bots.hints import AssaultHints, Goals
from tableside.games.assault.bots.terrain import BLANK_CARD
from tableside.games.assault.command import refusal
from tableside.games.assault.defence import Site
from tableside.games.assault.ground import OPEN_GROUND
from tableside.games.assault.house_rules.off_board_artillery import artillery, calling
from tableside.games.assault.house_rules.off_board_artillery.cards import (
    BATTERIES,
    ArtilleryCard,
    Battery,
    Mission,
    Mode,
    Salvo,
)
from tableside.games.assault.house_rules.off_board_artillery.landing import incoming
from tableside.games.assault.house_rules.off_board_artillery.modes import Strike
from tableside.games.assault.house_rules.off_board_artillery.shelling import Fall, shell_hex
from tableside.games.assault.house_rules.off_board_artillery.strike import (
    check_spotter_ready,
    final_drift,
    strike,
)
from tableside.games.assault.turns import turn_of
from tableside.games.assault.units import Morale, Unit
from tableside.geometry.hexes import Hex
from tableside.geometry.lines import toward
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.player import Decision

NEAR = 2  # hexes from the aim within which units are counted
OWN_TROOPS = 1.5  # how much more harm to them counts
WORTH_A_CARD = 1.2  # points, for each turn in which it could be played instead
DETOUR = 3  # points lost when a spotter is not making for its objective
DENIAL = 50  # points for keeping an enemy from taking an objective, over the turns that are left
SCREENED = 1.5  # turns of an enemy's fire that a smoke screen on it stops


class _Artillery(AssaultHints):
    def known_to(self, battle: Battle, side: str) -> Battle:
        """The enemy's cards are known only once they have been spotted for."""
        cards = BATTERIES.of(battle)
        face_down = (k for k, b in cards.items() if b.side != side and b.laid and not b.mission)
        for name in face_down:
            cards = cards.set(name, cards[name].in_hand())
            battle = BATTERIES.set(battle, cards)
        return battle

    def planning(self, field: Battlefield, side: str, goals: Goals) -> Iterator[Decision]:
        """Lay one card a turn, or all in the last, if it has a target too good to wait on."""
        turn, batteries = turn_of(field.battle), _batteries(field, side)
        for battery in batteries[: len(batteries) if turn.number == turn.last else 1]:
            missions = () if battery.laid else _missions(field, battery, goals)
            if any(points > WORTH_A_CARD * (turn.last - turn.number) for points, _ in missions):
                yield Decision(calling.lay_card, calling.ByCard(battery.card.name))

    def support(self, field: Battlefield, side: str, goals: Goals) -> Iterator[Decision]:
        for battery in _batteries(field, side):
            if battery.laid and not battery.mission:
                missions = best_first(_missions(field, battery, goals))
                spots = (spot for points, spot in missions if points > 0)
                yield from (Decision(calling.spot, spot, "It sees a good target") for spot in spots)

    def action(self, field: Battlefield, side: str) -> Iterator[Decision]:
        for battery in _batteries(field, side):
            ready = check_spotter_ready, field.table, field.battle, battery, None
            if battery.mission and not refusal(*ready):
                for points, params in best_first(_strikes(field, battery))[:TRIED]:
                    if points > 0:
                        yield Decision(strike, params, "Before its target moves")


HINTS = _Artillery()


def _batteries(field: Battlefield, side: str) -> list[Battery]:
    return [b for b in BATTERIES.of(field.battle).values() if b.side == side and not b.spent]


def _missions(
    field: Battlefield, battery: Battery, goals: Goals
) -> Iterator[tuple[float, calling.Spot]]:
    """For each enemy in sight, the spotter that can best be spared."""
    values = _StrikeValues(field, battery.side)
    costs = {
        piece: field.best_shot(piece) + DETOUR * (goals.get(piece.name, piece.hex) != piece.hex)
        for piece in field.ready(battery.side)
        if piece.unit.card.observes
    }
    spotters = sorted(costs, key=costs.__getitem__)
    for enemy in values.enemies:
        if spotter := next((each for each in spotters if field.line(each, enemy.hex)), None):
            points = max(values.of(battery.card, enemy.hex, False).values())
            yield points - costs[spotter], calling.Spot(spotter.name, battery.card.name, enemy.hex)


def _strikes(field: Battlefield, battery: Battery) -> Iterator[tuple[float, Strike]]:
    """Each mode, unshifted or shifted toward each enemy near the marker."""
    assert battery.mission
    marker, holds = battery.mission.marker, field.battle.map.holds
    options, values = artillery.options(field.table), _StrikeValues(field, battery.side)
    aims = {marker: None} | {
        toward(marker, enemy.hex, shift, holds): None
        for enemy in values.enemies
        if marker.distance(enemy.hex) <= options.longest_shift + 1
        for shift in (min(options.free_shift, options.longest_shift), options.longest_shift)
    }
    for aim in aims:
        single = marker.distance(aim) > options.free_shift
        for mode, points in values.of(battery.card, aim, single).items():
            yield points, Strike(battery.card.name, mode, shift_toward=aim)


class _StrikeValues:
    """What a strike would win, as the units stand now."""

    def __init__(self, field: Battlefield, side: str) -> None:
        self.battlefield, self.enemies, self.friends = (
            field,
            field.enemies[side],
            field.friends[side],
        )
        self._pinned, self._screened = LazyDict(self._pinning), LazyDict(self._screening)

    def of(self, card: ArtilleryCard, aim: Hex, single: bool) -> dict[Mode, float]:
        apart, once = self.battlefield.terrain.apart[aim], self.battlefield.once
        points = dict.fromkeys(Mode, 0.0)
        for pieces, weight in ((self.enemies, 1), (self.friends, -OWN_TROOPS)):
            for piece in pieces:
                if (hexes := apart[piece.hex]) > NEAR:
                    continue
                for mode in (Mode.SUPPRESSIVE, Mode.EFFECT):
                    lost, pinned = once(
                        _shelled, card, mode, single, hexes, weight < 0, piece.recovered
                    )
                    points[mode] += weight * (lost * piece.points + pinned * self._pinned[piece])
                if hexes <= 1 and weight > 0:
                    points[Mode.SMOKE] += self._screened[piece]
        return points

    def _pinning(self, piece: Piece) -> float:
        """The points that a morale marker is worth: the unit loses its turn and any objective."""
        battle, unit = self.battlefield.battle, piece.unit
        if unit.morale is not Morale.STEADY:
            return 0
        turn, stride = turn_of(battle), unit.card.movement * unit.fresh
        taking = any(
            piece.apart[hex] <= stride and battle.place(hex).held_by != unit.side
            for hex in self.battlefield.terrain.objectives
        )
        threat = unit.fresh and self.battlefield.best_shot(piece)
        return threat + taking * DENIAL / (turn.last - turn.number + 1)

    def _screening(self, enemy: Piece) -> float:
        """The points that smoke on an enemy is worth, as it stops fire both ways."""
        ours = max((friend.shot[enemy] for friend in self.friends), default=0)
        return SCREENED * (self.battlefield.best_shot(enemy) - ours)


def _shelled(
    appraiser: Appraiser,
    card: ArtilleryCard,
    mode: Mode,
    single: bool,
    hexes: int,
    friendly: bool,
    target: StandIn,
) -> tuple[float, float]:
    """For a unit `hexes` from the aim: the mean share lost, and the chance of a morale marker."""
    battle = battle_between(Unit(FIRER, SIDES[0], BLANK_CARD, 1), target.unit, target.place, 1)
    falls = appraiser.once(_falls, card, mode, single, hexes, friendly)
    lost, pinned = (
        sum(
            chance * appraiser.exact_mean(score, *incoming(battle, salvo, salvo.shells[0]))
            for salvo, chance in falls
        )
        for score in (_lost, _pinned)
    )
    return lost, pinned


def _falls(
    appraiser: Appraiser, card: ArtilleryCard, mode: Mode, single: bool, hexes: int, friendly: bool
) -> list[tuple[Salvo, float]]:
    """Each salvo that may hit a hex `hexes` from the aim, with its chance."""
    aim = TARGET_HEX.step(1, hexes)
    marker = aim.step(1, single * (artillery.options(appraiser.table).free_shift + 1))
    battery = Battery(card, SIDES[0], True, Mission(FIRER, False, aim, marker, 0))
    target = Unit(TARGET, SIDES[not friendly], BLANK_CARD, 1, TARGET_HEX)
    battle = battle_between(Unit(FIRER, SIDES[0], BLANK_CARD, 1), target, OPEN_GROUND, 2 * NEAR + 1)

    def on_the_target(table: Table) -> Salvo:
        salvo = final_drift(table, battle, battery, aim, Strike(card.name, mode))
        shells = tuple(shell for shell in salvo.shells if shell.hex == TARGET_HEX)
        return salvo.but(shells=shells, impact=TARGET_HEX)

    salvos = Solver(appraiser.rulebook, budget=maxsize).solve(on_the_target)
    return [(salvo, weight / salvos.total) for salvo, weight in salvos if salvo.shells]


def _lost(table: Table, fall: Fall, site: Site) -> float:
    was, now = site.unit, shell_hex(table, fall, site).after.unit
    return lasting_harm(was, now) if was and now else 0


def _pinned(table: Table, fall: Fall, site: Site) -> float:
    now = shell_hex(table, fall, site).after.unit  # which was steady, as a `recovered` stand-in is
    return bool(now and (now.gone or now.morale is not Morale.STEADY))
