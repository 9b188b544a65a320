"""A page that stays open: its form is sent as it was drawn, with whatever is typed over it."""

from html.parser import HTMLParser

FRAGMENT = {"X-Fragment": "yes"}


class Tab(HTMLParser):
    """The first form on a page."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.action, self.values, self._over = client, None, {}, False
        self.feed(client.get(url).text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form" and not self.action:
            self.action = given["action"]
        self._name = given.get("name") or getattr(self, "_name", None)
        unticked = given.get("type") in ("radio", "checkbox") and "checked" not in given
        if not self._over and ((tag == "input" and not unticked) or "selected" in given):
            self.values.setdefault(self._name, []).append(given.get("value", ""))

    def handle_endtag(self, tag):
        self._over = self._over or tag == "form"

    def send(self, typed=None, to=None, **more):
        data = self.values | (typed or {}) | more
        url = self.action.replace("/unit?", f"/unit/{to}?") if to else self.action
        return self.client.post(url, data=data, headers=FRAGMENT)

    def insist(self, refusal, typed=None, to=None, **more):
        """Send it again, as the button under a conflict does."""
        return self.send(typed, to, overwrite=refusal.headers["X-Overwrite"], **more)
