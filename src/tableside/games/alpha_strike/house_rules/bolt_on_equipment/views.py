"""Items on cards, among the offers, in the force builder and on the sheet."""

from collections.abc import Iterator

from tableside.engine import (
    Badge,
    Detail,
    Dial,
    Field,
    Layout,
    Offer,
    Option,
    Score,
    Table,
    Track,
    UnitCard,
)
from tableside.games.alpha_strike import fielding
from tableside.games.alpha_strike.battle import Battle, Phase
from tableside.games.alpha_strike.club.words import WORDS
from tableside.games.alpha_strike.combat.shots import Shot, party
from tableside.games.alpha_strike.combat.target_numbers import TO_HIT, target_number
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import bolt_ons, items
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import Item, ItemEffect
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.launchers import gun_damage
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.using import FIRED, why_not_work
from tableside.games.alpha_strike.positions import length
from tableside.games.alpha_strike.turns import why_not_while_moving
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.games.alpha_strike.views import offers
from tableside.games.alpha_strike.views.board import unit_card
from tableside.games.alpha_strike.views.dials import unit_dial, unit_dials
from tableside.games.alpha_strike.views.map_offers import AIM_POINT, moving
from tableside.games.alpha_strike.views.offers import offer

_DOES = {
    ItemEffect.GUN: "{flat} damage to infantry within {reach}",
    ItemEffect.MORTAR: "{damage} damage, and {splash} within {radius}, at {nearest} to {reach}",
    ItemEffect.SMOKE: "{length} of heavy smoke within {reach}, for {turns} turns",
    ItemEffect.SHIELD: "blocks {absorbs} damage",
    ItemEffect.JUMP: "jumps the printed move",
    ItemEffect.DRONE: "spotter drones, {drone_move} a turn within {reach}, TMM {drone_tmm}",
    ItemEffect.MINES: "a density 1 minefield a turn",
}
_LENGTHS = ("nearest", "reach", "radius", "length", "drone_move")
_LOST = {"roll-or-rear": "lost to any rear damage", "when-spent": "lost only when used up"}


def describe(item: Item, on_hexes: bool = False) -> str:
    """What an item does and costs, from its row."""
    lengths = {cell: length(getattr(item, cell), on_hexes) for cell in _LENGTHS}
    does = _DOES.get(item.effect, "").format(
        **vars(item) | lengths, flat=item.damage.points or item.damage
    )
    parts = (
        does + (f" on skill {item.check:+}" if item.check is not None else ""),
        ", ".join(special.text for special in item.grants.values()),
        item.cargo_percent and f"holds {item.cargo_percent}% of the unit's tonnage",
        item.uses and f"{item.uses} uses",
        item.move and f"−{length(item.move, on_hexes)} move",
        item.tmm and f"−{item.tmm} TMM",
        item.grounds and "no jumping",
        _LOST.get(item.lost),
    )
    text = "; ".join(part for part in parts if part)
    return text[:1].upper() + text[1:]


ITEMS_PRINTED = Layout(items.ITEMS, remark=describe, title="Items")


@bolt_ons.adjusts(unit_card)
def _show(table: Table, card: UnitCard, battle: Battle, unit: Unit) -> UnitCard:
    item, lost = items.fitted(table, unit), items.WEAR.of(unit).lost
    if item is None:
        return card
    if lost == "gone":
        return card.but(badges=(*card.badges, Badge(f"{item.label} lost", by=bolt_ons.name)))
    badge = Badge(
        item.label + " destroyed (pending)" * bool(lost), "warn" if lost else "good", bolt_ons.name
    )
    weight = (item.move and f"−{battle.length(item.move)}", item.tmm and f"−{item.tmm} TMM")
    cost = " ".join(each for each in weight if each)
    left = items.uses_left(item, unit) or 0
    noun = "Blocks" if item.effect is ItemEffect.SHIELD else "Uses"
    tracks = (Track(noun, left, item.uses, left * bool(lost), "good"),) if item.uses else ()
    return card.but(
        tracks=card.tracks + tracks,
        badges=(badge, *[Badge(cost, by=bolt_ons.name)] * bool(cost), *card.badges),
        details=(Detail(item.label, describe(item, battle.on_hexes), bolt_ons.name), *card.details),
    )


@bolt_ons.adjusts(target_number)
def _explain_weight(table: Table, score: Score, shot: Shot) -> Score:
    item = table.explains and shot.target and items.carried(table, shot.victim)
    if not (item and item.tmm):
        return score
    row = TO_HIT.rows(table)["tmm"]
    if not WORDS.compile(row.when)(table, shot):
        return score
    # The same number, with the item's share of the TMM as a reason of its own.
    bare = shot.but(target=party(table, items.worn(shot.victim, lost="gone"))).target_tmm
    others = tuple(each for each in score.modifiers if each.reason != row.label)
    told = score.but(modifiers=others).plus(bare * row.amount, row.label)
    return told.plus(score.value - told.value, f"Target's {item.label.lower()}")


@bolt_ons.adjusts(offers.unit_offers)
def _offer(table: Table, usual: tuple[Offer, ...], battle: Battle, unit: Unit) -> tuple[Offer, ...]:
    item = items.carried(table, unit)
    if item is None:
        return usual
    own = list(_uses(table, battle, unit, item))
    if not (unit.helpless or why_not_while_moving(battle, unit)):
        label = f"Jettison {item.label.lower()}"
        own.append(offer(unit, "jettison", label, None, minor=True, odds=False))
    # Jettisoning has its own button, so no move need ask about it.
    moves = ("move", "use") if item.effect is ItemEffect.JUMP else ("move",)
    return tuple(
        each.but(params=each.params.set("jettison", False)) if each.do in moves else each
        for each in sorted((*usual, *own), key=lambda each: each.do == "hold-fire")
    )


def _uses(table: Table, battle: Battle, unit: Unit, item: Item) -> Iterator[Offer]:
    if item.effect in (ItemEffect.PASSIVE, ItemEffect.SHIELD):
        return
    blocked, left = why_not_work(table, battle, unit, item), items.uses_left(item, unit)
    hint = "" if left is None else f"{left} of {item.uses} left"
    if item.effect in FIRED:
        if offers.in_phase(battle, Phase.COMBAT) and not unit.turn.finished:
            fields = _aiming(table, battle, unit, item)
            smoke = item.effect is ItemEffect.SMOKE
            nearest = f"{battle.length(item.nearest)} to " if item.nearest else ""
            hint = " · ".join(filter(None, (f"Range {nearest}{battle.length(item.reach)}", hint)))
            yield offer(
                unit, "use", item.label, blocked, *fields, hint=hint, minor=smoke, odds=not smoke
            )
    elif item.effect is ItemEffect.JUMP:
        if offers.in_phase(battle, Phase.MOVEMENT) and not unit.turn.mode:
            label = f"Jump pack {battle.length(unit.card.move.ground)}"
            to: tuple[Field, ...] = ()
            if battle.ground and not blocked:
                to = (moving(table, battle, items.spend_use(unit), Mode.JUMP, "at"),)
            yield offer(unit, "use", label, blocked, *to, hint=hint, instant=not to, odds=not to)
            if unit.card.is_mech and not blocked:
                ram = offers.ram_offer(table, battle, unit, Mode.JUMP)
                label = "Death from above, by jump pack"
                yield ram.but(do="use", label=label, params=ram.params.without("mode"))
    elif offers.in_phase(battle, Phase.MOVEMENT) or not blocked:
        mines = item.effect is ItemEffect.MINES
        fields = offers.minefields(battle, laying=True) if mines else ()
        label = "Lay mines" if mines else "Launch a drone"
        use = offer(unit, "use", label, blocked, *fields, hint=hint)
        yield use.but(minor=True, instant=not fields, odds=False)


def _aiming(table: Table, battle: Battle, unit: Unit, item: Item) -> tuple[Field, ...]:
    def unharmed(target: Unit) -> str | None:
        return None if gun_damage(table, item, target) else "It harms only infantry."

    if item.effect is ItemEffect.GUN:
        return (offers.targets(battle, unit, unharmed),)
    if item.effect is ItemEffect.MORTAR:
        return offers.aim_points(battle, unit), offers.spotters(table, battle, unit, offers.DIRECT)
    return (AIM_POINT,) if battle.ground else ()


@bolt_ons.adjusts(unit_dials)
def _correct(
    table: Table, dials: tuple[Dial[Battle], ...], battle: Battle, unit: Unit
) -> tuple[Dial[Battle], ...]:
    if unit.doomed or unit.token:
        return dials
    dials += (unit_dial(unit, _picker(table).but(value=items.BOLT_ON.of(unit)), _refitted),)
    item = items.fitted(table, unit)
    if item is None:
        return dials
    lost = Field(
        "bolt_on_lost", f"{item.label} lost", "toggle", value=bool(items.WEAR.of(unit).lost)
    )
    dials += (
        unit_dial(unit, lost, lambda unit, lost: items.worn(unit, lost="gone" if lost else "")),
    )
    if (uses := item.uses) and items.carried(table, unit):
        left = Field(
            "uses", "Uses left", "number", value=items.uses_left(item, unit), low=0, high=uses
        )
        dials += (unit_dial(unit, left, lambda unit, left: items.worn(unit, spent=uses - left)),)
    return dials


def _refitted(unit: Unit, name: str) -> Unit:
    return (
        unit
        if name == items.BOLT_ON.of(unit)
        else items.WEAR.set(items.BOLT_ON.set(unit, name), items.Wear())
    )


def _picker(table: Table) -> Field:
    options = (
        Option(key, item.label, describe(item)) for key, item in items.ITEMS.rows(table).items()
    )
    return Field("bolt_on", "Bolt-on", "pick", (Option("", "None"), *options), "")


@bolt_ons.adjusts(fielding.unit_fields)
def _pick(table: Table, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return (*fields[:2], _picker(table), *fields[2:])


@bolt_ons.adjusts(fielding.unit_summary)
def _list(table: Table, summary: str, unit: Unit) -> str:
    item = items.fitted(table, unit)
    return f"{summary} · {item.label}" if item else summary
