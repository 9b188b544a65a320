"""Special abilities as cards write them: CASE, IF0*, HT1/-/-, ARTS-1, TUR(1/1/0, AMS)."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from tableside.engine import FrozenMap, Value
from tableside.engine.core.values import unused_name
from tableside.games.alpha_strike.cards.damage import NO_DAMAGE, Damage, parse_damage

_CODE = re.compile(r"ART[A-Z]+(?:(?<=CM)[0-9]+)?|C3[A-Z]*|[A-Z]+(?:-[A-Z]+)?|")
_NUMBER = re.compile(r"-?([0-9]{1,7}(?:\.[0-9]+)?)")
_LONGEST = 1000  # characters


class Special(Value):
    """One special ability on a card."""

    code: str
    text: str
    number: float = 1  # as in MDS2; a bare RSD is RSD1
    values: tuple[Damage, ...] = ()  # by range band; IF has just one
    inner: FrozenMap[str, "Special"] = FrozenMap()  # what a turret holds

    def at(self, band: int) -> Damage:
        """Its damage in a range band, counted from 0 for short."""
        return self.values[band] if band < len(self.values) else NO_DAMAGE


def parse_specials(text: object) -> FrozenMap[str, Special]:
    """Specials by their codes, from a line or a list. One that is not understood is kept."""
    if isinstance(text, FrozenMap):
        return text
    listed = text if isinstance(text, list | tuple) else [text or ""]
    if not all(isinstance(each, str) for each in listed):
        raise ValueError('these are not specials. Write them like "CASE, IF1".')
    line = ",".join(map(str, listed))
    if len(line) > _LONGEST or line.count("(") > 20:
        raise ValueError("this is too long for a card's specials. Shorten it.")
    specials: dict[str, Special] = {}
    for special in map(_special, _split(line)):
        specials[unused_name(special.code, specials)] = special
    return FrozenMap(specials)


def _split(line: str) -> Iterator[str]:
    """Split at commas outside brackets, closing a bracket left open and dropping a spare one."""
    depth, part = 0, ""
    for letter in "".join(line.split()) + ",":
        if letter == "," and not depth:
            if part.strip("-"):
                yield part
            part = ""
        elif letter != ")" or depth:
            depth += (letter == "(") - (letter == ")")
            part += letter
    if depth:
        yield part.rstrip(",") + ")" * depth


@lru_cache(maxsize=4096)  # a table of ten thousand cards repeats the same few specials
def _special(text: str) -> Special:
    head, bracket, bracketed = text.partition("(")
    head = head.upper()
    code = _CODE.match(head)[0] or head  # type: ignore[index]
    rest = head.removeprefix(code)
    text = head + bracket + bracketed
    if code == "TUR":
        first, _, others = bracketed[:-1].partition(",")
        values = _values(first)
        inner = parse_specials(others if values else bracketed[:-1])
        return Special(code, text, values=values, inner=inner)
    number = _NUMBER.match(rest)
    return Special(code, text, float(number[1]) if number else 1, _values(rest))


def _values(text: str) -> tuple[Damage, ...]:
    with suppress(ValueError):
        return tuple(map(parse_damage, text.split("/")))
    return ()


def _written(specials: FrozenMap[str, Special]) -> str:
    return ", ".join(special.text for special in specials.values())


Specials = Annotated[
    FrozenMap[str, Special], PlainValidator(parse_specials), PlainSerializer(_written)
]
