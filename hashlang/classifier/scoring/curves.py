"""Training and validation loss, round by round."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from hashlang.classifier.scoring.scores import Row

COLUMNS = ("round", "training", "validation")


def mean_curves(by_seed: Sequence[Mapping[str, list[float]]]) -> dict[str, np.ndarray]:
    """Over the seeds. One that stopped early keeps its last loss."""
    rounds = max((len(curve) for curves in by_seed for curve in curves.values()), default=0)
    parts = [part for part in COLUMNS[1:] if all(curves.get(part) for curves in by_seed)]
    return {
        part: np.mean([np.pad(curves[part], (0, rounds - len(curves[part])), "edge") for curves in by_seed], axis=0)
        for part in parts
    }


def curve_rows(curves: Mapping[str, np.ndarray]) -> list[Row]:
    by_round = enumerate(zip(*curves.values(), strict=True), 1)
    return [{"round": number, **dict(zip(curves, losses, strict=True))} for number, losses in by_round]


def curves_figure(curves: Mapping[str, np.ndarray], title: str) -> Figure:
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for part, curve in curves.items():
        axes.plot(np.arange(1, len(curve) + 1), curve, label=part)
    axes.set(xlabel="round", ylabel="loss", title=title, ylim=(0, None))
    axes.grid(alpha=0.3)
    if curves:
        axes.legend()
    return figure
