import io
import zipfile

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tableside.errors import BadInput
from tableside.reading import limits
from tableside.reading.document import Document
from tableside.reading.records import Record


def typed(text):
    return Document("list.txt", text.encode())


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    data = f"Jäger – 5 men{line_end}Größe".encode(encoding)
    assert Document("a", data).text == "Jäger – 5 men\nGröße"


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        ("Pułk", "cp1250"),
        ("Střelecká četa", "cp1250"),
        ("Взвод", "cp1251"),
        ("Légion étrangère", "cp1252"),
        ("Compañía", "cp1252"),
        ("歩兵小隊", "cp932"),
    ],
)
@pytest.mark.parametrize(
    "form", ["{}\nRifle squad, 8 men\n", 'name = "{}"\n' + "models = 8\n" * 99]
)
def test_one_name_is_enough_to_tell_a_code_page(name, code_page, form):
    assert Document("a", form.format(name).encode(code_page)).text == form.format(name)


def test_a_stray_control_character_does_not_make_text_binary():
    assert typed("Jäger\x02 squad, 8 men").text == "Jäger\x02 squad, 8 men"


def test_xml_is_read_in_the_code_page_it_declares():
    data = '<?xml version="1.0" encoding="windows-1250"?><a name="Ułani"/>'.encode("cp1250")
    assert Document("a", data).tree["a"]["name"] == "Ułani"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('{"a": 1}', "json"),
        ('// mine\n[{"a": 1}]', "json"),
        ('```json\n{"a": 1}\n```', "json"),
        ("\n<roster/>", "xml"),
        ('# mine\ngame = "x"', "toml"),
        ("[[units]]\nname = 1", "toml"),
        ("[Regular] Rifle squad", "text"),
        ("{{12,4},{13,3}}", "text"),
        ("a,b\n1,2", "text"),
    ],
)
def test_the_content_decides_the_kind_whatever_the_extension(text, kind):
    assert Document("list.xlsx", text.encode()).kind == kind


def test_json_may_have_comments_and_trailing_commas_but_strings_are_left_alone():
    assert typed('// mine\n{"a": ["x,]", "http://y",],}').tree == {"a": ["x,]", "http://y"]}


def test_xml_reads_like_the_same_tree_in_json():
    xml = '<r xmlns="urn:x" n="1"><costs><cost v="2">two</cost><cost v="3"/></costs></r>'
    costs = Record(typed(xml).tree).child("r").children("costs")
    assert [(cost.whole("v"), cost.text("$text")) for cost in costs] == [(2, "two"), (3, "")]


def test_a_zip_reads_as_the_one_file_in_it():
    data = zipped({"army/list.ros": '<roster name="A"/>', "__MACOSX/._list.ros": "junk"})
    assert Document("a.rosz", data).tree["roster"]["name"] == "A"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        pytest.param(b" \n", "empty", id="empty"),
        pytest.param(bytes(range(256)), "not a text file", id="binary"),
        pytest.param(b'{"a": 1,\n"b": }', "line 2: not valid JSON", id="broken JSON"),
        pytest.param(b'// mine\n{"a": 1,\n"b": }', "line 3: not valid JSON", id="after a comment"),
        pytest.param(b'{"a": "' + b'\\"' * 500_000, "cut short", id="cut in a string"),
        pytest.param(b'{"a": ' + b"9" * 5000 + b"}", "not valid JSON", id="long number"),
        pytest.param(b"<a>\n<b></a>", "line 2: not valid XML", id="broken XML"),
        pytest.param(b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE", id="entities"),
        pytest.param(b"[" * 70 + b"]" * 70, "nested", id="deep JSON"),
        pytest.param(b"[" * 100_000, "nested", id="bottomless JSON"),
        pytest.param(b"<a>" * 70 + b"</a>" * 70, "nested", id="deep XML"),
        pytest.param(b"[" + b"[]," * limits.MOST_PARTS, "objects and lists", id="many lists"),
        pytest.param(zipped({"a": "1", "b": "2"}), "holds 2 files", id="two in a zip"),
        pytest.param(zipped({"a": "<a/>"})[:-9], "damaged", id="cut zip"),
        pytest.param(zipped({"a": "<a/>"}, zipfile.ZIP_BZIP2), "unusual", id="bzip2"),
    ],
)
def test_what_cannot_be_read_is_refused_by_file_and_cause(data, words):
    with pytest.raises(BadInput, match=f"^list.json.*{words}"):
        _ = Document("list.json", data).tree


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(BadInput, match="over 32 MB"):
        _ = Document("a", b" " * (limits.MOST_BYTES + 1)).kind


def test_a_zip_that_would_swell_past_the_limit_is_refused():
    data = zipped({"a.ros": b" " * (limits.MOST_UNPACKED_BYTES + 1)})
    with pytest.raises(BadInput, match="over 64 MB once unpacked"):
        _ = Document("a", data).kind


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.toml.*Check the path"):
        Document.open(tmp_path / "gone.toml")


def test_the_title_is_the_bare_file_name():
    assert Document("C:\\Lists\\Desert rats.json", b"").title == "Desert rats"


PIECES = [*"{}[]<>/=,\"'\n\t\\#.\u201c\u201d", "a", "1", "//", '"""', "[[a]]", "PK\x03\x04", "\0"]


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode) | st.binary())
def test_any_bytes_are_read_or_refused_by_name(data):
    document = Document("fuzz", data)
    for read in (lambda: document.tree, document.toml, lambda: document.table(["a"])):
        try:
            read()
        except BadInput as error:
            assert error.file == "fuzz"
