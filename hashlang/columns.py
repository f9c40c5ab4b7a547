"""The values of a list or of a column of Arrow, pandas or Polars, none of which is imported for that."""

from collections.abc import Iterable, Iterator
from itertools import chain
from numbers import Real
from typing import Any

_ARROW_ROWS = 256


def values_of(column: Iterable[Any], name: str) -> Iterator[Any]:
    """With None for whatever stands for a missing value."""
    if isinstance(column, str | bytes):
        raise TypeError(f"detect_many takes a list as {name}. For a single text, call detect.")
    if hasattr(column, "columns"):
        raise TypeError(f"detect_many takes one column as {name}, not a whole table.")
    arrow: Any = column
    if hasattr(arrow, "to_pylist"):
        return chain.from_iterable(arrow[at : at + _ARROW_ROWS].to_pylist() for at in range(0, len(arrow), _ARROW_ROWS))
    return (value if type(value) is str or not _is_missing(value) else None for value in column)


def _is_missing(value: Any) -> bool:
    return type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, Real) and value != value)


def joined(cells: Iterable[str | None]) -> str:
    r"""One text from a row's text columns, alike in training and in prediction.

    >>> joined(["Late parcel", None, "It took three weeks."])
    'Late parcel\nIt took three weeks.'
    """
    return "\n".join(filter(None, cells))
