"""On-board artillery: aiming it."""

from tableside.engine import (
    YES_NO,
    Choice,
    Fact,
    Refused,
    Score,
    Table,
    UnitId,
    Value,
    action,
    query,
)
from tableside.games.alpha_strike.battle import Battle, record, refuse, why_absent
from tableside.games.alpha_strike.combat import facts, shots
from tableside.games.alpha_strike.combat.blasts import Aim, burst
from tableside.games.alpha_strike.combat.shells import ARTILLERY, Shell
from tableside.games.alpha_strike.combat.shots import DISTANCES, Kind, Shot, party
from tableside.games.alpha_strike.combat.spotting import spot
from tableside.games.alpha_strike.combat.target_numbers import target_number
from tableside.games.alpha_strike.combat.weapons import (
    forbid_overheat,
    has_more_to_fire,
    unfired_artillery,
)
from tableside.games.alpha_strike.positions import Position, distance, within
from tableside.games.alpha_strike.sight import woods_before
from tableside.games.alpha_strike.turns import commit
from tableside.games.alpha_strike.units import Unit

AT_THE_UNIT = Choice(
    "at_the_unit", "{0} aims at {last} itself, not its spot", bool, False, YES_NO, minor=True
)
TAGGED = Fact("tagged", "{last} is in range of {0}'s TAG", bool, False, YES_NO, aimed=True)


class Barrage(Value):
    """The parameters of an artillery attack."""

    unit: UnitId
    target: str = ""  # the unit that stands on the aim point, if one does
    at: Position | None = None
    spotter: str = ""
    gun: str = ""  # its ART code, if the unit has more than one kind


def why_not_shell(table: Table, battle: Battle, unit: Unit) -> str | None:
    """Why a unit may not fire artillery. Having made its attack is no reason."""
    return shots.why_not_attack(table, battle, unit.doing(attack=None))


@action
def artillery(table: Table, battle: Battle, fire: Barrage) -> Battle:
    """Each ART weapon fires once a turn, on top of the unit's attack."""
    unit = battle[fire.unit]
    refuse(why_not_shell(table, battle, unit))
    guns = unfired_artillery(unit)
    gun = fire.gun.upper() or next(iter(guns), "ART")
    if gun not in guns or gun not in ARTILLERY.rows(table):
        raise Refused(f"{unit.name} has no {gun} artillery left to fire this turn.")
    shell = ARTILLERY.row(table, gun)
    shell = shell.but(damage=unit.weakened(shell.damage), splash=unit.weakened(shell.splash))
    forbid_overheat(table, unit)
    refuse(None if shell.damage else f"{unit.name}'s artillery has been shot away.")
    fired = unit.working(gun).doing(fired=True)
    fired = fired.doing(finished=bool(unit.turn.attack) and not has_more_to_fire(table, fired))
    return bombard(table, battle, fired, shell, fire)


def aim_of(battle: Battle, unit: Unit, target: str, at: Position | None) -> Aim:
    """Aim at a unit's spot if `target` names one, or else at the point `at`."""
    if not target:
        return Aim(unit.name, "", at)
    refuse(why_absent(battle, target))
    if battle[target].gone:
        raise Refused(f"{unit.name} cannot aim at {target}, which is {battle[target].gone}.")
    return Aim(unit.name, target, battle[target].at)


def bombard(table: Table, battle: Battle, fired: Unit, shell: Shell, fire: Barrage) -> Battle:
    """Fire a shell. `fired` is the unit with the cost of firing already paid."""
    unit = battle[fire.unit]
    aim = aim_of(battle, unit, fire.target, fire.at)
    inches = _measure(table, battle, unit, shell, aim)
    shot = Shot(Kind.ARTILLERY, party(table, unit))
    if fire.spotter:
        battle, spotting = spot(table, battle, unit, fire.spotter, aim.name, aim.at)
        shot = shot.but(spotting=spotting.but(tagged=_tagged(table, spotting.eyes, aim)))
    elif inches > DISTANCES(table, "sight"):
        sight = battle.length(DISTANCES(table, "sight"))
        raise Refused(f"{unit.name} cannot see past {sight}, so it needs a spotter.")
    elif not shots.in_sight(table, battle, unit, aim.name, aim.at):
        raise Refused(f"{unit.name} has no line of sight to {aim.name}, so it needs a spotter.")
    if shell.cannon:
        band = shots.band_at(shots.bands(table, battle), inches) or "long"
        shot = shot.but(band=band, aiming_band=band)
    need = artillery_number(table, _surveyed(table, battle, shot, shell, aim), shell, inches)
    return burst(table, commit(table, record(table, battle, fired)), shell, aim, need)


def _measure(table: Table, battle: Battle, unit: Unit, shell: Shell, aim: Aim) -> float:
    sight, length = DISTANCES(table, "sight"), battle.length
    if shell.cannon:
        labels = shots.band_labels(battle, shots.bands(table, battle, shell.reach))
    else:
        near = min(sight, shell.reach)
        farthest = f", to {length(shell.reach)}" if shell.reach > near else ""
        labels = {near: f"{length(shell.nearest)} to {length(near)}"}
        labels[max(shell.reach, near + 1)] = f"Over {length(near)}" + farthest
    inches = table.measure(
        facts.RANGE,
        unit.name,
        shell.label,
        aim.name,
        options=labels,
        default=min(sight, shell.reach),
        known=distance(unit.at, aim.at),
    )
    if not shell.nearest <= inches <= shell.reach:
        raise Refused(
            f"{unit.name}'s {shell.label} has a range of {length(shell.nearest)} to "
            f"{length(shell.reach)}, and {aim.name} is {length(round(inches, 1))} away."
        )
    return inches


def _tagged(table: Table, eyes: Unit, aim: Aim) -> bool:
    code = next((code for code in ("TAG", "LTAG") if eyes.card.special(code)), None)
    if code is None:
        return False
    known = within(eyes.at, aim.at, DISTANCES(table, code.lower()))
    return table.measure(TAGGED, eyes.name, aim.name, known=known)


def _surveyed(table: Table, battle: Battle, shot: Shot, shell: Shell, aim: Aim) -> Shot:
    """Direct fire may aim at a unit. At a point, only what lies on the way matters."""
    unit = shot.attacker.unit
    may_track = aim.target and not (shot.spotting or shell.points_only)
    if may_track and table.choose(AT_THE_UNIT, unit.side, unit.name, aim.target):
        return shots.survey(table, battle, shot.but(target=party(table, battle[aim.target])))
    eyes = shot.spotting.eyes if shot.spotting else unit
    known = woods_before(table, battle, eyes, aim.at)
    woods = table.measure(facts.WOODS_BETWEEN, eyes.name, aim.name, known=known)
    return shot.but(
        at=aim.at,
        cover="woods" if woods else "open",
        smoke=shots.smoke_on(table, battle, eyes, aim.name, aim.at),
        light=shots.light_on(table, battle, shot.attacker, battle.units.get(aim.target)),
    )


@query
def artillery_number(table: Table, shot: Shot, shell: Shell, inches: float) -> Score:
    """Artillery takes the long range modifier at any range; cannons take the usual one."""
    need = target_number(table, shot)
    return need if shell.cannon else need.plus(shots.RANGES.row(table, "long").amount, "Artillery")
