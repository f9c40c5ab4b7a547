"""What a page's other fences say about one of them."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hashlang.detector.results import Candidate


class Weighing(NamedTuple):
    """Chosen by `python -m benchmarks.tagging_settings`."""

    strength: float = 20.0  # one other fence that is surely in a language adds this much to its odds' factor
    doubt: float = 2.0  # another fence counts by its probability to this power
    most_fences: float = 30.0  # more of one language add nothing


class PageContext:
    """The bare fences' candidates as arrays with a row for each, since a page may have tens of thousands."""

    def __init__(
        self,
        fences: Sequence[Sequence[Candidate]],
        languages: Sequence[str],
        movable: Collection[str],
        weighing: Weighing,
    ) -> None:
        self._languages, self._weighing = languages, weighing
        self._label_of = label_of = {language: label for label, language in enumerate(languages)}
        sizes = np.array([len(own) for own in fences], int)
        filled = np.arange(sizes.max(initial=1)) < sizes[:, None]
        self._labels, self._chances = np.zeros(filled.shape, int), np.zeros(filled.shape)
        self._labels[filled] = [label_of[language] for own in fences for language, _ in own]
        self._chances[filled] = [chance for own in fences for _, chance in own]
        self._movable = np.array([language in movable for language in languages])

    def best_guesses(self, rows: list[int], known: Iterable[str]) -> list[Candidate]:
        """Each of these fences' best guess in the light of the others, and of one fence in each `known` language.

        What is not movable keeps its probability.
        """
        strength, doubt, most = self._weighing
        labels, chances, size = self._labels[rows], self._chances[rows], len(self._languages)
        votes, movable = chances**doubt, self._movable[labels]
        seen = np.bincount(labels.ravel(), votes.ravel(), size)
        seen += np.bincount(np.fromiter(map(self._label_of.__getitem__, known), int), minlength=size)
        before = chances * movable
        raised = before * (1 + strength * (seen[labels] - votes).clip(0, most))
        raised *= before.sum(axis=1, keepdims=True) / raised.sum(axis=1, keepdims=True).clip(1e-300)
        weighed = np.where(movable, raised, chances)
        best = labels[np.arange(len(rows)), weighed.argmax(axis=1)].tolist()
        return [
            Candidate(self._languages[label], chance)
            for label, chance in zip(best, weighed.max(axis=1).tolist(), strict=True)
        ]
