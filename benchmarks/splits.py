"""The split of seven public tables: their near copies, their test share, and what moves when they grow."""

import random
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import tables
from benchmarks.measuring import report
from hashlang.corpus.cleaning import clean
from hashlang.corpus.rows import Columns, LabelledTable
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split

_OLD_SHARE = 0.85
_LEAST_RATIO = 0.7


def split(table: LabelledTable, rows: int | None = None) -> list[Snippet]:
    cleaned = clean(table, islice(table.rows(), rows), print)
    return Split().apply_to_table(cleaned.snippets, bulky=cleaned.near_copies.bulky)


def is_confirmed(text: str, group: set[str]) -> bool:
    """By a measure that has nothing in common with MinHash."""
    pairs = (SequenceMatcher(None, text.lower(), other.lower(), autojunk=False) for other in group - {text})
    return any(pair.ratio() >= _LEAST_RATIO for pair in pairs)


def measure(table: LabelledTable) -> dict[str, float]:
    snippets, texts_of = split(table), defaultdict(set)
    for each in snippets:
        texts_of[each.task].add(each.text)
    confirmed = [is_confirmed(text, group) for group in texts_of.values() if len(group) > 1 for text in group]
    before = split(table, int(_OLD_SHARE * len(snippets)))
    return {
        "rows": len(snippets),
        "near_copies": round(len(confirmed) / len(snippets), 4),
        "unconfirmed": round(confirmed.count(False) / len(snippets), 4),
        "largest_group": max(map(len, texts_of.values())),
        "test_share": round(sum(each.held_out for each in snippets) / len(snippets), 4),
        "moved": sum(old.held_out != new.held_out for old, new in zip(before, snippets, strict=False)),
    }


def main() -> None:
    figures = {}
    with TemporaryDirectory() as folder:
        for name in tables.SEVEN:
            rows = [row for part in tables.load(name) for row in zip(*part, strict=True)]
            random.Random(0).shuffle(rows)
            tables.write_csv(path := Path(folder, f"{name}.csv"), tables.Part(*map(list, zip(*rows, strict=True))))
            figures[name] = measure(LabelledTable([path], Columns(), print))
    report("splits", figures)


if __name__ == "__main__":
    main()
