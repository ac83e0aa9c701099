"""The commands of docs/shop.md, on the files that the page shows."""

import json
import re
import shlex

import polars as pl
from support import ROOT

PAGE = (ROOT / "docs/shop.md").read_text(encoding="utf-8")


def run_commands(server, serve, folder):
    """What each command printed."""
    printed = {}
    for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL):
        for line in block.splitlines():
            command, _, file = line.partition(" > ")
            program, *arguments = shlex.split(command)
            if line == "graphrec serve &":
                client = serve(server.store)
            elif program == "curl":
                (address,) = arguments
                answer = client.get(address.removeprefix("http://127.0.0.1:8000"))
                printed[line] = answer.raise_for_status().text
            else:
                done = server.run(*arguments)
                assert (program, done.returncode) == ("graphrec", 0), done.stderr
                printed[line] = done.stdout
            if file:
                (folder / file).write_text(printed[line], encoding="utf-8")
    return printed


def test_the_page_runs_a_shop(store, server, serve, tmp_path, monkeypatch):
    def output(words):
        (found,) = (text for line, text in printed.items() if words in line)
        return found

    def mailed(file, user):
        return set(pl.read_csv(file).filter(user=user)["game"])

    for name, text in re.findall(r"`(\S+)`\n\n```csv\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    printed = run_commands(server, serve, tmp_path)

    assert "Braid" in output("recommend ann")
    assert "Celeste" not in output("recommend ann")
    assert re.search(r"1 +Hades .* 3 players since", output("trending --top"))
    assert mailed("mail.csv", "ann") == {"hades", "celeste", "well"}
    assert mailed("next-mail.csv", "ann") == set()
    assert mailed("next-mail.csv", "eve").isdisjoint(mailed("mail.csv", "eve"))
    assert "mail.csv" in output("evaluate")
    assert "kart" not in output("/similar")
    assert json.loads(output("newcomer"))["fallback"]
    assert json.loads(output("/trending"))["games"][0]["game"] == "well"
    assert store.status().users == 4
    assert store.explain("eve", "braid").why_not == "it is out of stock"
