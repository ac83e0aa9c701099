"""What tests share, apart from fixtures."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import neo4j
import psutil
import pytest
from typer.testing import CliRunner

import graphrec
from graphrec.cli.app import build_app
from graphrec.core.titles.listings import listings_of
from graphrec.read import Rows, read
from graphrec.server import PrivateServer
from graphrec.server.launch import Launcher

ROOT = Path(__file__).parents[1]
SAMPLE = [ROOT / "data/reviews.csv.gz", ROOT / "data/games.csv"]
COMMAND = [sys.executable, "-m", "graphrec"]


IS_POSIX = os.name == "posix"
posix_only = pytest.mark.skipif(not IS_POSIX, reason="it needs signals or file modes")


def real_data(name):
    folder = ROOT.parent / "shared/data" / name
    if not folder.exists():
        pytest.skip(f"the public data set is not at {folder}")
    return folder


class Finished(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


def run(*arguments, env=None, stdin=""):
    """Run the command line in this process, which saves importing it again."""
    words = [str(argument) for argument in arguments]
    done = CliRunner().invoke(
        build_app(), words, stdin, env, catch_exceptions=False, prog_name="graphrec"
    )
    return Finished(done.exit_code, done.stdout, done.stderr)


def spawn(*arguments, env=None, stdin=""):
    """Run the command line as a process of its own. None may end in a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


@contextmanager
def with_settings(*settings):
    """Servers that this process starts in the block get these settings too."""
    configure = Launcher.configure

    def configure_further(launcher, *ports):
        configure(launcher, *ports)
        with (launcher._folder / "conf/neo4j.conf").open("a") as file:
            file.write("\n".join(["", *settings, ""]))

    with patch.object(Launcher, "configure", configure_further):
        yield


def process_of(home):
    """The home's server."""
    return psutil.Process(int((home / "neo4j/server.pid").read_text()))


def write(folder, **files):
    """Write NAME.csv for each keyword, from rows separated by newlines or by " / ", and
    return the folder.
    """
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(
            text.replace(" / ", "\n") + "\n", encoding="utf-8"
        )
    return folder


def catalogue(*rows):
    """The games that a file with these rows gives. Their ids count up from 0."""
    names = dict.fromkeys(name for row in rows for name in row)
    games = [{"id": number, **names, **row} for number, row in enumerate(rows)]
    return read([Rows("games", games)]).settle().dataset.games


def listings(*rows):
    return listings_of(catalogue(*rows))


def agreement(lists, ask):
    """The share of entries that both sides list.

    Where they do, the parts must match, and mostly the reasons.
    """
    shared = total = same_reason = 0
    for ranking in lists:
        cypher = {game.game: game for game in ask(ranking.user).games}
        total += max(len(ranking.games), len(cypher))
        for game in ranking.games:
            if other := cypher.get(game.game):
                shared += 1
                same_reason += other.because == game.because
                assert other.score == pytest.approx(game.score, abs=1e-4)
                assert other.parts == pytest.approx(game.parts, abs=1e-4)
    assert same_reason >= 0.98 * shared
    return shared / total if total else 1


class Server:
    """A private server, with a driver of the test's own for looking behind graphrec's
    back.
    """

    def __init__(self, home):
        self.home, self.private = home, PrivateServer(home.resolve())
        self._home, self._held = home, None
        self.store = graphrec.connect(home)

    def __enter__(self):
        # Stores come and go so fast that Neo4j would keep planning for their sizes.
        with with_settings("dbms.cypher.min_replan_interval=1h"):
            self.store.start()
        self.driver = neo4j.GraphDatabase.driver(
            self.private.uri,
            auth=("neo4j", self.private.password),
            notifications_min_severity="OFF",
        )
        return self

    def __exit__(self, *_):
        self.driver.close()
        self.store.stop()

    def connect(self):
        return graphrec.connect(self._home)

    def settings(self, prefix="GRAPHREC"):
        """The variables that make this server someone's own."""
        return {
            f"{prefix}_URI": self.private.uri,
            f"{prefix}_PASSWORD": self.private.password,
        }

    def cypher(self, query, **parameters):
        return [
            tuple(record)
            for record in self.driver.execute_query(query, parameters).records
        ]

    def run(self, *arguments, **options):
        return run("--home", self._home, *arguments, **options)

    def spawn(self, *arguments, **options):
        return spawn("--home", self._home, *arguments, **options)

    def wipe(self):
        self._held = None
        for (index,) in self.cypher("SHOW VECTOR INDEXES YIELD name"):
            self.cypher("DROP INDEX $index", index=index)
        self.cypher("MATCH (node) DETACH DELETE node")

    def release(self):
        """The store is no longer as `holding` left it."""
        self._held = None

    def holds(self, name):
        return self._held == name

    def holding(self, name, *sources):
        """The store with these sources in it, loaded again only if another test has
        used the database since.
        """
        if not self.holds(name):
            self.wipe()
            self.store.load(*sources)
            self._held = name
        return self.store

    def data(self):
        """All of the user's data, in a form that compares."""
        return {
            "users": self.cypher("MATCH (u:User) RETURN u.id ORDER BY u.id"),
            "games": self.cypher("MATCH (g:Game) RETURN properties(g) ORDER BY g.id"),
            "keywords": self.cypher(
                "MATCH (k:Keyword) RETURN properties(k) ORDER BY k.key"
            ),
            "links": self.cypher(
                "MATCH (g)-[l:HAS_KEYWORD]->(k) RETURN g.id, k.key, l.kinds "
                "ORDER BY g.id, k.key"
            ),
            "reviews": self.cypher(
                "MATCH (u)-[r:REVIEWED]->(g) "
                "RETURN u.id, g.id, r.order, r.rating, r.liked, r.hours, "
                "r.at.epochMillis "
                "ORDER BY u.id, r.order"
            ),
        }


class OtherServer(Server):
    """A throwaway server without a password, which GRAPHREC_URI names.

    Tests of the private one skip.
    """

    def __init__(self, home, uri):
        os.environ["GRAPHREC_URI"] = uri
        self._home, self._held, self.store = home, None, graphrec.connect(home)

    def __enter__(self):
        self.driver = neo4j.GraphDatabase.driver(
            os.environ["GRAPHREC_URI"], notifications_min_severity="OFF"
        )
        return self

    def __exit__(self, *_):
        self.driver.close()
        self.store.close()
        del os.environ["GRAPHREC_URI"]

    @property
    def private(self):
        pytest.skip("this is about the private server")

    home = private
