"""Off-board artillery: a card laid face down, a spotter, two drift rolls and seven hexes."""

from typing import Literal

from tableside.engine import HouseRule, Options, option

#: How the rule's text reads with each switch on, and off.
_SWITCHES = {
    "shaken_spotter": ("may still", "cannot"),
    "last_die_kept": ("but never its last", "even its last"),
    "screen_adds_marker": ("as well as", "in place of"),
    "empty_hexes": ("Empty hexes are rolled for too", "Empty hexes are not rolled for"),
    "craters_anywhere": ("in any terrain", "in terrain that craters"),
}


def hexes_in_words(count: int) -> str:
    """The text "1 hex", "2 hexes" and so on."""
    return f"{count} hex{'es' * (count != 1)}"


class ArtilleryOptions(Options):
    """The rulings that a club may change."""

    smoke_cap: int = option(5, "Most smoke markers that a strike leaves in a hex", low=1, high=9)
    free_shift: int = option(1, "Hexes the aim shifts for free", low=0, high=6)
    longest_shift: int = option(3, "Hexes the aim shifts at most", low=0, high=6)
    bonus_dice: int = option(2, "Most blue dice won by the two drift rolls", low=0, high=2)
    must_see: Literal["marker", "spotted", "shifted"] = option(
        "marker",
        "The hex that the spotter must still see",
        words={
            "marker": "The marker, where it drifted to",
            "spotted": "The hex first picked",
            "shifted": "The aim, after shifting",
        },
    )
    shaken_spotter: bool = option(True, "A spotter that is suppressed or falling back may call")
    last_die_kept: bool = option(False, "Defenders never lose their last die")
    suppressive_smoke: Literal["attacked", "all"] = option(
        "attacked",
        "Suppressive fire leaves smoke in",
        words={"attacked": "The two hexes attacked", "all": "All seven hexes"},
    )
    screen_adds_marker: bool = option(True, "A smoke screen also leaves the usual 1 smoke a hex")
    smoke_dice: Literal["afresh", "handed-on"] = option(
        "afresh",
        "Dice for a screen's secondary hexes",
        words={
            "afresh": "The card's dice, afresh",
            "handed-on": "Only the dice that made no smoke (v2.0)",
        },
    )
    suppression: Literal["after-cancelling", "before-cancelling"] = option(
        "after-cancelling",
        "Suppressive fire turns damage into suppression",
        words={
            "after-cancelling": "After cancelling, criticals too",
            "before-cancelling": "Before cancelling; criticals still wound (v2.0)",
        },
    )
    empty_hexes: bool = option(True, "Criticals alter a hex with nobody in it")
    craters_anywhere: bool = option(False, "Any terrain without a structure can be cratered")

    def in_words(self) -> dict[str, str]:
        switches = {name: words[not getattr(self, name)] for name, words in _SWITCHES.items()}
        return super().in_words() | switches | {"free_shift": hexes_in_words(self.free_shift)}


artillery = HouseRule(
    "off-board-artillery",
    title="Off-board artillery",
    summary="Lay a card, spot a hex, and bring down smoke, suppressive fire or fire for effect.",
    options=ArtilleryOptions,
)
