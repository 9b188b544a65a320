"""Requests from one seat, as its page's script sends them."""

FRAGMENT = {"X-Fragment": "yes"}
END_TURN = {"offer": "end-turn|", "stamp": "side:#0"}
SHOT = {
    "unit": "Archers",
    "offer": "shoot|North|unit=Archers|target",
    "stamp": "unit:Archers#0",
    "field.target": '"Pikes"',
}


class Seat:
    def __init__(self, client, token):
        self.client, self.token, self.url = client, token, f"/t/{token}"

    def get(self, path=""):
        return self.client.get(self.url + path)

    def post(self, path, data=None, files=None):
        return self.client.post(self.url + path, data=data, files=files, headers=FRAGMENT)
