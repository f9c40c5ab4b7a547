"""Scores and their differences as words, and as the one table that the sweep and `compare` show."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tabulate import tabulate

from hashlang.classifier.scoring.metrics import METRICS, Metric
from hashlang.csv_files import visible
from hashlang.workflow.comparing.differences import DIGITS, Change, Score

_WIDTH = 100
_MOST_LABELS_NAMED = 5
_LONGEST_CELL = 18
_ACCURACY = METRICS["accuracy"]


class Row(NamedTuple):
    names: Mapping[str, str]  # by column, before the figures
    score: Score | None
    change: Change
    size: int | None  # of the model, in bytes
    tokens: str = ""  # how many it has of the other model's best
    is_marked: bool = False

    def cells(self, metric: Metric, tokens_column: str) -> dict[str, str]:
        values = self.score.values if self.score else {}
        return {
            **self.names,
            metric.title: number(metric, values.get(metric.name)),
            "difference": number(metric, self.change.difference, "+"),
            "95% interval": interval(metric, self.change),
            "verdict": self.change.verdict or "",
            "accuracy": number(_ACCURACY, values.get("accuracy")),  # a column of its own beside any other metric
            "model kB": kilobytes(self.size),
            tokens_column: self.tokens,
        }

    def as_json(self, metric: Metric) -> dict[str, Any]:
        score = self.score or Score({})
        return {
            "score": score.values.get(metric.name),
            **self.change._asdict(),
            "accuracy": score.values.get("accuracy"),
            "never_predicted": score.never_predicted,
            "model_bytes": self.size,
        }


@dataclass(frozen=True)
class Table:
    metric: Metric
    tokens_column: str
    blocks: Sequence[tuple[str, Sequence[Row]]]  # each with its title

    @property
    def _rows(self) -> list[Row]:
        return [row for _, rows in self.blocks for row in rows]

    @property
    def header(self) -> list[str]:
        return list(self._rows[0].cells(self.metric, self.tokens_column))

    @property
    def alignment(self) -> list[str]:
        return ["left" if name in (*self._rows[0].names, "verdict") else "right" for name in self.header]

    def cells(self, row: Row) -> list[str]:
        return list(row.cells(self.metric, self.tokens_column).values())

    def as_text(self) -> str:
        def short(cell: str) -> str:
            return cell if len(cell) <= _LONGEST_CELL else f"{cell[:8]}..{cell[-8:]}"

        # Laid out as one table, so that the blocks' columns line up. Its own header would be padded.
        cells = [[*map(short, self.cells(row))] for row in self._rows]
        layout: dict[str, Any] = {"colalign": self.alignment, "disable_numparse": True}
        header, *rows = tabulate([self.header, *cells], tablefmt="plain", **layout).splitlines()
        lines, left = [header, "-" * len(header)], iter(rows)
        for title, own in self.blocks:
            lines += [wrapped([title]), *(next(left) for _ in own)]
        return "\n".join(lines)

    def as_markdown(self) -> str:
        paragraphs = []
        for title, rows in self.blocks:
            cells = [[cell.replace("|", "\\|") for cell in self.cells(row)] for row in rows]
            paragraphs += [title, tabulate(cells, self.header, "pipe", colalign=self.alignment, disable_numparse=True)]
        return "\n\n".join(paragraphs)


def flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def shown(value: Any) -> str:
    """A user's setting or label, with no character that a terminal would obey."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return visible(value)


def shown_settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{shown(key)}={shown(value)}" for key, value in settings.items())


def shown_labels(labels: Sequence[str]) -> str:
    more = len(labels) - _MOST_LABELS_NAMED
    return ", ".join(map(shown, labels[:_MOST_LABELS_NAMED])) + (f" and {more} more" if more > 0 else "")


def number(metric: Metric, value: float | None, sign: str = "") -> str:
    if value is None:
        return ""
    return f"{value:{sign}z.{DIGITS}f}" if metric.is_loss else f"{100 * round(value, DIGITS):{sign}z.{DIGITS - 2}f}"


def interval(metric: Metric, change: Change) -> str:
    return "" if change.low is None else f"[{number(metric, change.low, '+')}, {number(metric, change.high, '+')}]"


def stated(metric: Metric, change: Change) -> str:
    return f"{number(metric, change.difference, '+')} {interval(metric, change)}".strip()


def kilobytes(size: int | None) -> str:
    return "" if size is None else f"{size / 1000:,.0f}"


def units(metric: Metric) -> str:
    title = metric.title[0].upper() + metric.title[1:]
    return f"{title} is better when lower." if metric.is_loss else f"{title} is in percent and differences in points."


def wrapped(paragraphs: Iterable[str]) -> str:
    wrapper = textwrap.TextWrapper(_WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, paragraphs))


def code(text: str) -> str:
    """Markdown in which a user's text is no link, markup or mention.

    >>> code("a"), code("`a`")
    ('`a`', '`` `a` ``')
    """
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    space = " " if "`" in text else ""
    return text and f"{fence}{space}{text}{space}{fence}"
