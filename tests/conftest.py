"""A real Neo4j, shared by all tests of one process.

Community has a single database, so fixtures take turns at it.
"""

import os

import hypothesis
import pytest
from support import SAMPLE, OtherServer, Server

import graphrec

# Shrinking a failure against a real server takes many minutes.
PHASES = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, phases=PHASES
)
hypothesis.settings.load_profile("seeded")

LARGE_STORES = 3
OF_THE_PRIVATE_SERVER = {
    "test_private_server.py",
    "test_interruptions.py",
    "test_browser.py",
}

# Whatever the developer's own store is, tests never see it. The cache of downloads is
# shared.
for name in list(os.environ):
    if name.startswith(("GRAPHREC_", "NEO4J_")) and name not in (
        "GRAPHREC_CACHE",
        "GRAPHREC_MAVEN_URL",
    ):
        del os.environ[name]

# The tests' servers live too briefly to repay Java's optimising compiler.
os.environ["JAVA_TOOL_OPTIONS"] = (
    "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m "
    "-XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=500 "
    "-XX:Tier3CompileThreshold=6000 "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


def pytest_addoption(parser):
    parser.addoption(
        "--throwaway-neo4j",
        metavar="URI",
        help="Run the tests of Cypher there, deleting all that it holds.",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    return 0 if config.getoption("--throwaway-neo4j") else 2


def turn_of(test):
    """Tests of small stores run first, and then those that share a larger one.

    A larger store has vector indexes. Whenever one is made or dropped, Neo4j takes
    seconds to plan the statements again.
    """
    if test.get_closest_marker("kills_the_server"):
        return LARGE_STORES + 1
    if test.get_closest_marker("large_store"):
        return LARGE_STORES
    if "sample_to_change" in test.fixturenames:
        return 2
    return 1 if "sample" in test.fixturenames else 0


def process_of(test):
    """Two processes run the tests, each with a server of its own."""
    has_small_store = "server" in test.fixturenames and turn_of(test) != LARGE_STORES
    return "small stores" if has_small_store else "the rest"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    items.sort(key=turn_of)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(process_of(item)))
    if config.getoption("--throwaway-neo4j"):
        items[:] = [
            item
            for item in items
            if "server" in item.fixturenames
            and item.path.name not in OF_THE_PRIVATE_SERVER
        ]


@pytest.fixture(scope="session", autouse=True)
def default_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("default-home")
    os.environ["GRAPHREC_HOME"] = str(home)
    yield home
    graphrec.connect(home).stop()


@pytest.fixture(scope="session")
def server(tmp_path_factory, pytestconfig):
    home, uri = (
        tmp_path_factory.mktemp("home"),
        pytestconfig.getoption("--throwaway-neo4j"),
    )
    with OtherServer(home, uri) if uri else Server(home) as running:
        yield running


@pytest.fixture
def store(server):
    """An empty store."""
    server.wipe()
    return server.store


@pytest.fixture
def sample(server):
    """The sample's files, loaded as real data and trained.

    Tests that take it must leave it as it is.
    """
    return server.holding("sample", *SAMPLE)


@pytest.fixture
def sample_to_change(sample, server):
    yield sample
    server.release()
