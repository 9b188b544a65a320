"""Simplified copies of units, so that what is worked out for one unit serves all similar ones."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from random import Random
from typing import Any, cast

from tableside.engine import FrozenMap, Refused
from tableside.engine.rulebook.unattended import Sampler
from tableside.games.alpha_strike.battle import Battle, Scenario
from tableside.games.alpha_strike.bots.hints import AlphaStrikeHints, Attack
from tableside.games.alpha_strike.cards import UnitType
from tableside.games.alpha_strike.combat import artillery, spotting, weapons
from tableside.games.alpha_strike.equipment.sensors import unarmed_card
from tableside.games.alpha_strike.movement import Moving, allowance, move
from tableside.games.alpha_strike.positions import Point
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.terrain import going
from tableside.games.alpha_strike.turns import why_out_of_action
from tableside.games.alpha_strike.units import Hit, Mode, ThisTurn, Unit
from tableside.geometry.reach import Going
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import CACHE_SIZE
from tableside.simulation.tactics import hints_in_force

ATTACKER, TARGET = "Attacker", "Target"
SIDES = ("Ours", "Theirs")
ARMOUR = 30  # a stand-in target's, so that all the damage shows

_MOVE_HITS = (Hit.MP, Hit.SLOWED, Hit.HALVED)
_AIM_HITS = (Hit.WEAPON, Hit.FIRE_CONTROL, Hit.ENGINE)
_BLANK = unarmed_card("Blank", UnitType.BM, '8"j')
_WALKED = ThisTurn(Mode.GROUND)

#: The words that read only a unit's card or the facts of a shot, which every stand-in keeps.
_ALWAYS_KEPT = (
    "type mech vehicle infantry size skill marker attack physical indirect band rear weapons light"
)
#: The hooks that act on the attacker or before the dice.
_BEFORE_THE_DICE = ("to-hit", "weapon-damage", "physical-damage", "move", "may-attack", "turn-over")

#: All that a unit's stand-in can depend on, besides its pips.
_coarse_state = attrgetter("card", "hits", "heat", "turn.mode", "light", "token", "extras")


@dataclass(frozen=True)
class MoveType:
    """A way of moving, and the state that it leaves a unit in."""

    mode: Mode
    inches: int
    going: Going
    after: "StandIn"

    def order(self, name: str, to: Point) -> Moving:
        """The parameters of the `move` action."""
        return Moving(name, cast(Any, self.mode), to=None if self.mode is Mode.STANDSTILL else to)


class StandIn:
    """A unit less its name and place, and less its pips unless a club's rule reads them."""

    def __init__(self, stand_ins: "StandIns", unit: Unit) -> None:
        self._all = stand_ins
        self.unit = unit
        self.specials = effective_card(stand_ins.table, unit).specials
        self.going = going(stand_ins.table, unit, Mode.GROUND)
        #: The ranges at which its house rules' attacks change.
        self.ranges = [at for each in stand_ins.hints for at in each.ranges(stand_ins.table, unit)]

    @cached_property
    def as_attacker(self) -> "StandIn":
        """The stand-in with only the state that bears on its own attacks."""
        if self._all.detailed:
            return self._all.of(self.unit.doing(mode=self.unit.turn.mode or Mode.GROUND))
        unit = self._all.simplified(self.unit, "attacker")
        hits = tuple(hit for hit in unit.hits if hit not in _MOVE_HITS)
        return self._all.of(unit.but(hits=hits, turn=unit.turn if unit.turn.mode else _WALKED))

    @cached_property
    def as_target(self) -> "StandIn":
        """The stand-in with only the state that bears on attacks against it."""
        if self._all.detailed:
            return self.as_attacker
        unit = self._all.simplified(self.unit, "target")
        hits = tuple(hit for hit in unit.hits if hit not in _AIM_HITS)
        turn = _WALKED if unit.turn.mode in (None, Mode.SPRINT) else unit.turn
        return self._all.of(unit.but(hits=hits, heat=unit.heat * (unit.heat > 1), turn=turn))

    @cached_property
    def plain(self) -> "StandIn":
        """The stand-in with no hits or heat, having moved on the ground."""
        return self._all.of(self.unit.but(hits=(), heat=0, turn=_WALKED))

    @cached_property
    def reference(self) -> "StandIn":
        """The target that attackers' states are tried on, in its place.

        One serves all units of a type on the ground, unless a club's rule may tell them apart.
        """
        unit = self.unit
        if self._all.footprint or unit.card.flies:
            return self.plain
        blank = Unit.fresh(_BLANK.but(type=unit.card.type), unit.side)
        return self._all.of(blank.but(turn=_WALKED, token=unit.token))

    @cached_property
    def as_spotter(self) -> "StandIn":
        """As a spotter, of which only its type and its movement count."""
        if self._all.footprint.python:
            return self.as_attacker
        unit = self.as_attacker.unit
        card = _BLANK.but(type=unit.card.type)
        return self._all.of(Unit.fresh(card, unit.side).but(turn=unit.turn, token=unit.token))

    @cached_property
    def as_enemy(self) -> Unit:
        """Its unit on the other side, with armour enough to show all damage."""
        armour = self.unit.armour if self._all.keeps_pips else ARMOUR
        return self.unit.but(name=TARGET, side=SIDES[1], armour=armour)

    @cached_property
    def alone(self) -> Battle:
        """A battle in which it is the only unit on the table, ready to take damage."""
        card, extras = self.unit.card, self.unit.extras
        victim = Unit(TARGET, SIDES[1], card, ARMOUR, 1, token=self.unit.token, extras=extras)
        victim = self.as_enemy if self._all.detailed else victim
        return self._all.battle_of(victim, Unit.fresh(card, SIDES[0]).but(name=ATTACKER).removed())

    @cached_property
    def may_attack(self) -> bool:
        """Whether the unit is still in action."""
        return not why_out_of_action(self._all.table, self.unit)

    @cached_property
    def direct(self) -> tuple[Attack, ...]:
        """The attacks that it might make on a unit in sight."""
        return (weapons.attack, *self._all.more_attacks(self.unit, indirect=False))

    @cached_property
    def indirect(self) -> tuple[Attack, ...]:
        """The attacks that it might make with a spotter."""
        return (
            *[artillery.artillery] * bool(weapons.unfired_artillery(self.unit)),
            *[spotting.indirect] * bool(spotting.indirect_damage(self.unit)),
            *self._all.more_attacks(self.unit, indirect=True),
        )

    @cached_property
    def move_types(self) -> tuple[MoveType, ...]:
        """The ways that it may move, at the start of a turn."""
        return self._all.move_types(self._all.battle_of(self.unit.doing(mode=None)), self.unit.name)


class StandIns:
    """Makes and keeps the stand-ins for one rulebook and scenario."""

    def __init__(self, appraiser: Appraiser, scenario: Scenario) -> None:
        self.table, self.footprint = appraiser.table, appraiser.footprint
        self.hints: tuple[AlphaStrikeHints, ...] = appraiser.once(hints_in_force)
        #: Whether a club's rules may act on more than a shot's numbers.
        self.solved_whole = not self.footprint.acts_only_at(_BEFORE_THE_DICE)
        #: Whether they may read the state that coarser stand-ins drop.
        self.detailed = not self.footprint.reads_only(_ALWAYS_KEPT.split())
        self.keeps_pips = self.footprint.names("armour", "structure")
        self._scenario = scenario.model_copy(update={"forced_withdrawal": False})
        self._in_state = lru_cache(CACHE_SIZE)(self._for_state)
        self._for_unit = lru_cache(CACHE_SIZE)(lambda unit: StandIn(self, unit))

    def of(self, unit: Unit) -> StandIn:
        """The stand-in for a unit as it is now."""
        pips = (unit.armour, unit.structure) if self.keeps_pips and unit.structure else None
        return self._in_state(_coarse_state(unit), pips)

    def battle_of(self, *units: Unit) -> Battle:
        """A situation that holds just these units."""
        return Battle(SIDES, self._scenario, FrozenMap({unit.name: unit for unit in units}))

    def simplified(self, unit: Unit, role: str) -> Unit:
        """A unit less the house rules' state that does not bear on it in a role."""
        for hints in self.hints:
            unit = hints.simplified(self.table, unit, role)
        return unit

    def more_attacks(self, unit: Unit, indirect: bool) -> list[Attack]:
        """The attacks that house rules give a unit."""
        return [each for hints in self.hints for each in hints.attacks(self.table, unit, indirect)]

    def move_types(self, battle: Battle, name: str) -> tuple[MoveType, ...]:
        """Each way that the rules let a unit move, found by trying them all."""
        table, battle = Sampler(self.table.rulebook, Random(0)), battle.but(ground=None)
        found = []
        for mode in (Mode.STANDSTILL, Mode.GROUND, Mode.JUMP, Mode.SPRINT, Mode.MINIMUM):
            try:
                moved = move(table, battle, Moving(name, cast(Any, mode)))[name]
            except Refused:
                continue
            inches, costs = allowance(table, moved, mode), going(table, moved, mode)
            found.append(MoveType(mode, inches, costs, self.of(moved)))
        walks = any(each.mode is Mode.GROUND for each in found)
        return tuple(each for each in found if not (walks and each.mode is Mode.MINIMUM))

    def _for_state(self, state: tuple[Any, ...], pips: tuple[int, int] | None) -> StandIn:
        card, hits, heat, mode, light, token, extras = state
        armour, structure = pips or (card.armour, card.structure)
        unit = Unit(ATTACKER, SIDES[0], card, armour, structure, heat, hits)
        unit = unit.but(turn=ThisTurn(mode), light=light, token=token, extras=extras)
        return self._for_unit(self.simplified(unit, "any"))
