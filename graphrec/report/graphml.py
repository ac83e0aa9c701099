"""GraphML, put together by polars: networkx takes many times the time and memory over half a million edges."""

from collections.abc import Iterable
from typing import BinaryIO

import polars as pl

from graphrec.core.dataset import Dataset, keyword_links
from graphrec.results import Community

TYPES: dict[object, str] = {
    pl.String: "string",
    pl.Int64: "long",
    pl.Float64: "double",
    pl.Boolean: "boolean",
}
ATTRIBUTES = ("id", "source", "target")
# XML cannot hold most control characters in any form, so those are spelled out, such as \x1b.
ESCAPES = {
    chr(code): ascii(chr(code))[1:-1] for code in (*range(32), 0xFFFE, 0xFFFF)
} | {character: f"&#{ord(character)};" for character in '&<>"\t\n\r'}
BATCH = 100_000


def write_graphml(
    file: BinaryIO, part: Dataset, communities: list[Community]
) -> tuple[int, int]:
    """Write what `read_part` gives, and return the numbers of nodes and edges."""
    links = keyword_links(part.games)
    elements = {"node": _nodes(part, links, communities), "edge": _edges(part, links)}
    file.write(
        b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    )
    for tag, tables in elements.items():
        file.write("".join(_keys(tag, tables)).encode())
    file.write(b'<graph edgedefault="directed">\n')
    for tag, tables in elements.items():
        for batch in (batch for table in tables for batch in table.iter_slices(BATCH)):
            file.write(
                batch.select(_element(tag, batch.schema).str.join()).item().encode()
            )
    file.write(b"</graph>\n</graphml>\n")
    return sum(map(len, elements["node"])), sum(map(len, elements["edge"]))


def _id(kind: str, column: str) -> pl.Expr:
    return pl.lit(f"{kind}:") + pl.col(column).cast(pl.String)


def _nodes(
    part: Dataset, links: pl.DataFrame, communities: list[Community]
) -> list[pl.DataFrame]:
    """Gephi shows `label`. A game has its community's name, to be coloured by."""
    name = pl.col("community").replace_strict(
        {c.id: c.name for c in communities}, default=None, return_dtype=pl.String
    )
    users = part.reviews.select("user").unique(maintain_order=True)
    keywords = links.unique("key", keep="first", maintain_order=True)
    return [
        users.select(id=_id("user", "user"), kind=pl.lit("user"), label="user"),
        part.games.select(
            *("reviews", "hidden", "url", "price", "year", "community"),
            id=_id("game", "id"),
            kind=pl.lit("game"),
            label=pl.coalesce("title", "id"),
            community_name=name,
        ),
        keywords.select(id=_id("keyword", "key"), kind=pl.lit("keyword"), label="name"),
    ]


def _edges(part: Dataset, links: pl.DataFrame) -> list[pl.DataFrame]:
    similar = part.games.select("id", "similar").explode("similar").drop_nulls()
    return [
        part.reviews.select(
            *("order", "rating", "liked", "hours"),
            at=pl.from_epoch("at", "ms").dt.to_string("%Y-%m-%dT%H:%M:%SZ"),
            source=_id("user", "user"),
            target=_id("game", "game"),
            relation=pl.lit("REVIEWED"),
        ),
        links.select(
            source=_id("game", "id"),
            target=_id("keyword", "key"),
            relation=pl.lit("HAS_KEYWORD"),
        ),
        similar.select(
            source=_id("game", "id"),
            target=_id("game", "similar"),
            relation=pl.lit("SIMILAR"),
        ),
    ]


def _keys(tag: str, tables: list[pl.DataFrame]) -> Iterable[str]:
    types = {
        name: kind
        for table in tables
        for name, kind in table.schema.items()
        if name not in ATTRIBUTES
    }
    for name, kind in types.items():
        yield f'<key id="{name}" for="{tag}" attr.name="{name}" attr.type="{TYPES[kind.base_type()]}"/>\n'


def _element(tag: str, schema: pl.Schema) -> pl.Expr:
    text = {
        name: pl.col(name).cast(pl.String).str.replace_many(ESCAPES) for name in schema
    }
    attributes = (
        f' {name}="' + text.pop(name) + '"' for name in ATTRIBUTES if name in schema
    )
    opening = pl.concat_str(pl.lit(f"<{tag}"), *attributes, pl.lit(">"))
    data = (f'<data key="{name}">' + value + "</data>" for name, value in text.items())
    return pl.concat_str(opening, *data, pl.lit(f"</{tag}>\n"), ignore_nulls=True)
