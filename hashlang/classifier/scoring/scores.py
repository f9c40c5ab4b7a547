"""A model's answers on snippets that it was not trained on, as rows and scores."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hashlang.classifier.scoring.metrics import METRICS, label_scores
from hashlang.corpus.snippets import Snippet

Row = dict[str, Any]

# In metrics/tasks, each metric's sum over a group's snippets.
TASK_COLUMNS = {name: "right" if name == "accuracy" else name for name in METRICS}
_POOL_DIGITS = 2


class Groups(NamedTuple):
    """Snippets that are right or wrong together. A group goes by a digest of them, so equal ones can be paired."""

    names: list[str]
    numbers: np.ndarray  # per snippet, an index into `names`

    @classmethod
    def of(cls, snippets: Sequence[Snippet]) -> "Groups":
        members = defaultdict(list)
        for snippet in snippets:
            members[snippet.task].append((snippet.label, snippet.text))
        digest_of = {task: _digest(sorted(own)) for task, own in members.items()}
        return cls.pooled([digest_of[snippet.task] for snippet in snippets])

    @classmethod
    def pooled(cls, digests: Sequence[str]) -> "Groups":
        """Many groups are pooled at random, which keeps the record small and the interval true."""
        name_of = {digest: digest for digest in sorted(set(digests))}
        if len(name_of) > 16**_POOL_DIGITS:
            pools = defaultdict(list)
            for digest in name_of:
                pools[digest[:_POOL_DIGITS]].append(digest)
            for pool in pools.values():
                name_of |= dict.fromkeys(pool, _digest(pool))
        number_of = {name: number for number, name in enumerate(sorted({*name_of.values()}))}
        return cls(list(number_of), np.array([number_of[name_of[digest]] for digest in digests], np.intp))

    def sums(self, values: ArrayLike) -> np.ndarray:
        return np.bincount(self.numbers, values)


@dataclass(frozen=True)
class Answers:
    labels: list[str]
    actual: np.ndarray  # per snippet, an index into `labels`
    probabilities: np.ndarray  # snippets by labels

    @cached_property
    def predicted(self) -> np.ndarray:
        return self.probabilities.argmax(axis=1)

    @cached_property
    def confusions(self) -> np.ndarray:
        """With a row for each actual label."""
        count = len(self.labels)
        return np.bincount(self.actual * count + self.predicted, minlength=count**2).reshape(count, count)

    @cached_property
    def by_snippet(self) -> dict[str, np.ndarray]:
        return {name: metric.by_snippet(self.actual, self.probabilities) for name, metric in METRICS.items()}

    def scores(self) -> dict[str, float]:
        return {name: float(values.mean()) for name, values in self.by_snippet.items()}

    def label_rows(self) -> Iterator[Row]:
        snippets = self.confusions.sum(axis=1)
        scores = label_scores(self.confusions.diagonal(), snippets, self.confusions.sum(axis=0))
        for label, precision, recall, f1, count in zip(self.labels, *scores, snippets, strict=True):
            yield {"language": label, "precision": precision, "recall": recall, "f1": f1, "snippets": count}

    def predicted_rows(self, part: str) -> list[Row]:
        counts = zip(self.labels, self.confusions.sum(axis=1), self.confusions.sum(axis=0), strict=True)
        return [{"part": part, "language": label, "snippets": own, "predicted": said} for label, own, said in counts]

    def never_predicted(self) -> list[str]:
        return [self.labels[label] for label in np.setdiff1d(self.actual, self.predicted)]

    def pair_rows(self) -> Iterator[Row]:
        for actual, predicted in sorted(zip(self.actual, self.predicted, strict=True)):
            yield {"actual": self.labels[actual], "predicted": self.labels[predicted]}

    def task_rows(self, part: str, groups: Groups) -> list[Row]:
        """What comparing two runs needs."""
        sums = {TASK_COLUMNS[name]: groups.sums(values) for name, values in self.by_snippet.items()}
        columns = {"task": groups.names, "snippets": np.bincount(groups.numbers), **sums}
        return [{"part": part, **dict(zip(columns, row, strict=True))} for row in zip(*columns.values(), strict=True)]


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
