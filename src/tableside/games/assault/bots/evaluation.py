"""What an attack is worth, found by running the real rules on stand-in units."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from tableside.engine import FrozenMap, Refused, Score, Successes, Table, rule
from tableside.engine.core.dice import distribution_of
from tableside.engine.core.rules import Action
from tableside.engine.core.values import LazyDict
from tableside.games.assault.battle import Battle
from tableside.games.assault.bots.terrain import BoundedDict, SightLine
from tableside.games.assault.cards import Aspect, Band, Card
from tableside.games.assault.close_combat import check_close_combat, enter_enemy_hex
from tableside.games.assault.damage import take_fire
from tableside.games.assault.dice import Pool, Tally, exchange
from tableside.games.assault.fire import Shot, fire
from tableside.games.assault.ground import OPEN_GROUND, Place
from tableside.games.assault.mines import cross_mines
from tableside.games.assault.support import indirect_fire
from tableside.games.assault.terrain_damage import terrain_damage
from tableside.games.assault.units import Marker, Morale, Unit
from tableside.geometry.hexes import Hex
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.dry_run import DryRun

FIRER, TARGET = "Firer", "Target"
SIDES = ("Ours", "Theirs")
TARGET_HEX = Hex.at(1, 1)
UNPRICED = 5  # points for each strength, where a card gives none
SUPPRESSED, FALLBACK, IMMOBILISED = 0.12, 0.3, 0.3  # as shares of a unit

#: A unit's fields that a stand-in keeps where a club's rules name them, and their words.
_NAMED_AS = {
    "strength": ("strength", "flipped"),
    "dug_in": ("dug-in",),
    "concealed": ("concealed", "hiding"),
    "winded": ("winded",),
    "immobilised": ("immobilised",),
    "marker": ("action", "hiding"),
}
#: The hooks at which a clause changes only the pools or the damage, or does no harm.
_IN_THE_POOLS = (
    *("attack-dice", "direct-fire", "defence-dice", "under-fire", "check-card", "card-played"),
    *("close-attack", "close-defence", "move", "turn-ends", "turn-over"),
)

UnitState = FrozenMap[str, Any]


def state_reader(appraiser: Appraiser) -> Callable[[Unit], tuple[Any, ...]]:
    """Reads what a unit's stand-ins keep: its `extras`, and the fields that a club's rules name."""
    return attrgetter(*_kept_fields(appraiser))


def _kept_fields(appraiser: Appraiser) -> list[str]:
    names = appraiser.footprint.names
    return [
        "extras",
        "command_cards",
        *(key for key, words in _NAMED_AS.items() if names(*words)),
    ]


def points_of(card: Card) -> int:
    """A card's cost, or a guess from its strength if it gives none."""
    return card.points or UNPRICED * card.strength


class StandIn:
    """A unit's state, coarsely, and the ground that it stands on. Like units share one."""

    def __init__(self, appraiser: Appraiser, unit: Unit, place: Place) -> None:
        self.unit, self.place = unit, place
        bands = unit.card.attack + unit.card.anti_armour
        self.reach = max((band.farthest for band in bands), default=0)
        #: The `direct_harm` that it does from the front, by its target and the line of sight.
        self.harm_to: LazyDict[StandIn, LazyDict[SightLine, float]] = BoundedDict(
            lambda target: LazyDict(partial(direct_harm, appraiser, self, target))
        )


def as_firer(appraiser: Appraiser, card: Card, flipped: bool, state: UnitState) -> StandIn:
    """The stand-in for a unit that attacks."""
    strength = card.half_strength if flipped else card.strength
    unit = Unit(FIRER, SIDES[0], card.but(name=TARGET), strength).but(**state.without("marker"))
    stand_in: StandIn = appraiser.once(StandIn, unit, OPEN_GROUND)
    return stand_in


def as_target(appraiser: Appraiser, card: Card, place: Place, state: UnitState) -> StandIn:
    """The stand-in for a unit that is attacked in a place."""
    unit = Unit(TARGET, SIDES[1], card.but(name=TARGET), card.strength, TARGET_HEX).but(**state)
    stand_in: StandIn = appraiser.once(StandIn, unit, Place(place.terrain, place.fortification))
    return stand_in


def stand_ins(
    appraiser: Appraiser,
    card: Card,
    place: Place,
    flipped: bool,
    morale: Morale,
    dug_in: bool,
    kept: tuple[Any, ...],
) -> tuple[StandIn, StandIn, StandIn]:
    """A unit as a firer, as a target, and as a target that has recovered."""
    state = FrozenMap(zip(_kept_fields(appraiser), kept, strict=True))
    return (
        as_firer(appraiser, card, flipped, state),
        as_target(appraiser, card, place, state.set("morale", morale).set("dug_in", dug_in)),
        as_target(appraiser, card, place, state),
    )


def direct_harm(
    appraiser: Appraiser,
    firer: StandIn,
    target: StandIn,
    seen: SightLine,
    moving: bool = False,
    aspect: Aspect = Aspect.FRONT,
) -> float:
    """The mean `harm` of direct fire."""
    hexes = _banded(appraiser, firer.unit.card.bands_against(target.unit.card), seen.hexes)
    share: float = hexes and appraiser.once(
        _mean_harm, fire, firer, target, hexes, seen.hindrances, moving, aspect
    )
    return share


def indirect_harm(appraiser: Appraiser, firer: StandIn, target: StandIn, hexes: int) -> float:
    """The mean `harm` of indirect fire at this range."""
    hexes = _banded(appraiser, firer.unit.card.indirect, hexes)
    share: float = hexes and appraiser.once(
        _mean_harm, indirect_fire, firer, target, hexes, 0, False, Aspect.FRONT
    )
    return share


def _banded(appraiser: Appraiser, bands: tuple[Band, ...], hexes: int) -> int:
    """The far end of a range's band, or the range if a club's rule reads it; 0 if in no band."""
    far = next((band.farthest for band in bands if band.nearest <= hexes <= band.farthest), 0)
    return hexes if far and appraiser.footprint.reads("range") else far


def battle_between(firer: Unit, target: Unit, place: Place, hexes: int) -> Battle:
    """A battle of two units at this range, with no map and no phases."""
    units = FrozenMap({FIRER: firer.but(at=TARGET_HEX.step(4, hexes)), TARGET: target})
    return Battle(SIDES, units=units).with_place(TARGET_HEX, place)


class _FixedSpotting(DryRun):
    """A dry run in which the spotting roll has a given result."""

    spotted = True
    chance = 1.0  # that the roll comes out as `spotted`

    def passes(self, need: int | Score, what: str) -> bool:
        ways = distribution_of(Successes(1, need.value if isinstance(need, Score) else need))
        self.chance = sum(n for passed, n in ways if passed == self.spotted) / ways.total
        return self.spotted


def _mean_harm(
    appraiser: Appraiser,
    action: Action[Battle, Any],
    firer: StandIn,
    target: StandIn,
    hexes: int,
    hindrances: int,
    moving: bool,
    aspect: Aspect,
) -> float:
    unit = firer.unit.but(marker=Marker.MAY_FIRE) if moving else firer.unit
    battle, params = (
        battle_between(unit, target.unit, target.place, hexes),
        action.schema(FIRER, TARGET),
    )
    answers = {"hindrances": hindrances, "facing": aspect}
    # The pools already count digging in, so dug-in targets can share the others' results.
    victim = target.unit if appraiser.footprint else target.unit.but(dug_in=False)
    table, share = _FixedSpotting(appraiser, (exchange,), answers), 0.0
    for table.spotted in (True, False):
        try:
            stop = table.run(action, battle, params)
        except Refused:
            return 0
        if not (stop and appraiser.footprint.acts_only_at(_IN_THE_POOLS)):
            return appraiser.exact_mean(_harm_of_action, action, battle, params, **answers)
        share += table.chance * appraiser.exact_mean(_harm_of_exchange, victim, *stop[1:])
        if table.chance == 1:
            break
    return share


def _harm_of_action(
    table: Table, action: Callable[..., Battle], battle: Battle, params: Shot
) -> float:
    return harm(battle[TARGET], action(table, battle, params)[TARGET])


def _harm_of_exchange(table: Table, unit: Unit, attack: Pool, defence: Pool, kind: str) -> float:
    share: float = table.through(attack, (exchange, defence, kind), (_harm_of_symbols, unit))
    return share


@rule
def _harm_of_symbols(table: Table, symbols: Tally, unit: Unit) -> float:
    return harm(unit, take_fire(table, unit, symbols))


def lasting_harm(was: Unit, now: Unit) -> float:
    """The share of a unit that it has lost for good."""
    crippled = IMMOBILISED * (now.immobilised and not was.immobilised)
    return (was.strength - now.strength) / was.card.strength + crippled


def harm(was: Unit, now: Unit) -> float:
    """The share of a unit that it has lost, counting a new morale marker as a part."""
    shaken = {Morale.SUPPRESSED: SUPPRESSED, Morale.FALLBACK: FALLBACK}.get(now.morale, 0)
    return lasting_harm(was, now) + shaken * (now.morale is not was.morale)


def mine_harm(appraiser: Appraiser, victim: StandIn, known: bool) -> float:
    """The mean `harm` of one roll for real mines."""
    return appraiser.exact_mean(_harm_of_rule, cross_mines, victim.unit, known)


def terrain_harm(appraiser: Appraiser, victim: StandIn, attack: Pool) -> float:
    """The mean `harm` of one attack by the ground."""
    return appraiser.exact_mean(_harm_of_rule, terrain_damage, victim.unit, attack)


def _harm_of_rule(table: Table, hazard: Callable[..., Unit], unit: Unit, detail: object) -> float:
    return harm(unit, hazard(table, unit, detail))


def close_combat_gain(
    appraiser: Appraiser, attacker: StandIn, target: StandIn, flipped: bool
) -> float:
    """The points that close combat wins, less those that it loses."""
    card = target.unit.card
    victim = target.unit.but(strength=card.half_strength) if flipped else target.unit
    battle = battle_between(attacker.unit, victim, target.place, 1)
    try:
        check_close_combat(appraiser.table, battle, battle[FIRER], victim)
    except Refused:
        return 0
    return appraiser.sampled_mean(_gain_of_fight, battle)


def _gain_of_fight(table: Table, battle: Battle) -> float:
    after = enter_enemy_hex(table, battle, FIRER, TARGET)
    lost = {name: points_of(u.card) * harm(u, after[name]) for name, u in battle.units.items()}
    return lost[TARGET] - lost[FIRER]
