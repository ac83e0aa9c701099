"""The HTML, CSS and scripts in the folder pages/."""

from importlib import resources


def page_file(name: str) -> str:
    file = resources.files("graphrec.report").joinpath("pages", name)
    return file.read_text(encoding="utf-8")
