"""Training one LightGBM model reproducibly."""

import os
import re
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from tqdm import tqdm

from hashlang.classifier.dataset import Dataset
from hashlang.classifier.learners import Losses
from hashlang.classifier.learners.lightgbm.model import Fitted, inputs, lightgbm
from hashlang.errors import HashlangError

# The first two make the trees the same for any number of threads.
PRESET = {"deterministic": True, "force_col_wise": True, "objective": "multiclass", "seed": 0, "verbosity": -1}
_ALIASES: dict[str, list[str]] = lightgbm.basic._ConfigAliases._get_all_param_aliases()
MAIN_NAME = {alias: name for name, aliases in _ALIASES.items() for alias in (name, *aliases)}
_SHORTCUTS = {"num_iterations": (100, 40), "max_bin": (255, 15)}  # LightGBM's default, and the most for a quick fit
_THREADS_LINE = re.compile(r"^\[num_threads: .*\n", re.MULTILINE)
_DIVERGED_BY = 0.1


def stops_early(settings: Mapping[str, Any]) -> bool:
    return any(MAIN_NAME.get(key) == "early_stopping_round" and value > 0 for key, value in settings.items())


def shortcuts(settings: Mapping[str, Any]) -> dict[str, Any]:
    spelt = {MAIN_NAME.get(key): key for key in settings}
    keys = {spelt.get(name, name): limits for name, limits in _SHORTCUTS.items()}
    return {key: most for key, (default, most) in keys.items() if settings.get(key, default) > most}


def thread_count() -> int:
    """One, unless asked. Threads meet thousands of times a second, so one that queues for a core holds up all."""
    if asked := os.environ.get("HASHLANG_THREADS"):
        if not asked.isdecimal():
            raise HashlangError(f"HASHLANG_THREADS is {asked!r}. Give a whole number, or unset it to use one thread.")
        return int(asked)
    return 0 if os.environ.get("OMP_NUM_THREADS") else 1  # to LightGBM, 0 is OpenMP's own setting


def fit(hashed: Dataset, settings: Mapping[str, Any], label_weights: np.ndarray | None) -> tuple[Fitted, Losses]:
    """The losses are LightGBM's first metric. Early stopping watches the validation part."""
    parameters = {**PRESET, "num_class": len(hashed.classes), "num_threads": thread_count(), **settings}
    parts: dict[str, lightgbm.Dataset] = {}
    for name, (counts, labels) in {"training": hashed.training, "validation": hashed.validation}.items():
        if len(labels):
            weights = None if label_weights is None else label_weights[labels]
            parts[name] = lightgbm.Dataset(inputs(counts.whole()), labels, parts.get("training"), weights)
    history: dict[str, dict[str, list[Any]]] = {}
    with tqdm(unit="round", leave=False, disable=None) as bar:

        def advance(state: lightgbm.callback.CallbackEnv) -> None:
            bar.total = state.end_iteration
            bar.update()

        try:
            booster = lightgbm.train(
                parameters,
                parts["training"],
                valid_sets=list(parts.values()),
                valid_names=list(parts),
                callbacks=[lightgbm.record_evaluation(history), advance],
            )
        except (lightgbm.basic.LightGBMError, TypeError, ValueError) as error:
            cause = str(error).strip().partition(" at /")[0]
            raise HashlangError(f"LightGBM cannot train ({cause}). Correct its settings.") from error
    _warn_if_diverged(history.get("training", {}).get("multi_logloss", []))
    losses = {part: next(iter(metrics.values())) for part, metrics in history.items()}
    # The thread count does not change the trees, so it must not change the file.
    text = _THREADS_LINE.sub("", booster.model_to_string())
    return Fitted(text, lightgbm.Booster(model_str=text)), losses


def _warn_if_diverged(losses: list[float]) -> None:
    if losses and losses[-1] > min(losses) + _DIVERGED_BY:
        print(
            f"warning: training diverged (the loss rose from {min(losses):.2f} to {losses[-1]:.2f}). "
            "Raise LightGBM's lambda_l2, or lower its learning_rate.",
            file=sys.stderr,
        )
