import re

import pytest
from support import ROOT

PACKAGE = ROOT / "graphrec"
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


@pytest.mark.parametrize("layer", sorted(file.parent.name for file in PACKAGE.glob("*/__init__.py")))
def test_a_layer_imports_only_those_below_it(layer):
    assert imported_by((PACKAGE / layer).glob("*.py")) & MAY_IMPORT.keys() <= {layer, *MAY_IMPORT[layer]}


def test_the_plain_types_import_no_layer():
    assert imported_by(PACKAGE.glob("[a-z]*.py")).isdisjoint(MAY_IMPORT)


def test_every_statement_is_used():
    source = "".join(file.read_text("utf-8") for file in PACKAGE.rglob("*.py"))
    named = [*ROOT.glob("cypher/*.cypher"), *ROOT.glob("cypher/communities/*.cypher")]
    assert [file.name for file in named if f'{file.stem}"' not in source] == []
