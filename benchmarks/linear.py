"""The workflow's linear learner: its settings chosen on validation, its peers, and how well `ambiguous` warns."""

import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from benchmarks.measuring import report
from benchmarks.word_corpora import prose
from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.hashing import hash_dataset
from hashlang.classifier.learners.linear.fitting import fit
from hashlang.classifier.learners.linear.model import Fitted, inputs
from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.classifier.tokenizing.tokenizers import Featurizer
from hashlang.corpus.snippets import Snippet, load_snippets
from hashlang.corpus.split import Split
from hashlang.recovery.buckets.ranking import Ranked, rank
from hashlang.workflow.ranking import Occurrences, Ranker

_WORDS = Featurizer("word", [1, 2])
_WITH_LINES = Featurizer("regex", [1, 2], pattern=r"[^\W_]+|\S|\n")
_WITH_INDENTS = Featurizer("regex", [1, 2], pattern=r"\w+|\S|\n\s?")
_TRIPLES = Featurizer("regex", [1, 2, 3], pattern=r"[^\W_]+|\S|\n")
_FEATURIZERS = [(_WORDS, 2**18), (_WITH_LINES, 2**18), (_WITH_INDENTS, 2**18), (_TRIPLES, 2**20)]
_SETTINGS: list[dict[str, Any]] = [{}, {"idf": True, "lambda_l2": 0.01}]
Answer = Callable[[list[str]], Any]


def _accuracy(hashed: Dataset, settings: Mapping[str, Any], part: str) -> dict[str, float]:
    start = time.process_time()
    text = fit(hashed, settings, None)[0]
    seconds, (counts, labels) = time.process_time() - start, getattr(hashed, part)
    return _figures(Fitted(text).probabilities(counts).argmax(axis=1) == labels, seconds)


def _figures(right: Any, seconds: float) -> dict[str, float]:
    return {"accuracy": round(float(np.mean(right)), 4), "seconds": round(seconds, 1)}


def choose(snippets: list[Snippet]) -> list[dict[str, Any]]:
    """Every candidate's score on a third of the training tasks."""
    split, tried = Split(validation_share=0.25).apply(snippets), []
    for featurizer, width in _FEATURIZERS:
        hashed = hash_dataset(*tokenize(split, featurizer), 1, width)
        choice = {"featurizer": featurizer.to_dict(), "width": width}
        tried += [choice | {"linear": each} | _accuracy(hashed, each, "validation") for each in _SETTINGS]
    return tried


def peers(snippets: list[Snippet], hashed: Dataset) -> dict[str, dict[str, float]]:
    training, test = ([snippet for snippet in snippets if snippet.held_out == side] for side in (False, True))
    texts, labels = [snippet.text for snippet in training], [snippet.label for snippet in training]

    def scored(train: Callable[[], Any]) -> dict[str, float]:
        start = time.process_time()
        answer = train()
        seconds = time.process_time() - start
        return _figures(answer([each.text for each in test]) == np.array([each.label for each in test]), seconds)

    def logistic() -> Answer:
        rows, others = (part.counts.matrix(inputs(part.counts)) for part in (hashed.training, hashed.test))
        model = LogisticRegression(C=20, solver="saga", tol=1e-3, random_state=0).fit(rows, labels)
        return lambda _: model.predict(others)

    svm = make_pipeline(TfidfVectorizer(analyzer=_TRIPLES.features, sublinear_tf=True), LinearSVC(random_state=0))
    return {
        "LogisticRegression": scored(logistic),
        "LinearSVC": scored(lambda: svm.fit(texts, labels).predict),
        "fastText": scored(lambda: _fasttext(texts, labels)),
    }


def _fasttext(texts: list[str], labels: list[str]) -> Answer:
    import fasttext

    def line(text: str) -> str:
        return " ".join(Featurizer("word", 1).features(text))

    with TemporaryDirectory() as folder:
        rows = [f"__label__{label} {line(text)}\n" for text, label in zip(texts, labels, strict=True)]
        (path := Path(folder, "train.txt")).write_text("".join(np.random.default_rng(0).permutation(rows)), "utf-8")
        model = fasttext.train_supervised(str(path), epoch=25, lr=0.5, wordNgrams=2, thread=1, verbose=0)
    return lambda others: np.array([best[0][len("__label__") :] for best in model.predict(list(map(line, others)))[0]])


def flags(tokens: Dataset, vocabulary: Vocabulary) -> dict[str, int]:
    """The best features at width 4098 with three seeds, against those without hashing."""

    def ranking(width: int | None, seeds: list[int], top: int | None) -> list[Ranked]:
        fitted = {seed: Fitted(fit(hash_dataset(tokens, vocabulary, seed, width), {}, None)[0]) for seed in seeds}
        evidence = Ranker(Occurrences.of(tokens), vocabulary, fitted, width).evidence("weight")
        return rank(evidence, "frequency_fit", top, is_frequency=True)

    truth, found = [each.feature for each in ranking(None, [1], 1000)], ranking(4098, [1, 2, 3], None)
    outside, best = [each for each in found[:100] if each.feature not in truth], set(truth[:100])
    return {
        "outside_true_1000": len(outside),
        "outside_and_not_flagged": sum(not each.ambiguous for each in outside),
        "true_best_100_flagged": sum(each.ambiguous for each in found if each.feature in best),
    }


def main() -> None:
    if not os.environ.get("MALLOC_PERTURB_"):
        raise SystemExit("Set MALLOC_PERTURB_=255: on one thread, fastText leaves its matrix uninitialised.")
    snippets = load_snippets(Path("data/snippets.jsonl"))
    tried = choose(snippets)
    best = max(tried, key=lambda each: each["accuracy"])
    words = hash_dataset(*tokenize(snippets, _WORDS), 1, 2**18)
    chosen = hash_dataset(*tokenize(snippets, Featurizer(**best["featurizer"])), 1, best["width"])
    test = {"words": _accuracy(words, {}, "test"), "chosen": _accuracy(chosen, best["linear"], "test")}
    paragraphs = Split().apply([Snippet(label, text, text) for text, label in prose()])
    ambiguous = {
        "prose": flags(*tokenize(paragraphs, _WORDS)),
        "rosetta": flags(*tokenize(snippets, Featurizer("word", 1))),
    }
    with threadpool_limits(1):
        report("linear", {"validation": tried, "test": test | peers(snippets, words), "ambiguous": ambiguous})


if __name__ == "__main__":
    main()
