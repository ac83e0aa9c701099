"""Rewrite graphrec/server/jars.txt, which pins each jar's SHA-256. Needs Maven.

Usage: python tools/pin_jars.py NEO4J_VERSION BROWSER_VERSION
"""

import hashlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>graphrec</groupId><artifactId>server</artifactId><version>1</version>
<dependencies>{}</dependencies></project>"""
DEPENDENCY = """<dependency>
<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
</dependency>"""
LIST_DEPENDENCIES = (
    "mvn",
    "--quiet",
    "--batch-mode",
    "dependency:list",
    "-DincludeScope=runtime",
    "-DoutputAbsoluteArtifactFilename=true",
    "-DoutputFile=list",
)
JARS = Path(__file__).parents[1] / "graphrec/server/jars.txt"


def resolve(*wanted: str) -> Iterator[tuple[str, Path]]:
    """The coordinates and file of each jar that these `group:artifact:version` need."""
    dependencies = "".join(DEPENDENCY.format(*each.split(":")) for each in wanted)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(dependencies))
        subprocess.run(LIST_DEPENDENCIES, cwd=folder, check=True)
        lines = Path(folder, "list").read_text().splitlines()
    for line in lines:
        if ":jar:" not in line:
            continue
        # It is group:artifact:jar[:classifier]:version:scope:path.
        group, artifact, _, *classifier, version, _, path = line.split()[0].split(":")
        yield ":".join([group, artifact, version, *classifier]), Path(path)


def main(neo4j: str, browser: str) -> None:
    jars = resolve(
        f"org.neo4j:neo4j:{neo4j}", f"org.neo4j.client:neo4j-browser:{browser}"
    )
    lines = [
        f"{name} {hashlib.sha256(path.read_bytes()).hexdigest()}\n"
        for name, path in jars
    ]
    JARS.write_text("".join(sorted(lines)))


if __name__ == "__main__":
    main(*sys.argv[1:])
