"""The runs of a sweep: their settings, each checked before anything trains, and their names."""

import re
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dvc.utils.hydra import apply_overrides, to_hydra_overrides
from ruamel.yaml import YAML

from hashlang.classifier.learners import LEARNERS
from hashlang.errors import HashlangError
from hashlang.murmur import check_width
from hashlang.recovery.buckets.methods import NEED_FREQUENCY
from hashlang.workflow.comparing.runs import flatten
from hashlang.workflow.stage import read_params

Check = Callable[[Any], object]  # raises for a mistake in the content of a params.yaml

UNHASHED = "none"
MOST_RUNS = 200
_VALIDATION_SHARE = 0.1
_QUICK_LIGHTGBM = {"train.lightgbm.max_bin": 15, "train.lightgbm.num_iterations": 40}
_LONGEST_NAME = 80


@dataclass(frozen=True, eq=False)
class Plan:
    width: int | None  # None for no hashing
    varied: Mapping[str, str]
    overrides: Sequence[str]  # as `dvc exp run -S` takes them
    source: str  # the corpus

    def free_name(self, taken: Collection[str]) -> str:
        """One that no other experiment has, so that none is replaced."""
        varied = " ".join(f"{key.rpartition('.')[2]} {value}" for key, value in self.varied.items())
        words = re.findall(r"\w+(?:\.\d+)?", f"width {self.width or UNHASHED} {varied}", re.ASCII)
        name = "-".join(words)[:_LONGEST_NAME].rstrip(".-")
        return next(own for number in count(1) if (own := name if number == 1 else f"{name}-{number}") not in taken)


def plan_runs(
    widths: Sequence[str], vary: Sequence[str], settings: Sequence[str], full: bool, check: Check
) -> list[Plan]:
    """Every width and no hashing, crossed with the choices of `vary`. The widest come first, as they take longest."""
    read_params("corpus")
    ordered = [None, *sorted({_width(word) for word in widths if word.lower() != UNHASHED}, reverse=True)]
    if len(ordered) == 1:
        raise HashlangError("A sweep runs without hashing by itself. Give at least one width to compare with that.")
    choices = [_choices(option) for option in vary]
    keys, fixed = [key for key, _ in choices], [_key(setting) for setting in settings]
    if "hash.width" in keys + fixed:
        raise HashlangError("A sweep sets hash.width itself. Give the widths as arguments.")
    if twice := [key for key in keys if (keys + fixed).count(key) > 1]:
        raise HashlangError(f"{twice[0]} is given twice. List all its values in one --vary.")
    if (runs := len(ordered) * prod(len(values) for _, values in choices)) > MOST_RUNS:
        raise HashlangError(f"That makes {runs:,} runs, and the limit is {MOST_RUNS}. Give fewer widths or values.")

    series, learners = [], set()
    for values in product(*(values for _, values in choices)):
        varied = dict(zip(keys, values, strict=True))
        asked = [*settings, *(f"++{key}={value}" for key, value in varied.items())]
        presets = _presets(dict(flatten(_applied(asked))), full, keys + fixed)
        overrides = [*(preset for preset in presets if _key(preset) not in keys + fixed), *asked]
        params = _applied([*overrides, f"++hash.width={ordered[1]}"])
        _check(params, check, varied)
        series.append((varied, overrides, params["corpus"]["source"]))
        learners.add(params["train"].get("model", "lightgbm"))
    for key, idle in product(keys, set(LEARNERS) - learners):
        if key.startswith(f"train.{idle}."):
            raise HashlangError(f"--vary {key} has no effect, as train.model is not {idle}.")
    return [
        Plan(width, varied, [*overrides, f"++hash.width={width or UNHASHED}"], source)
        for width in ordered
        for varied, overrides, source in series
    ]


def _width(word: str) -> int:
    return check_width(int(word) if word.isdecimal() else word)


def _key(setting: str) -> str:
    return setting.lstrip("+~").partition("=")[0]


def _parsed(setting: str) -> Any:
    try:
        return to_hydra_overrides([setting])[0]
    except Exception as error:  # Hydra's, of many kinds
        raise HashlangError(
            f"Cannot read {setting.lstrip('+')}: {str(error).splitlines()[0]}. Write KEY=VALUE as for "
            "`dvc exp run -S`, with quotes around a value that holds punctuation."
        ) from error


def _choices(option: str) -> tuple[str, list[str]]:
    key, _, listed = option.lstrip("+").partition("=")
    override = _parsed(f"++{key}={listed}") if key and listed else None
    values = list(dict.fromkeys(override.sweep_string_iterator())) if override and override.is_sweep_override() else []
    if len(values) < 2:
        raise HashlangError(
            f"--vary {option} needs a key and two or more different values, as in "
            "--vary train.class_weight=none,balanced. Set a single value with -S."
        )
    return key, values


def _applied(overrides: Sequence[str]) -> Any:
    """The content of params.yaml in an experiment, by DVC's own reading of `-S`."""
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile("params.yaml", Path(folder, "params.yaml")))
        for override in overrides:
            if _parsed(override).is_sweep_override():
                raise HashlangError(f"-S {override} lists several values. Use --vary, or [A,B] for one list.")
        try:
            apply_overrides(copy, list(overrides))
        except Exception as error:  # DVC's, Hydra's or OmegaConf's
            cause = " ".join(str(error.__cause__ or error).split())
            raise HashlangError(f"Cannot apply the settings to params.yaml: {cause}") from error
        return YAML(typ="safe").load(copy)


def _presets(settings: Mapping[str, Any], full: bool, given: Collection[str]) -> Iterator[str]:
    """A validation set, and unless `full`, what makes a run quick."""
    if not settings.get("split.validation_share"):
        yield f"++split.validation_share={_VALIDATION_SHARE}"
    if full:
        return
    yield "++hash.seeds=[1]"
    if "hash.seeds" not in given and settings.get("recover.method") not in (None, *NEED_FREQUENCY):
        yield "++recover.method=frequency_fit"  # the others cannot work with one seed
    if settings.get("train.model", "lightgbm") == "lightgbm":
        for key, most in _QUICK_LIGHTGBM.items():
            if key not in settings or (isinstance(settings[key], int) and settings[key] > most):
                yield f"++{key}={most}"


def _check(params: Any, check: Check, varied: Mapping[str, str]) -> None:
    try:
        check(params)
    except HashlangError as error:
        where = ", ".join(f"{key}={value}" for key, value in varied.items())
        raise HashlangError(f"With {where}: {error}" if varied else str(error)) from error
    if not params["split"].get("validation_share") and params["split"].get("by") != "part":
        raise HashlangError("A sweep chooses on validation tasks, and has none. Set split.validation_share above 0.")
