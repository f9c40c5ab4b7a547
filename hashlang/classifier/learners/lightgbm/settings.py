"""Mistakes in LightGBM's parameters. It passes over unknown ones, lets an alias lose, and takes idle ones."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from hashlang.classifier.learners.lightgbm.fitting import MAIN_NAME, PRESET
from hashlang.classifier.learners.lightgbm.model import lightgbm
from hashlang.settings import BadKey, UnknownKey

Given = Mapping[str, Any]

_OBJECTIVES = ("multiclass", "softmax", "multiclassova", "multiclass_ova", "ova", "ovr")
# These have a value per bucket or label, of which a trial has fewer.
_SIZED_BY_THE_DATA = re.compile(
    r".*_constraints|feature_contri|.*_by_feature|auc_mu_weights|cegb_.*_feature_.*|.*_filename"
)
_NEVER_USED = {
    "belongs to LightGBM's files or its predictions": r"data|valid|header|task|.*_column|.*put_model|pred(ict)?_.*",
    "belongs to categorical features, and counts are not": r"cat(egorical)?_.*|max_cat_.*",
    "belongs to the binary objective. For rare labels, set train.class_weight": r"(pos|neg)_bagging_fraction",
    "follows from the corpus": "num_class",
    "would make the model depend on the number of threads": "force_row_wise",
}


def check(settings: Given, has_validation: bool) -> None:
    spelt = _spellings(settings, set_in_code={*PRESET, "num_class", "num_threads"})
    for name, key in spelt.items():
        for reason, names in _NEVER_USED.items():
            if re.fullmatch(names, name):
                raise BadKey(key, f"cannot be used here: it {reason}. Remove it.")
    if str(settings.get("objective", _OBJECTIVES[0])).lower() not in _OBJECTIVES:
        raise BadKey("objective", f"is {settings['objective']!r}. Choose multiclass or multiclassova.")
    try:
        understood = _trial(settings)
    except (lightgbm.basic.LightGBMError, TypeError, ValueError) as error:
        key, cause = _culprit(settings), str(error).strip().partition(" at /")[0]
        raise BadKey(key, f"is {settings[key]!r}, which LightGBM refuses ({cause}). Correct it.") from error
    for name, needed in _unmet_needs(understood, has_validation):
        if name in spelt:
            raise BadKey(spelt[name], f"{needed}. Set that too, or remove it.")


def _unmet_needs(has: Given, has_validation: bool) -> Iterator[tuple[str, str]]:
    """`has` holds every parameter, as LightGBM has understood it."""
    if has["bagging_fraction"] < 1 and has["bagging_freq"] <= 0:
        yield "bagging_fraction", "has no effect without a bagging_freq above 0"
    if has["bagging_freq"] > 0 and has["bagging_fraction"] == 1:
        yield "bagging_freq", "has no effect without a bagging_fraction below 1"
    if has["boosting"] != "dart":
        yield from ((name, "has no effect without boosting: dart") for name in ("drop_rate", "max_drop", "skip_drop"))
    if has["data_sample_strategy"] != "goss":
        yield from ((name, "has no effect without data_sample_strategy: goss") for name in ("top_rate", "other_rate"))
    if has["objective"] != "multiclassova":
        needed = "has no effect without objective: multiclassova (for rare labels, there is train.class_weight)"
        yield from ((name, needed) for name in ("is_unbalance", "scale_pos_weight"))
    if has["early_stopping_round"] > 0 and has["boosting"] == "dart":
        yield "early_stopping_round", "has no effect without a boosting other than dart"
    if has["early_stopping_round"] > 0 and not has_validation:
        yield "early_stopping_round", "needs validation data, such as split.validation_share: 0.1"


def _spellings(settings: Given, set_in_code: set[str]) -> dict[str, str]:
    """Each parameter's main name, and the key that sets it."""
    spelt: dict[str, str] = {}
    for key in sorted(settings, key=lambda key: MAIN_NAME.get(key) != key):
        if key not in MAIN_NAME:
            raise UnknownKey(key, list(MAIN_NAME))
        name = MAIN_NAME[key]
        if name in spelt or (name != key and name in set_in_code):
            other = spelt.get(name, name)
            raise BadKey(key, f"is another name for {other}, which is set and would win. Set {other} instead.")
        if settings[key] is None:
            raise BadKey(key, "has no value. Give one, or remove it.")
        spelt[name] = key
    return spelt


def _trial(settings: Given) -> Given:
    """Train one round on a few random rows, and read all parameters back from the model."""
    trial = {**PRESET, "num_class": 3, **settings, "num_threads": 1}
    for key in settings:
        if MAIN_NAME[key] == "num_iterations" and type(settings[key]) is int:
            trial[key] = min(settings[key], 1)
        elif _SIZED_BY_THE_DATA.fullmatch(MAIN_NAME[key]):
            del trial[key]
    sample = np.random.default_rng(0).random((60, 2)), np.arange(60) % 3
    rows = lightgbm.Dataset(*sample)
    with _native_errors_hidden():
        booster = lightgbm.train(trial, rows, num_boost_round=1, valid_sets=[rows.create_valid(*sample)])
    return lightgbm.Booster(model_str=booster.model_to_string()).params


def _culprit(settings: Given) -> str:
    """A key without which the rest trains, or else one that fails alone."""

    def trains(some: Given) -> bool:
        try:
            return bool(_trial(some))
        except (lightgbm.basic.LightGBMError, TypeError, ValueError):
            return False

    suspects = [key for key in settings if trains({other: settings[other] for other in settings if other != key})]
    return [*suspects, *(key for key in settings if not trains({key: settings[key]})), *settings][0]


@contextmanager
def _native_errors_hidden() -> Iterator[None]:
    """LightGBM prints each error before it raises it."""
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
