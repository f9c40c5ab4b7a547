"""hashlang's own models, with any learner. Each seed is one reading."""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from hashlang.classifier.counts import Bags, Counts
from hashlang.classifier.dataset import Vocabulary
from hashlang.classifier.inputs import texts_of
from hashlang.classifier.learners.linear import model as linear
from hashlang.classifier.seeded import SeededModel
from hashlang.classifier.tokenizing.counting import count_all
from hashlang.classifier.tokenizing.featurizer import SUBWORD as SUBWORD
from hashlang.classifier.tokenizing.featurizer import Featurizer as Featurizer
from hashlang.classifier.tokenizing.featurizer import Span as Span
from hashlang.classifier.tokenizing.featurizer import sizes_of as sizes_of
from hashlang.errors import HashlangError
from hashlang.murmur import encoded
from hashlang.recovery.frameworks.hashed_classifier.subwords import are_words, occurrences, speller
from hashlang.recovery.model_reading import SAMPLE_ENTRIES, SAMPLE_ROWS, Linear, ModelReading, Trees, most_words
from hashlang.recovery.output_checks import misread
from hashlang.recovery.terms import DROPPED, Terms, Words

_NAME = "the HashedClassifier"
_ROWS_COMPARED = 32


def read(classifier: Any, inputs: Any, watched: Set[str] = frozenset()) -> Iterator[ModelReading]:
    if not hasattr(classifier, "model_"):
        raise HashlangError(
            f"The {type(classifier).__name__} is not a fitted HashedClassifier. "
            "Fit one, or give the path of a model's folder."
        )
    if not (texts := list(texts_of(inputs))):
        raise HashlangError("The inputs are empty. Give some texts, best those that the model was fitted on.")
    counts, vocabulary = count_all(texts, classifier.model_.featurizer)
    sample = [texts[row] for row in _sample(counts)]
    del texts

    def own_probabilities(rows: np.ndarray) -> np.ndarray:
        return np.asarray(classifier.predict_proba([sample[row] for row in rows]))

    compared = np.arange(min(len(sample), _ROWS_COMPARED))
    remainder = own_probabilities(compared)
    for reading in read_counted(classifier.model_, counts, vocabulary, counts.frequency(), watched):
        remainder = remainder - reading.own_outputs(compared) / len(classifier.model_.fitted)
        yield replace(
            reading,
            labels=classifier.classes_.tolist(),
            own_labels=lambda rows: np.asarray(classifier.predict([sample[row] for row in rows])).tolist(),
            own_probabilities=own_probabilities,
        )
    if np.abs(remainder).max() > 1e-6:
        raise misread(_NAME, "its probabilities are not the mean of its seeds'")


def read_one(classifier: Any, one_input: Any) -> Iterator[ModelReading]:
    texts = list(texts_of([one_input] if isinstance(one_input, str) else one_input))
    if len(texts) != 1:
        raise HashlangError(f"There are {len(texts)} texts. Give one.")
    for reading in read(classifier, texts):
        if words := reading.words:
            owned = occurrences(classifier.model_.featurizer, texts[0], words.names, reading.terms.names)
            yield replace(reading, words=replace(words, spell=owned.__getitem__))
        else:
            yield reading


def read_counted(
    model: SeededModel, counts: Bags, vocabulary: Vocabulary, frequency: np.ndarray, watched: Set[str] = frozenset()
) -> Iterator[ModelReading]:
    """From texts that are already tokenized. `frequency` is that of `counts`."""
    sample = counts.take(_sample(counts)).whole()
    is_listed = np.zeros(counts.width, bool)
    is_listed[sample.columns] = True
    is_listed[np.argsort(-frequency, stable=True)[: most_words(len(model.classes))]] = True
    if watched:
        is_listed |= np.fromiter(map(set(encoded(list(watched))).__contains__, vocabulary), np.bool_, counts.width)
    is_listed &= frequency > 0
    features = list(compress(vocabulary, is_listed.tobytes()))
    names = [feature.decode(errors="surrogatepass") for feature in features]
    buckets = {seed: model.buckets(features, seed) for seed in model.fitted}
    is_kept = next(iter(buckets.values())) != DROPPED  # the same under every seed
    kept, words = np.flatnonzero(is_listed)[is_kept], None
    term_names = list(compress(names, is_kept.tobytes()))
    if model.featurizer.subwords:
        is_word = are_words(counts)[is_listed]
        own = np.where(is_kept, is_kept.cumsum() - 1, DROPPED)[is_word]
        word_names = list(compress(names, is_word.tobytes()))
        words = Words(word_names, frequency[is_listed][is_word], own, speller(model.featurizer, word_names, term_names))
    term_of = np.full(counts.width, DROPPED, np.int32)
    term_of[kept] = np.arange(len(kept))
    sample = sample.moved(term_of, len(kept))
    for seed, places in buckets.items():
        reading = _read_seed(model, seed, sample, places[is_kept], term_names, frequency[kept])
        yield replace(reading, words=words)


def _sample(counts: Bags) -> np.ndarray:
    """Random but repeatable rows."""
    order = np.random.default_rng(0).permutation(counts.size)[:SAMPLE_ROWS]
    return np.sort(order[: max(np.searchsorted(counts.entries()[order].cumsum(), SAMPLE_ENTRIES), 1)])


def _read_seed(
    model: SeededModel, seed: int, sample: Counts, buckets: np.ndarray, names: list[str], frequency: np.ndarray
) -> ModelReading:
    fitted: Any = model.fitted[seed]
    seeds, moved = len(model.fitted), sample.moved(buckets, model.width)
    hashed = Bags.of(moved).whole()
    scores: Linear | Trees
    if isinstance(fitted, linear.Fitted):
        values, (used, columns) = linear.inputs(hashed), np.unique(buckets, return_inverse=True)
        column_of = np.full(model.width, DROPPED, np.int32)
        column_of[used] = np.arange(len(used))
        weights, is_used = np.zeros((len(model.classes), len(used)), np.float32), column_of[fitted.buckets] != DROPPED
        weights[:, column_of[fitted.buckets[is_used]]] = fitted.weights[is_used].T / seeds
        matrix, scores = hashed.moved(column_of, len(used)).matrix(values), Linear(weights, fitted.bias / seeds)
    else:
        values, columns = hashed.unit_values(), buckets
        matrix = hashed.matrix(values)
        importance = fitted.importance("gain", model.width) / seeds
        scores = Trees(importance, lambda rows: fitted.booster.predict(rows, num_threads=1) / seeds)

    def link(part: np.ndarray) -> np.ndarray:
        if isinstance(scores, Trees):
            return part * seeds
        odds = np.exp((part - part.max(axis=1, keepdims=True)) * seeds)
        return odds / odds.sum(axis=1, keepdims=True)

    # Each occurrence gets the same part of its bucket's input.
    cells = np.searchsorted(hashed.rows * model.width + hashed.columns, moved.rows * model.width + moved.columns)
    parts = sample.matrix((values / hashed.values)[cells] * sample.values)
    ones = np.ones(len(names), np.int8)
    return ModelReading(
        name=_NAME,
        labels=model.classes,
        task="classes",
        matrix=matrix,
        terms=Terms(names, columns, buckets, np.zeros(len(names), np.int64), ones, frequency, parts),
        model=scores,
        unit="probability" if isinstance(scores, Trees) else "mean logit" if seeds > 1 else "logit",
        own_outputs=lambda rows: fitted.probabilities(hashed.take(rows)),
        link=link,
        has_idf=bool(model.learner.settings.get("idf")),
        is_seed=True,
    )
