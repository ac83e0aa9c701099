"""Three kinds of chart, as HTML and SVG that need no script.

Places in an SVG are percentages of its size. It has no viewBox, which would shrink its
text along with the screen.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

MOST_LABELS = 8
MOST_TICKS = 5
# A phone fits so many characters along the bottom. Labels that need more are slanted.
NARROW_CHARACTERS = 36
# A column's width, as a share of the distance between two.
COLUMN_WIDTH = 0.84


class Mark(NamedTuple):
    """One value of a chart, with the ends of its interval where it has one."""

    label: str
    value: float
    low: float | None = None
    high: float | None = None


def figure(title: str, note: str, body: str) -> str:
    return f"<figure><h3>{escape(title)}</h3><p>{escape(note)}</p>{body}</figure>"


def glossary(meanings: Mapping[str, str]) -> str:
    """What the names in a chart mean."""
    entries = (
        f"<dt>{escape(name)}</dt><dd>{escape(meaning)}</dd>"
        for name, meaning in meanings.items()
    )
    return f"<dl>{''.join(entries)}</dl>"


def columns(labels: Sequence[str], values: Sequence[float]) -> str:
    """A column chart."""
    frame = _Frame(labels, max(values))
    width = COLUMN_WIDTH * frame.step
    shapes = []
    for place, (label, value) in enumerate(zip(labels, values, strict=True)):
        left, top = frame.x(place) - width / 2, frame.y(value)
        shapes.append(
            f'<rect class="s0" x="{left:.2%}" y="{top:.2%}" '
            f'width="{width:.2%}" height="{1 - top:.2%}">'
            f"<title>{escape(label)}: {value:,}</title></rect>"
        )
    return frame.around(shapes)


def lines(series: Mapping[str, Sequence[Mark]]) -> str:
    """A line chart. Every series has marks with the same labels."""
    first = next(iter(series.values()))
    highest = max(mark.high or mark.value for each in series.values() for mark in each)
    frame = _Frame([mark.label for mark in first], highest)
    shapes, legend = [], []
    # report.css gives each of the classes s0, s1 and so on a colour.
    for number, (name, marks) in enumerate(series.items()):
        shapes.append(f'<g class="s{number}">{_line(frame, name, marks)}</g>')
        legend.append(f'<span class="s{number}"><i></i>{escape(name)}</span>')
    chart = frame.around(shapes)
    if len(series) > 1:
        chart += f'<div class="legend">{"".join(legend)}</div>'
    return chart


def _line(frame: "_Frame", name: str, marks: Sequence[Mark]) -> str:
    """One series: its line, and for each mark an interval and a dot with a tooltip."""
    points = [(frame.x(place), frame.y(mark.value)) for place, mark in enumerate(marks)]
    shapes = [_stroke("trend", *start, *end) for start, end in pairwise(points)]
    for (x, y), mark in zip(points, marks, strict=True):
        if mark.low is not None and mark.high is not None:
            low, high = frame.y(max(mark.low, 0)), frame.y(mark.high)
            shapes.append(_stroke("range", x, low, x, high))
        tip = f"<title>{escape(name)}, {escape(mark.label)}: {mark.value:.3f}</title>"
        shapes.append(f'<circle cx="{x:.2%}" cy="{y:.2%}" r="3.5">{tip}</circle>')
    return "".join(shapes)


def _stroke(css_class: str, x1: float, y1: float, x2: float, y2: float) -> str:
    ends = f'x1="{x1:.2%}" y1="{y1:.2%}" x2="{x2:.2%}" y2="{y2:.2%}"'
    return f'<line class="{css_class}" {ends}/>'


def bars(marks: Sequence[Mark], number_format: str) -> str:
    """A horizontal bar for each mark. Values can be negative."""
    numbers = [each for mark in marks for each in (mark.value, mark.low, mark.high)]
    ends = [0, *(each for each in numbers if each is not None)]
    least = min(ends)
    span = (max(ends) - least) or 1

    def segment(css_class: str, start: float, end: float) -> str:
        left = (min(start, end) - least) / span
        width = abs(start - end) / span
        return f'<i class="{css_class}" style="left:{left:.1%};width:{width:.1%}"></i>'

    rows = []
    for mark in marks:
        track = segment("bar", 0, mark.value)
        if mark.low is not None and mark.high is not None:
            track += segment("interval", mark.low, mark.high)
        rows.append(
            f"<span>{escape(mark.label)}</span><span class=track>{track}</span>"
            f"<b>{mark.value:{number_format}}</b>"
        )
    return f'<div class="bars">{"".join(rows)}</div>'


class _Frame:
    """The axes: labels along the bottom, and round numbers from zero up the side."""

    def __init__(self, labels: Sequence[str], highest: float) -> None:
        self._labels = labels
        # The distance between two labels.
        self.step = 1 / len(labels)
        power = 10 ** math.floor(math.log10((highest or 1) / (MOST_TICKS - 1)))
        round_numbers = (power * factor for factor in (1, 2, 5, 10))
        self._tick = next(
            tick for tick in round_numbers if highest / tick <= MOST_TICKS
        )
        self._ticks = max(math.ceil(highest / self._tick), 1)

    def x(self, place: int) -> float:
        """A label's place, from 0 at the left to 1."""
        return (place + 0.5) * self.step

    def y(self, value: float) -> float:
        """A value's place, from 0 at the top to 1."""
        return float(1 - value / (self._tick * self._ticks))

    def around(self, shapes: Iterable[str]) -> str:
        """The whole chart: the grid, the labels and these shapes."""
        axes = []
        values = [number * self._tick for number in range(self._ticks + 1)]
        numbers = [f"{value:,.10g}" for value in values]
        for value, number in zip(values, numbers, strict=True):
            y = self.y(value)
            axes.append(_stroke("grid", 0, y, 1, y))
            axes.append(f'<text class="side" y="{y:.2%}" dx="-6">{number}</text>')

        stride = math.ceil(len(self._labels) / MOST_LABELS)
        places = range(0, len(self._labels), stride)
        characters = len(places) * max(map(len, self._labels))
        css_class = "bottom slanted" if characters > NARROW_CHARACTERS else "bottom"
        for place in places:
            axes.append(
                f'<text class="{css_class}" x="{self.x(place):.2%}" y="100%" dy="18">'
                f"{escape(self._labels[place])}</text>"
            )
        margin = max(map(len, numbers)) + 1
        return (
            f'<div class="chart" style="padding-left:{margin}ch">'
            f"<svg>{''.join([*axes, *shapes])}</svg></div>"
        )
