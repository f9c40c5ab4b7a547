"""A model's answers on snippets that it was not trained on, as rows and scores."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.corpus.snippets import Snippet

Row = dict[str, Any]

# In metrics/tasks, each metric's sum over a task's snippets.
TASK_COLUMNS = {name: "right" if name == "accuracy" else name for name in METRICS}
_POOL_DIGITS = 2


@dataclass(frozen=True)
class Answers:
    snippets: Sequence[Snippet]
    languages: list[str]
    probabilities: np.ndarray  # seeds by snippets by languages

    @cached_property
    def actual(self) -> np.ndarray:
        label_of = {language: label for label, language in enumerate(self.languages)}
        return np.array([label_of[snippet.label] for snippet in self.snippets])

    @cached_property
    def ensemble(self) -> np.ndarray:
        return self.probabilities.mean(axis=0).argmax(axis=1)

    @cached_property
    def right(self) -> np.ndarray:
        """Seeds by snippets."""
        return self.probabilities.argmax(axis=2) == self.actual

    @cached_property
    def confusions(self) -> np.ndarray:
        """Of the seeds' average, with a row for each actual language."""
        count = len(self.languages)
        return np.bincount(self.actual * count + self.ensemble, minlength=count**2).reshape(count, count)

    @cached_property
    def by_snippet(self) -> dict[str, np.ndarray]:
        """Each metric's values, as the mean over the seeds."""
        return {
            name: np.mean([metric.by_snippet(self.actual, own) for own in self.probabilities], axis=0)
            for name, metric in METRICS.items()
        }

    def scores(self, seeds: Sequence[int]) -> dict[str, float]:
        return {
            **{name: float(values.mean()) for name, values in self.by_snippet.items()},
            "ensemble_accuracy": float(np.mean(self.ensemble == self.actual)),
            "majority_accuracy": float(METRICS["accuracy"].uninformed(self.confusions.sum(axis=1))),
            **{f"seed_{seed}": float(right.mean()) for seed, right in zip(seeds, self.right, strict=True)},
        }

    def language_rows(self) -> Iterator[Row]:
        for language, right, snippets, predicted in self._counts():
            yield {
                "language": language,
                "precision": right / max(predicted, 1),
                "recall": right / max(snippets, 1),
                "f1": 2 * right / max(snippets + predicted, 1),
                "snippets": snippets,
            }

    def predicted_rows(self, part: str) -> list[Row]:
        return [
            {"part": part, "language": language, "snippets": snippets, "predicted": predicted}
            for language, _, snippets, predicted in self._counts()
        ]

    def never_predicted(self) -> list[str]:
        return [language for language, _, snippets, predicted in self._counts() if snippets and not predicted]

    def _counts(self) -> Iterator[tuple[str, int, int, int]]:
        counts = (self.confusions.diagonal(), self.confusions.sum(axis=1), self.confusions.sum(axis=0))
        return zip(self.languages, *(own.tolist() for own in counts), strict=True)

    def pair_rows(self) -> Iterator[Row]:
        for actual, predicted in sorted(zip(self.actual, self.ensemble, strict=True)):
            yield {"actual": self.languages[actual], "predicted": self.languages[predicted]}

    def task_rows(self, part: str) -> list[Row]:
        """What comparing two runs needs. A task goes by a digest of its snippets, so equal ones can be paired."""
        places = defaultdict(list)
        for place, snippet in enumerate(self.snippets):
            places[snippet.task].append(place)
        digests = [""] * len(self.snippets)
        for own in places.values():
            digest = _digest(sorted((self.snippets[place].label, self.snippets[place].text) for place in own))
            for place in own:
                digests[place] = digest
        tasks, sums = pooled(digests, [np.ones(len(digests)), *self.by_snippet.values()])
        return [
            {"part": part, "task": task, "snippets": int(size), **dict(zip(TASK_COLUMNS.values(), own, strict=True))}
            for task, (size, *own) in zip(tasks, sums.T.tolist(), strict=True)
        ]


def pooled(digests: Sequence[str], columns: Sequence[Any]) -> tuple[list[str], np.ndarray]:
    """Each column's sums by task. Many tasks are pooled at random, which keeps the record small and the interval true.

    >>> pooled(["b", "a", "b"], [[1, 2, 3]])
    (['a', 'b'], array([[2., 4.]]))
    """
    tasks = sorted(set(digests))
    many = len(tasks) > 16**_POOL_DIGITS
    pools = defaultdict(list)
    for task in tasks:
        pools[task[:_POOL_DIGITS] if many else task].append(task)
    number_of = {task: number for number, own in enumerate(pools.values()) for task in own}
    numbers = [number_of[digest] for digest in digests]
    names = [_digest(own) for own in pools.values()] if many else tasks
    order = np.argsort(names)
    return sorted(names), np.array([np.bincount(numbers, column)[order] for column in columns])


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
