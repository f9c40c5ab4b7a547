"""From a user's rows to clean, distinct snippets, for `hashlang train` and the workflow alike."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from hashlang.corpus.folder import MAX_FILE_BYTES
from hashlang.corpus.near_copies import NearCopies, join_near_copies
from hashlang.corpus.rows import Labelled, Report, Row
from hashlang.corpus.snippets import Snippet
from hashlang.errors import HashlangError
from hashlang.text import is_binary, name_key, normalise

# By unit, in the order in which they are listed. The metrics keep a key for each, so that runs can be compared.
_REASONS = {
    "file": ("outside_layout", "other_language", "too_large", "wrong_encoding", "binary", "empty"),
    "row": ("no_text", "no_label", "other_language", "too_large", "binary"),
}
_EMPTY = {"file": "empty", "row": "no_text"}
_SIDES = {"train": (False, False), "validation": (False, True), "test": (True, False)}


class Cleaned(NamedTuple):
    snippets: list[Snippet]
    dropped: Counter[str]  # by reason
    labels: dict[str, str]  # the spelling of every label that occurs, by its `name_key`
    near_copies: NearCopies


def clean(data: Labelled, rows: Iterable[Row], report: Report, wanted: Collection[str] = ()) -> Cleaned:
    """Keep the rows of `data` with a label in `wanted`, or with any. Near copies share a task unless it has groups."""
    dropped = Counter(dict.fromkeys((*_REASONS[data.unit], "repeat", "several_languages"), 0))
    asked = set(map(name_key, wanted))
    labels: dict[str, str] = {}
    snippets = []
    for row in rows:
        label = key = name_key(row.label)
        if key:
            label = labels.setdefault(key, unicodedata.normalize("NFC", row.label.strip()))
        if row.left_out:
            dropped[row.left_out] += 1
        elif not (text := normalise(row.text)):
            dropped[_EMPTY[data.unit]] += 1
        elif not label:
            dropped["no_label"] += 1
        elif asked and key not in asked:
            dropped["other_language"] += 1
        elif len(text) > MAX_FILE_BYTES:
            dropped["too_large"] += 1
        elif is_binary(text):
            dropped["binary"] += 1
        else:
            # By its text, a row keeps its side of the split when the table is sorted or renamed.
            path = row.path if row.number is None else f"{row.path}:{row.number}"
            snippets.append(Snippet(label, row.task or _digest(text), text, *_side(row), path=path))
    snippets = _without_repeats(snippets, dropped)
    return Cleaned(snippets, dropped, labels, NearCopies() if data.has_groups else join_near_copies(snippets, report))


def list_dropped(dropped: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason.replace('_', ' ')}" for reason, count in dropped.items() if count)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def _side(row: Row) -> tuple[bool, bool]:
    part = "train" if row.part is None else name_key(row.part)
    if part not in _SIDES:
        raise HashlangError(f"{row.place}: corpus.part is {row.part!r:.60}. Give every row train, validation or test.")
    return _SIDES[part]


def _without_repeats(snippets: list[Snippet], dropped: Counter[str]) -> list[Snippet]:
    """The first copy of each text, unless the copies disagree on its label."""
    first: dict[str, Snippet] = {}
    disputed = {each.text for each in snippets if first.setdefault(each.text, each).label != each.label}
    kept = [each for text, each in first.items() if text not in disputed]
    dropped["several_languages"] = sum(each.text in disputed for each in snippets)
    dropped["repeat"] = len(snippets) - len(kept) - dropped["several_languages"]
    return kept
