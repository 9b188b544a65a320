"""A unit's state, coarsely, so that what is worked out for one unit serves all its like."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from random import Random
from typing import Any

from tableside.engine import FrozenMap, Refused
from tableside.engine.core.rules import Action
from tableside.engine.odds.sampler import Sampler
from tableside.games.alpha_strike.battle import Battle, Scenario
from tableside.games.alpha_strike.bots.ground import going_of
from tableside.games.alpha_strike.cards import NO_DAMAGE, Card, UnitType, parse_move
from tableside.games.alpha_strike.combat import artillery, spotting, weapons
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import bolt_ons, drones, items
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import Effect, Item
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.using import use
from tableside.games.alpha_strike.movement import Moving, allowance, move
from tableside.games.alpha_strike.positions import Point
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.turns import why_out_of_action
from tableside.games.alpha_strike.units import Hit, Mode, ThisTurn, Unit
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import CACHE_SIZE

Attack = Action[Battle, Any]

ATTACKER, TARGET = "Attacker", "Target"
SIDES = ("Ours", "Theirs")
ARMOUR = 30  # a stand-in target's, so that all the damage shows

_FIRED = (Effect.GUN, Effect.MORTAR)
_DEFENSIVE = (Effect.SHIELD, Effect.JUMP)
_MOVE_HITS = (Hit.MP, Hit.SLOWED, Hit.HALVED)
_AIM_HITS = (Hit.WEAPON, Hit.FIRE_CONTROL, Hit.ENGINE)
_SPOTTER = Card(
    name="Spotter",
    type=UnitType.BM,
    size=1,
    move=parse_move('8"j'),
    damage=(NO_DAMAGE,) * 3,
    armour=0,
    structure=1,
)
_WALKED = ThisTurn(Mode.GROUND)

#: The words that read only a unit's card or the facts of a shot, which every form keeps.
_ALWAYS_KEPT = (
    "type mech vehicle infantry size skill marker attack physical indirect band rear weapons light"
)
#: The hooks that act on the attacker or before the dice.
_BEFORE_THE_DICE = ("to-hit", "weapon-damage", "physical-damage", "move", "may-attack", "turn-over")

#: All that a unit's form can depend on.
coarse = attrgetter(
    "card", "hits", "heat", "turn.mode", "light", "token", "extras", "armour", "structure"
)


@dataclass(frozen=True)
class Gait:
    """A way of moving, and the state that it leaves a unit in."""

    mode: Mode
    inches: int
    going: str
    after: "Form"

    def order(self, name: str, to: Point) -> Moving:
        return _moving(name, self.mode, to)


def _moving(name: str, mode: Any, to: Point | None = None) -> Moving:
    return Moving(name, mode, to=to)


class Form:
    """A stand-in, with no name, place or pips of its own."""

    def __init__(self, forms: "Forms", unit: Unit) -> None:
        self._forms = forms
        self.unit = unit
        self.item = forms.item_of(unit)
        self.specials = effective_card(forms.table, unit).specials
        self.loaded = self.item is not None and items.uses_left(self.item, unit) != 0
        #: What its bolt-on can still do.
        self.effect = self.item.effect if self.item and self.loaded else None

    @cached_property
    def armed(self) -> "Form":
        """Coarser still, as an attacker."""
        if self._forms.detailed:
            return self._forms.of(self.unit.doing(mode=self.unit.turn.mode or Mode.GROUND))
        unit = self._keeping_item(self.effect in _FIRED)
        hits = tuple(hit for hit in unit.hits if hit not in _MOVE_HITS)
        return self._forms.of(unit.but(hits=hits, turn=unit.turn if unit.turn.mode else _WALKED))

    @cached_property
    def exposed(self) -> "Form":
        """Coarser still, as a target."""
        if self._forms.detailed:
            return self.armed
        item = self.item
        unit = self._keeping_item(bool(item and (item.tmm or item.effect in _DEFENSIVE)))
        hits = tuple(hit for hit in unit.hits if hit not in _AIM_HITS)
        turn = _WALKED if unit.turn.mode in (None, Mode.SPRINT) else unit.turn
        return self._forms.of(unit.but(hits=hits, heat=unit.heat * (unit.heat > 1), turn=turn))

    def _keeping_item(self, matters: bool) -> Unit:
        """Without its bolt-on, unless that matters or is a light that is on."""
        return self.unit if matters or self.unit.light else items.BOLT_ON.set(self.unit, "")

    @cached_property
    def plain(self) -> "Form":
        """Unharmed, cool and walking."""
        return self._forms.of(self.unit.but(hits=(), heat=0, turn=_WALKED))

    @cached_property
    def watching(self) -> "Form":
        """As a spotter, of which only its type and its movement count."""
        if self._forms.footprint.python:
            return self.armed
        unit = self.armed.unit
        card = _SPOTTER.but(type=unit.card.type)
        return self._forms.of(Unit.fresh(card, unit.side).but(turn=unit.turn, token=unit.token))

    @cached_property
    def opposite(self) -> Unit:
        """As the other side's, to be shot at."""
        return self.unit.but(name=TARGET, side=SIDES[1], armour=self._armour)

    @property
    def _armour(self) -> int:
        return self.unit.armour if self._forms.keeps_pips else ARMOUR

    @cached_property
    def alone(self) -> Battle:
        """Coarsest of all, as a target that has only to take what is coming."""
        card, extras = self.unit.card, self.unit.extras
        victim = Unit(TARGET, SIDES[1], card, ARMOUR, 1, token=self.unit.token, extras=extras)
        victim = self.opposite if self._forms.detailed else victim
        return self._forms.stage(victim, Unit.fresh(card, SIDES[0]).but(name=ATTACKER).removed())

    @cached_property
    def may_attack(self) -> bool:
        return not why_out_of_action(self._forms.table, self.unit)

    @cached_property
    def direct(self) -> tuple[Attack, ...]:
        """The attacks that it might make on a unit in sight."""
        return (weapons.attack, *[use] * (self.effect is Effect.GUN))

    @cached_property
    def lobbed(self) -> tuple[Attack, ...]:
        """Those that it might make with a spotter."""
        return (
            *[artillery.artillery] * bool(weapons.unfired_artillery(self.unit)),
            *[spotting.indirect] * bool(spotting.indirect_damage(self.unit)),
            *[use] * (self.effect is Effect.MORTAR),
        )

    @cached_property
    def gaits(self) -> tuple[Gait, ...]:
        return self._forms.gaits(self._forms.stage(self.unit.doing(mode=None)), self.unit.name)


class Forms:
    """The forms met so far, under one rulebook and in one light."""

    def __init__(self, appraiser: Appraiser, scenario: Scenario) -> None:
        self.table, self.footprint = appraiser.table, appraiser.footprint
        #: Whether a club's rules may act on more than a shot's numbers.
        self.solved_whole = not self.footprint.acts_only_at(_BEFORE_THE_DICE)
        #: Whether they may read the state that coarser forms drop.
        self.detailed = not self.footprint.reads_only(_ALWAYS_KEPT.split())
        self.keeps_pips = self.footprint.names("armour", "structure")
        self._scenario = scenario.model_copy(update={"forced_withdrawal": False})
        #: The form for what `coarse` gives.
        self.in_state = lru_cache(CACHE_SIZE)(self._stand_in)
        self._by_stand_in = lru_cache(CACHE_SIZE)(lambda unit: Form(self, unit))

    def of(self, unit: Unit) -> Form:
        return self.in_state(*coarse(unit))

    def stage(self, *units: Unit) -> Battle:
        return Battle(SIDES, self._scenario, FrozenMap({unit.name: unit for unit in units}))

    def item_of(self, unit: Unit) -> Item | None:
        """Its bolt-on, if the rule is on."""
        on = bolt_ons in self.table.rulebook.house_rules
        return items.carried(self.table, unit) if on else None

    def gaits(self, battle: Battle, name: str) -> tuple[Gait, ...]:
        """Each way that the rules let a unit move, found by trying them all."""
        table = Sampler(self.table.rulebook, Random(0))
        gaits = []
        for mode in (Mode.STANDSTILL, Mode.GROUND, Mode.JUMP, Mode.SPRINT, Mode.MINIMUM):
            try:
                moved = move(table, battle, _moving(name, mode))[name]
            except Refused:
                continue
            going = "air" if mode is Mode.JUMP else going_of(moved.card)
            gaits.append(Gait(mode, allowance(table, moved, mode), going, self.of(moved)))
        walks = any(gait.mode is Mode.GROUND for gait in gaits)
        return tuple(gait for gait in gaits if not (walks and gait.mode is Mode.MINIMUM))

    def _stand_in(
        self,
        card: Card,
        hits: tuple[Hit, ...],
        heat: int,
        mode: Mode | None,
        light: bool,
        token: bool,
        extras: FrozenMap[str, Any],
        armour: int,
        structure: int,
    ) -> Form:
        """Of a bolt-on's wear, only whether it is empty counts, and whether a jump pack is lit."""
        unit = Unit(ATTACKER, SIDES[0], card, card.armour, card.structure, heat, hits)
        if self.keeps_pips and structure:
            unit = unit.but(armour=armour, structure=structure)
        unit = unit.but(turn=ThisTurn(mode), light=light, token=token, extras=extras)
        unit = drones.CONTROLLER.set(drones.LAUNCHED.set(unit, ()), "")
        item, wear = self.item_of(unit), items.WEAR.of(unit)
        if not item:
            return self._by_stand_in(items.BOLT_ON.set(items.WEAR.set(unit, items.Wear()), ""))
        spent = wear.spent if items.uses_left(item, unit) == 0 else 0
        lit = wear.used and item.effect is Effect.JUMP
        return self._by_stand_in(items.WEAR.set(unit, items.Wear(spent, lit)))
