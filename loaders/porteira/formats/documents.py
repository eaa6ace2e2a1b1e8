"""JSON and XML documents, and the paths by which declarations point into them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from porteira.core.errors import PorteiraError

# A document is parsed in memory, where it takes about ten times its size.
LARGEST_DOCUMENT = 200_000_000


def parse_json(data: bytes, origin: str) -> Any:
    """Numbers stay the text that the publisher wrote."""
    try:
        return json.loads(data, parse_int=str, parse_float=str, parse_constant=str)
    except RecursionError:
        raise PorteiraError(f"{origin} is nested too deeply to be a list of records.") from None
    except ValueError as error:
        raise PorteiraError(f"{origin} is not JSON: {error}") from None


def json_value(document: Any, path: str) -> Any:
    """What a dotted path leads to, or None. A key may itself hold dots: `@odata.nextLink`."""
    if not path:
        return document
    if isinstance(document, dict) and path in document:
        return document[path]
    step, _, rest = path.partition(".")
    if isinstance(document, list) and step.isdecimal() and int(step) < len(document):
        return json_value(document[int(step)], rest)
    if isinstance(document, dict) and step in document:
        return json_value(document[step], rest)
    return None


def json_records(document: Any, path: str, origin: str) -> list[dict[str, Any]]:
    records = json_value(document, path)
    if not isinstance(records, list) or not all(isinstance(each, dict) for each in records):
        place = f"under `{path}`" if path else "at its top"
        raise PorteiraError(f"{origin} has no array of records {place}.")
    return records


def parse_xml(data: bytes, origin: str) -> Element:
    """The root element, with the namespaces taken off every tag."""
    try:
        root: Element = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise PorteiraError(f"{origin} declares XML entities, which are refused.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise PorteiraError(f"{origin} is not well-formed XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def xml_values(
    element: Element, path: str, parents: Mapping[Element, Element] | None = None
) -> Iterator[str]:
    """The text at each place that a path such as `../ID`, `NAME/@lang` or `name()` leads to."""
    while path.startswith("../"):
        if parents is None or element not in parents:
            return
        element, path = parents[element], path.removeprefix("../")
    steps, _, last = path.rpartition("/")
    if last.startswith("@") or last == "name()":
        for found in element.findall(steps) if steps else [element]:
            if (value := found.tag if last == "name()" else found.get(last[1:])) is not None:
                yield value
    else:
        yield from (found.text or "" for found in element.findall(path))


def is_web_page(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<!doctype html", b"<html"))
