"""Scoring a model on a user's labelled texts, in one pass and within bounded memory."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from hashlang.classifier.scoring.metrics import label_scores
from hashlang.corpus.labels import label_key
from hashlang.corpus.rows import Labelled, LabelledFolder, Row
from hashlang.detector.detecting import Detector
from hashlang.detector.preparation import HEAD_BYTES
from hashlang.errors import HashlangError
from hashlang.tables.limits import batched

MOST_MISTAKES = 1000
_MISTAKE_CHARACTERS = 2000
_MOST_CONFUSIONS = 20
_MOST_UNKNOWN_LABELS = 10_000
_LONGEST_LABEL = 100
_Z = 1.959964  # for 95%


class Mistake(NamedTuple):
    source: str
    label: str
    predicted: str
    confidence: float
    answered: bool
    text: str


def rows_to_score(data: Labelled) -> Iterator[Row]:
    """No more of a file is read than a detector looks at."""
    return data.rows(dict.fromkeys(data.places, HEAD_BYTES)) if isinstance(data, LabelledFolder) else data.rows()


@dataclass
class Tally:
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)  # of the label and the first candidate
    answers: Counter[tuple[str, bool]] = field(default_factory=Counter)  # of the label and whether it was right
    unknown: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    mistakes: list[Mistake] = field(default_factory=list)  # the most confident first

    def to_dict(self) -> dict[str, Any]:
        scored, answered = self.pairs.total(), self.answers.total()
        right = sum(count for (label, first), count in self.pairs.items() if label == first)
        answered_right = sum(count for (_, is_right), count in self.answers.items() if is_right)
        wrong = sorted((-count, label, first) for (label, first), count in self.pairs.items() if label != first)
        return {
            "inputs": scored + self.unknown.total() + self.left_out.total(),
            "scored": scored,
            "right": right,
            "accuracy": right / scored,
            "interval": wilson_interval(right, scored),
            "answered": answered,
            "answered_right": answered_right,
            "labels": self._by_label(),
            "confusions": [
                {"label": label, "predicted": first, "count": -count}
                for count, label, first in wrong[:_MOST_CONFUSIONS]
            ],
            "unknown_labels": dict(self.unknown.most_common()),
            "left_out": dict(self.left_out.most_common()),
        }

    def _by_label(self) -> dict[str, dict[str, Any]]:
        actual: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (label, first), count in self.pairs.items():
            actual[label] += count
            predicted[first] += count
        labels = sorted(actual, key=lambda label: (-actual[label], label))
        counts = np.array([(self.pairs[label, label], actual[label], predicted[label]) for label in labels])
        return {
            label: {
                "inputs": actual[label],
                "right": self.pairs[label, label],
                **dict(zip(("precision", "recall", "f1"), map(float, shares), strict=True)),
                "answered": self.answers[label, True] + self.answers[label, False],
                "answered_right": self.answers[label, True],
            }
            for label, *shares in zip(labels, *label_scores(*counts.T), strict=True)
        }


def score(detector: Detector, rows: Iterable[Row], other: str | None = None, **options: Any) -> Tally:
    """`other` is the model's class for languages that it does not know, which no label can match."""
    tally = Tally()
    own = {label_key(label): label for label in detector.languages}
    spelling: dict[str, str] = {}

    def known() -> Iterator[tuple[Row, int]]:
        for row in rows:
            if not (label := row.label.strip()[:_LONGEST_LABEL]):
                tally.left_out["no_label"] += 1
            elif not (match := detector.names.find(row.label) or own.get(label_key(row.label))) or match == other:
                tally.unknown[spelling.setdefault(label_key(label), label)] += 1
                if len(spelling) > _MOST_UNKNOWN_LABELS:
                    raise HashlangError(
                        f"Over {_MOST_UNKNOWN_LABELS:,} labels are unknown to the model. Check --label."
                    )
            elif row.left_out:
                tally.left_out[row.left_out] += 1
            else:
                yield row._replace(label=match), len(row.text)

    for batch in batched(known()):
        detections = detector.detect_many((row.text for row in batch), top=1, **options)
        for row, found in zip(batch, detections, strict=True):
            if not found.candidates:
                tally.left_out[found.reason.value] += 1
                continue
            first, answered = found.candidates[0].language, found.language is not None
            tally.pairs[row.label, first] += 1
            if answered:
                tally.answers[row.label, found.language == row.label] += 1
            if first != row.label:
                excerpt = row.text[:_MISTAKE_CHARACTERS]
                tally.mistakes.append(Mistake(row.place, row.label, first, found.confidence, answered, excerpt))
        tally.mistakes = heapq.nlargest(MOST_MISTAKES, tally.mistakes, key=lambda mistake: mistake.confidence)
    if not tally.pairs:
        raise HashlangError(_why_nothing_was_scored(tally))
    return tally


def _why_nothing_was_scored(tally: Tally) -> str:
    if tally.unknown:
        labels = ", ".join(repr(label) for label, _ in tally.unknown.most_common(5))
        return f"Nothing to score: the model does not know labels such as {labels}. Check --label and --model."
    if tally.left_out:
        return "Nothing to score: every input is empty, binary or without a label."
    return "The table is empty: it has no rows."


def wilson_interval(right: int, total: int) -> tuple[float, float]:
    """
    >>> [round(end, 4) for end in wilson_interval(81, 263)]
    [0.2553, 0.3662]
    """
    middle = (right + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return middle - reach if right else 0.0, middle + reach if right < total else 1.0
