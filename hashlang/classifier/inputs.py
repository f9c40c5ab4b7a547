"""The texts and labels that a caller gives to `HashedClassifier`."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from hashlang.columns import values_of
from hashlang.errors import HashlangError
from hashlang.text import normalise

_TYPES = (str, bool, int, float)  # that a label may have


def texts_of(given: Any) -> Iterator[str]:
    """Each text in the form that the stage `extract` gives it."""
    for row, text in enumerate(_column(given, "texts")):
        if not isinstance(text, str):
            remedy = "Decode it." if isinstance(text, bytes) else "Give one str per row."
            raise HashlangError(f"Text {row} is of the type {type(text).__name__}, not str. {remedy}")
        yield normalise(text)


def labels_of(given: Any) -> np.ndarray:
    """The labels as an array of their own type."""
    if given is None:
        raise HashlangError("fit requires y to be passed, but the target y is None. Give a label for each text.")
    values = [value.item() if isinstance(value, np.generic) else value for value in _column(given, "labels")]
    types = {next((kind for kind in _TYPES if issubclass(each, kind)), each) for each in set(map(type, values))}
    if types & {list, tuple, set, frozenset, np.ndarray}:
        raise HashlangError("A text has one label, but these are lists. Fit one classifier for each label.")
    if types - set(_TYPES) or (len(types) > 1 and types != {int, float}):
        names = " and ".join(sorted(each.__name__ for each in types))
        raise HashlangError(f"Unknown label type: {names}. Give only str, only whole numbers or only booleans.")
    if float in types and any(value % 1 for value in values):
        raise HashlangError("Unknown label type: continuous. A classifier needs classes, such as str or whole numbers.")
    own_type = getattr(given, "dtype", None)
    is_numeric = isinstance(own_type, np.dtype) and own_type.kind in "biuf"
    return np.array(values, object if str in types else own_type if is_numeric else None)


def _column(given: Any, name: str) -> Iterator[Any]:
    if isinstance(given, str | bytes):
        raise HashlangError(f"Iterable over raw text documents expected, string object received. Put {name} in a list.")
    if not isinstance(given, Iterable) and not hasattr(given, "shape") or isinstance(given, dict | set):
        raise HashlangError(f"The {name} are of the type {type(given).__name__}. Give a list, an array or a column.")
    if len(shape := getattr(given, "shape", (0,))) != 1:
        if shape[1:] != (1,):
            advice = "Join several with hashlang.columns.joined." if name == "texts" else "A text has one label."
            raise HashlangError(f"The {name} have the shape {shape}. Give one column. {advice}")
        given = given.column(0) if hasattr(given, "column") else np.asarray(given)[:, 0]
    for row, value in enumerate(values_of(given, name)):
        if value is None:
            remedy = 'Drop that row, or fill it with "".' if name == "texts" else "Drop that row."
            raise HashlangError(f"The {name} have a missing value (None or NaN) in row {row}. {remedy}")
        yield value
