"""Three kinds of chart, as HTML and SVG that need no script."""

import math
from collections.abc import Iterable, Sequence
from html import escape

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 480, 230, 52, 14, 10, 26
MOST_LABELS = 8

# A label, a value, and the ends of its interval where it has one.
Mark = tuple[str, float, float | None, float | None]


def figure(title: str, note: str, body: str) -> str:
    return f"<figure><h3>{escape(title)}</h3><p>{escape(note)}</p>{body}</figure>"


def columns(labels: Sequence[str], values: Sequence[float]) -> str:
    frame = _Frame(labels, max(values))
    return frame.around(
        f'<rect class="s0" x="{frame.x(n) - 0.42 * frame.step:.1f}" y="{frame.y(value):.1f}" '
        f'width="{0.84 * frame.step:.1f}" height="{frame.y(0) - frame.y(value):.1f}">'
        f"<title>{escape(label)}: {value:,}</title></rect>"
        for n, (label, value) in enumerate(zip(labels, values, strict=True))
    )


def lines(series: dict[str, Sequence[Mark]]) -> str:
    """Each series has a mark for each of the same labels."""
    labels = [mark[0] for mark in next(iter(series.values()))]
    frame = _Frame(
        labels,
        max(high or value for marks in series.values() for _, value, _, high in marks),
    )
    shapes, legend = [], []
    for number, (name, marks) in enumerate(series.items()):
        points = " ".join(
            f"{frame.x(n):.1f},{frame.y(mark[1]):.1f}" for n, mark in enumerate(marks)
        )
        shapes.append(f'<g class="s{number}"><polyline points="{points}"/>')
        for n, (label, value, low, high) in enumerate(marks):
            x, tip = (
                f"{frame.x(n):.1f}",
                f"<title>{escape(name)}, {escape(label)}: {value:.3f}</title>",
            )
            if low is not None and high is not None:
                shapes.append(
                    f'<line x1="{x}" x2="{x}" y1="{frame.y(max(low, 0)):.1f}" y2="{frame.y(high):.1f}"/>'
                )
            shapes.append(
                f'<circle cx="{x}" cy="{frame.y(value):.1f}" r="3">{tip}</circle>'
            )
        shapes.append("</g>")
        legend.append(f'<span class="s{number}"><i></i>{escape(name)}</span>')
    return frame.around(shapes) + (
        f'<div class="legend">{"".join(legend)}</div>' if len(series) > 1 else ""
    )


def bars(marks: Sequence[Mark], form: str) -> str:
    """A row for each mark, with its value written in the format `form`. Values can be negative."""
    ends = [end for _, *numbers in marks for end in numbers if end is not None]
    least, span = min(0, *ends), (max(0, *ends) - min(0, *ends)) or 1

    def stretch(kind: str, one: float, other: float) -> str:
        left, width = (min(one, other) - least) / span, abs(one - other) / span
        return f'<i class="{kind}" style="left:{left:.1%};width:{width:.1%}"></i>'

    rows = (
        f"<span>{escape(label)}</span><span class=track>{stretch('bar', 0, value)}"
        f"{'' if low is None or high is None else stretch('interval', low, high)}</span><b>{value:{form}}</b>"
        for label, value, low, high in marks
    )
    return f'<div class="bars">{"".join(rows)}</div>'


class _Frame:
    """Labels along the bottom, and round numbers from zero up the side."""

    def __init__(self, labels: Sequence[str], highest: float) -> None:
        power = 10 ** math.floor(math.log10((highest or 1) / 4))
        self._tick = next(
            power * times for times in (1, 2, 5, 10) if highest / (power * times) <= 5
        )
        self._ticks = max(math.ceil(highest / self._tick), 1)
        self._labels, self.step = labels, (WIDTH - LEFT - RIGHT) / len(labels)

    def x(self, place: int) -> float:
        return LEFT + (place + 0.5) * self.step

    def y(self, value: float) -> float:
        return float(
            HEIGHT
            - BOTTOM
            - value / (self._tick * self._ticks) * (HEIGHT - TOP - BOTTOM)
        )

    def around(self, shapes: Iterable[str]) -> str:
        grid = (
            f'<path class="grid" d="M{LEFT} {self.y(value):.1f}H{WIDTH - RIGHT}"/>'
            f'<text x="{LEFT - 6}" y="{self.y(value) + 4:.1f}" text-anchor="end">{value:,.10g}</text>'
            for value in (n * self._tick for n in range(self._ticks + 1))
        )
        labels = (
            f'<text x="{self.x(n):.1f}" y="{HEIGHT - 8}" text-anchor="middle">{escape(self._labels[n])}</text>'
            for n in range(
                0, len(self._labels), math.ceil(len(self._labels) / MOST_LABELS)
            )
        )
        return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}">{"".join([*grid, *labels, *shapes])}</svg>'
