"""Whole runs of the workflow: on Rosetta Code in a new clone, and on `news` beside scikit-learn's recipe.

Run it on an idle machine.
"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import tables
from benchmarks.measuring import report, seconds_of
from hashlang.workflow.stage import stage_environment

_SCIKIT_LEARN = """
import csv, sys
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

texts, labels = zip(*list(csv.reader(open(sys.argv[1], encoding="utf-8", newline="")))[1:])
training, test, training_labels, test_labels = train_test_split(texts, labels, random_state=0)
words = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2))
characters = TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(1, 4))
model = make_pipeline(make_union(words, characters), LinearSVC(C=0.5)).fit(training, training_labels)
print(model.score(test, test_labels))
"""


def _cost(*commands: tuple[Path, list[str]]) -> dict[str, float]:
    """Of Python commands in a row, each in its folder."""

    def run() -> None:
        for folder, words in commands:
            subprocess.run([sys.executable, *words], cwd=folder, env=stage_environment(), check=True, stdout=sys.stderr)

    before, seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), seconds_of(run)
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return {"seconds": round(seconds, 1), "processor_seconds": round(used, 1)}


def main() -> None:
    with TemporaryDirectory() as name:
        place, repro = Path(name), ["-m", "scripts.repro"]
        subprocess.run(["git", "clone", "--quiet", ".", place / "clone"], check=True)
        tables.write_csv(place / "news.csv", *tables.load("news"))
        init = ["-m", "hashlang", "init", "news", "--corpus", "news.csv"]
        figures = {
            "rosetta": _cost((place / "clone", repro)),
            "news": _cost((place, init), (place / "news", repro)),
            "news_with_scikit_learn": _cost((place, ["-c", _SCIKIT_LEARN, "news.csv"])),
        }
        # A rebuild has to end in the committed metrics.
        subprocess.run(["git", "diff", "--exit-code", "--stat", "metrics"], cwd=place / "clone", check=True)
    report("rebuild", figures)


if __name__ == "__main__":
    main()
