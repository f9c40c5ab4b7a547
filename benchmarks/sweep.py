"""Six widths and the unhashed reference, against the six widths alone in another checkout's sweep.

Usage: python -m benchmarks.sweep CHECKOUT. Each sweeps its last commit, in a new clone with an empty cache.
"""

import csv
import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import report, seconds_of
from benchmarks.word_corpora import prose
from hashlang.workflow.project import set_params
from hashlang.workflow.stage import run, stage_environment

WIDTHS = [2**bits for bits in (8, 10, 12, 14, 16, 18)]
_TEXTS, _LONGEST = 10_000, 200
_SETTINGS = {
    "corpus": {"source": "texts.csv", "text": "text", "label": "label", "languages": "all"},
    "featurizers": {"words": {"tokenizer": "word", "ngram": [1, 2]}},
    "train": {"model": "linear"},
    "recover.importance": "weight",
}


def write_table(path: Path) -> None:
    """The starts of paragraphs from four projects' documentation, labelled by project."""
    rows = random.Random(0).sample(prose(), _TEXTS)
    with path.open("w", encoding="utf-8", newline="") as table:
        csv.writer(table, lineterminator="\n").writerows(
            [("text", "label"), *((" ".join(text[:_LONGEST].split()), label) for text, label in rows)]
        )


def seconds_to_sweep(checkout: Path, table: Path) -> float:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment = stage_environment() | {"PYTHONPATH": ""}

        def call(*command: str | Path) -> None:
            subprocess.run(command, cwd=folder, env=environment, check=True)

        call("git", "clone", "--quiet", checkout.resolve(), ".")
        Path(folder, "texts.csv").write_bytes(table.read_bytes())
        set_params(Path(folder), _SETTINGS)
        call("git", "add", "--all")
        call("git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "commit", "-qm", "Texts")
        return seconds_of(lambda: call(sys.executable, "-m", "scripts.sweep", *map(str, WIDTHS)))


def main(checkout: Path) -> None:
    with TemporaryDirectory() as folder:
        write_table(table := Path(folder, "texts.csv"))
        other, own = (seconds_to_sweep(each, table) for each in (checkout, Path()))
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=checkout, text=True).strip()
    seconds = {"seconds": round(own, 1), "other_seconds": round(other, 1), "ratio": round(own / other, 2)}
    report("sweep", {"texts": _TEXTS, "widths": WIDTHS, "cores": os.cpu_count(), "other_commit": commit, **seconds})


if __name__ == "__main__":
    run(main)
