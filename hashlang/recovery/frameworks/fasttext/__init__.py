"""Supervised fastText models. A line's score comes from the mean vector of its words and of its hashed n-grams."""

import os
import re
from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

import numpy as np
from fasttext_pybind import Vector
from scipy.sparse import csr_matrix, diags, hstack, identity

from hashlang.errors import HashlangError
from hashlang.recovery import lines
from hashlang.recovery.frameworks.fasttext.features import END, Features, name_of
from hashlang.recovery.frameworks.fasttext.losses import loss_of
from hashlang.recovery.frameworks.fasttext.saved import Hidden, hidden_parts
from hashlang.recovery.model_reading import Curved, Linear, ModelReading
from hashlang.recovery.output_checks import misread
from hashlang.recovery.terms import DROPPED, Words, count_words

_NAME = "the fastText model"
_ROWS_AT_ONCE = 2**16
_TERMS_PER_WORD = 10  # with subwords, roughly
_OTHER_FORMATS = {
    "Vowpal Wabbit's format": re.compile(r"(?:[-+]?[\d.]+\s+){0,3}(?:'?\w+)?\|"),
    "JSON": re.compile(r'\{".*\}\s*$'),
}


def read(model: Any, inputs: Any, watched: Set[str] = frozenset()) -> Iterator[ModelReading]:
    yield _read(model, inputs, watched, is_explained=False)


def read_one(model: Any, one_input: Any) -> Iterator[ModelReading]:
    yield _read(model, lines.as_one_line(one_input), frozenset(), is_explained=True)


def _read(model: Any, inputs: Any, watched: Set[str], is_explained: bool) -> ModelReading:
    options = _check_kind(model)
    hidden = hidden_parts(model) if model.is_quantized() else Hidden(None, np.asarray(model.f.getOutputMatrix()))
    if not (output := hidden.output.astype(float)).any():
        raise HashlangError("The fastText model is not trained. Give one from train_supervised with an epoch or more.")
    features = Features(model, hidden.kept_buckets)
    loss = loss_of(options.loss.name, features.label_counts)
    if options.loss.name == "softmax":
        output -= output.mean(axis=0)  # what all classes gain changes no probability

    size = _TERMS_PER_WORD if features.has_subwords else 1
    found = lines.survey(inputs, features, len(output), watched, name_of, size)
    found, rows, words = _with_subwords(found, features, is_explained)
    labels_by_line = list(map(features.labels_in, found.sample))
    if len(found.sample) > 1:
        _check_format(found, labels_by_line, features, rows)
    lengths = (found.counts @ (rows != DROPPED)).clip(1)
    used, matrix, terms = lines.tabulate(replace(found, counts=diags(1 / lengths) @ found.counts), rows, name_of)

    def as_line(number: int) -> bytes:
        return lines.as_bytes(found.sample[number]).replace(b"\n", b" ") + b"\n"

    def own_probabilities(numbers: np.ndarray) -> np.ndarray:
        answers = (model.f.predict(as_line(number), -1, 0, "surrogateescape") for number in numbers)
        by_label = ({label: chance for chance, label in answer} for answer in answers)
        return np.array([[each.get(label, 0) for label in features.labels] for each in by_label]).clip(max=1)

    def own_labels(numbers: np.ndarray) -> list[Any]:
        answers = (model.f.predict(as_line(number), 1, 0, "surrogateescape") for number in numbers)
        return [answer[0][1] if answer else None for answer in answers]

    def own_outputs(numbers: np.ndarray) -> np.ndarray:
        means = np.array([_vector(model.f.getSentenceVector, options.dim, as_line(number)) for number in numbers])
        # Its vectors vouch for the input matrix, and its probabilities for the output matrix and the loss.
        if np.abs(loss.probabilities(means @ output.T) - own_probabilities(numbers)).max() > loss.tolerance:
            raise misread(_NAME, "it gives other probabilities")
        return (loss.log_odds or np.asarray)(means @ output.T)

    weights = _weights(model, output, used)
    is_multilabel = options.loss.name in ("ova", "ns") and any(len(labels) > 1 for labels in labels_by_line)
    return ModelReading(
        name=_NAME,
        labels=features.labels,
        task="multilabel" if is_multilabel else "classes",
        matrix=matrix,
        terms=terms,
        model=Curved(weights, loss.log_odds, 1 / lengths.mean())
        if loss.log_odds
        else Linear(weights, np.zeros(len(output))),
        unit=loss.unit,
        own_outputs=own_outputs,
        own_labels=own_labels,
        own_probabilities=own_probabilities,
        words=words,
    )


def _with_subwords(
    found: lines.Survey, features: Features, is_explained: bool
) -> tuple[lines.Survey, np.ndarray, Words | None]:
    """The survey with the words' subwords as further features, each feature's row, and the whole words."""
    if not features.has_subwords:
        return found, features.rows(found.features), None
    pieces, in_word = count_words(map(features.subwords, found.features))
    spelt = hstack([identity(len(found.features)), in_word], format="csr")
    whole = lines.Survey(
        found.sample, found.features + pieces, found.counts @ spelt, (found.frequency @ spelt.sign()).astype(np.int64)
    )
    rows = features.rows(whole.features)
    is_term = (rows != DROPPED) & (whole.frequency > 0)
    if is_explained:
        spelt = diags(found.counts.toarray()[0]) @ spelt
    spelt = csr_matrix(spelt[:, is_term])
    listed = np.flatnonzero((found.frequency > 0) & (spelt.getnnz(axis=1) > 0))
    names = [name_of(found.features[word]) for word in listed.tolist()]
    own = np.where(is_term, is_term.cumsum() - 1, DROPPED)[listed]
    return whole, rows, Words(names, found.frequency[listed], own, spelt[listed].__getitem__)


def _vector(fill: Any, size: int, subject: Any) -> np.ndarray:
    fill(vector := Vector(size), subject)
    return np.array(vector)


def _weights(model: Any, classes: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Classes by those rows of the input matrix."""
    weights = np.empty((len(classes), len(rows)), np.float32)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        if model.is_quantized():
            vectors = np.array([_vector(model.f.getInputVector, classes.shape[1], row) for row in some.tolist()])
        else:
            vectors = np.asarray(model.f.getInputMatrix())[some]  # a view; `get_input_matrix` would copy
        weights[:, start : start + _ROWS_AT_ONCE] = classes @ vectors.T
    return weights


def _check_kind(model: Any) -> Any:
    try:
        model.save_model(os.devnull)  # any other question would crash an empty model
    except RuntimeError as error:
        raise HashlangError(
            "The fastText model is not trained. Give one from train_supervised or load_model."
        ) from error
    options = model.f.getArgs()
    if options.model.name != "supervised":
        raise HashlangError(
            f"The fastText model is unsupervised ({options.model.name}), so it has no labels for words to speak for. "
            "Give one from train_supervised."
        )
    if (count := len(model.f.getLabels("replace")[0])) < 2:
        raise HashlangError(f"The fastText model knows {count} labels. Train it on two or more.")
    return options


def _check_format(found: lines.Survey, labels: list[list[bytes]], features: Features, rows: np.ndarray) -> None:
    """fastText reads any text, and labels are optional, so only what is plainly something else is refused."""
    remedy = f"Give lines as it was trained on, such as '{features.labels[0]} some text'."
    unknown = [each[0] for each in labels if each and features.known_labels.isdisjoint(each)]
    if len(unknown) > len(labels) / 2:
        label = unknown[0][:40].decode(errors="replace")
        raise HashlangError(
            f"Most lines have labels that the fastText model does not know, such as {label!r}. {remedy}"
        )
    for name, pattern in _OTHER_FORMATS.items():
        if not any(labels) and all(map(pattern.match, filter(None, found.sample))) and any(found.sample):
            raise HashlangError(f"The lines are in {name}, not in the format of the fastText model. {remedy}")
    # A pruned model with subwords may have kept hardly any whole word.
    known = (feature for feature, row in zip(found.features, rows, strict=True) if row != DROPPED)
    if not any(feature != END and b" " not in feature for feature in known):
        raise HashlangError(f"The fastText model knows no word of these lines, so they are not in its format. {remedy}")
