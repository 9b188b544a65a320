"""What a move or an attack is worth, found by running the real rules on stand-in units."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from tableside.engine import Dice, FrozenMap, Refused, Score, Table
from tableside.engine.appraiser import Appraiser
from tableside.engine.rules import Action, Rule
from tableside.engine.unattended import Sampler, Unattended
from tableside.engine.values import Lazy
from tableside.games.alpha_strike.battle import Battle, Minefield, Scenario
from tableside.games.alpha_strike.cards import Card
from tableside.games.alpha_strike.combat import artillery, physical, spotting, weapons
from tableside.games.alpha_strike.combat.attack_rolls import Volley, deliver, roll_attack
from tableside.games.alpha_strike.combat.blasts import Aim, Shell, burst
from tableside.games.alpha_strike.equipment.mines import AtMinefield, enter_minefield
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import bolt_ons, drones, items
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import Effect, Item
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.using import use
from tableside.games.alpha_strike.movement import Moving, allowance, move
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.tactics.ground import View, going_of
from tableside.games.alpha_strike.units import Hit, Mode, ThisTurn, Unit

T = TypeVar("T")
Attack = Action[Battle, Any]

ATTACKER, TARGET, SPOTTER = "Attacker", "Target", "Spotter"
SIDES = ("Ours", "Theirs")
ARMOUR = 30  # a stand-in's, so that all the damage shows
KILL, CRITICAL, HEAT = 6, 1, 0.5  # in pips of damage
_DEFENSIVE = (Effect.SHIELD, Effect.JUMP)
_AIM_HITS = (Hit.WEAPON, Hit.FIRE_CONTROL, Hit.ENGINE)


def item_of(table: Table, unit: Unit) -> Item | None:
    """Its bolt-on, if the rule is on."""
    return items.carried(table, unit) if bolt_ons in table.rulebook.house_rules else None


@dataclass(frozen=True)
class Gait:
    mode: Mode
    inches: int
    going: str
    after: "Form"


class Form:
    """A unit's state, coarsely: no name, place or pips. Like units share one."""

    def __init__(self, appraiser: Appraiser, appraisal: "Appraisal", unit: Unit) -> None:
        self.appraisal = appraisal
        self.unit = unit
        self.aloft = unit.card.flies
        self.item = item_of(appraiser.table, unit)
        self.specials = effective_card(appraiser.table, unit).specials
        self.loaded = self.item is not None and items.uses_left(self.item, unit) != 0

    def holds(self, effect: Effect) -> bool:
        """Whether it has a bolt-on of this kind, with uses left."""
        return self.loaded and self.item is not None and self.item.effect is effect

    @cached_property
    def armed(self) -> "Form":
        """Coarser still, as an attacker."""
        hits = tuple(hit for hit in self.unit.hits if hit not in (Hit.MP, Hit.SLOWED, Hit.HALVED))
        fired = self.holds(Effect.GUN) or self.holds(Effect.MORTAR)
        return self.appraisal.form(self._keeping_item(fired).but(hits=hits))

    @cached_property
    def exposed(self) -> "Form":
        """Coarser still, as a target."""
        item = self.item
        unit = self._keeping_item(bool(item and (item.tmm or item.effect in _DEFENSIVE)))
        hits = tuple(hit for hit in unit.hits if hit not in _AIM_HITS)
        heat = unit.heat if unit.heat > 1 else 0
        turn = ThisTurn(Mode.GROUND if unit.turn.mode in (None, Mode.SPRINT) else unit.turn.mode)
        return self.appraisal.form(unit.but(hits=hits, heat=heat, turn=turn))

    def _keeping_item(self, matters: bool) -> Unit:
        """Without its bolt-on, unless that matters or is a light that is on."""
        return self.unit if matters or self.unit.light else items.BOLT_ON.set(self.unit, "")

    @cached_property
    def alone(self) -> Battle:
        """Coarsest of all, as a target that has only to take what is coming."""
        card, extras = self.unit.card, self.unit.extras
        victim = Unit(TARGET, SIDES[1], card, ARMOUR, 1, token=self.unit.token, extras=extras)
        return self.appraisal.stage(victim, Unit.fresh(card, SIDES[0]).but(name=ATTACKER).removed())

    @cached_property
    def direct(self) -> tuple[Attack, ...]:
        """The attacks that it might make on a unit in sight."""
        return (weapons.attack, *[use] * self.holds(Effect.GUN))

    @cached_property
    def lobbed(self) -> tuple[Attack, ...]:
        """Those that it might make with a spotter."""
        return (
            *[artillery.artillery] * bool(weapons.unfired_artillery(self.unit)),
            *[spotting.indirect] * bool(spotting.indirect_damage(self.unit)),
            *[use] * self.holds(Effect.MORTAR),
        )

    @cached_property
    def gaits(self) -> tuple[Gait, ...]:
        """Each way that the rules let it move, and the state that this leaves it in."""
        table = Sampler(self.appraisal.appraiser.rulebook, Random(0))
        battle = self.appraisal.stage(self.unit.doing(mode=None))
        gaits = []
        for mode in (Mode.STANDSTILL, Mode.GROUND, Mode.JUMP, Mode.SPRINT, Mode.MINIMUM):
            params: Any = mode.value
            try:
                moved = move(table, battle, Moving(self.unit.name, params))[self.unit.name]
            except Refused:
                continue
            going = "air" if mode is Mode.JUMP else going_of(moved.card)
            gaits.append(
                Gait(mode, allowance(table, moved, mode), going, self.appraisal.form(moved))
            )
        walks = any(gait.mode is Mode.GROUND for gait in gaits)
        return tuple(gait for gait in gaits if not (walks and gait.mode is Mode.MINIMUM))


class Appraisal:
    """Expected damage, in pips, under one rulebook and in one light."""

    def __init__(self, appraiser: Appraiser, scenario: Scenario) -> None:
        self.appraiser = appraiser
        self.scenario = scenario.model_copy(update={"forced_withdrawal": False})
        self._once = appraiser.once

    def form(self, unit: Unit) -> Form:
        state = unit.hits, unit.heat, unit.turn.mode, unit.light, unit.token, unit.extras
        form: Form = self._once(_form, self, unit.card, *state)
        return form

    def stage(self, *units: Unit) -> Battle:
        return Battle(SIDES, self.scenario, FrozenMap((unit.name, unit) for unit in units))

    def duel(self, attacker: Form, target: Form) -> Lazy[View, float]:
        """The attacker's best direct fire, by how the target looks."""
        duel: Lazy[View, float] = self._once(_duel, attacker.armed, target.exposed)
        return duel

    def attack(
        self,
        action: Attack,
        attacker: Form,
        target: Form,
        inches: float,
        cover: str,
        smoke: str = "none",
        rear: bool = False,
        overheat: int = 0,
        spotter: Form | None = None,
        spotter_attacks: bool = False,
    ) -> float:
        """One attack; 0 if the rules refuse it."""
        forms = attacker.armed, target.exposed, spotter and spotter.armed
        facts = inches, cover, smoke, rear, overheat, spotter_attacks
        pips: float = self._once(_attack, action, *forms, *facts)
        return pips

    def blow(self, attacker: Form, target: Form) -> float:
        return self.attack(physical.physical, attacker, target, 0, "open")

    def minefield(self, form: Form, density: int) -> float:
        """Entering one."""
        field = Minefield("Minefield", density)
        battle = form.alone.but(minefields=FrozenMap({field.name: field}))
        try:
            return self.appraiser.exactly(_acted, enter_minefield, battle, AtMinefield(TARGET))
        except Refused:
            return 0


def _form(
    appraiser: Appraiser,
    appraisal: Appraisal,
    card: Card,
    hits: tuple[Hit, ...],
    heat: int,
    mode: Mode | None,
    light: bool,
    token: bool,
    extras: FrozenMap[str, Any],
) -> Form:
    unit = Unit(ATTACKER, SIDES[0], card, ARMOUR, card.structure, heat, hits, ThisTurn(mode))
    unit = unit.but(light=light, token=token, extras=extras)
    unit = drones.CONTROLLER.set(drones.LAUNCHED.set(unit, ()), "")
    if item := item_of(appraiser.table, unit):
        wear = items.WEAR.of(unit)
        in_flight = wear.used and item.effect is Effect.JUMP
        spent = wear.spent if items.uses_left(item, unit) == 0 else 0
        unit = items.WEAR.set(unit, items.Wear(spent, in_flight))
    else:
        unit = items.BOLT_ON.set(items.WEAR.set(unit, items.Wear()), "")
    form: Form = appraiser.once(Form, appraisal, unit)
    return form


def _duel(appraiser: Appraiser, attacker: Form, target: Form) -> Lazy[View, float]:
    def best(view: View) -> float:
        attack = attacker.appraisal.attack
        return max(
            attack(each, attacker, target, view.inches, view.cover) for each in attacker.direct
        )

    return Lazy(best)


class _Declared(Exception):
    """An attack has reached its dice. The arguments are a score of the rest, and its own."""


class _UpToTheDice(Unattended):
    """Stops an attack once it is declared: many situations come down to the same roll."""

    def call(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        if rule is roll_attack:
            raise _Declared(_delivered, args[0].but(need=Score(args[0].need.value)))
        result: Any = self.rulebook.bodies.get(rule, rule.body)(self, *args)
        if rule is artillery.artillery_number:
            raise _Declared(_shelled, args[1], Score(result.value))
        given: T = result
        return given

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        raise _Declared  # a house rule rolls first, so the whole action has to be solved


def _attack(
    appraiser: Appraiser,
    action: Attack,
    attacker: Form,
    target: Form,
    spotter: Form | None,
    inches: float,
    cover: str,
    smoke: str,
    rear: bool,
    overheat: int,
    spotter_attacks: bool,
) -> float:
    appraisal = attacker.appraisal
    units = [attacker.unit, target.unit.but(name=TARGET, side=SIDES[1])]
    names = {"unit": ATTACKER, "target": TARGET}
    if spotter:
        units.append(spotter.unit.but(name=SPOTTER))
        names["spotter"] = SPOTTER
    answers = {
        "range": inches,
        "cover": cover,
        "woods_between": "woods" in cover,
        "smoke": smoke,
        "facing": "rear" if rear else "front",
        "overheat": overheat,
        "spotter_attacks": spotter_attacks,
    }
    battle, params = appraisal.stage(*units), action.schema(**names)
    try:
        try:
            action(
                _UpToTheDice(appraiser.rulebook, appraiser.told(**answers).stated), battle, params
            )
        except _Declared as declared:
            if not declared.args:
                return appraiser.exactly(_acted, action, battle, params, **answers)
            score, *roll = declared.args
            return appraiser.exactly(score, target.alone, *roll)
    except Refused:
        pass
    return 0


def _acted(table: Table, action: Attack, battle: Battle, params: Any) -> float:
    return _harm(action(table, battle, params))


def _delivered(table: Table, battle: Battle, volley: Volley) -> float:
    return _harm(deliver(table, battle, volley))


def _shelled(table: Table, battle: Battle, shell: Shell, need: Score) -> float:
    return _harm(burst(table, battle, shell, Aim(ATTACKER, TARGET, None), need))


def _harm(battle: Battle) -> float:
    unit = battle[TARGET]
    if unit.doomed:
        return KILL
    return ARMOUR - unit.armour + CRITICAL * len(unit.turn.hits) + HEAT * unit.turn.outside_heat
