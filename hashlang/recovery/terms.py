"""A model's words and named columns in one list, with their parts of its input."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack, identity, issparse

from hashlang.errors import HashlangError

DROPPED = -1


@dataclass(frozen=True)
class Terms:
    """Each field has one value per name."""

    names: list[str]
    columns: np.ndarray  # of the model's input
    buckets: np.ndarray  # as the framework numbers them; negative for a column that is not hashed
    hashers: np.ndarray  # tells apart the buckets of different hashers
    signs: np.ndarray  # of the term's effect on its column
    frequency: np.ndarray  # in how many inputs a word occurs; 0 for a named column
    parts: csr_matrix  # the sample's rows by terms: what each adds to its column


@dataclass(frozen=True)
class Words:
    """The whole words and word n-grams of a model whose terms are also subwords."""

    names: list[str]
    frequency: np.ndarray
    own: np.ndarray  # the term that is the word itself, or DROPPED
    # From some words' numbers to those words by terms. For a ranking, it is the model's input for each word alone,
    # before any scaling to a text's length. For one input, it is how many of a term's occurrences are that word's.
    spell: Callable[[np.ndarray], csr_matrix]

    @classmethod
    def of(cls, terms: Terms) -> "Words":
        """Without subwords, each term is a word."""
        count = len(terms.names)
        return cls(terms.names, terms.frequency, np.arange(count), identity(count, format="csr").__getitem__)

    def subwords_among(self, terms: int) -> np.ndarray:
        """Marks the terms that are no word."""
        return np.bincount(self.own[self.own != DROPPED], minlength=terms) == 0


@dataclass(frozen=True)
class Named:
    """Columns on their way through a pipeline."""

    branch: str
    names: list[str]
    columns: np.ndarray  # per name, or DROPPED


@dataclass(frozen=True)
class Hashed(Named):
    """The words that one hasher met, those of the sample first."""

    buckets: np.ndarray
    signs: np.ndarray
    frequency: np.ndarray
    fractions: csr_matrix  # the sample's rows by words: each word's part of the signed sum in its bucket


def count_words(documents: Iterable[Mapping[Any, float]]) -> tuple[list[Any], csr_matrix]:
    """The words in order of first occurrence, and their amounts by document."""
    number_of: dict[Any, int] = defaultdict(count().__next__)
    numbers: list[int] = []
    amounts: list[float] = []
    ends = [0]
    for document in documents:
        numbers += map(number_of.__getitem__, document)
        amounts += document.values()
        ends.append(len(numbers))
    counts = csr_matrix((np.array(amounts, float), numbers, ends), (len(ends) - 1, len(number_of)))
    if not np.isfinite(counts.data).all():
        word = list(number_of)[counts.indices[~np.isfinite(counts.data)][0]]
        raise HashlangError(f"The inputs hold NaN or an infinite value for {word!r}. Give finite numbers.")
    return list(number_of), counts


def fold(counts: csr_matrix, buckets: np.ndarray, signs: np.ndarray, width: int) -> tuple[csr_matrix, csr_matrix]:
    """The signed sums in the buckets, and the words' fractions of them. `counts` may lack the last words."""
    entries = counts.tocoo()
    amounts, places = entries.data * signs[entries.col], (entries.row, buckets[entries.col])
    sums = csr_matrix((amounts, places), (counts.shape[0], width))
    totals = _look_up(sums, *places)
    fractions = np.divide(amounts, totals, out=np.zeros(len(amounts)), where=totals != 0)
    return sums, csr_matrix((fractions, counts.indices, counts.indptr), (counts.shape[0], len(buckets)))


def move(sources: Sequence[Named], new_columns: np.ndarray) -> list[Named]:
    """After a step that puts each column at its place in `new_columns`, which may be DROPPED."""
    new_columns = np.append(new_columns, DROPPED)
    return [replace(source, columns=new_columns[source.columns]) for source in sources]


def select(sources: Sequence[Named], kept: np.ndarray, width: int) -> list[Named]:
    """After a step that keeps these of its `width` columns, in this order."""
    new_columns = np.full(width, DROPPED)
    new_columns[kept] = np.arange(len(kept))
    return move(sources, new_columns)


def list_terms(sources: Sequence[Named], matrix: Any) -> Terms:
    """`matrix` is the model's input, to which the sources' columns point."""
    blocks = [_block(source, number, matrix) for number, source in enumerate(sources)]
    arrays = ("columns", "buckets", "hashers", "signs", "frequency")
    return Terms(
        names=_distinct_names(sources, blocks),
        parts=hstack([block.parts for block in blocks], format="csr"),
        **{field: np.concatenate([getattr(block, field) for block in blocks]) for field in arrays},
    )


def _block(source: Named, number: int, matrix: Any) -> Terms:
    kept = np.flatnonzero(source.columns != DROPPED)
    names, columns = list(map(source.names.__getitem__, kept.tolist())), source.columns[kept]
    hashers = np.full(len(kept), number)
    if not isinstance(source, Hashed):
        ones = np.ones(len(kept), np.int8)
        return Terms(names, columns, -ones, hashers, ones, np.zeros(len(kept), int), csr_matrix(matrix[:, columns]))
    parts = source.fractions[:, kept]
    entries = parts.tocoo()
    parts.data = entries.data * _look_up(matrix, entries.row, columns[entries.col])
    return Terms(names, columns, source.buckets[kept], hashers, source.signs[kept], source.frequency[kept], parts)


def _look_up(matrix: Any, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    if issparse(matrix):
        matrix.sum_duplicates()  # sorts, so that each entry is found by bisection
    return np.asarray(matrix[rows, columns]).ravel() if len(rows) else np.zeros(0)


def _distinct_names(sources: Sequence[Named], blocks: list[Terms]) -> list[str]:
    """As in scikit-learn, a branch's name may go in front: of words if there are two hashers, else only if needed."""
    pairs = list(zip(sources, blocks, strict=True))
    named = Counter(name for source, block in pairs if not isinstance(source, Hashed) for name in block.names)
    has_two_hashers = sum(isinstance(source, Hashed) for source in sources) > 1
    names: list[str] = []
    for source, block in pairs:
        if not isinstance(source, Hashed):
            names += [f"{source.branch}__{name}" if named[name] > 1 else name for name in block.names]
        elif has_two_hashers or named:
            names += [f"{source.branch}__{name}" if has_two_hashers or name in named else name for name in block.names]
        else:
            names += block.names
    return names
