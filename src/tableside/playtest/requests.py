"""What a user asks of a playtest, at the command line or in the browser, made into a run."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside.engine.game.club_rules import ClubRules
from tableside.errors import BadInput
from tableside.playtest import studies
from tableside.playtest.running import MOST_BATTLES, USUAL_BATTLES, Run
from tableside.playtest.scenario import Scenario
from tableside.simulation.player import PlayerKind


@dataclass(frozen=True)
class PlaytestRequest:
    """The flags of `tableside playtest`, or the fields of its form."""

    rules: Sequence[str] = ()
    options: Sequence[str] = ()  # "key=value"
    sweep: str | None = None  # "key=a,b,c"
    worth: bool = False
    against: str | None = None
    battles: int | None = None
    precision: float | None = None  # in points of win rate
    seed: int = 0

    def run(self, scenario: Scenario, club: ClubRules | None = None) -> Run:
        """The run that answers the request, not yet played. Raises `BadInput` for a bad mix."""
        if self.precision is not None and not 0.1 <= self.precision <= 50:
            raise BadInput("give 0.1 to 50 points of win rate: 2 means ± 2%.", "precision")
        if self.battles is not None and not 1 <= self.battles <= MOST_BATTLES:
            raise BadInput(f"give 1 to {MOST_BATTLES:,}.", "battles")
        battles = self.battles or (MOST_BATTLES if self.precision else USUAL_BATTLES)
        margin = self.precision and self.precision / 100
        return Run(self._study(scenario, club), battles, self.seed, margin)

    def _study(self, scenario: Scenario, club: ClubRules | None) -> studies.Study:
        if not self.rules and (self.options or self.sweep or self.worth):
            raise BadInput("options, sweeps and prices belong to a house rule. Name it.", "rule")
        if self.against and self.rules:
            raise BadInput("test either a rule or the bot. Leave one of them out.", "against")
        if self.sweep and self.worth:
            raise BadInput("ask for either a sweep or prices. Leave one of them out.", "sweep")
        if club and not (self.rules or self.against):
            return studies.club_against_book(scenario, club)
        scenario = studies.under(scenario, club) if club else scenario
        if self.against:
            return studies.against(scenario, PlayerKind(self.against))
        if not self.rules:
            return studies.as_it_stands(scenario)
        options = dict(_setting(each, "option", "distance=6") for each in self.options)
        if self.worth:
            return studies.pricing(scenario, self.rules, options)
        if not self.sweep:
            return studies.with_and_without(scenario, self.rules, options)
        key, values = _setting(self.sweep, "sweep", "distance=6,12,18")
        swept = [value.strip() for value in values.split(",") if value.strip()]
        return studies.with_and_without(scenario, self.rules, options, (key, swept))


def _setting(text: str, place: str, example: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise BadInput(f'"{text}" has no "=". Write it like {example}.', place)
    return key.strip(), value.strip()
