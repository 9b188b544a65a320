"""In the odds calculator, an artillery card attacks by way of a spotter on a small open map."""

from collections.abc import Sequence

from tableside.engine import Field, FrozenMap, Offer, Scene, Table
from tableside.engine.game.calculator import Keys
from tableside.errors import BadInput
from tableside.games.assault.battle import Battle
from tableside.games.assault.odds.calculator import AssaultStaging, cover_field, unplaced

from . import artillery
from .cards import BATTERIES, MODES, OFF_BOARD, ArtilleryCard, Mode

# The spotter stands further from the target than any shell can drift.
_MAP, _SPOTTER_AT, _TARGET_AT = {"columns": 19, "rows": 19}, "J1", "J11"
_SPOTTER = {"name": "Off-board spotter", "type": "infantry", "strength": 4, "defence": "Y"}


class ArtilleryStaging(AssaultStaging):
    """Assault's staging, which also takes an artillery card as the attacker."""

    def state(self, table: Table, unit: Keys) -> tuple[Field, ...]:
        if not OFF_BOARD.includes(unit):
            return super().state(table, unit)
        return (cover_field(table), Field("scout", "The spotter is a Scout", "toggle", value=False))

    def scene(self, table: Table, attacker: Keys, target: Keys) -> Scene:
        if OFF_BOARD.includes(target):
            raise BadInput(f"{target['name']} is off the board. Pick a unit as the target.")
        if not OFF_BOARD.includes(attacker):
            return super().scene(table, attacker, target)
        if artillery not in table.rulebook.house_rules:
            raise BadInput(f'{attacker["name"]} needs the house rule "{artillery.title}".')
        known = (*ArtilleryCard.__annotations__, "side")
        card = {key: value for key, value in unplaced(attacker).items() if key in known}
        spotter = _SPOTTER | {"side": card["side"], "at": _SPOTTER_AT}
        spotter |= {"traits": ["scout"]} if attacker.get("scout") else {}
        ground = {"terrain": {_TARGET_AT: attacker["cover"]}} if "cover" in attacker else {}
        units = [spotter, unplaced(target) | {"at": _TARGET_AT}]
        spot = {"unit": spotter["name"], "do": "spot", "card": card["name"], "hex": _TARGET_AT}
        return Scene({"map": _MAP | ground, "cards": [card], "units": units}, [spot])

    def offers(self, table: Table, battle: Battle, attacker: str) -> Sequence[Offer]:
        if attacker not in BATTERIES.of(battle):
            return super().offers(table, battle, attacker)
        options = artillery.options(table)
        most, label = options.longest_shift, "Shift the aim back by up to"
        shift = Field(
            "shift", label, "number", value=min(options.free_shift, most), low=0, high=most
        )
        return [
            Offer("strike", MODES[mode], None, FrozenMap(card=attacker, mode=mode), (shift,))
            for mode in (Mode.EFFECT, Mode.SUPPRESSIVE)
        ]
