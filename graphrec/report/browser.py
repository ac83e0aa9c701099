"""The style, guide and favourites for Neo4j Browser.

Neo4j serves them to anyone without a password, so they hold nothing from the store:
the queries pick their own ids.
"""

import re
from html import escape
from typing import NamedTuple

from graphrec.graph.statements import lines_of
from graphrec.report.page_files import page_file

STYLE = "graphrec.grass"
GUIDE = "graphrec.html"
# Browser's usual 100 neighbours bury a game's similar games under its reviewers, and
# drawing every relationship between the nodes of a result makes a tangle.
CONFIG = ("config maxNeighbours: 20", "config autoComplete: false")


class Slide(NamedTuple):
    title: str
    # HTML.
    about: str


# The guide's slides, by the name of their statement in cypher/guide.
SLIDES = {
    "taste": Slide(
        "A user's taste",
        "Their ten newest games, and the keywords that best set those apart.",
    ),
    "recommendations": Slide(
        "Their recommendations",
        "Ranked by the statement that <code>graphrec recommend</code> runs. They are "
        "the games that no orange arrow points at. The Table view has their order, "
        "scores and parts.",
    ),
    "why": Slide(
        "Why this game",
        "Paths from the user to their first recommendation: through similar games, "
        "shared keywords and players who have both. <code>graphrec explain</code> "
        "gives the numbers.",
    ),
    "neighbourhood": Slide(
        "A game's neighbourhood",
        "Similar games two steps out, its community and its rarest keywords.",
    ),
    "keyword": Slide(
        "A keyword's best games",
        "What a newcomer who asks for this keyword is offered.",
    ),
    "communities": Slide(
        "The communities",
        "The largest groups of games that the same people play, each with its two "
        "most reviewed games. If nothing is drawn, run <code>graphrec browser</code> "
        "once to make them.",
    ),
}


def served_files() -> dict[str, str]:
    """The text of the style and of the guide, by file name."""
    template = page_file("guide-slide.html")
    slides = "".join(
        template.format(name=name, title=title, about=about, query=escape(query(name)))
        for name, (title, about) in SLIDES.items()
    )
    guide = page_file("guide.html").format(pick=escape(pick_command()), slides=slides)
    return {STYLE: page_file("style.grass"), GUIDE: guide}


def connect_commands(place: str) -> list[str]:
    """What Browser runs after a login. `place` is the URL of the served files."""
    return [
        *CONFIG,
        f"style {place}/{STYLE}",
        pick_command().removeprefix(":"),
        f"auto {welcome_query()}",
        f"play {place}/{GUIDE}",
    ]


def favourites() -> dict[str, str]:
    """The text of a file for each query, by file name."""
    queries = [("pick", "Pick examples", pick_command())]
    queries += [(name, slide.title, query(name)) for name, slide in SLIDES.items()]
    # Browser names a favourite after its first comment.
    return {
        f"{number}-{name}.cypher": f"// graphrec {number}: {title}\n{text}\n"
        for number, (name, title, text) in enumerate(queries)
    }


def pick_command() -> str:
    """Browser's command to set the parameters that the other queries take."""
    return f":param [{{user, game, keyword}}] => {{{_one_line(_body('guide/pick'))}}}"


def welcome_query() -> str:
    """The query that draws the picked user's taste right after a login.

    It picks the user itself, as Browser does not wait for `:param` to finish.
    """
    taste = _body("guide/taste").replace("$user", "picked")
    return _one_line(f"CALL () {{ {_body('guide/pick')} }} WITH user AS picked {taste}")


def query(name: str) -> str:
    """A statement of cypher/guide, with recommend.cypher in place of RANK(ask)."""

    def ranking(call: re.Match[str]) -> str:
        return "\n" + _body("recommend").replace("$ask", call[1]) + "\n"

    return "CYPHER 5\n" + re.sub(r" RANK\((.*)\) ", ranking, _body(f"guide/{name}"))


def _body(name: str) -> str:
    """A statement without its version line and its comments.

    Browser would take a semicolon in a comment for the statement's end.
    """
    return "\n".join(lines_of(name)[1:])


def _one_line(text: str) -> str:
    return " ".join(text.split())
