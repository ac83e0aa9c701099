import ast
import re

import pytest
from support import ROOT

PACKAGE = ROOT / "graphrec"
# Any layer may import the plain types and core/.
MAY_IMPORT = {
    "read": set(),
    "learn": set(),
    "methods": {"learn"},
    "evaluate": {"learn", "methods"},
    "server": set(),
    "graph": set(),
    "report": set(),
    "api": {"read", "learn", "methods", "evaluate", "server", "graph", "report"},
    "web": {"api"},
    "cli": {"api", "web"},
}


def imported_by(files):
    return {name for file in files for name in re.findall(r"(?:from|import) graphrec\.(\w+)", file.read_text("utf-8"))}


@pytest.mark.parametrize("layer", sorted({file.parent.name for file in PACKAGE.glob("*/__init__.py")} - {"core"}))
def test_a_layer_imports_only_those_below_it(layer):
    assert imported_by((PACKAGE / layer).glob("*.py")) & MAY_IMPORT.keys() <= {layer, *MAY_IMPORT[layer]}


def test_the_plain_types_import_no_layer():
    assert imported_by([*PACKAGE.glob("[a-z]*.py"), *PACKAGE.glob("core/*.py")]).isdisjoint(MAY_IMPORT)


def strings_passed(file):
    """The strings that a file hands to a function or keeps under a name, whole. Comments and docstrings are neither."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if not isinstance(node, ast.Expr | ast.JoinedStr):
            yield from (child.value for child in ast.iter_child_nodes(node) if isinstance(child, ast.Constant))


def test_every_statement_is_used():
    # Only these layers run statements, and they run all of schema/ and guide/ by listing the folder.
    files = [file for layer in ("graph", "api", "report") for file in (PACKAGE / layer).glob("*.py")]
    used = {string for file in files for string in strings_passed(file)}
    statements = [file.relative_to(ROOT / "cypher").with_suffix("") for file in ROOT.glob("cypher/**/*.cypher")]
    named = {path.as_posix() for path in statements if path.parts[0] not in ("schema", "guide")}
    assert named - used == set()
