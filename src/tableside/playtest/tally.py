"""Adding up a study's battles. A round, one battle from each side of the table, is one sample."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from tableside.playtest.battles import BattleOutcome, Round
from tableside.playtest.estimates import Estimate, Mean, ratio
from tableside.playtest.studies import Study

EXAMPLES = 2  # battles to step through


@dataclass(frozen=True)
class Measure:
    """Something counted in each battle, such as the win or the number of turns."""

    key: str
    label: str  # may name the sides, as {0} and {1}
    read: Callable[[BattleOutcome], float]
    percent: bool = False


WIN_RATE = Measure("win_rate", "{0} win rate", attrgetter("score"), percent=True)
MEASURES = (
    WIN_RATE,
    Measure("first_side_losses", "{0} losses", lambda outcome: outcome.losses[0], percent=True),
    Measure("second_side_losses", "{1} losses", lambda outcome: outcome.losses[1], percent=True),
    Measure("turns", "Turns", attrgetter("turns")),
    Measure("activations", "Activations", attrgetter("activations")),
    Measure("dice_rolled", "Dice rolled", attrgetter("dice")),
)


class VariantTally:
    """One variant's battles so far."""

    def __init__(self) -> None:
        self.means = {measure: Mean() for measure in MEASURES}
        self.changes = {measure: Mean() for measure in MEASURES}  # from the first variant
        self.beyond_second = Mean()  # in win rate, for pricing
        self.scores: Counter[float] = Counter()
        self.fired = 0  # battles in which a rule under test changed something
        self.rules_fired: set[str] = set()
        self.unanswered: set[str] = set()


class Tally:
    """The running means of every measure, for each variant of a study."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.battles = 0  # of each variant
        self.columns = [VariantTally() for _ in study.variants]
        self.examples: list[int] = []  # the first battles in which the rule fired

    def add(self, played: Round) -> None:
        """Count one round of every variant."""
        samples = [
            {m: (m.read(one) + m.read(other)) / 2 for m in MEASURES} for one, other in played
        ]
        for index, (column, sample) in enumerate(zip(self.columns, samples, strict=True)):
            for measure in MEASURES:
                column.means[measure].add(sample[measure])
                column.changes[measure].add(sample[measure] - samples[0][measure])
            if self.study.amounts:
                column.beyond_second.add(sample[WIN_RATE] - samples[1][WIN_RATE])
            for number, outcome in enumerate(played[index], self.battles):
                fired = not outcome.fired.isdisjoint(self.study.rules)
                column.scores[outcome.score] += 1
                column.fired += fired
                column.rules_fired |= outcome.fired
                column.unanswered |= outcome.unanswered
                if fired and column is self.columns[-1] and len(self.examples) < EXAMPLES:
                    self.examples.append(number)
        self.battles += 2

    def estimate(self, mean: Mean, measure: Measure) -> Estimate:
        """A mean with its interval."""
        # By the rule of three, what never happened in n battles may still happen in 3 of n.
        return mean.estimate(3 / self.battles if self.battles and measure is WIN_RATE else 0)

    @property
    def precision(self) -> float:
        """The widest margin on any win rate that the study is after."""
        if self.study.compared and self.columns[1:]:
            means = [column.changes[WIN_RATE] for column in self.columns[1:]]
        else:
            means = [column.means[WIN_RATE] for column in self.columns]
        return max(self.estimate(mean, WIN_RATE).margin for mean in means)

    def worth(self, index: int) -> Estimate | None:
        """The points that would gain as much win rate as one piece of a variant's equipment."""
        piece, points, amounts = self.columns[index], self.columns[1], self.study.amounts
        gain = ratio(piece.changes[WIN_RATE], points.changes[WIN_RATE], piece.beyond_second)
        return gain and gain.times(amounts[0] / amounts[index - 1])
