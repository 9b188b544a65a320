"""A host who plays any game at random, with the forms that the pages would send."""

from contextlib import closing, contextmanager

from fastapi.testclient import TestClient

from tableside.engine.play.replay import Speed
from tableside.store.database import Database
from tableside.web.app import create_app
from tableside.web.server.site import Website
from tableside.web.widgets.fields import to_json
from tests.conformance.random_play import any_answer, any_value, open_offers
from tests.web.seat import Seat


@contextmanager
def hosting(folder):
    """The site of a data folder, and the host's own computer."""
    with closing(Database(folder)) as database:
        site = Website.of(database)
        with TestClient(create_app(site), "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
            yield site, client


class Host(Seat):
    def __init__(self, site, client, token):
        super().__init__(client, token)
        self.match, self.seat = site.matches.seated(token)

    def tap(self, rng, speed=Speed.APP):
        """Take the game one input on, and return the route and the form that did it."""
        for route, form in self._candidates(rng, speed):
            reply = self.post(route, form)
            if reply.status_code == 200:
                return route, form
            assert reply.status_code in (409, 422), reply.text
        raise AssertionError("a dead end")

    def undo(self):
        self.post("/undo", {"seen": self.match.now.entry.number}).raise_for_status()

    def _candidates(self, rng, speed):
        position = self.match.now.position
        for action in position.open_actions(self.seat):
            prompt = action.prompts[0]
            form = {"stamp": action.pending.seed, "key": prompt.field.name}
            if prompt.kind == "roll":
                yield "/roll", form
            yield "/answer", form | {"value": _typed(prompt.field, any_answer(prompt, rng))}
            yield "/cancel", form
        for offer in open_offers(position.rulebook, position.battle, rng):
            steps = (each for each in offer.fields if each.value is None)
            form = {f"field.{each.name}": _typed(each, any_value(each, rng)) for each in steps}
            taken = {"unit": offer.unit or "", "offer": offer.key, "stamp": position.stamp(offer)}
            yield "/act", form | taken | {"speed": speed.value}


def _typed(field, value):
    if field.kind == "many":
        return [to_json(each) for each in value] or [""]
    return value if field.kind == "text" else to_json(value)
