"""Drives a match as its pages would, in few words."""

from tableside.engine.core.questions import GivenAnswer
from tableside.engine.play.replay import Speed
from tableside.match import changes
from tableside.match.drafts import draft
from tableside.match.log import Tap
from tableside.match.matches import Matches
from tableside.store.database import Database
from tableside.store.games import SavedGames


class Referee:
    def __init__(self, database, setup):
        self.database = database
        self.matches = Matches(SavedGames(database))
        self.match, self.host = self.matches.seated(self.matches.begin(setup).token)
        self.north, self.south, self.spectator, _ = self.match.seats

    def restart(self):
        self.database.close()
        self.database = Database(self.database.file.parent)
        self.matches = Matches(SavedGames(self.database))
        self.match, _ = self.matches.seated(self.host.token)

    @property
    def position(self):
        return self.match.now.position

    def men(self, unit):
        return self.position.battle.units[unit].men

    def draft(self, do, unit=None, target=None, seat=None, cover=None):
        offers = self.position.offers(seat or self.host, unit)
        offer = next(offer for offer in offers if offer.do == do)
        tapped = [] if cover is None else [GivenAnswer("cover", (target,), cover)]
        return draft(self.position, offer, {"target": target}, tapped)

    def start(self, do, unit=None, target=None, speed=Speed.APP, seat=None, cover=None):
        """Returns the action's stamp."""
        drafted = self.draft(do, unit, target, seat, cover)
        stamp = self.position.stamp(drafted.offer)
        self.apply(changes.start, drafted, speed, stamp, seat=seat)
        return stamp

    def apply(self, change, *args, seat=None, tap=None):
        seat = seat or self.host
        self.match.apply(Tap(seat, tap), lambda position: change(position, seat, *args))

    def open(self, stamp, seat=None):
        actions = self.position.open_actions(seat or self.host)
        return next(each for each in actions if each.pending.seed == stamp)

    def key(self, stamp):
        return self.open(stamp).prompts[0].field.name

    def answer(self, stamp, *values, seat=None):
        for value in values:
            self.apply(changes.answer, stamp, self.key(stamp), value, seat=seat)

    def undo(self, seat=None):
        seat = seat or self.host
        self.match.undo(Tap(seat), self.match.now.entry.number_for(seat))

    def redo(self, seat=None):
        seat = seat or self.host
        self.match.redo(Tap(seat), self.match.now.entry.number_for(seat))

    def said(self, seat=None):
        """The sentences of the latest entry."""
        return [line.text for line in self.match.log(seat or self.host, 1)[0].entry.lines]

    def faces(self):
        return [face.shows for line in self.match.now.entry.lines for face in line.faces]
