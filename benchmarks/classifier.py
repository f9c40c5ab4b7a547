"""The default classifier beside scikit-learn and fastText: accuracy on eight tables, and the speed of each."""

import time
from collections.abc import Callable
from functools import partial
from statistics import mean, median
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from benchmarks import tables
from benchmarks.fasttext_training import train_fasttext
from benchmarks.measuring import report
from hashlang import HashedClassifier
from hashlang.classifier.tokenizing.featurizer import Featurizer

_TOKENS = Featurizer("text", 1, lowercase=True).tokens
_PREDICTIONS = 1000


def scikit_learn() -> Any:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), sublinear_tf=True)
    return make_pipeline(make_union(words, characters), LinearSVC(C=0.5, random_state=0))


class FastText:
    def __init__(self, epochs: int) -> None:
        self._epochs = epochs

    def fit(self, texts: list[str], labels: list[str]) -> "FastText":
        self._names, numbers = np.unique(labels, return_inverse=True)
        order = np.random.default_rng(0).permutation(len(texts))  # it reads the rows as they come
        lines = (f"__label__{numbers[row]} {' '.join(_TOKENS(texts[row]))}" for row in order)
        self._model = train_fasttext(lines, epoch=self._epochs, lr=0.5, wordNgrams=2)
        return self

    def predict(self, texts: list[str]) -> np.ndarray:
        answers = self._model.predict([" ".join(_TOKENS(text)) for text in texts])[0]
        return self._names[[int(best[0].removeprefix("__label__")) for best in answers]]


_CONTENDERS: dict[str, Callable[[], Any]] = {
    "hashlang": HashedClassifier,
    "scikit-learn": scikit_learn,
    "fastText": partial(FastText, 25),
}


def scored(model: Any, table: tables.Table) -> dict[str, float]:
    """Seconds are the processor's, from texts to model."""
    start = time.process_time()
    model.fit(*table.training)
    seconds, (texts, labels) = time.process_time() - start, table.test
    figures = {"accuracy": np.mean(model.predict(texts) == np.array(labels)), "seconds": seconds}
    if isinstance(model, HashedClassifier):
        figures["mean_confidence"] = model.predict_proba(texts).max(axis=1).mean()
        figures["megabytes"] = model.stored().size / 10**6
    return {key: round(float(value), 4) for key, value in figures.items()}


def one_prediction(table: tables.Table) -> float:
    """The median milliseconds for one tweet, with 20 labels at width 2^18."""
    model = HashedClassifier(width=2**18).fit(*table.training)

    def milliseconds(text: str) -> float:
        start = time.process_time()
        model.predict_proba([text])
        return 1000 * (time.process_time() - start)

    return round(median(map(milliseconds, table.test.texts[:_PREDICTIONS])), 2)


def main() -> None:
    seven = {}
    for name in tables.SEVEN:
        table = tables.load(name)
        seven[name] = {contender: scored(make(), table) for contender, make in _CONTENDERS.items()}
        print(name, seven[name], flush=True)
    means = {each: round(mean(row[each]["accuracy"] for row in seven.values()), 4) for each in _CONTENDERS}
    table, contenders = tables.load("emoji"), _CONTENDERS | {"fastText, 5 epochs": partial(FastText, 5)}
    emoji = {contender: scored(make(), table) for contender, make in contenders.items()}
    report("classifier", {"tables": seven, "mean": means, "emoji": emoji, "prediction_ms": one_prediction(table)})


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
