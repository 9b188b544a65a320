"""Simple players for any game, which know it only by its offers. The bot is measured by them."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import dist
from typing import Any, TypeVar, cast

from tableside.engine import Field, Offer
from tableside.engine.core.questions import AskedQuestion
from tableside.geometry.hexes import Hex
from tableside.geometry.plane import Point, middle, rounded, toward
from tableside.simulation.bot import Bot
from tableside.simulation.player import Decision, Player, PlayerKind, taking

T = TypeVar("T")

TRIED = 4  # values of each field, in case the rules refuse the first
SLOPPY = 0.5  # the share of its moves that the easy bot makes as `Nearest` does
_INSIDE = 0.3  # inches within an outline, so that a point is surely in reach


class Baseline(Player[Any]):
    """Deploys as the bot does, and then takes offers."""

    def __init__(self, bot: Bot[Any]) -> None:
        self.bot, self.side, self.rng = bot, bot.side, bot.rng
        self.table, self.rulebook = bot.table, bot.appraiser.rulebook

    def decisions(self, battle: Any) -> Iterator[Decision]:
        yield from self.bot.setting_up(battle)
        if self.bot.is_due(battle):
            for unit in self.units(battle):
                yield from self.orders(battle, unit, self._offers(battle, unit.name))
            for offer in self._offers(battle, None):
                yield taking(self.rulebook, battle, offer, {}, "")

    def units(self, battle: Any) -> list[Any]:
        """Its units, in the order in which it tries them."""
        return list(battle.living(self.side))

    @abstractmethod
    def orders(self, battle: Any, unit: Any, offers: list[Offer]) -> Iterator[Decision]:
        """What it would do with one unit's offers."""

    def _offers(self, battle: Any, unit: str | None) -> list[Offer]:
        offers = self.rulebook.game.offers(self.table, battle, unit)
        return [o for o in offers if o.side == self.side and not (o.blocked or o.minor)]


def _unfilled(offer: Offer) -> list[Field]:
    return [field for field in offer.fields if field.value is None]


def _values(field: Field) -> list[Any]:
    """What a field could be given: its options, or points just inside its outlines."""
    corners = (toward(at, middle(outline), _INSIDE) for outline in field.within for at in outline)
    return [*(o.value for o in field.options if not o.blocked), *map(rounded, corners)]


def _point(place: Any) -> Point:
    return Hex.named(place).centre if isinstance(place, str) else place or (0, 0)


class AtRandom(Baseline):
    """Any unit takes any offer, with any picks, and any answer is given."""

    def units(self, battle: Any) -> list[Any]:
        return self._shuffled(super().units(battle))

    def orders(self, battle: Any, unit: Any, offers: list[Offer]) -> Iterator[Decision]:
        for offer in self._shuffled(offers):
            values = {field.name: _values(field) for field in _unfilled(offer)}
            for _ in range(TRIED * all(values.values())):
                picks = {name: self.rng.choice(each) for name, each in values.items()}
                yield taking(self.rulebook, battle, offer, picks, "At random")

    def choose(self, battle: Any, asked: AskedQuestion[T], actor: str | None) -> T:
        options = self._shuffled(asked.options)
        if not asked.question.many:
            return cast(T, options[0])
        if asked.default:  # there may be a least number
            return asked.default
        return cast(T, tuple(options[: self.rng.randint(0, asked.most or len(options))]))

    def _shuffled(self, items: Iterable[T]) -> list[T]:
        listed = list(items)
        self.rng.shuffle(listed)
        return listed


class Nearest(Baseline):
    """Each unit goes towards the nearest enemy, and shoots the nearest that it can."""

    def orders(self, battle: Any, unit: Any, offers: list[Offer]) -> Iterator[Decision]:
        here, enemies = _point(unit.at), battle.living(battle.opponent(self.side))
        places = {enemy.name: _point(enemy.at) for enemy in enemies if enemy.at}
        goal = min(places.values(), key=lambda at: dist(at, here), default=here)
        nearness = {
            "to": lambda place: dist(_point(place), goal),
            "target": lambda name: dist(places.get(name, goal), here),
        }
        wanted = {("to", "target"): "Closing in", ("target",): "The nearest", ("to",): "Closing in"}
        for names, reason in (*wanted.items(), ((), "The simplest choice")):
            for offer in offers:
                fields = _unfilled(offer)
                if names == tuple(field.name for field in fields):
                    values = (sorted(_values(f), key=nearness[f.name])[:TRIED] for f in fields)
                    for picks in product(*values):
                        yield taking(
                            self.rulebook,
                            battle,
                            offer,
                            dict(zip(names, picks, strict=True)),
                            reason,
                        )


class Easy(Nearest):
    """The bot, but that half of its moves are those of `Nearest`."""

    def decisions(self, battle: Any) -> Iterator[Decision]:
        if self.bot.is_due(battle) and self.rng.random() < SLOPPY:
            yield from super().decisions(battle)
        yield from self.bot.decisions(battle)

    def choose(self, battle: Any, asked: AskedQuestion[T], actor: str | None) -> T:
        return self.bot.choose(battle, asked, actor)


def player_of(kind: PlayerKind, bot: Bot[Any]) -> Player[Any]:
    """The player of some kind in a bot's seat."""
    bot.plays_mission = kind is not PlayerKind.NO_MISSION
    simple: dict[PlayerKind, Callable[[Bot[Any]], Baseline]] = {
        PlayerKind.EASY: Easy,
        PlayerKind.RANDOM: AtRandom,
        PlayerKind.NEAREST: Nearest,
    }
    return simple[kind](bot) if kind in simple else bot
