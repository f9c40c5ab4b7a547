"""Tables of words as text, as HTML and as bar charts."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from html import escape
from itertools import islice, starmap
from math import ceil
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hashlang.csv_files import quoted, visible
from hashlang.errors import HashlangError, needs_extra

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ROWS = 10
MOST_TABLES = 20
MATES = 3
_LONGEST_WORD = 30
_PANELS_ACROSS = 4
_FOR, _AGAINST = "#2b6cb0", "#c05621"
_AMBIGUOUS = "ambiguous: the other words in its bucket have about as much claim to the weight, or more"
_UNSEEN = "(unseen): the training inputs lack it, so any weight that it has was learnt for other words"
_SIDES = ("right", "left", "right", "left")
_PLAIN = re.compile(r'(?!and \d+ more$|\d+ subwords?$)\w[^",?\\]*(?<! )(?<! \(unseen\))')


class Remark(str):
    """A row's name that is no word of the text, and so is never quoted."""


class Row(NamedTuple):
    word: str
    score: float
    mates: str = ""
    documents: int = 0
    ambiguous: bool = False
    unseen: bool = False


class Table(NamedTuple):
    title: str
    rows: list[Row]
    unit: str = ""
    mates_heading: str = "shares its bucket with"


class Readable(ABC):
    """A result that prints as tables, also in a notebook, and draws them."""

    @abstractmethod
    def tables(self, top: int = ROWS, labels: list[Any] | None = None) -> list[Table]: ...

    @abstractmethod
    def _footnotes(self) -> list[str]: ...

    def __repr__(self) -> str:
        return self.to_text()

    def to_text(self, top: int = ROWS) -> str:
        """The tables as they are printed, each with `top` words."""
        tables = self.tables(top)
        return "\n\n".join(filter(None, [*map(_as_text, tables), "\n".join(self._notes(tables))]))

    def _repr_html_(self) -> str:
        tables = self.tables()
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes(tables))
        # The classes keep MathJax from reading a word's dollar signs as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f'<div style="display:flex;flex-wrap:wrap;gap:1em 2em;align-items:start">{"".join(map(_as_html, tables))}'
            f"</div>{notes}</div>"
        )

    def _notes(self, tables: list[Table]) -> list[str]:
        marks = (("ambiguous", f"? {_AMBIGUOUS}"), ("unseen", _UNSEEN))
        return [note for mark, note in marks if _any_is(mark, tables)] + self._footnotes()

    def plot(self, top: int = ROWS, labels: list[Any] | None = None) -> "Figure":
        """A bar chart per table, as a pyplot figure."""
        with needs_extra("words", "plot"):
            from matplotlib import pyplot

            from hashlang.figures import use_fonts

        tables = self.tables(top, labels)
        down = ceil(len(tables) / _PANELS_ACROSS)
        across = ceil(len(tables) / down)
        height = 1 + 0.25 * max(len(table.rows) for table in tables)
        figure = pyplot.figure(figsize=(max(3.4 * across, 7), height * down + 0.3), layout="constrained")
        for position, table in enumerate(tables, 1):
            _draw(figure.add_subplot(down, across, position), table)
        if _any_is("ambiguous", tables):
            figure.supxlabel(f"Pale is {_AMBIGUOUS}.", fontsize="small")
        use_fonts(figure)
        return figure


def check_count(count: object, name: str = "top") -> None:
    if not isinstance(count, Integral) or int(count) < 1:
        raise HashlangError(f"{name} is {count!r}. Give a whole number of at least 1.")


def bucket_columns(buckets: ArrayLike, signs: ArrayLike) -> dict[str, Any]:
    """The last columns of a DataFrame. What is not hashed has no bucket."""
    from pandas.arrays import IntegerArray

    buckets = np.array(buckets, np.int64)
    return {"bucket": IntegerArray(buckets, buckets < 0), "sign": np.array(signs, np.int64)}


def list_mates(mates: Iterable[str], count: int, subwords: int = 0) -> str:
    """The first few of `count` words. Subwords are only counted."""
    names = ", ".join(map(shown, islice(mates, MATES)))
    if not count:
        return f"{subwords} subword{'s' * (subwords > 1)}" if subwords else ""
    more = max(count - MATES, 0) + subwords
    return f"{names} and {more} more" if more else names


def shown(word: str) -> str:
    r"""Bare if it starts like a word and cannot be taken for a list or a mark, and else as a JSON string.

    >>> print(*map(shown, ["don't", "'", ",", "'s", "why ?", "a\n"]), sep=", ")
    don't, "'", ",", "'s", "why ?", "a\n"
    """
    if len(word) > _LONGEST_WORD:
        return quoted(word[: _LONGEST_WORD - 3]) + "..."
    return word if isinstance(word, Remark) or word.isprintable() and _PLAIN.fullmatch(word) else quoted(word)


def _any_is(mark: str, tables: list[Table]) -> bool:
    return any(getattr(row, mark) for table in tables for row in table.rows)


def _marked(row: Row) -> str:
    return shown(row.word) + " (unseen)" * row.unseen


def _columns(table: Table) -> list[tuple[str, list[str]]]:
    """The side and the cells of each column that holds anything, its heading first."""
    largest = max((abs(row.score) for row in table.rows), default=1)
    style = "+.0f" if 1000 <= largest < 1e9 else "+.3f" if 0.05 <= largest < 1000 else "+.2e"
    lines = [
        (f"{row.score:{style}}", _marked(row) + " ?" * bool(row.ambiguous), str(row.documents or ""), row.mates)
        for row in table.rows
    ]
    headings = ("score", "word", "documents", table.mates_heading)
    return [(side, cells) for side, *cells in zip(_SIDES, headings, *lines, strict=True) if any(cells[1:])]


def _width(text: str) -> int:
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)


def _as_text(table: Table) -> str:
    def padded(side: str, cells: list[str]) -> list[str]:
        width = max(map(_width, cells))
        pairs = ((cell, " " * (width - _width(cell))) for cell in cells)
        return [cell + gap if side == "left" else gap + cell for cell, gap in pairs]

    lines = ["  ".join(cells) for cells in zip(*starmap(padded, _columns(table)), strict=True)] or ["no words"]
    return "\n".join([visible(table.title), *(f"  {line}".rstrip() for line in lines)])


def _as_html(table: Table) -> str:
    def tagged(side: str, cells: list[str]) -> list[str]:
        pairs = zip(["th", *["td"] * len(table.rows)], cells, strict=True)
        return [f'<{tag} style="text-align:{side};white-space:pre">{escape(cell)}</{tag}>' for tag, cell in pairs]

    lines = "".join(f"<tr>{''.join(cells)}</tr>" for cells in zip(*starmap(tagged, _columns(table)), strict=True))
    caption = f'<caption style="caption-side:top;text-align:left"><b>{escape(visible(table.title))}</b></caption>'
    return f"<table>{caption}{lines}</table>"


def _draw(axes: Any, table: Table) -> None:
    positions = range(len(table.rows))
    colours = [(_FOR if row.score > 0 else _AGAINST, 0.4 if row.ambiguous else 1) for row in table.rows]
    axes.barh(positions, [row.score for row in table.rows], color=colours or None)
    axes.set_yticks(positions, list(map(_marked, table.rows)), parse_math=False)
    axes.set_title(visible(table.title), parse_math=False, fontsize="medium")
    axes.set_xlabel(table.unit)
    axes.invert_yaxis()
    axes.axvline(0, color="black", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
