"""Scores and their differences as words, and as a table for a terminal or for Markdown."""

import json
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from hashlang.classifier.scoring.metrics import Metric
from hashlang.workflow.comparing.differences import Change

WIDTH = 100
_MOST_LABELS_NAMED = 5
_TEXT_COLUMNS = ("featurizer", "experiment", "scored on", "verdict")  # the others hold numbers


class Block(NamedTuple):
    title: str
    rows: Sequence[Sequence[str]]


def shown(value: Any) -> str:
    """A user's setting or label, with no character that a terminal would obey."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, str) and value.isprintable():
        return value
    return json.dumps(value, separators=(",", ":"), default=str)


def shown_settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{shown(key)}={shown(value)}" for key, value in settings.items())


def shown_labels(labels: Sequence[str]) -> str:
    more = len(labels) - _MOST_LABELS_NAMED
    return ", ".join(map(shown, labels[:_MOST_LABELS_NAMED])) + (f" and {more} more" if more > 0 else "")


def number(metric: Metric, value: float | None, sign: str = "") -> str:
    if value is None:
        return ""
    return f"{value:{sign}z.4f}" if metric.is_loss else f"{100 * value:{sign}z.2f}"


def score_header(metric: Metric) -> list[str]:
    return [metric.title, "difference", "95% interval", "verdict", "model kB"]


def score_cells(metric: Metric, score: float | None, change: Change, size: int | None) -> list[str]:
    difference, low, high = (number(metric, value, "+") for value in (change.difference, change.low, change.high))
    kilobytes = "" if size is None else f"{size / 1000:,.0f}"
    return [number(metric, score), difference, low and f"[{low}, {high}]", change.verdict or "", kilobytes]


def units(metric: Metric) -> str:
    title = metric.title[0].upper() + metric.title[1:]
    return f"{title} is better when lower." if metric.is_loss else f"{title} is in percent and differences in points."


def is_numeric(column: str) -> bool:
    return column not in _TEXT_COLUMNS


def wrapped(paragraphs: Iterable[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return [line for paragraph in paragraphs for line in wrapper.wrap(paragraph)]


def text_table(header: Sequence[str], blocks: Sequence[Block]) -> list[str]:
    rows = (row for block in blocks for row in block.rows)
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    layouts = [f"{'>' if is_numeric(name) else '<'}{width}" for name, width in zip(header, widths, strict=True)]

    def line(cells: Sequence[str]) -> str:
        return "  " + " ".join(map(format, cells, layouts)).rstrip()

    lines = [line(header), "-" * len(line(header))]
    for block in blocks:
        lines += [*wrapped([block.title]), *map(line, block.rows)]
    return lines


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    rule = ["--:" if is_numeric(name) else "---" for name in header]
    return ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (header, rule, *rows)]


def code(text: str) -> str:
    """Markdown in which a user's text is no link, markup or mention.

    >>> code("a"), code("`a`")
    ('`a`', '`` `a` ``')
    """
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    space = " " if "`" in text else ""
    return text and f"{fence}{space}{text}{space}{fence}"
