"""Demolition: criticals against buildings and fortifications."""

from tableside.engine import Chart, Row, Table, query, rule
from tableside.games.assault.cards import Aspect
from tableside.games.assault.charts import CHARTS
from tableside.games.assault.damage import SYMBOL_NAMES, Effect, felt, suffer
from tableside.games.assault.defence import Site, sheltered
from tableside.games.assault.dice import Pool, exchange, ranked
from tableside.games.assault.ground import FORTIFICATIONS, TERRAIN, Place


class Demolition(Row):
    """What one result of a demolition roll does to the structure, and to a unit inside."""

    collapses: bool
    inside: Effect


DEMOLITION = Chart(CHARTS / "fire.toml", "demolition", Demolition)


def has_structure(table: Table, place: Place) -> bool:
    """Whether a hex holds a fortification, or terrain that can collapse."""
    return bool(place.fortification or TERRAIN.of(table, place.terrain).collapses_to)


def structure_dice(table: Table, place: Place, *aspects: Aspect) -> str:
    """The dice of a hex's fortification from these sides, or else of its building."""
    if place.fortification:
        return ranked("".join(FORTIFICATIONS.cell(table, place.fortification, a) for a in aspects))
    return TERRAIN.cell(table, place.terrain, "infantry") if has_structure(table, place) else ""


@query
def collapse(table: Table, place: Place) -> Place:
    """A structure collapses to what its chart says, and is removed if that says nothing."""
    if place.fortification:
        left = FORTIFICATIONS.of(table, place.fortification).collapses_to
        return place.but(fortification=left)
    return place.but(terrain=TERRAIN.of(table, place.terrain).collapses_to)


@rule
def blast_structure(table: Table, site: Site, blast: str) -> Site:
    """Roll the blast die against the structure's strongest die, and cancel as usual."""
    place, unit, building = site.place, site.unit, not site.place.fortification
    name = (place.fortification or place.terrain).replace("-", " ")
    strongest = structure_dice(table, place, *Aspect)[:1]
    attack = Pool(blast, what=f"Demolition of the {name}")
    left = exchange(table, attack, Pool(strongest, what=f"The {name}: defence"), "demolition")
    if not left:
        return site
    double = "critical-hit" if left.criticals else "two-hits"
    row = DEMOLITION.row(table, double if left.damage > 1 else SYMBOL_NAMES[left.best])
    if unit and felt(table, unit, left) and (sheltered(table, unit, place) or building):
        site = site.but(unit=suffer(table, unit, row.inside))
    return site.but(place=collapse(table, place)) if row.collapses else site


@rule
def demolish(table: Table, site: Site, criticals: int, blast: str) -> Site:
    """Each surviving critical tests a building or fortification, until it collapses."""
    if not (criticals and blast and has_structure(table, site.place)):
        return site
    after = blast_structure(table, site, blast)
    return demolish(table, after, criticals - 1, blast) if after.place == site.place else after
