"""Fit a linear classifier with several codes per feature, under each penalty."""

from itertools import product
from pathlib import Path

import numpy as np
from scipy.sparse import identity
from sklearn.linear_model import SGDClassifier

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.csv_files import write_csv
from hashlang.murmur import murmur_hashes
from hashlang.workflow.stage import read_params


def main(tokens: Path, output: Path) -> None:
    dataset, vocabulary, grid = Dataset.load(tokens), Vocabulary.load(tokens), read_params("study", "codes")
    # Presence is scaled before folding, so that each code of a feature has its full value.
    parts = (dataset.training.counts.whole(), dataset.test.counts.whole())
    training, test = (counts.matrix(counts.unit_values(power=0)) for counts in parts)

    def accuracy(width: int, penalty: str, seeds: range) -> float:
        buckets = identity(width, np.float32, "csr")
        codes = sum(buckets[murmur_hashes(vocabulary, seed) % width] for seed in seeds)
        settings = grid["sgd"] | {"penalty": None if penalty == "none" else penalty}
        model = SGDClassifier(loss="log_loss", learning_rate="constant", tol=None, random_state=0, **settings)
        return float(model.fit(training @ codes, dataset.training.labels).score(test @ codes, dataset.test.labels))

    rows = []
    for width, penalty, count in product(grid["widths"], grid["penalties"], grid["per_feature"]):
        draws = [accuracy(width, penalty, range(draw * count, (draw + 1) * count)) for draw in range(grid["draws"])]
        rows.append({"width": width, "penalty": penalty, "codes": count, "accuracy": np.mean(draws)})
    write_csv(output, rows)
