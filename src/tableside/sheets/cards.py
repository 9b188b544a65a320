"""Unit cards to cut out: each unit as its game shows it, with boxes to tick."""

from collections.abc import Iterable, Mapping

from tableside.engine import Force, Kept, Rulebook, Setup, Side, UnitCard
from tableside.engine.unattended import Unattended
from tableside.errors import BadInput, folded
from tableside.sheets.model import Boxes, Card, Entry, Sheet
from tableside.sheets.words import spans


def called_for(rulebook: Rulebook, force: Force) -> Rulebook:
    """These rules, and any house rule whose own keys the force's units carry."""
    keys = {folded(key) for unit in force.units for key, value in unit.items() if value}
    wanted = (
        each.name
        for each in rulebook.on_offer
        if any(k.in_files and folded(k.name) in keys for k in each.declared(Kept))
    )
    names = tuple(dict.fromkeys((*rulebook.chosen.house_rules, *wanted)))
    return Rulebook(rulebook.game, rulebook.chosen.model_copy(update={"house_rules": names}))


def force_cards(rulebook: Rulebook, force: Force) -> Sheet:
    """A force as it takes the field."""
    if force.library or not force.units:
        raise BadInput(f"{force.name} is not a force to field. Pick some units into one first.")
    game, table = rulebook.game, Unattended(rulebook)
    sides = [Side(name="Ours", forces=[force]), Side(name="Theirs")]
    setup = Setup(game=game.name, sides=sides, scenario=dict(game.outline.scenario))
    cards = list(game.board(table, game.set_up(table, setup), ("Ours",)).cards)
    # What a list holds besides units, such as support, has no card on the board.
    for unit in force.units:
        name = str(unit.get("name", "")).strip()
        if not any(card.unit.startswith(name) for card in cards):
            cards.append(UnitCard(name, "Ours", game.armoury.summary(table, unit)))
    points = game.armoury.review(table, force).points
    return unit_cards(rulebook, force.name, cards, f"{points:,} points" if points else "")


def unit_cards(rulebook: Rulebook, title: str, cards: Iterable[UnitCard], note: str = "") -> Sheet:
    game = rulebook.game
    facts = (game.title, note, *(each.title for each in rulebook.house_rules))
    drawn = [_card(card, title, game.outline.dice) for card in cards]
    return Sheet(title, " · ".join(filter(None, facts)), game.name, game.theme, cards=drawn)


def _card(card: UnitCard, title: str, dice: Mapping[str, str]) -> Card:
    labels = [detail.label for detail in card.details]
    return Card(
        card.unit,
        "" if card.group == title else card.group,
        spans(card.summary, dice),
        [badge.text for badge in card.badges if badge.text not in labels],
        [
            # A warning fills up as the game goes on, where every other track runs down.
            Boxes(t.label, t.of, t.filled if t.tone == "warn" else t.of - t.filled + t.pending)
            for t in card.tracks
        ],
        [
            Entry(d.label, spans(d.text, dice) if d.text else [], bool(d.by), d.manual)
            for d in card.details
        ],
    )
