"""What `rank_words` returns."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hashlang.errors import HashlangError, needs_extra, unknown_name
from hashlang.recovery.buckets.ranking import RankedFeature
from hashlang.recovery.display import MOST_TABLES, ROWS, Readable, Row, Table, bucket_columns, check_count, list_mates

if TYPE_CHECKING:
    from pandas import DataFrame


class Scored(NamedTuple):
    """The last axis of each array has one value per name."""

    names: np.ndarray
    buckets: np.ndarray  # negative for a column that is not hashed
    hashers: np.ndarray
    signs: np.ndarray
    frequency: np.ndarray
    subwords: np.ndarray  # how many are in its bucket
    scores: np.ndarray  # by label; for trees, one row
    ambiguous: np.ndarray  # likewise
    overall_ambiguous: np.ndarray
    spread: np.ndarray | None = None  # among several seeds: by label, and last of the importance


class _View(NamedTuple):
    """The words as one label sees them, or by importance."""

    scores: np.ndarray
    ambiguous: np.ndarray
    spread: np.ndarray


class ListedWord(NamedTuple):
    """A `RankedFeature` with the number of inputs that hold it, and its bucket's other words as they are printed."""

    feature: str
    score: float
    spread: float
    ambiguous: bool
    documents: int
    shares_bucket_with: str


class WordRanking(Readable):
    """A model's words by their weight. It prints as a table per label, and unpacks as `overall, by_class`.

    Those two hold every word, which is costly, so they are built on first use.
    """

    def __init__(self, words: Scored, labels: list[Any], shows_both_ends: bool) -> None:
        # Trees have no labels.
        self._words, self._names, self._shows_both_ends = words, words.names, shows_both_ends
        importance = np.asarray(sum(np.abs(row) for row in words.scores) / len(words.scores))
        spread = np.broadcast_to(0.0, words.scores.shape) if words.spread is None else words.spread
        self._overall = _View(importance, words.overall_ambiguous, spread[-1])
        self._by_class = dict(zip(labels, map(_View, words.scores, words.ambiguous, spread), strict=False))
        self._ranked = np.flatnonzero(importance)

    @cached_property
    def overall(self) -> list[RankedFeature]:
        """By importance: for a linear model the mean size of a word's scores. Words without any are left out."""
        return self._list(self._overall)

    @cached_property
    def by_class(self) -> dict[Any, list[RankedFeature]]:
        """Signed, from most in favour of a class to most against it. Empty for trees."""
        with _without_collecting():
            return {label: self._list(view) for label, view in self._by_class.items()}

    def best(self, top: int = ROWS, label: Any = None) -> list[ListedWord]:
        """The `top` words of one label, or by importance, each with its documents and the words in its bucket."""
        check_count(top)
        if label is not None and label not in list(self._by_class):
            raise unknown_name("label", label, map(str, self._by_class))
        view = self._overall if label is None else self._by_class[label]
        order = self._best(view.scores, top)
        fields = (self._names, view.scores, view.spread, view.ambiguous, self._words.frequency)
        return list(map(ListedWord, *(field[order].tolist() for field in fields), map(self._mates, order)))

    def __iter__(self) -> Iterator[Any]:
        return iter((self.overall, self.by_class))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordRanking) and list(self) == list(other)

    def to_frame(self, top: int | None = None) -> "DataFrame":
        """A row per label and word, or for the `top` words of each label. For trees, `label` is None."""
        with needs_extra("words", "to_frame"):
            import pandas as pd

        if top is not None:
            check_count(top)
        frames = []
        for label, (scores, ambiguous, _) in (self._by_class or {None: self._overall}).items():
            order = self._order(scores) if top is None else self._best(scores, top)
            columns = {"feature": self._names[order], "score": scores[order], "ambiguous": ambiguous[order]}
            mates = [self._mates(term) for term in order] if top else self._all_mates[order]
            places = bucket_columns(self._words.buckets[order], self._words.signs[order])
            counts = self._words.frequency[order].astype(np.int64)
            columns |= {"shares_bucket_with": mates, **places, "documents": pd.arrays.IntegerArray(counts, counts == 0)}
            frames.append(pd.DataFrame({"label": [label] * len(order), **columns}))
        return pd.concat(frames, ignore_index=True)

    def tables(self, top: int = ROWS, labels: list[Any] | None = None) -> list[Table]:
        if labels is not None and not (labels and isinstance(labels, list | tuple) and self._by_class):
            raise HashlangError(
                f"labels is {labels!r}. Give a list of some of {list(self._by_class)}, or leave it out."
            )
        if not self._by_class:
            return [self._table("importance", top, None)]
        shown = list(self._by_class)[:MOST_TABLES] if labels is None else labels
        return [self._table("prediction" if len(self._by_class) == 1 else str(label), top, label) for label in shown]

    def _footnotes(self) -> list[str]:
        hidden = len(self._by_class) - MOST_TABLES
        return [f"{hidden} more labels are in to_frame() and by_class."] if hidden > 0 else []

    def _table(self, title: str, top: int, label: Any) -> Table:
        best = self.best(top, label)
        return Table(
            title,
            [Row(word.feature, word.score, word.shares_bucket_with, word.documents, word.ambiguous) for word in best],
        )

    def _best(self, scores: np.ndarray, top: int) -> np.ndarray:
        """What speaks against a class shows under the others. A regression has no others."""
        sizes = np.abs(scores) if self._shows_both_ends else scores
        least = np.partition(sizes, -top)[-top] if top < len(sizes) else 0
        best = np.flatnonzero((sizes >= least) & (sizes > 0))
        best = best[np.argsort(-sizes[best], kind="stable")[:top]]
        return best[np.argsort(-scores[best], kind="stable")]

    def _order(self, scores: np.ndarray) -> np.ndarray:
        return self._ranked[np.argsort(-scores[self._ranked], kind="stable")]

    def _list(self, view: _View) -> list[RankedFeature]:
        order = self._order(view.scores)
        columns = (self._names, view.scores, view.spread, view.ambiguous)
        fields = zip(*(column[order].tolist() for column in columns), strict=True)
        return list(map(tuple.__new__, repeat(RankedFeature), fields))

    @cached_property
    def _groups(self) -> np.ndarray:
        """One number for the words of each bucket, and one for each column that is not hashed."""
        words = self._words
        keys = np.where(words.buckets < 0, -1 - np.arange(len(words.names)), words.hashers << 48 | words.buckets)
        return np.unique(keys, return_inverse=True)[1]

    @cached_property
    def _by_bucket(self) -> tuple[np.ndarray, np.ndarray]:
        """The terms by group, the most important first and then the most frequent, and where each group starts."""
        order = np.lexsort((-self._words.frequency, -self._overall[0], self._groups))
        return order, np.append(0, np.bincount(self._groups).cumsum())

    def _mates(self, term: int) -> str:
        order, starts = self._by_bucket
        start, end = starts[self._groups[term]], starts[self._groups[term] + 1]
        mates = (self._names[mate] for mate in order[start:end] if mate != term)
        return list_mates(mates, end - start - 1, int(self._words.subwords[term]))

    @cached_property
    def _all_mates(self) -> np.ndarray:
        mates = np.full(len(self._names), "", dtype=object)
        together = np.bincount(self._groups)[self._groups] + self._words.subwords
        for term in self._ranked[together[self._ranked] > 1].tolist():
            mates[term] = self._mates(term)
        return mates


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Searching millions of new tuples for cycles takes several times as long as making them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
