"""Odds by plain enumeration: each step is played from its start for every sequence of dice.

It calls the rules as play does. It has no solver and no memo, and never calls `forget`, `narrow`
or `settle_before`, nor `settle` for one subject.
"""

from collections import Counter, defaultdict
from fractions import Fraction

from tableside.engine import Refused
from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.questions import GivenAnswers
from tableside.engine.odds.odds import measure_subject

LONGEST_PATH = 300  # rolls


class Endless(Exception):
    """A roll is repeated until it succeeds, so some sequence of dice never ends."""


class TooManyPaths(Exception):
    pass


class AlwaysRefused(Exception):
    """Its argument is the index of the step."""


class Scripted(Dispatcher):
    """Takes the outcomes at these places in each roll's list, and past their end the first."""

    def __init__(self, rulebook, stated, places, load):
        super().__init__(rulebook)
        self.stated, self.places, self.load = stated, places, load
        self.sizes, self.chance, self.committed = [], Fraction(1), None

    def roll(self, dice, what, why=None):
        ways = self.load(dice)
        if len(self.sizes) > LONGEST_PATH:
            raise Endless
        if len(self.sizes) == len(self.places):
            self.places.append(0)
        outcome, weight = ways[self.places[len(self.sizes)]]
        self.sizes.append(len(ways))
        self.chance *= Fraction(weight, sum(weight for _, weight in ways))
        return outcome

    def _ask(self, asked):
        answer = self.stated.answer(asked)
        return asked.default if answer is None else answer

    def commit(self, battle):
        self.committed = battle
        return battle


def paths(rulebook, battle, step, load):
    """Each way that a step can go: the battle after it, its chance, and whether it was refused."""
    places = []
    while True:
        table, refused = Scripted(rulebook, step.stated, places, load), False
        try:
            after = step.take(table, battle)
        except Refused:
            refused = table.committed is None
            after = battle if refused else rulebook.game.settle(table, table.committed, None)
        yield after, table.chance, refused
        while places and places[-1] == table.sizes[len(places) - 1] - 1:
            places.pop()
        if not places:
            return
        places[-1] += 1


def enumerated(situation, load=lambda dice: list(dice.ways()), most_paths=100_000):
    """The odds as `Odds.subjects` has them. `load` lists a roll's outcomes and their weights."""
    rulebook, battles = situation.rulebook, {situation.battle: Fraction(1)}
    for index, step in enumerate(situation.steps):
        following, possible = Counter(), False
        for battle, share in battles.items():
            for after, chance, refused in paths(rulebook, battle, step, load):
                following[after] += share * chance
                possible = possible or not refused
                if (most_paths := most_paths - 1) < 0:
                    raise TooManyPaths
        if not possible:
            raise AlwaysRefused(index)
        battles = following
    subjects = {subject: defaultdict(Counter) for subject in situation.watch}
    stated = situation.steps[-1].stated if situation.steps else GivenAnswers()
    for battle, chance in battles.items():
        table = Scripted(rulebook, stated, [], load)
        for subject, measures in subjects.items():
            for measure, outcome in measure_subject(table, battle, subject):
                measures[measure][outcome] += chance
    return {
        subject: {measure: dict(chances) for measure, chances in measures.items()}
        for subject, measures in subjects.items()
    }
