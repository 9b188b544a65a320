"""A page that stays open: a form is sent as it was drawn, with whatever is typed over it."""

from html.parser import HTMLParser
from urllib.parse import urljoin

FRAGMENT = {"X-Fragment": "yes"}


class Tab(HTMLParser):
    """A page's forms. `values` are those of the first."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.forms, self._name = client, url, [], None
        self.text = client.get(url).raise_for_status().text
        self.feed(self.text)
        self.values = self.forms[0][1]

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.forms.append((urljoin(self.url, given.get("action")), {}))
        if tag in ("input", "select", "textarea"):
            self._name = given.get("name")
        is_sent = given.get("type") not in ("file", "radio", "checkbox") or "checked" in given
        if (tag == "input" and is_sent) or "selected" in given:
            self._add(given.get("value", ""))

    def handle_data(self, data):
        if self.lasttag == "textarea":
            self._add(data)

    def handle_endtag(self, tag):
        if tag == "textarea":
            self._name = None

    def _add(self, value):
        if self._name and self.forms:
            self.forms[-1][1].setdefault(self._name, []).append(value)

    def send(self, typed=None, to=None, on=(), off=(), form="", having=None, files=None, **more):
        """Send the first form whose address ends in `form` and that has the values in `having`.

        `on` and `off` are house rules to tick and untick, and `to` is a button of a unit's form.
        """
        action, values = next(
            (action, values)
            for action, values in self.forms
            if action.endswith(form)
            and all(values.get(k) == [v] for k, v in (having or {}).items())
        )
        ticked = [name for name in (*values.get("house_rule", ()), *on) if name not in off]
        data = values | {"house_rule": ticked} | (typed or {}) | more
        url = action.replace("/unit?", f"/unit/{to}?") if to else action
        return self.client.post(url, data=data, files=files, headers=FRAGMENT)

    def insist(self, refusal, typed=None, to=None, **more):
        """Send it again, as the button under a conflict does."""
        return self.send(typed, to, **overwriting(refusal), **more)

    def give_way(self, refusal, typed=None, **more):
        """Send it again, as "Keep theirs" does."""
        return self.send(typed, keep_theirs=overwriting(refusal)["overwrite"], **more)

    def tap(self, name, value, **typed):
        """Press the button of the form that holds this value."""
        return self.send(typed, having={name: value})


def saved(reply):
    """Where a form that was accepted leads."""
    assert reply.status_code == 200, reply.text
    return reply.headers["X-Go-To"]


def overwriting(refusal):
    """What the button under a conflict adds to the form."""
    assert refusal.status_code == 409, refusal.text
    return {"overwrite": refusal.headers["X-Overwrite"]}
