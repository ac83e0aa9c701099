"""The guide, style, script and favourites for Neo4j Browser.

Neo4j serves them to anyone without a password, so they hold nothing from the store:
the queries pick their own ids.
"""

import io
import json
import re
import zipfile
from html import escape
from typing import NamedTuple

from graphrec.graph.statements import lines_of
from graphrec.report.page_files import page_file

STYLE = "graphrec.grass"
GUIDE = "graphrec.html"
FAVOURITES = "graphrec.zip"
SCRIPT = "graphrec.js"
SCRIPT_PARTS = ("browser-captions.js", "browser.js")
# With no user, game or keyword, the queries pick their own.
RESET_COMMAND = ":param {user: null, game: null, keyword: null}"


class Picture(NamedTuple):
    title: str
    about: str


# By the name of their statement in cypher/guide. Each returns short rows for the Table
# view, and then all that is drawn in a last row, as a node takes many lines there.
PICTURES = {
    "taste": Picture(
        "A user's taste", "Their newest games, and the keywords that set those apart."
    ),
    "recommendations": Picture(
        "Their recommendations", "The top ten, each from the game that suggests it."
    ),
    "why": Picture(
        "Why the first one fits", "Paths through similar games, keywords and players."
    ),
    "neighbourhood": Picture(
        "A game's neighbourhood", "Similar games, its community and rare keywords."
    ),
    "keyword": Picture(
        "A keyword's best games", "What a newcomer who asks for it is offered."
    ),
    "communities": Picture(
        "The communities", "The main groups of games that the same people play."
    ),
}


def served_files() -> dict[str, str]:
    """What the private server adds to its Browser, by file name."""
    return {GUIDE: _guide(), SCRIPT: _script()}


def connect_commands(place: str) -> list[str]:
    """What Browser runs after a login. `place` is the URL of the served files."""
    return [f"guide {place}/{GUIDE}"]


def saved_files() -> dict[str, bytes]:
    """The style, the guide and a favourite for each query, for any other Browser."""
    queries = [("pick", "Pick examples", RESET_COMMAND)]
    queries += [(name, each.title, query(name)) for name, each in PICTURES.items()]
    # Browser names a favourite after its first comment.
    favourites = {
        f"{number}-{name}.cypher": f"// graphrec {number}: {title}\n{text}\n"
        for number, (name, title, text) in enumerate(queries)
    }
    # Browser takes only one file at a time, but that can be a zip of favourites.
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, text in favourites.items():
            archive.writestr(f"graphrec/{name}", text)
    texts = {STYLE: page_file("style.grass"), GUIDE: _guide(), **favourites}
    files = {name: text.encode() for name, text in texts.items()}
    return files | {FAVOURITES: zipped.getvalue()}


def _guide() -> str:
    template = page_file("guide-picture.html")
    pictures = "".join(
        template.format(name=name, title=title, about=about, query=escape(query(name)))
        for name, (title, about) in PICTURES.items()
    )
    return page_file("guide.html").format(reset=RESET_COMMAND, pictures=pictures)


def _script() -> str:
    """The script, in a block that keeps its names apart from Browser's own."""
    first_name, first = next(iter(PICTURES.items()))
    given = {
        "style": _style_rules(page_file("style.grass")),
        "css": page_file("browser.css"),
        "firstPicture": f"// {first.title}\n{query(first_name)}",
        "expandQuery": query("expand"),
    }
    parts = "".join(map(page_file, SCRIPT_PARTS))
    return f'"use strict";\n{{\nconst GIVEN = {json.dumps(given)};\n{parts}}}\n'


def _style_rules(grass: str) -> dict[str, dict[str, str]]:
    """A style as Browser stores it: by selector, the value of each property."""
    return {
        selector: dict(re.findall(r'([\w-]+): "?(.*?)"?;', properties))
        for selector, properties in re.findall(r"(\S+) \{\n(.*?)\n\}", grass, re.DOTALL)
    }


def query(name: str) -> str:
    """A statement of cypher/guide, with its placeholders filled in.

    PICK(user) stands for pick_user.cypher, and so on. RANK(key: value, ...) stands for
    recommend.cypher with those keys of $ask, whose values may use the variable `asked`.
    """
    return f"CYPHER 5\n{_filled(name)}"


def _filled(name: str) -> str:
    text = _body(f"guide/{name}")
    text = re.sub(r" PICK\((\w+)\) ", lambda call: _picking(call[1]), text)
    return re.sub(r" RANK\((.*)\) ", lambda call: _ranking(call[1]), text)


def _picking(subject: str) -> str:
    return f"\n{_filled(f'pick_{subject}')}\n"


def _ranking(arguments: str) -> str:
    ask = dict(argument.split(": ") for argument in arguments.split(", "))
    text = _body("recommend")
    text = re.sub(r"\$ask\.(\w+)", lambda key: ask.get(key[1], "null"), text)
    # A subquery sees every parameter, but only the variables that it imports.
    text = text.replace("CALL (", "CALL (asked, ").replace("(asked, )", "(asked)")
    return f"\n{text}\n"


def _body(name: str) -> str:
    """A statement without its version line and its comments.

    Browser would take a semicolon in a comment for the statement's end.
    """
    return "\n".join(lines_of(name)[1:])
