"""Rewrite graphrec/server/jars.txt. Needs Maven: python tools/pin_jars.py NEO4J_VERSION BROWSER_VERSION"""

import hashlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>graphrec</groupId><artifactId>server</artifactId><version>1</version>
<dependencies>{}</dependencies></project>"""
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"


def resolve(*wanted: str) -> Iterator[tuple[str, Path]]:
    """The coordinates and file of each jar that these `group:artifact:version` need at run time."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(
            POM.format("".join(DEPENDENCY.format(*each.split(":")) for each in wanted))
        )
        options = [
            "-DincludeScope=runtime",
            "-DoutputAbsoluteArtifactFilename=true",
            "-DoutputFile=list",
        ]
        subprocess.run(
            ["mvn", "--quiet", "--batch-mode", "dependency:list", *options],
            cwd=folder,
            check=True,
        )
        lines = [
            line
            for line in Path(folder, "list").read_text().splitlines()
            if ":jar:" in line
        ]
    for line in lines:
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
    (Path(__file__).parents[1] / "graphrec/server/jars.txt").write_text(
        "".join(sorted(lines))
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
