"""A sweep's two charts: the score, and the recovered tokens, against the width. Both are legible on a phone."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from hashlang.workflow.sweeping.choice import Choice, Point

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # safe for the colour-blind
_MARKERS = "os^Dv"
_GREY = "#555555"
_BY: dict[str, dict[str, Any]] = {
    "hash": {},
    "frequency": {"linestyle": "-.", "markerfacecolor": "white", "alpha": 0.7},
}
_RING: dict[str, Any] = {"color": _GREY, "linestyle": "", "marker": "o", "markersize": 14, "markerfacecolor": "none"}
_DODGE = 0.012  # of the axis, between lines, so that their bars do not hide each other
_MOST_LEVEL_TICKS = 6
_LEGEND_CHARACTERS = 56


def score_chart(choice: Choice) -> Figure:
    scale, chosen = 1 if choice.metric.is_loss else 100, choice.recommended
    majority = scale * choice.metric.uninformed(chosen.score.counts)
    figure = Figure(layout="constrained")
    axes = figure.add_subplot()
    for points, places, style in _lines(choice):
        scores = scale * np.array([choice.value(point) for point in points])
        costs = [choice.cost(point) for point in points]
        ends = np.array([(cost.low, cost.difference, cost.high) for cost in costs], np.float64)  # None becomes NaN
        axes.errorbar(places, scores, scale * np.abs(np.diff(ends).T), capsize=2, markersize=4, **style)
        if unhashed := choice.unhashed(points[0]):
            axes.axhline(scale * choice.value(unhashed), color=style["color"], linestyle="--", linewidth=1)
        if chosen in points:
            axes.plot(places[points.index(chosen)], scores[points.index(chosen)], **_RING)
    axes.set_ylabel(choice.metric.title + ("" if choice.metric.is_loss else " (%)"))
    _line_apart(figure, axes, majority).axhline(majority, color=_GREY, linestyle=":")
    keys = {
        "hashed": _key(marker="o"),
        "most frequent": _key(marker="o", **_BY["frequency"]),
        "no hashing": _key(linestyle="--"),
        "majority label": _key(linestyle=":"),
        "recommended": _key(**_RING),
    }
    return _finished(figure, choice, keys)


def recovery_chart(choice: Choice) -> Figure:
    figure = Figure(layout="constrained")
    axes = figure.add_subplot()
    for points, places, style in _lines(choice):
        axes.plot(places, np.array([choice.recovered(point) for point in points], np.float64), **style)
        if (control := choice.control(points[0])) is not None:
            axes.axhline(control, color=style["color"], linestyle=":")
    most = max(1, *(len(choice.truth(point)) for point in choice.points))
    axes.set(ylabel=f"of the {most} best tokens, recovered", ylim=(-0.03 * most, 1.03 * most))
    return _finished(figure, choice, {"frequency control": _key(linestyle=":")})


def _key(**style: Any) -> Line2D:
    style.setdefault("color", _GREY)
    return Line2D([], [], **style)


def _widths(choice: Choice) -> list[int]:
    return sorted({point.trial.width for point in choice.points if point.trial.width})


def _style(number: int) -> dict[str, Any]:
    return {"color": _COLOURS[number % len(_COLOURS)], "marker": _MARKERS[number % len(_MARKERS)]}


def _lines(choice: Choice) -> Iterator[tuple[list[Point], np.ndarray, dict[str, Any]]]:
    """For each series and `hash.by`: its points, their places on the axis, and its style."""
    count, span = len(_BY) * len(choice.series), max(np.ptp(np.log2(_widths(choice))), 1)
    shifts = iter((np.arange(count) - (count - 1) / 2) * span * _DODGE * min(1, 5 / count))
    for number, own in enumerate(choice.series.values()):
        for (by, style), shift in zip(_BY.items(), shifts, strict=False):
            if points := [point for point in own if point.trial.by == by]:
                yield points, np.log2([point.trial.width or 0 for point in points]) + shift, _style(number) | style


def _line_apart(figure: Figure, axes: Axes, level: float) -> Axes:
    """Where to draw a line: in a strip of its own if it lies so far off that it would flatten the scores."""
    low, high = axes.get_ylim()
    if low - (high - low) / 4 <= level <= high + (high - low) / 4:
        axes.set_ylim(min(low, level - 0.05 * (high - low)), max(high, level + 0.05 * (high - low)))
        return axes
    is_below = level < low
    grid = figure.add_gridspec(2, 1, height_ratios=(12, 1) if is_below else (1, 12))
    axes.set_subplotspec(grid[0 if is_below else 1])
    strip = figure.add_subplot(grid[1 if is_below else 0], sharex=axes)
    strip.set_ylim(level - 1, level + 1)
    strip.set_yticks([level], [f"{level:.3g}"])
    return strip


def _finished(figure: Figure, choice: Choice, keys: dict[str, Line2D]) -> Figure:
    widths = _widths(choice)
    places = np.log2(widths)
    margin = 0.06 * max(np.ptp(places), 2)
    is_crowded = len(widths) > 1 and np.ptp(places) / np.diff(places).min() >= _MOST_LEVEL_TICKS
    for axes in figure.axes:
        axes.set_xticks(places, [str(width) for width in widths], rotation=90 * is_crowded)
        axes.set(xlabel="width (buckets)", xlim=(places[0] - margin, places[-1] + margin))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.label_outer()
    if len(choice.series) > 1:
        names = (textwrap.fill(name, _LEGEND_CHARACTERS, max_lines=3) for name in choice.series)
        keys = {name: _key(**_style(number)) for number, name in enumerate(names)} | keys
    columns = max(1, _LEGEND_CHARACTERS // (max(map(len, keys)) + 4))
    legend = figure.legend(keys.values(), keys, loc="outside lower center", ncols=columns, frameon=False, fontsize=9)
    for text in legend.get_texts():
        text.set_parse_math(False)
    figure.set_size_inches(5.2, 3.4 + 0.2 * sum(name.count("\n") + 1 for name in keys) / columns)
    return figure
