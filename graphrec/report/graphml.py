"""GraphML, put together by polars.

networkx takes many times the time and memory over half a million edges.
"""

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
# These columns become XML attributes, and all others <data> elements.
ATTRIBUTES = ("id", "source", "target")
# XML cannot hold most control characters in any form, so those are spelled out: \x1b.
_FORBIDDEN = [chr(code) for code in (*range(32), 0xFFFE, 0xFFFF)]
_SPELLED_OUT = {character: ascii(character)[1:-1] for character in _FORBIDDEN}
_ENTITIES = {character: f"&#{ord(character)};" for character in '&<>"\t\n\r'}
ESCAPES = _SPELLED_OUT | _ENTITIES
BATCH_ROWS = 100_000


def write_graphml(
    file: BinaryIO, part: Dataset, communities: list[Community]
) -> tuple[int, int]:
    """Write a subgraph, and return its numbers of nodes and edges.

    `part` comes from graph/subgraph.py, and has more columns than a usual Dataset.
    """
    links = keyword_links(part.games)
    nodes = _nodes(part, links, communities)
    edges = _edges(part, links)

    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write(b'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    file.write("".join([*_keys("node", nodes), *_keys("edge", edges)]).encode())
    file.write(b'<graph edgedefault="directed">\n')
    _write_elements(file, "node", nodes)
    _write_elements(file, "edge", edges)
    file.write(b"</graph>\n</graphml>\n")
    return sum(map(len, nodes)), sum(map(len, edges))


def _write_elements(file: BinaryIO, tag: str, tables: list[pl.DataFrame]) -> None:
    for table in tables:
        for batch in table.iter_slices(BATCH_ROWS):
            text = batch.select(_element(tag, batch.schema).str.join()).item()
            file.write(text.encode())


def _id(kind: str, column: str) -> pl.Expr:
    """A node's id. The prefix keeps a user apart from a game with the same id."""
    return pl.lit(f"{kind}:") + pl.col(column).cast(pl.String)


def _nodes(
    part: Dataset, links: pl.DataFrame, communities: list[Community]
) -> list[pl.DataFrame]:
    """Gephi shows `label`. A game has its community's name, to be coloured by."""
    names = {community.id: community.name for community in communities}
    community_name = pl.col("community").replace_strict(
        names, default=None, return_dtype=pl.String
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
            community_name=community_name,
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
    """The <key> elements, which declare the name and type of each column."""
    types = {
        name: kind
        for table in tables
        for name, kind in table.schema.items()
        if name not in ATTRIBUTES
    }
    for name, kind in types.items():
        attributes = f'attr.name="{name}" attr.type="{TYPES[kind.base_type()]}"'
        yield f'<key id="{name}" for="{tag}" {attributes}/>\n'


def _element(tag: str, schema: pl.Schema) -> pl.Expr:
    """The XML of each row. A null value gets no <data> element."""

    def escaped(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.String).str.replace_many(ESCAPES)

    attributes = [
        f' {name}="' + escaped(name) + '"' for name in ATTRIBUTES if name in schema
    ]
    data = [
        f'<data key="{name}">' + escaped(name) + "</data>"
        for name in schema
        if name not in ATTRIBUTES
    ]
    opening = pl.concat_str(pl.lit(f"<{tag}"), *attributes, pl.lit(">"))
    return pl.concat_str(opening, *data, pl.lit(f"</{tag}>\n"), ignore_nulls=True)
