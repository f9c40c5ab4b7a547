"""Reading a user's folder or table for training, within bounded memory."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hashlang.corpus.cleaning import Cleaned, clean, list_dropped
from hashlang.corpus.rows import Labelled, LabelledFolder, LabelledTable, Report, Row
from hashlang.corpus.snippets import shuffle_key
from hashlang.detector.preparation import HEAD_CHARACTERS
from hashlang.errors import HashlangError
from hashlang.text import name_key

_NO_ROOM = "beyond_memory_budget"
MAX_LABELS = 2000


class Budget(NamedTuple):
    """How much is read: shared evenly between the languages."""

    total_bytes: int
    snippets: int
    most_per_snippet: int


def read_within(budget: Budget, data: Labelled, report: Report) -> Cleaned:
    rows = _sample_folder(data, budget) if isinstance(data, LabelledFolder) else _sample_table(data, budget)
    cleaned = snippets, dropped, labels, _ = clean(data, rows, report)
    report(f"Read {len(snippets):,} of {len(snippets) + dropped.total():,} {data.unit}s with {len(labels)} labels.")
    if dropped.total():
        report(f"Left out: {list_dropped(dropped)}")
    if lost := sorted(set(labels.values()) - {snippet.label for snippet in snippets}):
        report(f"note: no usable text, so the model will not know: {', '.join(lost)}")
    return cleaned


def _sample_folder(folder: LabelledFolder, budget: Budget) -> Iterator[Row]:
    names_of = defaultdict(list)
    for name in sorted(folder.places, key=lambda name: shuffle_key(0, name)):
        names_of[name_key(folder.places[name].label)].append(name)
    if len(names_of) < 2:
        raise HashlangError("The folder holds a single label, and training needs two. Lay it out as <label>/<files>.")

    sizes = {}
    for names in names_of.values():
        left = budget.total_bytes // len(names_of)
        per_file = min(max(left // len(names), HEAD_CHARACTERS), budget.most_per_snippet)
        for name in names[: budget.snippets // len(names_of)]:
            if left > 0:
                sizes[name] = per_file
                left -= len(folder.read(name, per_file))
    return folder.rows(sizes, _NO_ROOM)


def _sample_table(table: LabelledTable, budget: Budget) -> Iterator[Row]:
    """A first pass sizes each label's share."""
    counts: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    for row in table.rows():
        counts[label := name_key(row.label)] += 1
        sizes[label] += min(len(row.text), budget.most_per_snippet)
        if len(counts) > MAX_LABELS:
            raise HashlangError(
                f"The column {table.columns.label!r} has more than {MAX_LABELS:,} labels. Check --label."
            )
    if not counts:
        raise HashlangError("The table is empty: it has no rows.")
    if len(labels := [label for label in counts if label]) < 2:
        found = f"a single label, {labels[0]!r}" if labels else "no label"
        raise HashlangError(f"The column {table.columns.label!r} has {found}. Training needs two.")

    most_rows = _even_share([counts[label] for label in labels], budget.snippets)
    most_bytes = _even_share([sizes[label] for label in labels], budget.total_bytes)
    share = {label: min(most_rows / counts[label], most_bytes / max(sizes[label], 1)) for label in labels}
    draw = random.Random(0)
    for row in table.rows():
        is_drawn = draw.random() < share.get(name_key(row.label), 1)
        yield row._replace(text=row.text[: budget.most_per_snippet], left_out="" if is_drawn else _NO_ROOM)


def _even_share(needs: list[int], total: int) -> float:
    """The most that one label gets, if those that need less leave the rest to the others.

    >>> _even_share([10, 500, 900], 110), _even_share([10, 20], 110)
    (50.0, inf)
    """
    for served, need in enumerate(sorted(needs)):
        if need > (share := total / (len(needs) - served)):
            return share
        total -= need
    return float("inf")
