"""What a saved model of the workflow must hold. Checksums show that it is whole, not that it makes sense."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hashlang.classifier.learners import Fitted, model_of
from hashlang.classifier.lightgbm_text import checked_trees
from hashlang.classifier.tokenizing.tokenizers import Featurizer
from hashlang.errors import HashlangError
from hashlang.murmur import MAX_WIDTH
from hashlang.rules import FLAG, LARGEST, OBJECT, ListOf, Maybe, Value, check_keys, invalid, whole


def _are_distinct_texts(value: object) -> bool:
    return isinstance(value, list) and {str} == set(map(type, value)) and len(set(value)) == len(value)


_HASHED = {"width": whole(2, MAX_WIDTH), "features": Maybe(Value("absent", lambda _: False))}
_UNHASHED = {"features": Value("a list of distinct texts", _are_distinct_texts)}


def check_seeded(settings: Mapping[str, Any]) -> None:
    check_keys(settings, _UNHASHED if settings["kind"].endswith("_unhashed") else _HASHED)
    check_keys(settings, {"seeds": ListOf(whole(0, 2**32 - 1), least=1), "featurizer": OBJECT})
    check_keys(settings["featurizer"], {"lowercase": Maybe(FLAG)}, "featurizer.")
    try:
        Featurizer(**settings["featurizer"])
    except (TypeError, HashlangError) as error:
        raise invalid("featurizer", f"is not one that this hashlang knows ({error})") from error


def load_checked(learner: str, content: bytes, width: int, labels: int) -> Fitted:
    load, text = model_of(learner), content.decode(errors="replace")
    if learner == "lightgbm":
        return load(checked_trees(text, width, labels))
    if learner != "linear":
        return load(text)
    if not text.startswith("-1 ") or not text.endswith("\n"):
        raise invalid("table of weights", "is damaged or cut short")
    try:
        with np.errstate(invalid="raise"):
            fitted: Any = load(text)
    except (ValueError, FloatingPointError) as error:
        raise invalid("table of weights", "is damaged or cut short") from error
    is_rising = len(fitted.buckets) and (np.diff(fitted.buckets, prepend=-1, append=width) > 0).all()
    if len(fitted.bias) != labels or not is_rising:
        raise invalid("table of weights", f"is not for {labels} labels and {width} buckets, as its manifest says")
    if not all(np.abs(values).max() <= LARGEST for values in (fitted.weights, fitted.bias)):
        raise invalid("table of weights", f"has a value beyond {LARGEST}")
    return fitted
