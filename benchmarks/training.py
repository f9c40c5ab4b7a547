"""`hashlang train` on a folder of 1 GB, made by joining training texts at random."""

import os
import random
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import HASHLANG, TEST_SETS, cost_of, report
from hashlang.corpus.snippets import read_snippets

_LANGUAGES = ("C", "Go", "Haskell", "Java", "JavaScript", "Lua", "Perl", "Python", "Ruby", "Rust")
_BYTES = 10**9
_TEXTS_PER_FILE = 10


def fill(folder: Path) -> None:
    texts, draw = defaultdict(list), random.Random(0)
    for snippet in read_snippets(TEST_SETS.with_name("snippets.jsonl")):
        if snippet.label in _LANGUAGES:
            texts[snippet.label].append(snippet.text)
    for language in _LANGUAGES:
        (folder / language).mkdir(parents=True)
        written = 0
        while written < _BYTES // len(_LANGUAGES):
            content = "\n".join(draw.choices(texts[language], k=_TEXTS_PER_FILE)).encode()
            written += (folder / language / f"{language}-{written}.txt").write_bytes(content)


def _processor_seconds() -> float:
    """Of the commands that have finished."""
    return os.times().children_user + os.times().children_system


def main() -> None:
    figures = {}
    with TemporaryDirectory() as folder:
        fill(corpus := Path(folder, "corpus"))
        for kind in ("linear", "lightgbm"):
            before = _processor_seconds()
            cost = cost_of(HASHLANG, "train", corpus, "--kind", kind, "--output", Path(folder, kind), interval=0.05)
            figures[kind] = {"processor_seconds": round(_processor_seconds() - before, 1), "peak_mb": cost.peak_mb}
    report("training", figures)


if __name__ == "__main__":
    main()
