"""The examples in the source's docstrings."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import tableside

PACKAGE = Path(tableside.__file__).parent
MODULES = [
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_give_what_they_show(name):
    failed, attempted = doctest.testmod(import_module(name), verbose=False)
    assert attempted, "doctest cannot find this module's examples"
    assert not failed
