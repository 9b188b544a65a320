from html.parser import HTMLParser

import pytest
from starlette.datastructures import FormData

from tableside.engine import YES_NO, Field, Option, options_of
from tableside.errors import BadInput
from tableside.web.server.pages import templates
from tableside.web.widgets.fields import read_fields

FEW = options_of({"a": "A", 'say "b"': "B", "c": "C"})
MANY = options_of({n: str(n) for n in range(12)})


class Untouched(HTMLParser):
    """What a browser sends for a form that nobody has touched."""

    def __init__(self, html):
        super().__init__()
        self.sent = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.name = given.get("name") or getattr(self, "name", None)
        unticked = given.get("type") in ("radio", "checkbox") and "checked" not in given
        if (tag == "input" and not unticked) or "selected" in given:
            self.sent.append((self.name, given["value"]))


@pytest.mark.parametrize(
    ("kind", "options", "value"),
    [
        ("pick", FEW, 'say "b"'),
        ("pick", MANY, 0),
        ("pick", options_of(YES_NO), True),
        ("pick", options_of(YES_NO), False),
        ("band", options_of({6.5: "Close", 24.0: "Far"}), 24.0),
        ("unit", FEW, "c"),
        ("hex", FEW, "a"),
        ("many", FEW, ["a", "c"]),
        ("many", FEW, []),
        ("counts", FEW, {'say "b"': 2}),
        ("counts", MANY, {3: 1}),
        ("toggle", (), True),
        ("toggle", (), False),
        ("number", (), 0),
        ("number", (), None),
        ("text", (), "<b> & 6″"),
    ],
)
def test_every_kind_of_field_reads_back_as_it_was_shown(kind, options, value):
    field = Field("it", "It", kind, options, value)
    sent = Untouched(
        str(templates.get_template("widgets/fields.html").module.field(field, "p."))
    ).sent
    assert read_fields([field], FormData(sent), "p.") == {"it": value}


@pytest.mark.parametrize(
    ("field", "sent", "message"),
    [
        (Field("it", "Pins", "number", low=0), ["-1"], "Pins: -1 is too few"),
        (Field("it", "Pins", "number", high=9), ["10"], "The most is 9"),
        (Field("it", "Pins", "number"), ["two"], "not a whole number"),
        (Field("it", "It", "pick", FEW), ["z"], "not on offer"),
        (Field("it", "It", "pick", (Option("a", "A", blocked="Too far."),)), ["a"], "Too far."),
        (Field("it", "It", "many", FEW, high=1), ["a", "c"], "Pick 1 at most"),
        (Field("it", "It", "map"), ["{"], "unreadable"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_by_its_label(field, sent, message):
    with pytest.raises(BadInput, match=message):
        read_fields([field], FormData([("it", each) for each in sent]))
