"""Finding units by what a player types: any case, spacing or punctuation, and slips of spelling."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tableside.errors import normalise

MOST_SHOWN = 60
MOST_WORDS = 12
_SHORTEST_MISSPELT = 4  # letters; a shorter word is too like too many others


class _Text:
    """Some text as folded words, each between spaces, and as its letters alone."""

    def __init__(self, written: str) -> None:
        words = list(filter(None, map(_word, written.split())))
        self.words, self.letters = f" {' '.join(words)} ", "".join(words)


_text = lru_cache(maxsize=2**16)(_Text)


@lru_cache(maxsize=2**15)
def _word(written: str) -> str:
    return normalise(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", written)))


def search(
    units: Sequence[dict[str, Any]], query: str, can_field: Callable[[dict[str, Any]], bool]
) -> list[int]:
    """Indexes of the units that match every word of `query`, best match first.

    Of equally good matches, those that cannot be fielded come last.
    """
    names = [_text(str(unit.get("name", ""))) for unit in units]
    words = _text(query).words.split()[:MOST_WORDS]
    if not words:
        ranks = dict.fromkeys(range(len(units)), 0)
        # A short list is in its author's order.
        order = sorted(ranks, key=lambda i: names[i].words if len(units) > MOST_SHOWN else "")
    else:
        cards = [_text(" ".join(map(str, unit.values()))) for unit in units]
        ranks = _ranks(names, cards, [[word] for word in words])
        ranks = ranks or _ranks(names, cards, [_spellings(word, names, cards) for word in words])
        order = sorted(ranks, key=lambda i: (ranks[i], names[i].words.count(" "), names[i].words))
    # Reading a card is slow, so only enough are read to fill a page.
    fielded: dict[int, bool] = {}
    for index in order:
        fielded[index] = can_field(units[index])
        if fielded[index] and sum(fielded.values()) == MOST_SHOWN:
            break
    return sorted(fielded, key=lambda i: (ranks[i], not fielded[i])) + order[len(fielded) :]


def _ranks(names: list[_Text], cards: list[_Text], words: list[list[str]]) -> dict[int, int]:
    """How far each unit that holds a spelling of every word is from a perfect match."""
    whole = "".join(spellings[0] for spellings in words)
    places = list(range(len(names)))
    for spellings in words:
        places = [
            i
            for i in places
            if any(w in cards[i].words or w in names[i].letters for w in spellings)
        ]
    return {
        i: -1
        if names[i].letters == whole
        else sum(min(_distance(w, names[i], cards[i]) for w in spellings) for spellings in words)
        for i in places
    }


def _distance(word: str, name: _Text, card: _Text) -> int:
    best_first = (
        f" {word} " in name.words,
        f" {word}" in name.words,
        f" {word} " in card.words,
        word in name.letters,
        True,
    )
    return best_first.index(True)


def _spellings(word: str, names: list[_Text], cards: list[_Text]) -> list[str]:
    """The word itself if any unit holds it, or else the nearest words in the units' names."""
    if len(word) < _SHORTEST_MISSPELT or any(word in card.words for card in cards):
        return [word]
    known = sorted({each for name in names for each in name.words.split()})
    slips = 1 + (len(word) >= 8)
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=10)
    return [each for each, distance, _ in near if distance == near[0][1]] or [word]
