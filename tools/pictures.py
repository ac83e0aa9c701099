"""Remake the README's pictures from the sample. Needs Chromium and the dev extra.

Usage: python tools/pictures.py
"""

import os
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path

import graphrec

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from chromium import log_in, visit  # noqa: E402

PICTURES = ROOT / "docs/pictures"
COMMAND = 'graphrec recommend --liked "Portal 2" --liked "Stardew Valley" --top 8'
STYLE = (
    "display:inline-block;margin:0;padding:18px;"
    "background:#1d2433;color:#e8ebf2;font:14px/1.45 monospace"
)


def terminal(home: str) -> None:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.check_output(
        COMMAND,
        shell=True,
        text=True,
        env=os.environ | {"GRAPHREC_HOME": home, "PATH": path},
    )
    with visit(viewport={"width": 1400, "height": 600}) as seen:
        session = f"<b>$ {escape(COMMAND)}</b>\n\n{escape(printed)}"
        seen.page.set_content(f'<pre style="{STYLE}">{session}</pre>')
        seen.page.locator("pre").screenshot(path=PICTURES / "terminal.png")


def browser(store: graphrec.Store) -> None:
    login = store.browser("u1")
    with visit(viewport={"width": 1366, "height": 650}) as seen:
        page = seen.page
        log_in(page, login)
        frame = page.get_by_test_id("frame").first
        frame.locator("g.node", has_text="u1").wait_for()
        page.locator("pre[data-query=recommendations]").click()
        frame.locator("g.node", has_text="#10").wait_for(timeout=60_000)
        page.wait_for_timeout(3000)  # The layout settles.
        page.screenshot(path=PICTURES / "browser.png")


def game_map(store: graphrec.Store, report: Path) -> None:
    store.report(report)
    with visit(viewport={"width": 1100, "height": 900}) as seen:
        seen.page.goto(report.as_uri())
        seen.page.wait_for_timeout(500)
        seen.page.locator("#map").screenshot(path=PICTURES / "map.png")


def main() -> None:
    os.environ.pop("GRAPHREC_URI", None)
    with tempfile.TemporaryDirectory() as home, graphrec.connect(home) as store:
        try:
            store.load_sample()
            terminal(home)
            browser(store)
            game_map(store, Path(home, "report.html"))
        finally:
            store.stop()


if __name__ == "__main__":
    main()
