"""Rewrite graphrec/server/jars.txt. Needs Maven: python tools/pin_jars.py NEO4J_VERSION BROWSER_VERSION"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>graphrec</groupId><artifactId>server</artifactId><version>1</version><dependencies>
<dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{}</version></dependency>
<dependency><groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{}</version></dependency>
</dependencies></project>"""


def pinned(dependency: str) -> str:
    """Turn Maven's `group:artifact:jar[:classifier]:version:scope:path` into a line of the list."""
    group, artifact, _, *classifier, version, _, path = dependency.split()[0].split(":")
    digest = hashlib.sha256(Path(path).read_bytes()).hexdigest()
    return f"{':'.join([group, artifact, version, *classifier])} {digest}\n"


def main(neo4j: str, browser: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(neo4j, browser))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=list"]
        subprocess.run(["mvn", "--quiet", "--batch-mode", "dependency:list", *options], cwd=folder, check=True)
        lines = [pinned(line) for line in Path(folder, "list").read_text().splitlines() if ":jar:" in line]
    (Path(__file__).parents[1] / "graphrec/server/jars.txt").write_text("".join(sorted(lines)))


if __name__ == "__main__":
    main(*sys.argv[1:])
