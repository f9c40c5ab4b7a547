"""`hashlang init` and a first run of the workflow on `news`, beside scikit-learn's recipe as a whole process."""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import tables
from benchmarks.measuring import report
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


def _processor_seconds(folder: Path, *words: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *words], cwd=folder, env=stage_environment(), check=True, stdout=sys.stderr)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    with TemporaryDirectory() as name:
        place = Path(name)
        tables.write_csv(place / "news.csv", *tables.load("news"))
        own = _processor_seconds(place, "-m", "hashlang", "init", "news", "--corpus", "news.csv")
        own += _processor_seconds(place / "news", "-m", "scripts.repro")
        peer = _processor_seconds(place, "-c", _SCIKIT_LEARN, "news.csv")
    report("first_run", {"workflow": round(own, 1), "scikit_learn": round(peer, 1), "ratio": round(own / peer, 1)})


if __name__ == "__main__":
    main()
