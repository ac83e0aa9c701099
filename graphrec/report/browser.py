"""The style, guide and favourites for Neo4j Browser.

Neo4j serves them to anyone without a password, so they hold nothing from the store: the queries pick their own ids.
"""

import re
from html import escape
from importlib import resources

from graphrec.graph.statements import lines_of

STYLE, GUIDE = "graphrec.grass", "graphrec.html"
# Browser's usual 100 neighbours bury a game's similar games under its reviewers, and drawing every relationship
# between the nodes of a result makes a tangle.
CONFIG = ("config maxNeighbours: 20", "config autoComplete: false")
SLIDES = {
    "taste": (
        "A user's taste",
        "Their ten newest games, and the keywords that best set those apart.",
    ),
    "recommendations": (
        "Their recommendations",
        "Ranked by the statement that <code>graphrec recommend</code> runs. They are the games that no orange arrow "
        "points at. The Table view has their order, scores and parts.",
    ),
    "why": (
        "Why this game",
        "Paths from the user to their first recommendation: through similar games, shared keywords and players who "
        "have both. <code>graphrec explain</code> gives the numbers.",
    ),
    "neighbourhood": (
        "A game's neighbourhood",
        "Similar games two steps out, its community and its rarest keywords.",
    ),
    "keyword": (
        "A keyword's best games",
        "What a newcomer who asks for this keyword is offered.",
    ),
    "communities": (
        "The communities",
        "The largest groups of games that the same people play, each with its two most reviewed games. If nothing is "
        "drawn, run <code>graphrec browser</code> once to make them.",
    ),
}


def served_files() -> dict[str, str]:
    slides = (
        _page("guide-slide.html").format(
            name=name, title=title, about=about, query=escape(query(name))
        )
        for name, (title, about) in SLIDES.items()
    )
    guide = _page("guide.html").format(
        pick=escape(pick_command()), slides="".join(slides)
    )
    return {STYLE: _page("style.grass"), GUIDE: guide}


def connect_commands(place: str) -> list[str]:
    """What Browser runs once someone has logged in, if the served files are at `place`."""
    settings = *CONFIG, f"style {place}/{STYLE}", pick_command().removeprefix(":")
    return [*settings, f"auto {welcome_query()}", f"play {place}/{GUIDE}"]


def favourites() -> dict[str, str]:
    """A file for each query. Browser names a favourite after its first comment."""
    titled = [
        ("pick", "Pick examples", pick_command()),
        *((name, SLIDES[name][0], query(name)) for name in SLIDES),
    ]
    return {
        f"{n}-{name}.cypher": f"// graphrec {n}: {title}\n{text}\n"
        for n, (name, title, text) in enumerate(titled)
    }


def pick_command() -> str:
    """Browser's command to set the parameters that the other queries take."""
    return f":param [{{user, game, keyword}}] => {{{_one_line(_body('guide/pick'))}}}"


def welcome_query() -> str:
    """The picked user's taste. It needs no parameter, as Browser does not wait for one command before the next."""
    taste = _body("guide/taste").replace("$user", "picked")
    return _one_line(f"CALL () {{ {_body('guide/pick')} }} WITH user AS picked {taste}")


def query(name: str) -> str:
    """A statement of cypher/guide, with recommend.cypher written out where it says RANK(ask)."""

    def ranking(call: re.Match[str]) -> str:
        return "\n" + _body("recommend").replace("$ask", call[1]) + "\n"

    return "CYPHER 5\n" + re.sub(r" RANK\((.*)\) ", ranking, _body(f"guide/{name}"))


def _body(name: str) -> str:
    """A statement without its version and comments, in which Browser would take a semicolon for its end."""
    return "\n".join(lines_of(name)[1:])


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _page(name: str) -> str:
    return (
        resources.files("graphrec.report")
        .joinpath("pages", name)
        .read_text(encoding="utf-8")
    )
