"""Seeded properties of every format, from its bytes to what is made of it."""

import subprocess
import sys
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tableside.errors import BadInput
from tableside.reading.document import Document
from tests.reading.samples import FORMATS, as_json, as_toml
from tests.waiting import PATIENCE

pytestmark = pytest.mark.slow

SIZE = 4
TREES = [name for name, kind in FORMATS.items() if kind.save in (as_json, as_toml)]
OUR_OWN = [name for name in TREES if FORMATS[name].save is as_toml]
TEXTS = [name for name in FORMATS if not name.endswith(("zip", "XLSX"))]
FREE_TEXT = {"name", "title", "side", "platoon", "role", "when", "specials", "defence", "smoke"}

fuzz = settings(max_examples=25, deadline=None, database=None)
plain = st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats() | st.text(max_size=8)
junk = plain | st.lists(plain, max_size=2) | st.dictionaries(st.text("ab"), plain, max_size=2)


def read(name, data):
    return FORMATS[name].read(Document("saved.dat", data))


def read_or_refused_by_name(name, data):
    try:
        read(name, data)
    except BadInput as error:
        assert error.file == "saved.dat"


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_windows_encodings_and_line_ends_change_nothing(name, encoding):
    clean = FORMATS[name].file(SIZE)
    assert read(name, clean.decode().replace("\n", "\r\n").encode(encoding)) == read(name, clean)


@pytest.mark.parametrize("name", OUR_OWN)
@seed(1)
@fuzz
@given(rng=st.randoms(use_true_random=True))
def test_case_spacing_and_numbers_in_quotes_change_nothing(name, rng):
    def retyped(word):
        return rng.choice([str.upper, str.lower, str.title, " {} ".format])(word)

    def typed(value, key=""):
        if isinstance(value, dict):
            return {retyped(k).replace("_", " "): typed(each, k) for k, each in value.items()}
        if isinstance(value, list):
            return [typed(each, key) for each in value]
        if key == "range":
            return rng.choice(["10,5", '10.5"', "10,5″"])
        if isinstance(value, str):
            return value if key in FREE_TEXT or any(map(str.isdigit, value[:1])) else retyped(value)
        return str(value)

    tree = FORMATS[name].make(SIZE)
    assert read(name, as_toml(typed(tree))) == read(name, as_toml(tree))


def paths(tree):
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield (key,)
            yield from ((key, *path) for path in paths(tree[key]))


@pytest.mark.parametrize("name", TREES)
@seed(2)
@fuzz
@given(data=st.data(), value=junk)
def test_any_value_anywhere_is_read_or_refused(name, data, value):
    tree = deepcopy(FORMATS[name].make(2))
    *around, key = data.draw(st.sampled_from(list(paths(tree))))
    reduce(getitem, around, tree)[key] = value
    read_or_refused_by_name(name, FORMATS[name].save(tree))


@pytest.mark.parametrize("name", FORMATS)
@seed(3)
@fuzz
@given(rng=st.randoms(use_true_random=True), spliced=st.binary(max_size=3))
def test_a_file_cut_or_garbled_anywhere_is_read_or_refused(name, rng, spliced):
    clean = FORMATS[name].file(2)
    start = rng.randrange(len(clean))
    end = start + rng.choice([0, 1, 10, len(clean)])
    read_or_refused_by_name(name, clean[:start] + spliced + clean[end:])


@pytest.mark.parametrize("name", OUR_OWN)
def test_a_misspelt_key_gets_a_suggestion(name):
    tree = FORMATS[name].make(2)
    for *around, key in paths(tree):
        if key in ("game", "units", "house_rules", "quality", "structure", "clauses", "columns"):
            misspelt = deepcopy(tree)
            table = reduce(getitem, around, misspelt)
            table[key + "z"] = table.pop(key)
            with pytest.raises(BadInput, match=f'Did you mean "{key}"'):
                read(name, as_toml(misspelt))


UNDER_A_CAP = """
import resource
from tableside.club.forces import read_force
from tableside.errors import BadInput
from tableside.reading.document import Document
from tests.reading.samples import OVERSIZE

resource.setrlimit(resource.RLIMIT_DATA, (512 * 2**20,) * 2)
for name, (make, words) in OVERSIZE.items():
    try:
        read_force(Document(name, make()))
    except BadInput as error:
        assert words in error.problem, error
    else:
        raise AssertionError(name)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_file_past_a_limit_is_refused_within_512_megabytes(pytestconfig):
    command = [sys.executable, "-c", UNDER_A_CAP]
    done = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
