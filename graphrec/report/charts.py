"""Three kinds of chart, as HTML and SVG that need no script."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

# The size of an SVG chart, and its margins.
WIDTH = 480
HEIGHT = 230
LEFT = 52
RIGHT = 14
TOP = 10
BOTTOM = 26
MOST_LABELS = 8
MOST_TICKS = 5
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


def columns(labels: Sequence[str], values: Sequence[float]) -> str:
    """A column chart."""
    frame = _Frame(labels, max(values))
    width = COLUMN_WIDTH * frame.step
    shapes = []
    for place, (label, value) in enumerate(zip(labels, values, strict=True)):
        left, top = frame.x(place) - width / 2, frame.y(value)
        shapes.append(
            f'<rect class="s0" x="{left:.1f}" y="{top:.1f}" '
            f'width="{width:.1f}" height="{frame.y(0) - top:.1f}">'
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
    points, shapes = [], []
    for place, mark in enumerate(marks):
        x, y = f"{frame.x(place):.1f}", f"{frame.y(mark.value):.1f}"
        points.append(f"{x},{y}")
        if mark.low is not None and mark.high is not None:
            low, high = frame.y(max(mark.low, 0)), frame.y(mark.high)
            shapes.append(f'<line x1="{x}" x2="{x}" y1="{low:.1f}" y2="{high:.1f}"/>')
        tip = f"<title>{escape(name)}, {escape(mark.label)}: {mark.value:.3f}</title>"
        shapes.append(f'<circle cx="{x}" cy="{y}" r="3">{tip}</circle>')
    return f'<polyline points="{" ".join(points)}"/>{"".join(shapes)}'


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
        self.step = (WIDTH - LEFT - RIGHT) / len(labels)
        power = 10 ** math.floor(math.log10((highest or 1) / (MOST_TICKS - 1)))
        round_numbers = (power * factor for factor in (1, 2, 5, 10))
        self._tick = next(
            tick for tick in round_numbers if highest / tick <= MOST_TICKS
        )
        self._ticks = max(math.ceil(highest / self._tick), 1)

    def x(self, place: int) -> float:
        return LEFT + (place + 0.5) * self.step

    def y(self, value: float) -> float:
        share = value / (self._tick * self._ticks)
        return float(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM))

    def around(self, shapes: Iterable[str]) -> str:
        """The whole SVG: the grid, the labels and these shapes."""
        axes = []
        for number in range(self._ticks + 1):
            value = number * self._tick
            y = self.y(value)
            axes.append(
                f'<path class="grid" d="M{LEFT} {y:.1f}H{WIDTH - RIGHT}"/>'
                f'<text x="{LEFT - 6}" y="{y + 4:.1f}" text-anchor="end">'
                f"{value:,.10g}</text>"
            )
        stride = math.ceil(len(self._labels) / MOST_LABELS)
        for place in range(0, len(self._labels), stride):
            axes.append(
                f'<text x="{self.x(place):.1f}" y="{HEIGHT - 8}" text-anchor="middle">'
                f"{escape(self._labels[place])}</text>"
            )
        return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}">{"".join([*axes, *shapes])}</svg>'
