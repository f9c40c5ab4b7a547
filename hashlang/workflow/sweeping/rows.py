"""The corpus as a sweep reads it, once, and which of its rows the models are scored on."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from hashlang.classifier.scoring.scores import Answers, Groups
from hashlang.corpus.snippets import Snippet, read_snippets, shuffle_key
from hashlang.corpus.split import Split
from hashlang.errors import HashlangError
from hashlang.workflow.comparing.differences import Score

FOLDS = 3  # more would score no more rows, and take longer
_PARTS_FOR_ONE_FOLD = 5
_NO_FOLD = -1
# Past these, one fold has rows enough, or takes long enough.
_MOST_ROWS = 50_000
_MOST_CHARACTERS = 30_000_000
_MOST_CHARACTERS_IF_SLOW = 3_000_000


class Rows:
    """The training and validation snippets of a file from `extract_corpus`. Its test set is never used."""

    def __init__(self, path: Path, split: Split, folds: int | None, is_slow: bool) -> None:
        """`folds` is what the user asked for, and `is_slow` tells of the learner."""
        self._path = path
        units, labels, characters, validation = [], [], 0, []
        for snippet in read_snippets(path):
            if snippet.validation:
                validation.append(snippet)
            elif not snippet.held_out:
                units.append(snippet.text if split.by == "snippet" else snippet.task)
                labels.append(sys.intern(snippet.label))
                characters += len(snippet.text)
        most = _MOST_CHARACTERS_IF_SLOW if is_slow else _MOST_CHARACTERS
        is_small = len(units) <= _MOST_ROWS and characters <= most
        self.folds = folds or (0 if validation else FOLDS if is_small else 1)  # how many are scored
        # Per training snippet.
        self.fold_of = deal(units, labels, self.folds if self.folds > 1 else _PARTS_FOR_ONE_FOLD, split.seed)

        pairs = zip(self._training(), self.fold_of, strict=True)
        by_fold = sorted((pair for pair in pairs if 0 <= pair[1] < self.folds), key=lambda pair: pair[1])
        scored = [snippet for snippet, _ in by_fold] if self.folds else validation
        if len({snippet.label for snippet in scored}) < 2:
            raise HashlangError(
                f"The rows to score on have fewer than two labels. Try --folds {FOLDS}, or add rows or groups."
            )
        self._labels, self._groups = sorted({*labels}), Groups.of(scored)
        number_of = {label: number for number, label in enumerate(self._labels)}
        self._actual = np.array([number_of[snippet.label] for snippet in scored])

    def _training(self) -> Iterator[Snippet]:
        return (snippet for snippet in read_snippets(self._path) if not (snippet.held_out or snippet.validation))

    def snippets(self) -> Iterator[Snippet]:
        """A fold that is scored alone takes the place of the test set."""
        folds = iter(self.fold_of)
        for snippet in read_snippets(self._path):
            if snippet.validation:
                yield snippet
            elif not snippet.held_out:
                yield snippet._replace(held_out=True) if next(folds) == 0 and self.folds == 1 else snippet

    def score(self, probabilities: np.ndarray) -> Score:
        """Of a model's answers on the scored rows, fold after fold."""
        answers = Answers(self._labels, self._actual, probabilities)
        return Score.of(answers.task_rows("", self._groups), answers.predicted_rows(""))


def deal(groups: Sequence[str], labels: Sequence[str], count: int, seed: int) -> np.ndarray:
    """Each row's fold. A group stays together, and the groups of each label are spread evenly."""
    sizes, rarest = Counter(labels), dict[str, str]()
    for group, label in zip(groups, labels, strict=True):
        if group not in rarest or (sizes[label], label) < (sizes[rarest[group]], rarest[group]):
            rarest[group] = label
    # In an order of its own, as the split has used that of the bare names.
    order = sorted(rarest, key=lambda group: (rarest[group], shuffle_key(seed, f"fold\0{group}")))
    fold_of = {group: place % count for place, group in enumerate(order)}
    folds_of = defaultdict(set)
    for group, label in zip(groups, labels, strict=True):
        folds_of[label].add(fold_of[group])
    # A label that lies in one fold cannot be learnt without it, so its groups are always trained on.
    fold_of |= {group: _NO_FOLD for group, label in zip(groups, labels, strict=True) if len(folds_of[label]) == 1}
    return np.array([fold_of[group] for group in groups])
