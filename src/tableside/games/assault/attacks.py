"""Resolving a ranged attack on one hex, and carrying its outcome over to the battle."""

from collections.abc import Callable, Iterator

from tableside.engine import Table, Value, query, recordable, rule
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Aspect, Experience
from tableside.games.assault.damage import Effect, suffer, take_fire
from tableside.games.assault.defence import Attack, Site, Threat, defence_pool
from tableside.games.assault.demolition import demolish, has_structure
from tableside.games.assault.dice import Pool, Tally, by_colour, cancel, exchange, tally, throw
from tableside.games.assault.ground import Place
from tableside.games.assault.retreat import dismount_beside, retreat
from tableside.games.assault.units import Morale, Unit
from tableside.geometry.hexes import Hex

Harm = Callable[[Table, Unit, Tally], Unit]


class Outcome(Value):
    """A site before and after an attack. It prints as what to do on the board."""

    before: Site
    after: Site
    unseats: bool = False  # riders must get off
    spares_riders: bool = False  # they get off without being flipped

    @classmethod
    def of(cls, before: Site, after: Site, symbols: Tally) -> "Outcome":
        """The outcome, with what becomes of riders if the unit is one or carries any."""
        was, now = before.unit, after.unit
        if was and now and was.riding:
            return cls(before, after, bool(symbols) and not now.gone)
        if not (was and now and before.loaded):
            return cls(before, after)
        if symbols.criticals or now.gone:
            return cls(before, after, True)
        shaken = any(_harm(was, now))
        return cls(before, after, shaken, shaken)

    @property
    def flips_riders(self) -> bool:
        """Whether the unit's riders flip as they get off."""
        return self.unseats and self.before.loaded and not self.spares_riders

    @property
    def retreats(self) -> bool:
        """Whether the unit has just begun to fall back."""
        was, now = self.before.unit, self.after.unit
        return bool(was and now and now.morale is Morale.FALLBACK and was.morale is not now.morale)

    @property
    def sentence(self) -> str:
        """The outcome as a sentence for the log."""
        unit, text = self.before.unit, str(self)
        named = unit and text.startswith(unit.name)
        return f"{text if named else text[0].upper() + text[1:]}."

    def __str__(self) -> str:
        was, now = self.before.unit, self.after.unit
        harm = ", ".join(_harm(was, now)) if was and now else ""
        riders = "riders flipped and dismounted" if self.flips_riders else "riders dismounted"
        changes = [
            f"{was.name} {harm}" if was and harm else "",
            riders if self.unseats else "",
            *_changes_to_ground(self.before.place, self.after.place),
        ]
        return "; ".join(filter(None, changes)) or "no effect"


def _harm(was: Unit, now: Unit) -> Iterator[str]:
    if now.gone:
        yield "eliminated"
        return
    if now.strength < was.strength:
        yield f"lost {was.strength - now.strength} strength"
    if now.flipped and not was.flipped:
        yield "flipped"
    if now.immobilised and not was.immobilised:
        yield "immobilised"
    if now.morale is not was.morale:
        yield "in Fallback" if now.morale is Morale.FALLBACK else "suppressed"


def _changes_to_ground(was: Place, now: Place) -> Iterator[str]:
    for cell in ("obstacle", "fortification", "terrain"):
        old, new = (getattr(place, cell).replace("-", " ") for place in (was, now))
        if old != new:
            yield f"{old} becomes {new}" if new else f"remove the {old}"
    if now.smoke > was.smoke:
        yield f"add {now.smoke - was.smoke} smoke"


@rule
def find_range(table: Table, pool: Pool) -> Pool:
    """Indirect fire at a vehicle first rolls its dice and drops those with no hit or critical."""
    rolled = by_colour(table, pool.dice, f"{pool.what}, first roll")
    kept = "".join(die for die, face in rolled if tally([face]).damage)
    return pool.but(dice=kept, reasons=())


@rule
def plunge(table: Table, threat: Threat) -> Tally:
    """The dice kept are rolled afresh, against flank dice or, with a critical, above dice."""
    pool, kind = threat.attack.pool, threat.attack.kind
    left: Tally = table.through(pool, (throw,), (_opposed, threat), (_withstand, kind))
    return left


@rule
def _opposed(table: Table, symbols: Tally, threat: Threat) -> tuple[Tally, Pool | None]:
    """The symbols, and the defence dice that they meet, if there are any symbols."""
    aspect = Aspect.ABOVE if symbols.criticals else Aspect.FLANK
    return symbols, _defence_from(table, threat, aspect) if symbols else None


@rule
def _defence_from(table: Table, threat: Threat, aspect: Aspect) -> Pool:
    return defence_pool(table, threat.but(attack=threat.attack.but(aspect=aspect)))


@rule
def _withstand(table: Table, opposed: tuple[Tally, Pool | None], kind: str) -> Tally:
    symbols, defence = opposed
    return cancel(table, symbols, throw(table, defence), kind) if defence else symbols


@query
def pool_against(table: Table, pool: Pool, unit: Unit) -> Pool:
    """Attacks on a Recruit gain a free suppress."""
    return pool.but(free=pool.free + 1) if unit.card.experience is Experience.RECRUIT else pool


@rule
def _prepared(table: Table, threat: Threat) -> tuple[Threat, Pool | None, bool]:
    """The threat with its final attack dice, the defence dice, and whether the hex has a structure.

    From above, infantry and guns use their above dice. A vehicle's depend on the roll, so are None.
    """
    attack, unit = threat.attack, threat.unit
    pool = pool_against(table, attack.pool, unit)
    if attack.plunging:
        threat = threat.but(attack=attack.but(aspect=Aspect.ABOVE, works_aspect=Aspect.ABOVE))
    ranging = attack.plunging and (unit.vehicle or unit.riding)
    defence = None if ranging else defence_pool(table, threat)
    threat = threat.but(attack=threat.attack.but(pool=pool))
    return threat, defence, has_structure(table, threat.place)


@rule
def _from_above(table: Table, kept: Pool, threat: Threat) -> Tally:
    return plunge(table, threat.but(attack=threat.attack.but(pool=kept))) if kept.dice else Tally()


@rule
def _harmed(
    table: Table, symbols: Tally, harm: Harm, unit: Unit, structure: bool
) -> tuple[Unit, Tally]:
    # Only a structure counts the criticals, and one hit stands for anything less.
    if symbols.criticals:
        relevant = Tally(symbols.criticals if structure else 1)
    else:
        relevant = Tally(hits=int(bool(symbols)))
    return harm(table, unit, symbols), relevant


def attack_unit(table: Table, threat: Threat, harm: Harm) -> tuple[Unit, Tally]:
    """Roll attack and defence, and `harm` the unit with what survives.

    Also gives the surviving symbols, reduced to what its hex and its riders depend on.
    """
    threat, defence, structure = _prepared(table, threat)
    attack, harming = threat.attack, (_harmed, harm, threat.unit, structure)
    if defence is None:
        unit, relevant = table.through(attack.pool, (find_range,), (_from_above, threat), harming)
    else:
        unit, relevant = table.through(attack.pool, (exchange, defence, attack.kind), harming)
    return unit, relevant


@recordable(lambda attack, site: attack.pool.what)
def resolve_attack(table: Table, attack: Attack, site: Site) -> Outcome:
    """Cancel, assign damage, and with a blast die test the structure in the hex."""
    assert site.unit
    unit, symbols = attack_unit(table, Threat(attack, site.unit, site.place), take_fire)
    after = demolish(table, site.but(unit=unit), symbols.criticals, attack.blast)
    return Outcome.of(site, after, symbols)


@query
def record(table: Table, battle: Battle, hex: Hex | None, outcome: Outcome) -> Battle:
    """Riders get off for any symbol on themselves, and when their vehicle loses strength, is
    immobilised or gets a morale marker. If it takes a critical or is eliminated, they also flip.
    """
    if hex and outcome.after.place != outcome.before.place:
        battle = battle.with_place(hex, outcome.after.place)
    unit = outcome.after.unit
    if unit and unit != outcome.before.unit:
        battle = battle.put(unit)
    for rider in battle.riders(unit.name) if unit and outcome.flips_riders else ():
        flipped = suffer(table, rider, Effect.FLIP)
        table.note("{0.sentence}", Outcome(Site(Place(), rider), Site(Place(), flipped)))
        battle = battle.put(flipped)
    return battle


def forced_moves(
    table: Table, battle: Battle, outcome: Outcome, enemy: Hex | None, traced_on: Battle
) -> Battle:
    """Carry out the dismounts and the retreat that an outcome forces, after `record`."""
    unit = outcome.before.unit
    if not unit:
        return battle
    if outcome.unseats or (unit.riding and outcome.retreats):
        for rider in [battle[unit.name]] if unit.riding else battle.riders(unit.name):
            battle = dismount_beside(table, battle, rider.name)
    if outcome.retreats and not battle[unit.name].gone:
        battle = retreat(table, battle, unit.name, enemy, traced_on)
    return battle


def apply_outcome(table: Table, battle: Battle, outcome: Outcome, enemy: Hex | None) -> Battle:
    """Carry out the whole outcome of an attack on a unit."""
    assert outcome.before.unit
    table.note("{0.sentence}", outcome)
    battle = record(table, battle, outcome.before.unit.at, outcome)
    return forced_moves(table, battle, outcome, enemy, battle)
