import pytest

from tableside.engine.play.replay import Speed
from tableside.match import changes
from tableside.match.drafts import draft
from tableside.store.database import Database
from tests.games.bolt_action.troops import GAME, setup_of
from tests.match.referee import Referee


class Tabletop(Referee):
    """A saved match of Bolt Action, in which the players roll their own dice."""

    @property
    def battle(self):
        return self.position.battle

    @property
    def bag(self):
        return self.position.board(self.host).stats[0].text

    def tap(self, label, unit=None, *answers, **fields):
        """Take up an offer and answer its questions so far. Returns the action's stamp."""
        offer = next(each for each in self.position.offers(self.host, unit) if each.label == label)
        stamp = self.position.stamp(offer)
        self.apply(changes.start, draft(self.position, offer, fields), Speed.GUIDED, stamp)
        self.answer(stamp, *answers)
        return stamp

    def give(self, label, unit, *answers, **fields):
        """Draw a die for the unit, and tap."""
        self.tap(f"We drew {self.battle[unit].side}")
        return self.tap(label, unit, *answers, **fields)

    def asks(self, stamp):
        return self.open(stamp).prompts[0].field

    def correct(self, unit=None, **values):
        self.apply(changes.correct, unit, values)
        assert list(GAME.faults(self.position.table, self.battle)) == []


@pytest.fixture
def match(tmp_path):
    """Starts a battle between these units."""
    database = Database(tmp_path)

    def start(units, rules=(), **scenario):
        table = Tabletop(database, setup_of(units, rules, **scenario))
        table.tap("Start the battle")
        return table

    yield start
    database.close()
