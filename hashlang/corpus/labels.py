"""When two spellings are one label, and when one cell holds several."""

import re
from collections.abc import Collection

from hashlang.text import name_key

_LABELS_NAMED = 10
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
_SEPARATOR = re.compile(r"[,;|\n]")
_BETWEEN_ITEMS = re.compile(r"""[,;]|['"]\s+['"]|^\s*\d+(\s+\d+)+\s*$""")  # NumPy prints no commas


def label_key(label: str) -> str:
    """The same for all ways to write one label or group. One missing value makes pandas write 1 as 1.0.

    >>> [label_key(label) for label in (" Spam", "1.0", "1.10", "10")]
    ['spam', '1', '1.10', '10']
    """
    key = name_key(label)
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(key)) else key


def is_list(label: str) -> bool:
    """Whether it is a list of several labels, or of none, as JSON, Python or a database writes one.

    >>> [is_list(label) for label in ('["a", "b"]', "[]", "[3 7]", "{a,b}", "('a', 'b')", "[bug]", "(0, 10]")]
    [True, True, True, True, True, False, False]
    """
    inside = label[1:-1]
    is_enclosed = label[:1] + label[-1:] in ("[]", "{}") or label.startswith(("('", '("'))
    return is_enclosed and (not inside.strip() or bool(_BETWEEN_ITEMS.search(inside)))


def combinations(keys: Collection[str]) -> list[str]:
    """The labels that are only other labels in a row.

    >>> combinations(["bug", "docs", "bug, docs", "Paris, Texas"])
    ['bug, docs']
    """
    parts_of = {key: [label_key(part) for part in _SEPARATOR.split(key)] for key in keys}
    return [key for key, parts in parts_of.items() if len(parts) > 1 and all(part in parts_of for part in parts)]


def some_of(labels: Collection[str]) -> str:
    more = len(labels) - _LABELS_NAMED
    return ", ".join(sorted(labels)[:_LABELS_NAMED]) + (f" and {more:,} more" if more > 0 else "")
