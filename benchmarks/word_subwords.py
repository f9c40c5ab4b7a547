"""How many of an unhashed HashedClassifier's best words are found at a width, by each way to divide a bucket."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import RidgeClassifier

from benchmarks.measuring import report
from benchmarks.tables import Part, load
from benchmarks.word_corpora import LANGUAGES, programs
from hashlang import HashedClassifier
from hashlang.recovery.buckets.methods import Evidence, frequency_fit, frequency_share
from hashlang.recovery.frameworks.hashed_classifier import read
from hashlang.recovery.model_reading import ModelReading
from hashlang.recovery.whole_words import least_documents, rank, spelling

TABLES = ("news", "banking", "hindi")
_PER_LABEL = 20
_ONLY_WORDS: dict[str, Any] = {"tokenizer": "word", "ngram": 1, "lowercase": False, "subwords": None}

Figures = dict[str, float]


def _best(names: Sequence[str], scores: Any) -> list[set[str]]:
    return [{names[at] for at in np.argsort(-row, kind="stable")[:_PER_LABEL]} for row in scores]


def _divided(readings: list[ModelReading], method: Any, claims: Any) -> list[np.ndarray]:
    """Each label's weights, divided by a method for importances: first those above zero, and then those below."""
    buckets, width = np.array([each.terms.columns for each in readings]), max(r.matrix.shape[1] for r in readings)
    by_label = zip(*(vars(each.model)["weights"] for each in readings), strict=True)

    def side(weights: Any, sign: int, label: int) -> np.ndarray:
        importance = np.array([np.pad(sign * row, (0, width - len(row))).clip(0) for row in weights], float)
        return np.asarray(sign * method(Evidence(buckets, importance, claims(sign, label))))

    return [side(weights, 1, label) + side(weights, -1, label) for label, weights in enumerate(by_label)]


def compare(texts: list[str], labels: list[str], widths: Sequence[int], **options: Any) -> dict[Any, Figures]:
    """By width and method, the percentage of each label's best words that are found."""

    unhashed = HashedClassifier(width=None, **options).set_params(seeds=[1]).fit(texts, labels)
    (plain,) = read(unhashed, texts)
    names, frequency = plain.whole_words.names, plain.terms.frequency
    spelt = spelling(plain.whole_words, least_documents(len(texts)) if plain.words else 1)
    truth = _best(names, (spelt @ row[plain.terms.columns] for row in vars(plain.model)["weights"]))

    def share(found: list[set[str]]) -> float:
        return round(100 * float(np.mean([len(a & b) for a, b in zip(found, truth, strict=True)])) / _PER_LABEL, 1)

    def added_up(by_label: Any) -> float:
        return share(_best(names, (spelt @ row for row in by_label)))

    # The controls get the true labels in place of the model.
    featurizer = unhashed.model_.featurizer
    number_of = {name: number for number, name in enumerate(plain.terms.names)}
    cells = [(row, number_of[f]) for row, text in enumerate(texts) for f in featurizer.features(text) if f in number_of]
    counts = csr_matrix((np.ones(len(cells)), np.transpose(cells)), (len(texts), len(number_of)))
    is_of_label = np.array(labels)[:, None] == np.array(plain.labels)
    covariance = (counts.sign().T @ (is_of_label - is_of_label.mean(axis=0))).T
    weighing = TfidfTransformer().fit(counts)
    ridge = RidgeClassifier(alpha=1, tol=1e-2).fit(weighing.transform(counts.sqrt()), labels).coef_ * weighing.idf_
    is_ranked = spelt.getnnz(axis=1) > 0
    controls = {
        "covariance_control": share(_best(names, covariance[:, plain.whole_words.own] * is_ranked)),
        "ridge_control": added_up(ridge),
    }

    def at(width: int) -> Figures:
        readings = list(read(HashedClassifier(width=width, **options).fit(texts, labels), texts))
        ranking = rank(readings)
        own = np.sum([vars(each.model)["weights"][:, each.terms.columns] for each in readings], axis=0)
        by_covariance = _divided(readings, frequency_share, lambda sign, at: (sign * covariance[at]).clip(0) ** 2)
        return {
            "rank_words": share([{word.feature for word in ranking.best(_PER_LABEL, at)} for at in plain.labels]),
            "frequency_fit": added_up(_divided(readings, frequency_fit, lambda *_: frequency)),
            "squared_covariance": added_up(by_covariance),
            "undivided": added_up(own),
        } | controls

    return {width: at(width) for width in widths}


def main() -> None:
    tables = {name: load(name).training for name in TABLES}
    code = [each for each in programs() if each[1] in LANGUAGES][::2]
    corpora = {"news": tables["news"], "rosetta": Part([text for text, _ in code], [label for _, label in code])}
    figures = {
        "subwords": {name: compare(*table, (4096, 2**18)) for name, table in tables.items()},
        "words": {name: compare(*corpus, [4096], seeds=[1, 2, 3], **_ONLY_WORDS) for name, corpus in corpora.items()},
    }
    report("word_subwords", figures)


if __name__ == "__main__":
    main()
