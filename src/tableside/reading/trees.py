"""JSON and XML, both read into plain lists and dictionaries."""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from tableside.errors import BadInput
from tableside.reading.limits import (
    MOST_ATTRIBUTES,
    MOST_NESTING,
    MOST_PARTS,
    MOST_VALUES,
    at_most,
    too_deep,
)

TEXT = "$text"

_EXPORT_AGAIN = "It may have been cut short or edited; export it again."


def check_nesting(tree: Any) -> None:
    """Refuse lists and dictionaries that are nested past the limit."""
    level = [tree]
    for _ in range(MOST_NESTING + 1):
        level = [
            inner
            for each in level
            if isinstance(each, dict | list)
            for inner in (each.values() if isinstance(each, dict) else each)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise too_deep()


def read_json(text: str) -> Any:
    """JSON, or else JSON5, which allows comments and trailing commas."""
    at_most(MOST_PARTS, text.count("{") + text.count("["), "objects and lists")
    at_most(MOST_VALUES, text.count(","), "values")
    try:
        tree = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        tree = _read_json5(text)
    check_nesting(tree)
    return tree


def _read_json5(text: str) -> Any:
    import pyjson5

    try:
        return pyjson5.decode(text, maxdepth=MOST_NESTING + 1)
    except pyjson5.Json5NestingTooDeep:
        raise too_deep() from None
    except (pyjson5.Json5Exception, ValueError) as error:
        offset = re.search(r"near (\d+)", str(error.args[0]))
        lines = text[: int(offset[1]) if offset else 0].split("\n")
        problem = f"not valid JSON from column {len(lines[-1]) or 1}. {_EXPORT_AGAIN}"
        raise BadInput(problem, line=len(lines)) from None


def read_xml(text: str) -> dict[str, Any]:
    """XML as JSON would hold it: `{root: {attribute: value, "$text": text, child: ...}}`.

    A wrapper such as `<costs><cost/></costs>` becomes the list of what it wraps.
    """
    at_most(MOST_PARTS, text.count("<"), "tags")
    at_most(MOST_ATTRIBUTES, text.count("="), "attributes")
    try:
        root = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise BadInput("this XML has a DOCTYPE, which no list needs. Remove it.") from None
    except ParseError as error:
        problem = f"not valid XML ({str(error).partition(':')[0]}). {_EXPORT_AGAIN}"
        raise BadInput(problem, line=error.position[0]) from None
    return {_tag(root): _plain(root, 1)}


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _plain(element: Element, depth: int) -> Any:
    if depth > MOST_NESTING:
        raise too_deep()
    text = (element.text or "").strip()
    if not element.attrib and not text:
        return [_plain(child, depth + 1) for child in element]
    children = {_tag(child): _plain(child, depth + 1) for child in element}
    return {**element.attrib, **children, TEXT: text}
