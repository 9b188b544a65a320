"""The board: whose turn it is, what lies on the table, and a card for each unit."""

from collections import Counter
from collections.abc import Iterator

from tableside.engine import Badge, Board, Detail, Table, Track, UnitCard, query
from tableside.engine.widgets.table_map import TableMap
from tableside.games.alpha_strike.abilities import ability_named, names_in
from tableside.games.alpha_strike.battle import LIGHT, Battle, Cloud, Phase
from tableside.games.alpha_strike.combat.criticals import HIT_NAMES
from tableside.games.alpha_strike.combat.networks import has_c3, network_of
from tableside.games.alpha_strike.combat.shots import BANDS, is_lit
from tableside.games.alpha_strike.combat.target_numbers import TO_HIT
from tableside.games.alpha_strike.combat.weapons import card_damage
from tableside.games.alpha_strike.end_phase import heat_from_firing, points_lost, scoreline
from tableside.games.alpha_strike.movement import must_withdraw, why_not_move
from tableside.games.alpha_strike.profiles import Profile, effective_card, printed
from tableside.games.alpha_strike.turns import why_not_now, why_out_of_action, yet_to_attack
from tableside.games.alpha_strike.units import Jolt, Mode, Unit
from tableside.games.alpha_strike.views.specials import movement_notes, special_details
from tableside.games.alpha_strike.views.table_map import table_map, token
from tableside.games.alpha_strike.views.terrain import terrain_costs

_MOVED = {
    Mode.STANDSTILL: "Stood still",
    Mode.GROUND: "Moved",
    Mode.JUMP: "Jumped",
    Mode.SPRINT: "Sprinted",
    Mode.MINIMUM: "Minimum move",
}


@query
def board(table: Table, battle: Battle) -> Board:
    """The battle as both sides see it."""
    order = battle.order
    shown = (unit for unit in battle.units.values() if not (unit.token and unit.gone))
    limit = f" of {battle.scenario.turns}" if battle.scenario.turns else ""
    result = battle.result.reason if battle.result else None
    cards = {unit.name: unit_card(table, battle, unit) for unit in shown}
    stats = [_strength(battle, side) for side in battle.sides]
    if battle.ground:
        scores = scoreline(table, battle).scores
        stats.insert(0, Detail("Score", " · ".join(f"{side} {n}" for side, n in scores.items())))
    return Board(
        stage=f"Turn {order.turn}{limit} · {order.phase}" if order else "Situation",
        prompt=result or _prompt(table, battle),
        to_move=order.due[:1] if order else (),
        cards=tuple(cards.values()),
        stats=tuple(stats),
        notices=notices(table, battle),
        map=table_map(table, battle, cards) if battle.ground else None,
        result=result,
    )


@query
def with_secrets(table: Table, seen: Board, battle: Battle, side: str) -> Board:
    """A board with what only this side knows: the cards of its concealed units."""
    own = [unit for unit in battle.concealed.values() if unit.side == side]
    cards = [unit_card(table, battle.in_the_open(), unit).but(ready=False) for unit in own]
    if isinstance(seen.map, TableMap):
        tokens = (token(battle, *each) for each in zip(own, cards, strict=True))
        seen = seen.but(map=seen.map.but(counters=(*seen.map.counters, *tokens)))
    return seen.but(cards=(*seen.cards, *cards))


@query
def as_known_to(table: Table, battle: Battle, side: str | None) -> Battle:
    """The battle without what the other side has hidden on the ground."""
    return battle


def _prompt(table: Table, battle: Battle) -> str:
    order = battle.order
    if order is None:
        return ""
    if battle.ground and battle.before_play:
        return "Set up. Drag your units about your zone, then roll for initiative."
    if order.phase is Phase.INITIATIVE:
        return "Roll for initiative."
    if order.phase is Phase.END:
        return "End the turn: damage and heat take effect."
    if not order.due:
        return f"Draw a card to see who {'attacks' if order.phase is Phase.COMBAT else 'moves'}."
    side = order.due[0]
    if order.phase is Phase.MOVEMENT:
        return f"{side} to move {_so_many(order.due.count(side))}."
    if not order.rest:
        return f"{side} to make all their attacks."
    return (
        f"{side} to attack with {_so_many(len(yet_to_attack(table, battle, side)) - order.rest)}."
    )


def _so_many(units: int) -> str:
    return "a unit" if units == 1 else f"{units} units"


def _strength(battle: Battle, side: str) -> Detail:
    units = battle.force(side)
    left = f"{sum(not unit.gone for unit in units)} of {len(units)}"
    points = sum(unit.points for unit in units) - points_lost(battle, side)
    return Detail(side, f"{left} · {points} PV" if points else left)


@query
def notices(table: Table, battle: Battle) -> tuple[Detail, ...]:
    """The light, and what lies on the table for both sides to see."""
    return tuple(_notices(battle))


def _notices(battle: Battle) -> Iterator[Detail]:
    if battle.scenario.light != "day":
        yield Detail("Light", LIGHT[battle.scenario.light])
    for field in battle.minefields.values():
        yield Detail(field.name, f"Density {field.density}" + ", active" * field.active)
    for cloud in battle.smoke.values():
        yield Detail(cloud.name, f"{'Heavy' if cloud.heavy else 'Light'}, {_duration(cloud)}")


def _duration(cloud: Cloud) -> str:
    if cloud.forming:
        return "appears in the End Phase"
    if cloud.turns is None:
        return "drifts with the wind"
    return "clears after this turn" if cloud.turns == 1 else f"{cloud.turns} turns left"


@query
def unit_card(table: Table, battle: Battle, unit: Unit) -> UnitCard:
    """A unit's card, with its values as they stand."""
    card = unit.card
    if unit.gone:
        badges = (Badge(unit.gone.capitalize(), "bad"),)
        return UnitCard(unit.name, unit.side, card.type.label, card.group, badges=badges, gone=True)
    profile = effective_card(table, unit)
    return UnitCard(
        unit.name,
        unit.side,
        _summary(battle, unit, profile),
        card.group,
        tuple(_tracks(battle, unit)),
        tuple(_badges(table, battle, unit, profile)),
        tuple(_details(table, battle, unit, profile)),
        () if unit.token else tuple(_key_values(battle, unit, profile)),
        ready=_ready(table, battle, unit),
    )


def _ready(table: Table, battle: Battle, unit: Unit) -> bool:
    if not why_not_move(table, battle, unit, Mode.MINIMUM):
        return True
    return not (why_not_now(battle, Phase.COMBAT, unit) or why_out_of_action(table, unit))


def _speeds(battle: Battle, profile: Profile) -> str:
    ground = battle.length(profile.ground)
    if profile.jump in (0, profile.ground):
        return ground + " j" * bool(profile.jump)
    return f"{ground}/{battle.length(profile.jump)} j"


def _summary(battle: Battle, unit: Unit, profile: Profile) -> str:
    card = unit.card
    move = f"{_speeds(battle, profile)} · TMM {profile.tmm}"
    if unit.token:
        return f"{card.name} · {move}" if profile.ground else card.type.label
    overheat = f" OV{card.overheat}" if card.overheat else ""
    damage = "/".join(str(card_damage(unit, "main", band)) for band in BANDS[:3])
    return f"{move} · {damage}{overheat}"


def _key_values(battle: Battle, unit: Unit, profile: Profile) -> Iterator[Detail]:
    yield Detail("Move", _speeds(battle, profile))
    yield Detail("TMM", str(profile.tmm))
    yield Detail("Skill", str(unit.link.skill + 1 if unit.link else unit.card.skill))
    for label, band in zip("SML", BANDS, strict=False):
        yield Detail(label, str(card_damage(unit, "main", band)))
    if unit.card.overheat:
        yield Detail("OV", str(unit.card.overheat))


def _tracks(battle: Battle, unit: Unit) -> Iterator[Track]:
    card, now = unit.card, (unit.armour, unit.structure)
    began = battle.order.pips.get(unit.name, now) if battle.order and not battle.result else now
    for label, left, had, most in zip(
        ("Armour", "Structure"), now, began, (card.armour, card.structure), strict=True
    ):
        if most:
            yield Track(label, max(left, had), most, pending=max(0, had - left))
    if card.is_mech:
        yield Track("Heat", unit.heat, unit.shutdown_heat, tone="warn")


def _badges(table: Table, battle: Battle, unit: Unit, profile: Profile) -> Iterator[Badge]:
    turn = unit.turn
    if unit.doomed:
        yield Badge("Destroyed in the End Phase", "bad")
    if unit.shut_down:
        yield Badge("Shut down", "bad")
    elif profile.immobile and not unit.token:
        yield Badge("Immobile", "bad")
    if must_withdraw(table, battle, unit):
        yield Badge("Crippled: must withdraw", "bad")
    for hits, note in ((unit.hits, ""), (turn.hits, " (pending)")):
        for hit, count in Counter(hits).items():
            text = HIT_NAMES[hit] + f" ×{count}" * (count > 1) + note
            yield Badge(text, "warn" if note else "bad")
    for jolts, note in ((unit.jolts, ""), (turn.jolts, " (next turn)")):
        shown = (jolt for jolt in jolts if note or jolt is not Jolt.SHUTDOWN)
        yield from (Badge(jolt.capitalize().replace("-", " ") + note, "warn") for jolt in shown)
    if unit.beacon:
        yield Badge("Carries a beacon", "warn")
    if (rise := heat_from_firing(table, unit) - unit.heat * turn.fired + turn.outside_heat) > 0:
        yield Badge(f"+{rise} heat (pending)", "warn")
    # Once everyone has moved, an ordinary move is not news.
    usual = turn.mode is Mode.GROUND and why_not_now(battle, Phase.MOVEMENT)
    states = (
        turn.mode and not usual and _MOVED[turn.mode],
        turn.charging and f"Ramming {turn.charging}",
        turn.spotting and f"Spotting {turn.spotting}",
        turn.finished and not unit.token and ("Attack spent" if turn.attack else "Held fire"),
        unit.riding and f"{'Inside' if unit.inside else 'Riding'} {unit.riding}",
        turn.guarding and f"RAMS guards {turn.guarding}",
        unit.stealth_off and "Stealth off",
        unit.standby and "Standby C3 master",
        unit.troop_hold and "Hold carries infantry",
        unit.link and f"Run by {unit.link.controller or 'a distant operator'}",
        is_lit(table, unit) and "Searchlight on",
        turn.switching_light and "Switching its light",
        *(f"{each.name} ({each.tons:g} t)" for each in unit.loads),
    )
    yield from (Badge(text, "order") for text in states if text)


def _details(table: Table, battle: Battle, unit: Unit, profile: Profile) -> Iterator[Detail]:
    card = unit.card
    if unit.token:
        return
    cost = f"{unit.points} PV" if card.pv else ""
    kind = card.type.label, f"size {card.size}", card.role, f"skill {card.skill}", cost
    yield Detail("Type", " · ".join(filter(None, kind)))
    damage = "/".join(map(str, card.damage[:3]))
    move = _speeds(battle, printed(card)) if battle.on_hexes else card.move
    yield Detail("Printed", f"{move} · TMM {printed(card).tmm} · {damage}")
    moves = [f"{battle.length(profile.ground)}, sprint {battle.length(profile.sprint)}"]
    if profile.jump:
        rows = TO_HIT.rows(table)
        tmm = profile.jump_tmm + rows["target-jumped"].amount + profile.jets * rows["jets"].amount
        moves.append(f"jump {battle.length(profile.jump)} at TMM {tmm}")
    yield Detail("Move now", ", ".join(moves))
    notes = (f"{note}." for note in movement_notes(table, unit))
    yield Detail("Terrain", " ".join((terrain_costs(table, battle, card), *notes)).strip())
    yield from special_details(table, unit)
    if has_c3(card):
        network = network_of(battle, unit)
        partners = [name for name in network.members if name != unit.name] if network else []
        yield Detail("Network", ", ".join(partners) or "None: no master or partner to join")
    in_force = table.rulebook.written.abilities.in_force
    left = [e for e in names_in(card.abilities) if ability_named(table.rulebook, e) not in in_force]
    if left:
        yield Detail("Pilot abilities", ", ".join(left), manual=True)
    yield from formation_details(table, battle, unit)
    for label, text in (("Pilot", card.pilot), ("Card from", card.source)):
        if text:
            yield Detail(label, text)


@query
def formation_details(table: Table, battle: Battle, unit: Unit) -> tuple[Detail, ...]:
    """A formation is left to the players."""
    return (Detail("Formation", unit.card.formation, manual=True),) * bool(unit.card.formation)
