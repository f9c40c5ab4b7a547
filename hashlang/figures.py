"""PNG files, which unlike DVC's plot pages can be seen offline."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from hashlang.files.atomic import replacing

_MOST_LANGUAGES_WITH_COUNTS = 25


def save_png(figure: Figure, path: Path) -> None:
    with replacing(path) as stream, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(stream, format="png", dpi=100, metadata={"Software": None})


def confusion_figure(counts: np.ndarray, languages: Sequence[str], title: str) -> Figure:
    """`counts` has a row per actual language. Colour is the share of the row."""
    side = min(3 + 0.35 * len(languages), 24)
    figure = Figure(figsize=(side, side), layout="constrained")
    axes = figure.subplots()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    # The root makes small confusions visible beside the diagonal.
    axes.imshow(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1)
    labels: dict[str, Any] = {"parse_math": False, "fontsize": min(10, 1200 / len(languages))}
    axes.set_xticks(range(len(languages)), languages, rotation=90, **labels)
    axes.set_yticks(range(len(languages)), languages, **labels)
    axes.set(xlabel="predicted", ylabel="actual", title=title)
    if len(languages) <= _MOST_LANGUAGES_WITH_COUNTS:
        for row, column in zip(*np.nonzero(counts), strict=True):
            colour = "white" if shares[row, column] > 0.4 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, fontsize=9)
    return figure
