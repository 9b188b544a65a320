"""One unit against another, for the odds calculator."""

from collections.abc import Sequence

from tableside.engine import Field, Offer, Scene, Staging, Table, options_of
from tableside.engine.game.calculator import Keys
from tableside.games.alpha_strike.battle import Battle, Scenario
from tableside.games.alpha_strike.combat.facts import COVER, FACING, RANGE
from tableside.games.alpha_strike.combat.shots import BANDS, RANGES
from tableside.games.alpha_strike.fielding import read_unit
from tableside.games.alpha_strike.positions import HEX, length
from tableside.games.alpha_strike.units import SHUTDOWN, Mode

_MOVED = "moved"  # no key of a unit in a file: it becomes a `move` action
_MODES = {Mode.GROUND: "Moved", Mode.STANDSTILL: "Stood still", Mode.JUMP: "Jumped"}


class AlphaStrikeStaging(Staging[Battle]):
    """The calculator's fields for Alpha Strike, and the situation that they make."""

    health = ("armour", "structure")

    def settings(self, table: Table) -> tuple[Field, ...]:
        return tuple(field for field in Scenario().fields() if field.name == "scale")

    def state(self, table: Table, unit: Keys) -> tuple[Field, ...]:
        card = read_unit(table, unit).card
        modes = {m.value: word for m, word in _MODES.items() if m != Mode.JUMP or card.move.jump}
        moved = Field(_MOVED, "This turn it has", "pick", options_of(modes), Mode.GROUND.value)
        heat = Field("heat", "Heat", "number", value=0, low=0, high=SHUTDOWN)
        return (moved, heat) if card.is_mech else (moved,)

    def conditions(self, table: Table) -> tuple[Field, ...]:
        # The grid does not know the table's scale, so the bands are given in hexes too.
        limits = {band: RANGES.row(table, band).up_to for band in BANDS[:3]}
        hint = " ".join(f"{b.title()}: {n}″ or {length(n, True)}." for b, n in limits.items())
        label = f"Range, in inches ({HEX} to a hex)"
        return (
            Field(RANGE.key, label, "number", value=12, low=0, high=60, hint=hint),
            Field(COVER.key, "Cover", "pick", options_of(COVER.options), COVER.default),
            Field(FACING.key, "From", "pick", options_of(FACING.options), FACING.default),
        )

    def scene(self, table: Table, attacker: Keys, target: Keys) -> Scene:
        units = [dict(attacker), dict(target)]
        moves = [
            {"unit": unit["name"], "do": "move", "mode": unit.pop(_MOVED)}
            for unit in units
            if _MOVED in unit
        ]
        return Scene({"units": units}, moves)

    def offers(self, table: Table, battle: Battle, attacker: str) -> Sequence[Offer]:
        offers = super().offers(table, battle, attacker)
        return [each for each in offers if not each.minor or each.do == "physical"]
