"""Shooting, on a map, at a mission's objective that has hit points."""

from math import dist

from tableside.engine import TWO_D6, Refused, Successes, Table, UnitId, Value, action
from tableside.engine.own_rules.missions.running import mission_in_play
from tableside.engine.own_rules.missions.state import changed
from tableside.engine.own_rules.missions.turn_end import damaged, in_words
from tableside.games.alpha_strike import sight
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.combat import shots, weapons
from tableside.games.alpha_strike.combat.target_numbers import TO_HIT, target_number
from tableside.games.alpha_strike.terrain import point_of
from tableside.games.alpha_strike.turns import commit
from tableside.games.alpha_strike.units import Unit
from tableside.geometry.plane import Point


class AtObjective(Value):
    """The parameters of an attack on an objective."""

    unit: UnitId
    objective: str


def structures(table: Table, battle: Battle, side: str) -> dict[str, Point]:
    """Where each objective stands that a side could still destroy by fire."""
    mission = mission_in_play(table, battle) if battle.ground else None
    return {
        marker.label: marker.place
        for marker in (mission.markers if mission else ())
        if marker.objective.hit_points and marker.owner != side and isinstance(marker.place, tuple)
        if mission and not mission.status(marker).holder
    }


def aim_at_structure(table: Table, battle: Battle, unit: Unit, label: str) -> shots.Shot:
    """The shot at an objective. Refuses one that a unit could not make."""
    at, here = structures(table, battle, unit.side).get(label), point_of(unit)
    if not (at and here):
        raise Refused(f'{unit.name} cannot attack "{label}": no such objective stands on the map.')
    band = shots.band_at(shots.bands(table, battle), dist(here, at))
    if not (band and weapons.card_damage(unit, "main", band)):
        raise Refused(f"{label} is beyond the range of {unit.name}.")
    shots.check_sight(table, battle, unit, label, at)
    refuse(f"{label} is outside {unit.name}'s arc." if sight.has_behind(unit, at) else None)
    return shots.Shot(shots.Kind.WEAPON, shots.party(table, unit), None, band, band).but(
        cover="woods" if sight.woods_before(table, battle, unit, at) else "open",
        smoke=shots.smoke_on(table, battle, unit, label, at),
    )


@action
def attack_objective(table: Table, battle: Battle, aimed: AtObjective) -> Battle:
    """On a map, an objective with hit points is shot at as an immobile target is."""
    unit = battle[aimed.unit]
    refuse(shots.why_not_attack(table, battle, unit))
    shot, still = (
        aim_at_structure(table, battle, unit, aimed.objective),
        TO_HIT.row(table, "immobile"),
    )
    table.assume("On screen, an objective is an immobile target, and takes the card's damage")
    need = target_number(table, shot).plus(still.amount, still.label)
    fired = unit.doing(attack=f"fired at {aimed.objective}", fired=True, finished=True)
    battle = commit(table, record(table, battle, fired))
    what = f"{unit.name} to hit {aimed.objective}"
    hit = table.stream(unit.name).attempt(Successes(1, need.value, TWO_D6), what, need)
    if not (hit and (mission := mission_in_play(table, battle))):
        return battle
    (marker,) = (each for each in mission.markers if each.label == aimed.objective)
    damage = mission.status(marker).damage + weapons.card_damage(unit, "main", shot.band).points
    status = damaged(mission, marker, min(damage, marker.objective.hit_points or 0), unit.side)
    table.note(f"{marker.label}: {in_words(marker, status) or 'unharmed'}.")
    return changed(battle, statuses=mission.state.statuses.set(marker.label, status))
