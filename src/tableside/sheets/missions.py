"""A mission on one page: its deployment diagram, and its sentences."""

from collections.abc import Iterator

from tableside.engine import Rulebook
from tableside.engine.own_rules.missions.checking import EACH, CheckedMission
from tableside.engine.own_rules.missions.layout import is_round, opposite, places, zone_box
from tableside.engine.own_rules.missions.schema import Objective, Zone
from tableside.engine.own_rules.missions.sentences import sections
from tableside.errors import BadInput
from tableside.sheets.model import Diagram, Paragraph, Shape, Sheet, SheetSection
from tableside.sheets.own_rules import table_grids

_SIDES = ("First side", "Second side")
_EDGE = 1 / 24  # of the table's depth: the strip that stands for an edge with no depth


def mission_sheet(rulebook: Rulebook) -> Sheet:
    """The sheet of the mission that is on."""
    mission, game = rulebook.written.mission, rulebook.game
    if mission is None:
        raise BadInput("no mission is switched on. Name one.")
    rule = rulebook.written.in_force[mission.rule.name]
    told = sections(mission) | {"Special rules": list(rule.sentences)}
    parts = [
        SheetSection(heading, [Paragraph("", line) for line in lines])
        for heading, lines in told.items()
        if lines
    ]
    if grids := table_grids(rule):
        parts.append(SheetSection("Tables", [*grids]))
    subtitle = " · ".join(filter(None, (rulebook.chosen.club, game.title, "Mission")))
    diagrams = list(_diagrams(mission))
    return Sheet(
        mission.rule.title, subtitle, game.name, game.theme, parts=parts, diagrams=diagrams
    )


def _diagrams(mission: CheckedMission) -> Iterator[Diagram]:
    """One for each result that has its own zones, less the objectives of other rolls."""
    written, length = mission.written, mission.game.length
    size = f"{written.width:g} by {length.format(written.depth)}"
    for result in dict.fromkeys(
        filter(None, (mission.named(z, "only") for z in written.zones))
    ) or [""]:
        zones = (each for each in written.zones if mission.named(each, "only") in ("", result))
        objectives = (o for o in written.objectives if mission.named(o, "only") in ("", result))
        shapes = [
            *(shape for zone in zones for shape in _zone(mission, zone)),
            *(shape for objective in objectives for shape in _markers(mission, objective)),
        ]
        caption = f"{mission.results[result]}, {size}" if result else size
        yield Diagram(caption, written.width, written.depth, shapes).lying_down()


def _players(mission: CheckedMission, part: object, key: str) -> list[int]:
    role = mission.named(part, key)
    return [0, 1] if role in ("", EACH) else [list(mission.roles).index(role)]


def _zone(mission: CheckedMission, zone: Zone) -> Iterator[Shape]:
    """The first role has the bottom edge, and the second has the same turned half way round."""
    written, players = mission.written, _players(mission, zone, "role")
    depth, reach = written.depth, zone.depth or 0
    for player in players:
        is_turned = bool(player) and (zone.shape != "area" or len(players) == 2)
        (x, y), (x2, y2) = zone_box(written, zone, depth * _EDGE, is_turned)
        label = (written.roles or _SIDES)[player]
        label += f", {mission.game.length.format(reach)}" if reach else ""
        box = min(x, x2), depth - max(y, y2), abs(x2 - x), abs(y2 - y)
        yield Shape("disc" if is_round(zone) else "zone", *box, label, player)


def _markers(mission: CheckedMission, objective: Objective) -> Iterator[Shape]:
    written = mission.written
    points = [each for each in places(written, objective.at) if not isinstance(each, str)]
    for is_turned in (False, True)[: 1 + (mission.named(objective, "owner") == EACH)]:
        for number, point in enumerate(points, 1):
            x, y = opposite(written, point) if is_turned else point
            label = objective.name + f" {number}" * (len(points) > 1)
            label += f" ({objective.worth})" * (objective.worth != 1)
            yield Shape("marker", x, written.depth - y, 0, 0, label)
