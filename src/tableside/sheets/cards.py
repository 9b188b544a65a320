"""Unit cards to cut out: each unit as its game shows it, with boxes to tick."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from tableside.engine import Force, Rulebook, Setup, Side, UnitCard
from tableside.engine.rulebook.equipment import unused_equipment
from tableside.engine.rulebook.list_review import review_list
from tableside.engine.rulebook.rulebook import shared_rulebook
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput
from tableside.sheets.model import SIGNS, Boxes, CardDetail, PrintedCard, Sheet
from tableside.sheets.words import spans

_WORD = re.compile(r"([^\s,;.:()]+)")
_MOST_BOXES = 20  # a larger counter prints as a number


def with_rules_needed(rulebook: Rulebook, force: Force) -> Rulebook:
    """These rules, with any house rule on that the force carries equipment for."""
    wanted = (rule.name for rule in unused_equipment(rulebook, force.units))
    names = tuple(dict.fromkeys((*rulebook.chosen.house_rules, *wanted)))
    return shared_rulebook(rulebook.game, rulebook.chosen.model_copy(update={"house_rules": names}))


def force_cards(rulebook: Rulebook, force: Force) -> Sheet:
    """The cards of a force, as it starts a battle."""
    if force.library or not force.units:
        raise BadInput(f"{force.name} is not a force to field. Pick some units into one first.")
    points = review_list(rulebook, force).review.points
    cards = _fielded(rulebook, force)
    try:
        usual = _fielded(uncorrected(rulebook), force) if rulebook.corrected else []
    except BadInput:  # only the club's corrections make this force legal
        usual = []
    return unit_cards(rulebook, force.name, cards, f"{points:,} points" if points else "", usual)


def uncorrected(rulebook: Rulebook) -> Rulebook:
    """The same house rules and added rows, with our values in every chart."""
    return shared_rulebook(
        rulebook.game, rulebook.chosen.model_copy(update={"charts": rulebook.added})
    )


def mustered(rulebook: Rulebook, force: Force) -> Any:
    """A battle that holds this force alone, on the side "Ours"."""
    game = rulebook.game
    sides = [Side(name="Ours", forces=[force]), Side(name="Theirs")]
    setup = Setup(game=game.name, sides=sides, scenario=dict(game.outline.scenario))
    return game.set_up(Unattended(rulebook), setup)


def _fielded(rulebook: Rulebook, force: Force) -> list[UnitCard]:
    game, table = rulebook.game, Unattended(rulebook)
    cards = list(game.board(table, mustered(rulebook, force), ("Ours",)).cards)
    # What a list holds besides units, such as support, has no card on the board.
    for unit in force.units:
        name = str(unit.get("name", "")).strip()
        if not any(card.unit.startswith(name) for card in cards):
            cards.append(UnitCard(name, "Ours", game.armoury.summary(table, unit)))
    return cards


def unit_cards(
    rulebook: Rulebook,
    title: str,
    cards: Sequence[UnitCard],
    note: str = "",
    usual: Sequence[UnitCard] = (),
) -> Sheet:
    """Cards to print. Where they differ from the `usual` ones, they are marked as the club's."""
    game, by_unit = rulebook.game, {card.unit: card for card in usual}
    marked = [_marked_card(card, by_unit.get(card.unit, card)) for card in cards]
    facts = (game.title, note, *(each.title for each in rulebook.house_rules))
    drawn = [_card(card, title, game.outline.dice) for card in marked]
    subtitle, corrected = " · ".join(filter(None, facts)), marked != list(cards)
    warnings = [str(each) for each in rulebook.left_out]
    return Sheet(title, subtitle, game.name, game.theme, [], [], drawn, warnings, corrected)


def _marked_card(card: UnitCard, usual: UnitCard) -> UnitCard:
    """The card, with the club's sign after whatever a correction has changed."""
    if card == usual:
        return card
    texts = {detail.label: detail.text for detail in usual.details}
    sizes = {track.label: track.of for track in usual.tracks}
    sign = SIGNS["club"]
    return card.but(
        summary=_marked(card.summary, usual.summary),
        details=tuple(d.but(text=_marked(d.text, texts.get(d.label, ""))) for d in card.details),
        tracks=tuple(
            t.but(label=t.label + sign * (t.of != sizes.get(t.label))) for t in card.tracks
        ),
        badges=tuple(b.but(text=b.text + sign * (b not in usual.badges)) for b in card.badges),
    )


def _marked(text: str, usual: str) -> str:
    pieces = _WORD.split(text)  # its words are at the odd places
    ours, theirs = _WORD.findall(usual), pieces[1::2]
    if len(ours) == len(theirs):
        ends = [n + 1 for n, word in enumerate(theirs) if word != ours[n]]
    else:
        edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
        ends = [end for change, _, _, _, end in edits if change != "equal"]
    for end in ends:
        pieces[max(0, 2 * end - 1)] += SIGNS["club"]
    return "".join(pieces)


def _card(card: UnitCard, title: str, dice: Mapping[str, str]) -> PrintedCard:
    labels = [detail.label for detail in card.details]
    counted = [b for b in card.badges if b.counter and 0 < b.counter.of <= _MOST_BOXES]
    tracks = [*card.tracks, *(badge.counter for badge in counted if badge.counter)]
    return PrintedCard(
        card.unit,
        "" if card.group == title else card.group,
        spans(card.summary, dice),
        [badge.text for badge in card.badges if badge.text not in labels and badge not in counted],
        [
            # A warning fills up as the game goes on, where every other track runs down.
            Boxes(t.label, t.of, t.filled if t.tone == "warn" else t.of - t.filled + t.pending)
            for t in tracks
        ],
        [
            CardDetail(d.label, spans(d.text, dice) if d.text else [], bool(d.by), d.manual)
            for d in card.details
        ],
    )
