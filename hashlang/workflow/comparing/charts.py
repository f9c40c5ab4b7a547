"""A sweep's two charts: the score, and the recovered tokens, against the width."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from hashlang.workflow.comparing.choosing import Choice, Point

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # safe for the colour-blind
_MARKERS = "os^Dv"
_GREY = "#555555"
_DODGE = 0.012  # of the axis, between series, so that their bars do not hide each other
_MOST_LEVEL_TICKS = 8


def score_chart(choice: Choice) -> Figure:
    scale, chosen = 1 if choice.metric.is_loss else 100, choice.recommended
    majority = scale * choice.uninformed(chosen)
    figure = _figure(choice)
    axes = figure.add_subplot()
    for points, places, style in _series(choice):
        scores = scale * np.array([choice.value(point) for point in points])
        costs = [choice.cost(point) for point in points]
        ends = np.array([(cost.low, cost.difference, cost.high) for cost in costs], np.float64)  # None becomes NaN
        axes.errorbar(places, scores, scale * np.abs(np.diff(ends).T), capsize=3, **style)
        if reference := choice.reference(points[0]):
            axes.axhline(scale * choice.value(reference), color=style["color"], linestyle="--", linewidth=1.2)
        if chosen in points:
            at = points.index(chosen)
            axes.plot(places[at], scores[at], "o", markersize=15, markerfacecolor="none", color=_GREY)
    axes.set_ylabel(f"validation {choice.metric.title}" + ("" if choice.metric.is_loss else " (%)"))
    _line_apart(figure, axes, majority).axhline(majority, color=_GREY, linestyle=":")
    keys = {
        "no hashing": Line2D([], [], color=_GREY, linestyle="--"),
        "majority label": Line2D([], [], color=_GREY, linestyle=":"),
        "recommended": Line2D([], [], color=_GREY, linestyle="", marker="o", markersize=11, markerfacecolor="none"),
    }
    return _finished(figure, choice, keys)


def recovery_chart(choice: Choice) -> Figure:
    figure = _figure(choice)
    axes = figure.add_subplot()
    for points, places, style in _series(choice):
        axes.plot(places, np.array([choice.recovered(point) for point in points], np.float64), **style)
        if (control := choice.control(points[0])) is not None:
            axes.axhline(control, color=style["color"], linestyle=":")
    most = max(1, *(len(choice.truth(point)) for point in choice.points))
    axes.set(ylabel=f"of the {most} best tokens, recovered", ylim=(-0.03 * most, 1.03 * most))
    return _finished(figure, choice, {"frequency control": Line2D([], [], color=_GREY, linestyle=":")})


def _figure(choice: Choice) -> Figure:
    return Figure(figsize=(8, 4 + 0.22 * len(choice.series)), layout="constrained")


def _widths(choice: Choice) -> list[int]:
    return sorted({point.width for point in choice.points if point.width})


def _style(number: int) -> dict[str, Any]:
    return {"color": _COLOURS[number % len(_COLOURS)], "marker": _MARKERS[number % len(_MARKERS)]}


def _series(choice: Choice) -> Iterator[tuple[list[Point], np.ndarray, dict[str, Any]]]:
    """Each one's hashed points, their places on the axis, and its style."""
    count, span = len(choice.series), max(np.ptp(np.log2(_widths(choice))), 1)
    for number, own in enumerate(choice.series.values()):
        if points := [point for point in own if point.width]:
            shift = (number - (count - 1) / 2) * span * _DODGE * min(1, 5 / count)
            yield points, np.log2([point.width or 0 for point in points]) + shift, _style(number)


def _line_apart(figure: Figure, axes: Axes, level: float) -> Axes:
    """Where to draw a line: in a strip of its own if it lies so far off that it would flatten the scores."""
    low, high = axes.get_ylim()
    if low - (high - low) <= level <= high + (high - low):
        axes.set_ylim(min(low, level - 0.05 * (high - low)), max(high, level + 0.05 * (high - low)))
        return axes
    is_below = level < low
    grid = figure.add_gridspec(2, 1, height_ratios=(9, 1) if is_below else (1, 9))
    axes.set_subplotspec(grid[0 if is_below else 1])
    strip = figure.add_subplot(grid[1 if is_below else 0], sharex=axes)
    strip.set_ylim(level - 1, level + 1)
    strip.set_yticks([level], [f"{level:.3g}"])
    return strip


def _finished(figure: Figure, choice: Choice, keys: dict[str, Line2D]) -> Figure:
    widths = _widths(choice)
    places = np.log2(widths)
    margin = 0.06 * max(np.ptp(places), 2)
    for axes in figure.axes:
        rotation = 45 if len(widths) > _MOST_LEVEL_TICKS else 0
        axes.set_xticks(places, [f"{width:,}" for width in widths], rotation=rotation)
        axes.set(xlabel="width (buckets)", xlim=(places[0] - margin, places[-1] + margin))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.label_outer()
    keys = {name: Line2D([], [], **_style(number)) for number, name in enumerate(choice.series)} | keys
    columns = max(1, min(4, 90 // (max(map(len, keys)) + 5)))
    legend = figure.legend(keys.values(), keys, loc="outside lower center", ncols=columns, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure
