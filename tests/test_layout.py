import ast
import re

import pytest
from support import ROOT

PACKAGE = ROOT / "graphrec"
FOUNDATIONS = {"system", "arrays", "core"}
MAY_IMPORT = {
    "system": set(),
    "arrays": set(),
    "core": {"system", "arrays"},
    "read": FOUNDATIONS,
    "backup": FOUNDATIONS,
    "server": FOUNDATIONS,
    "rank": FOUNDATIONS,
    "learn": FOUNDATIONS | {"rank"},
    "explore": FOUNDATIONS | {"learn"},
    "methods": FOUNDATIONS | {"rank"},
    "evaluate": FOUNDATIONS | {"read", "learn", "rank", "methods"},
    "graph": FOUNDATIONS | {"backup"},
    "report": FOUNDATIONS | {"graph"},
    "api": FOUNDATIONS
    | {"read", "backup", "server", "rank", "learn", "explore", "methods"}
    | {"evaluate", "graph", "report"},
    "web": {"system", "api"},
    "cli": {"system", "api", "web", "read"},
}
LAYERS = sorted(file.parent.name for file in PACKAGE.glob("*/__init__.py"))


def modules(*layers):
    return [file for layer in layers for file in (PACKAGE / layer).rglob("*.py")]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    source = "".join(file.read_text("utf-8") for file in modules(layer))
    imported = set(re.findall(r"(?:from|import) graphrec\.(\w+)", source))
    assert imported & set(LAYERS) <= {layer, *MAY_IMPORT[layer]}


def test_only_the_public_types_lie_at_the_top():
    loose = {file.stem for file in PACKAGE.glob("[a-z]*.py")}
    assert loose == {"errors", "evaluation", "options", "progress", "results"}


def strings_passed(file):
    """The whole strings that a file uses, which leaves out comments and docstrings."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if not isinstance(node, ast.Expr | ast.JoinedStr):
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.Constant):
                    yield child.value


def named_statements():
    """All but those of schema/ and guide/, which are run by listing the folder."""
    folder = ROOT / "cypher"
    paths = [file.relative_to(folder) for file in folder.rglob("*.cypher")]
    return {
        path.with_suffix("").as_posix()
        for path in paths
        if path.parts[0] not in ("schema", "guide")
    }


def test_every_statement_is_used():
    used = {string for file in modules("graph") for string in strings_passed(file)}
    assert named_statements() - used == set()


def test_only_the_graph_layer_runs_statements():
    others = modules(*set(LAYERS) - {"graph"})
    used = {string for file in others for string in strings_passed(file)}
    # Browser's guide shows the ranking statement.
    assert named_statements() & used == {"recommend"}
