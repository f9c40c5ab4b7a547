"""PNG files, which unlike DVC's plot pages can be seen offline."""

import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

from hashlang.files.atomic import replacing

_MOST_LABELS_WITH_COUNTS = 25
_LONGEST_LABEL = 40


def save_png(figure: Figure, path: Path) -> None:
    with replacing(path) as stream:
        write_figure(figure, stream, format="png", dpi=100, metadata={"Software": None})


def write_figure(figure: Figure, stream: BinaryIO, **options: Any) -> None:
    """Matplotlib's `savefig`, with the fonts that the text needs, or one note if none is installed."""
    with warnings.catch_warnings():
        if not use_fonts(figure):
            _note_missing_font()
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure.savefig(stream, **options)


def use_fonts(figure: Figure) -> bool:
    """Add installed fonts for the characters that matplotlib's own lacks. Returns whether all were found."""
    texts = figure.findobj(Text)
    missing = {ord(own) for text in texts for own in text.get_text() if own.isprintable()}
    missing -= _characters(font_manager.findfont(font_manager.FontProperties()))
    families = []
    # Matplotlib's own list is a cache, which misses a font that was installed later.
    for path in sorted(font_manager.findSystemFonts(), key=_plainest_first) if missing else ():
        with suppress(OSError, RuntimeError):  # it cannot draw every font, such as those of coloured emoji
            if found := missing & _characters(path):
                font_manager.fontManager.addfont(path)
                families.append(font_manager.get_font(path).family_name)
                missing -= found
        if not missing:
            break
    for text in texts if families else ():
        text.set_fontfamily([*text.get_fontfamily(), *families])
    return not missing


def _characters(font: str) -> set[int]:
    return set(font_manager.get_font(font).get_charmap())


def _plainest_first(font: str) -> tuple[bool, bool, str]:
    name = Path(font).name.casefold()
    return "regular" not in name, "sans" not in name, name


@cache
def _note_missing_font() -> None:
    print("note: a plot shows boxes, as no installed font has its characters. Try the Noto fonts.", file=sys.stderr)


def confusion_figure(counts: np.ndarray, labels: Sequence[str], title: str) -> Figure:
    """`counts` has a row per actual label. Colour is the share of the row."""
    names = [label if len(label) <= _LONGEST_LABEL else f"{label[:20]}…{label[-19:]}" for label in labels]
    side = min(2.2 + 0.08 * max(10, *map(len, names)) + 0.35 * len(labels), 24)
    figure = Figure(figsize=(side, side), layout="constrained")
    axes = figure.subplots()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    # The root makes small confusions visible beside the diagonal.
    axes.imshow(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1)
    style: dict[str, Any] = {"parse_math": False, "fontsize": min(10, 1200 / len(labels))}
    axes.set_xticks(range(len(labels)), names, rotation=90, **style)
    axes.set_yticks(range(len(labels)), names, **style)
    axes.set(xlabel="predicted", ylabel="actual", title=title)
    if len(labels) <= _MOST_LABELS_WITH_COUNTS:
        for row, column in zip(*np.nonzero(counts), strict=True):
            colour = "white" if shares[row, column] > 0.4 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, fontsize=9)
    return figure
