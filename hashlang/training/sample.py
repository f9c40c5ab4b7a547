"""An even sample of a user's folder or table, on which a detector is trained within bounded memory."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hashlang.corpus.folder import MAX_FILE_BYTES
from hashlang.corpus.labels import label_key
from hashlang.corpus.rows import Labelled, LabelledFolder, LabelledTable, Row
from hashlang.corpus.snippets import shuffle_key
from hashlang.detector.preparation import HEAD_CHARACTERS

_NO_ROOM = "beyond_memory_budget"


class Budget(NamedTuple):
    """How much is read: shared evenly between the labels."""

    total_bytes: int = 200_000_000
    snippets: int = 300_000


def sample(data: Labelled, budget: Budget) -> Iterator[Row]:
    """Every row, with those that are not drawn marked as left out."""
    return _sample_folder(data, budget) if isinstance(data, LabelledFolder) else _sample_table(data, budget)


def _sample_folder(folder: LabelledFolder, budget: Budget) -> Iterator[Row]:
    names_of = defaultdict(list)
    for name in sorted(folder.places, key=lambda name: shuffle_key(0, name)):
        names_of[label_key(folder.places[name].label)].append(name)

    sizes = {}
    for names in names_of.values():
        left = budget.total_bytes // len(names_of)
        per_file = min(max(left // len(names), HEAD_CHARACTERS), MAX_FILE_BYTES)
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
        counts[label := label_key(row.label)] += 1
        sizes[label] += min(len(row.text), MAX_FILE_BYTES)
    labels = [label for label in counts if label]
    most_rows = _even_share([counts[label] for label in labels], budget.snippets)
    most_bytes = _even_share([sizes[label] for label in labels], budget.total_bytes)
    share = {label: min(most_rows / counts[label], most_bytes / max(sizes[label], 1)) for label in labels}
    draw = random.Random(0)
    for row in table.rows():
        is_drawn = draw.random() < share.get(label_key(row.label), 1)
        yield row._replace(text=row.text[:MAX_FILE_BYTES], left_out="" if is_drawn else _NO_ROOM)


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
