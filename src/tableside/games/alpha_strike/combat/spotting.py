"""Spotters, and indirect fire with IF."""

from tableside.engine import YES_NO, Choice, Fact, Table, UnitId, Value, action, query
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.cards import NO_DAMAGE, Damage
from tableside.games.alpha_strike.combat import shots, weapons
from tableside.games.alpha_strike.combat.attack_rolls import deliver
from tableside.games.alpha_strike.combat.blows import Source
from tableside.games.alpha_strike.combat.shots import DISTANCES, Kind, Shot, Spotting, party
from tableside.games.alpha_strike.positions import Position, within
from tableside.games.alpha_strike.sight import sees
from tableside.games.alpha_strike.turns import commit, why_out_of_action
from tableside.games.alpha_strike.units import Mode, Unit

SPOTTER_SEES = Fact("spotter_sees", "{0} sees {last}", bool, True, YES_NO, aimed=True, minor=True)
SPOTTER_ATTACKS = Choice("spotter_attacks", "{0} will also attack", bool, False, YES_NO)

_ONLY_SPOTTED = "given up its attack to spot"


class Indirect(Value):
    """The parameters of an indirect attack."""

    unit: UnitId
    target: str
    spotter: str = ""


@query
def stand_in_for(table: Table, battle: Battle, spotter: Unit) -> Unit:
    """A spotter's own movement and attack modify the shot."""
    return spotter


@query
def why_not_spot(table: Table, battle: Battle, spotter: Unit, aim: str | None) -> str | None:
    """A spotter has not sprinted or attacked yet. It watches one target, for any number of
    firers."""
    stand_in = stand_in_for(table, battle, spotter)
    if reason := spotter.helpless or stand_in.helpless:
        return reason
    if spotter.riding:
        return f"{spotter.name} is riding {spotter.riding}, and cannot spot."
    if stand_in.turn.mode is Mode.SPRINT:
        return f"{stand_in.name} sprinted, and cannot spot."
    if spotter.turn.spotting:
        watching = f"{spotter.name} is already spotting {spotter.turn.spotting}."
        return None if aim in (None, spotter.turn.spotting) else watching
    if not stand_in.turn.spotting and (stand_in.turn.fired or stand_in.turn.attack):
        return f"{stand_in.name} has already attacked, so it is too late to spot."
    return None


@query
def spot(
    table: Table, battle: Battle, firer: Unit, name: str, aim: str, at: Position | None
) -> tuple[Battle, Spotting]:
    """The spotter must have line of sight to the target, and says now whether it will also
    attack. For artillery, TAG reaches {distances.tag}″ and LTAG {distances.ltag}″."""
    eyes = battle[name]
    if eyes.side != firer.side or eyes.name == firer.name:
        refuse(f"{firer.name} needs another unit of its own side as its spotter.")
    if reason := why_not_spot(table, battle, eyes, aim):
        refuse(f"{firer.name} has no spotter. {reason}")
    sight = DISTANCES(table, "sight")
    too_far, known = within(eyes.at, at, sight) is False, sees(table, battle, eyes, aim, at)
    if too_far or not table.measure(SPOTTER_SEES, name, aim, known=known):
        refuse(f"{firer.name}'s spotter, {name}, must see {aim} within {battle.length(sight)}.")
    stand_in = stand_in_for(table, battle, eyes)
    attacks = stand_in.name == firer.name or _also_attacks(table, stand_in)
    costly = not (attacks or why_out_of_action(table, stand_in))
    cost = f", which cost {stand_in.name} this turn's attack" * costly
    table.note(f"{name} spotted for {firer.name}{cost}.")
    battle = record(table, battle, eyes.doing(spotting=aim))
    watching = battle[stand_in.name].doing(spotting=aim)
    if not attacks:
        watching = watching.doing(attack=_ONLY_SPOTTED, finished=True)
    return record(table, battle, watching), Spotting(eyes, party(table, stand_in), attacks)


def _also_attacks(table: Table, unit: Unit) -> bool:
    if unit.turn.spotting:
        return unit.turn.attack != _ONLY_SPOTTED
    return not why_out_of_action(table, unit) and table.choose(
        SPOTTER_ATTACKS, unit.side, unit.name
    )


def indirect_damage(unit: Unit) -> Damage:
    """A unit's IF value, after hits."""
    special = unit.card.special("IF")
    return unit.weakened(special.at(0)) if special else NO_DAMAGE


@query
def indirect_value(table: Table, shot: Shot) -> Damage:
    """Indirect fire deals the IF value at any range."""
    return indirect_damage(shot.attacker.unit)


@query
def needs_spotter(table: Table, unit: Unit) -> bool:
    """An IF attack needs a spotter."""
    return True


@action
def indirect(table: Table, battle: Battle, fire: Indirect) -> Battle:
    """In place of its normal attack, a unit with IF deals that value to a target that a friend
    spots. Use the firer's range, both their movements and the spotter's terrain."""
    unit = battle[fire.unit]
    refuse(weapons.why_not_make(table, battle, unit, "indirect"))
    refuse(
        None if indirect_damage(unit) else f"{unit.name} has no IF value to fire indirectly with."
    )
    weapons.forbid_overheat(table, unit)
    target = shots.target_of(table, battle, unit, fire.target)
    band = shots.measure_band(table, battle, unit, target, shots.bands(table, battle))
    spotting = None
    if fire.spotter:
        battle, spotting = spot(table, battle, unit, fire.spotter, target.name, target.at)
    elif needs_spotter(table, unit):
        refuse(f"{unit.name} needs a spotter to fire indirectly.")
    shot = Shot(
        Kind.INDIRECT, party(table, unit), party(table, target), band, band, spotting=spotting
    )
    shot = weapons.load(table, battle, shots.survey(table, battle, shot))
    volley = weapons.bare_volley(table, shot, indirect_value(table, shot), Source.INDIRECT)
    loaded = shot.attacker.unit.but(turn=battle[unit.name].turn)  # it may now be spotting
    loaded = weapons.make_attack(table, loaded, "indirect")
    fired = weapons.spend_attack(table, loaded, "fired indirectly").doing(fired=True)
    volley = volley.but(blow=volley.blow.but(arms=("IF",)))
    return deliver(table, commit(table, record(table, battle, fired)), volley)
