"""From a user's rows to clean snippets, for `hashlang train` and the workflow alike."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from hashlang.corpus.folder import MAX_FILE_BYTES
from hashlang.corpus.labels import combinations, label_key
from hashlang.corpus.near_copies import NearCopies, join_near_copies, join_repeats
from hashlang.corpus.rows import Labelled, Report, Row
from hashlang.corpus.snippets import Snippet
from hashlang.errors import HashlangError
from hashlang.text import is_binary, name_key, normalise

MAX_CHARACTERS, MAX_TEXTS = 500_000_000, 5_000_000
# By unit, in the order in which they are listed. The metrics keep a key for each, so that runs can be compared.
_REASONS = {
    "file": (
        *("outside_layout", "other_language", "too_large", "wrong_encoding", "binary", "empty"),
        *("repeat", "several_languages"),
    ),
    "row": ("no_text", "no_label", "other_language", "too_large", "binary"),
}
_EMPTY = {"file": "empty", "row": "no_text"}
_WORDING = {"other_language": "with another label", "several_languages": "under several labels"}
_SIDES = {"train": (False, False), "validation": (False, True), "test": (True, False)}


class Cleaned(NamedTuple):
    snippets: list[Snippet]
    dropped: Counter[str]  # by reason
    labels: dict[str, str]  # the spelling of every label that occurs, by its `label_key`
    near_copies: NearCopies


def clean(data: Labelled, rows: Iterable[Row], report: Report, wanted: Collection[str] = ()) -> Cleaned:
    """Keep the rows of `data` with a label in `wanted`, or with any. Near copies share a task unless it has groups.

    A file that is repeated is a copy, and is dropped. A row that is repeated says how common its text is, and stays.
    """
    snippets, dropped, labels = _usable(data.unit, rows, set(map(label_key, wanted)))
    if data.unit == "file":
        snippets = _without_repeats(snippets, dropped)
    else:
        _note_several_labels(snippets, labels, report)
        if data.has_groups:
            join_repeats(snippets)
    return Cleaned(snippets, dropped, labels, NearCopies() if data.has_groups else join_near_copies(snippets, report))


def list_dropped(dropped: Counter[str]) -> str:
    return ", ".join(f"{count:,} {_WORDING.get(why, why.replace('_', ' '))}" for why, count in dropped.items() if count)


def _usable(unit: str, rows: Iterable[Row], wanted: set[str]) -> tuple[list[Snippet], Counter[str], dict[str, str]]:
    dropped = Counter(dict.fromkeys(_REASONS[unit], 0))
    key_of: dict[str, str] = {}
    snippets, characters = list[Snippet](), 0
    for row in rows:
        key = key_of.get(row.label) or key_of.setdefault(row.label, label_key(row.label))
        if row.left_out:
            dropped[row.left_out] += 1
        elif not (text := normalise(row.text)):
            dropped[_EMPTY[unit]] += 1
        elif not key:
            dropped["no_label"] += 1
        elif wanted and key not in wanted:
            dropped["other_language"] += 1
        elif len(text) > MAX_FILE_BYTES:
            dropped["too_large"] += 1
        elif is_binary(text):
            dropped["binary"] += 1
        elif (characters := characters + len(text)) > MAX_CHARACTERS or len(snippets) == MAX_TEXTS:
            raise HashlangError(
                f"{row.place}: the corpus has more than {MAX_CHARACTERS:,} characters of text or {MAX_TEXTS:,} "
                f"{unit}s, and training holds all in memory. Train on a sample."
            )
        else:
            # By its text, a row keeps its side of the split when the table is sorted or renamed.
            path = row.path if row.number is None else f"{row.path}:{row.number}"
            snippets.append(Snippet(key, row.task or _digest(text), text, *_side(row), path=path))

    labels: dict[str, str] = {}
    # The first spelling, but 1 before 1.0.
    for spelling in sorted((unicodedata.normalize("NFC", label.strip()) for label in key_of), key=len):
        if spelling:
            labels.setdefault(label_key(spelling), spelling)
    for at, snippet in enumerate(snippets):
        snippets[at] = Snippet(labels[snippet.label], *snippet[1:])
    return snippets, dropped, labels


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def _side(row: Row) -> tuple[bool, bool]:
    part = "train" if row.part is None else name_key(row.part)
    if part not in _SIDES:
        raise HashlangError(f"{row.place}: corpus.part is {row.part!r:.60}. Give every row train, validation or test.")
    return _SIDES[part]


def _disputed(snippets: list[Snippet]) -> tuple[dict[str, Snippet], dict[str, Snippet]]:
    """The first copy of each text, and of those whose copies disagree on the label."""
    first: dict[str, Snippet] = {}
    disputed = {each.text: seen for each in snippets if (seen := first.setdefault(each.text, each)).label != each.label}
    return first, disputed


def _without_repeats(snippets: list[Snippet], dropped: Counter[str]) -> list[Snippet]:
    first, disputed = _disputed(snippets)
    kept = [each for text, each in first.items() if text not in disputed]
    dropped["several_languages"] = sum(each.text in disputed for each in snippets)
    dropped["repeat"] = len(snippets) - len(kept) - dropped["several_languages"]
    return kept


def _note_several_labels(snippets: list[Snippet], labels: dict[str, str], report: Report) -> None:
    remedy = "To give it several, train a model for each label."
    first, disputed = _disputed(snippets)
    if disputed:
        report(
            f"note: rows disagree on the label of {len(disputed):,} of {len(first):,} texts, such as "
            f"{next(iter(disputed.values())).path}. All are kept, but a text has one label in a prediction. {remedy}"
        )
    if joint := combinations(labels):
        report(f"note: {labels[joint[0]]!r:.60} is learnt as a label of its own, as a text has one label. {remedy}")
