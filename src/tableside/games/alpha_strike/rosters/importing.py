"""From another tool's cards to a force: each bad card is reported, and the rest are kept."""

from collections.abc import Callable, Iterable
from typing import Any

from tableside.engine import Doubt, Force
from tableside.errors import BadInput, validated
from tableside.games.alpha_strike.cards import Card, tmm_for
from tableside.reading.limits import MOST_LIBRARY_UNITS, at_most
from tableside.reading.records import Record

GAME = "alpha-strike"

Keys = dict[str, Any]

UNDAMAGED = "The file records damage from an earlier game. Every unit begins undamaged."
_NO_STRUCTURE = "The card gives no structure, and a unit needs some. Is 1 right?"


class CardImporter:
    def __init__(self, source: str) -> None:
        self.source = source
        self.units: list[Keys] = []
        self.warnings: list[str] = []
        self.doubts: list[Doubt] = []
        self._points = 0
        self._met = 0

    def add(self, name: str, record: Record, read: Callable[[Record], Keys], **more: Any) -> bool:
        """Keep a card if it can be read. `read` gives its keys, but for its name and `more`."""
        self._met += 1
        at_most(MOST_LIBRARY_UNITS, self._met, "cards")
        place = f"Line {record.line}" if record.line else f"Card {self._met}"
        label = f"{place}, {name}" if name else place
        try:
            self._keep(label, {"name": name, **read(record), **more, "source": self.source})
        except BadInput as error:
            self.warnings.append(f"{label}, is left out: {error}")
            return False
        return True

    def _keep(self, label: str, given: Keys) -> None:
        if not given.get("pv") and not given.get("structure"):
            raise BadInput("its card is blank.")
        keys = {key: value for key, value in given.items() if value not in (None, "")}
        hollow = keys.get("structure") == 0
        card = validated(Card, keys | {"structure": 1} if hollow else keys)
        keys |= {"type": card.type.value, "move": str(card.move), "structure": card.structure}
        # A TMM that follows from the move is left out, so that correcting the move corrects it.
        if card.tmm == tmm_for(card.move.ground):
            del keys["tmm"]
        written = keys.get("specials", "")
        if written.count("(") != written.count(")"):
            keys["specials"] = ", ".join(special.text for special in card.specials.values())
            self.warnings.append(
                f'{label}: the brackets of "{written}" do not pair up. '
                f'It is read as "{keys["specials"]}".'
            )
        self.units.append(keys)
        self._points += card.points
        if hollow:
            self.ask("structure", _NO_STRUCTURE)
        if given.get("skill", card.skill) is None:
            self.ask("skill", f"The list gives no skill. Is {card.skill} right?")

    def ask(self, key: str, question: str) -> None:
        """Raise a doubt about the card that was kept last."""
        self.doubts.append(Doubt(unit=len(self.units) - 1, keys=(key,), question=question))

    def force(self, name: str, *, library: bool) -> Force:
        if not self.units:
            reason = self.warnings[0] if self.warnings else "Export it again, with some units."
            raise BadInput(f"this {self.source} file has no card that can be read. {reason}")
        return Force(
            game=GAME,
            name=name,
            points=self._points,
            units=self.units,
            warnings=self.warnings,
            doubts=self.doubts,
            library=library,
        )


def damage(record: Record, bands: Iterable[tuple[str, str]]) -> str:
    """A line such as 3/2/0*, from the keys of each band's value and of its asterisk."""
    values: list[str] = []
    for value, starred in bands:
        text = record.text(value)
        points = text if text.endswith(("*", "-")) else record.whole(value)
        if points is None and len(values) < 3:
            raise BadInput("this damage value is missing. Write 0 for none.", value)
        values.append("0*" if not points and record.flag(starred) else str(points or 0))
    return "/".join(values[:3] if values[3] in ("0", "-") else values)


def positive(number: float | None) -> float | None:
    """Tools write 0 or -1 for an id or a tonnage that they do not know."""
    if number is None or number <= 0:
        return None
    return int(number) if number == int(number) else number


def role(text: str) -> str:
    return "" if text.lower() in ("none", "undetermined") else text


def full_name(*parts: str) -> str:
    return " ".join(filter(None, parts))
