"""How a publisher's files are laid out."""

import codecs
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from porteira.core.declared import Declared, Name, OneOrMore, Pattern

Character = Annotated[str, StringConstraints(pattern=r"^[\t -~]$")]


def known_encoding(name: str) -> str:
    try:
        b"0000".decode(name)
    except LookupError:
        raise ValueError(f"{name!r} is not a text encoding") from None
    return codecs.lookup(name).name


class Csv(Declared):
    format: Literal["csv"]
    # `latin-1` reads as `cp1252`, whose five undefined bytes are kept as control characters.
    encoding: Annotated[str, AfterValidator(known_encoding)] = "utf-8"
    # With several, the header tells which one a file uses.
    delimiter: OneOrMore[Character] = (",",)
    quote: Character | None = '"'
    # Without a header, the file's columns are the declared ones, in their order.
    header: bool = True
    # Lines after the last one that matches are a footer, and no data.
    rows_match: Pattern | None = None
    # Texts that mean null, besides the empty one.
    nulls: OneOrMore[str] = ()
    # With no quote: the column whose values may hold the delimiter. It gets a row's extra cells.
    overflow_in: Name | None = None


class Json(Declared):
    format: Literal["json"]
    # The dotted path to the array of records. Empty when the file is that array.
    records: str = ""


class Xml(Declared):
    format: Literal["xml"]
    # Paths from the root element to the records, with no namespaces.
    records: OneOrMore[str]
    # What joins the values of a child that repeats.
    join: str = "; "


class ShapeFile(Declared):
    """A shapefile, a GeoPackage or GeoJSON. Its rows land with a checked shape."""

    format: Literal["shapes"]
    # The layers to read, in a GeoPackage that has several.
    layers: Pattern
    # In a list: the column that gets each shape as WKT, unchecked, as a CSV would give it.
    wkt_in: Name | None = None


Layout = Annotated[Csv | Json | Xml | ShapeFile, Field(discriminator="format")]
