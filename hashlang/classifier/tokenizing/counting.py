"""Counting each text's features, a batch of texts at a time."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count

import mmh3
import numpy as np

from hashlang.classifier.counts import Bags, Counts
from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.corpus.snippets import Snippet
from hashlang.errors import HashlangError
from hashlang.murmur import encoded

MOST_FEATURES = 50_000_000  # numbering them takes about 3 GB
_BATCH = 2**20  # characters


def count_batches(texts: Iterable[str], featurizer: Featurizer) -> Iterator[tuple[Bags, list[str]]]:
    """For each batch of texts, its counts and the features of its columns."""
    for batch in _batches(texts):
        ngrams, features = _occurrences(batch, featurizer.ngrams)
        runs, distinct = _occurrences(batch, featurizer.runs)
        subwords, pieces = _occurrences(distinct, featurizer.subwords_of)
        subwords = subwords._replace(columns=subwords.columns + len(features))
        yield Bags(ngrams, runs, subwords), features + pieces


def tokenize(snippets: Iterable[Snippet], featurizer: Featurizer) -> tuple[Dataset, Vocabulary]:
    """Count the features of labelled snippets. Within each part, the rows keep the snippets' order."""
    label_of: dict[str, int] = defaultdict(count().__next__)
    labels, parts = array("i"), array("b")

    def texts() -> Iterator[str]:
        for snippet in snippets:
            labels.append(label_of[snippet.label])
            parts.append(2 if snippet.held_out else int(snippet.validation))
            yield snippet.text

    counts, vocabulary = count_all(texts(), featurizer)
    order = np.argsort(parts, stable=True)
    if (order != np.arange(len(order))).any():
        counts = counts.take(order)
    classes = sorted(label_of)
    sorted_labels = np.argsort([label_of[name] for name in classes])[np.array(labels)[order]]
    return Dataset(counts, sorted_labels, (parts.count(0), len(parts) - parts.count(2)), classes), vocabulary


def count_all(texts: Iterable[str], featurizer: Featurizer) -> tuple[Bags, Vocabulary]:
    """The counts of all texts, with the columns in order of first occurrence. Each distinct run is cut only once."""
    features, distinct = _Numbering(), _Numbering()
    ngrams, runs = [_counted([], featurizer.ngrams, features)], [_counted([], featurizer.runs, distinct)]
    for batch in _batches(texts):
        ngrams.append(_counted(batch, featurizer.ngrams, features))
        runs.append(_counted(batch, featurizer.runs, distinct))
    subwords = [_counted([], featurizer.subwords_of, features)]
    for batch in _batches(run.decode(errors="surrogatepass") for run in distinct.vocabulary):
        subwords.append(_counted(batch, featurizer.subwords_of, features))
    widths, vocabulary = (len(features), len(distinct), len(features)), features.vocabulary
    del features, distinct  # before the counts stand twice
    return Bags(*map(Counts.stack, (ngrams, runs, subwords), widths)), vocabulary


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text) + 1) >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _occurrences(texts: Sequence[str], found_in: Callable[[str], list[str]]) -> tuple[Counts, list[str]]:
    """An entry for each occurrence, and the names of the columns."""
    column_of: dict[str, int] = defaultdict(count().__next__)
    number = column_of.__getitem__
    columns: list[int] = []
    starts = [0]
    for text in texts:
        columns += map(number, found_in(text))
        starts.append(len(columns))
    counts = Counts(np.ones(len(columns), np.uint8), np.array(columns, np.int32), np.array(starts), len(column_of))
    return counts, list(column_of)


def _counted(texts: Sequence[str], found_in: Callable[[str], list[str]], numbering: "_Numbering") -> Counts:
    occurrences, names = _occurrences(texts, found_in)
    return numbering.renumbered(Bags.of(occurrences).whole(), names)


class _Numbering:
    """Numbers features as they first occur. It knows them by a 64-bit hash, which ten million share by 1 in 400,000."""

    def __init__(self) -> None:
        self._hashes, self._numbers = np.empty(0, np.uint64), np.empty(0, np.int32)
        self._packed = bytearray()

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(np.frombuffer(self._packed, np.uint8))

    def renumbered(self, counts: Counts, names: list[str]) -> Counts:
        """`counts` with this numbering for its columns, which have those names."""
        return counts._replace(columns=self._numbers_of(names)[counts.columns])

    def _numbers_of(self, names: list[str]) -> np.ndarray:
        features = encoded(names)
        hashes = np.frombuffer(b"".join(map(mmh3.hash_bytes, features)), np.uint64)[::2]
        order = np.argsort(hashes)
        places = np.empty(len(hashes), np.intp)
        places[order] = np.searchsorted(self._hashes, hashes[order])
        is_new = self._hashes.take(places, mode="clip") != hashes if len(self) else np.ones(len(hashes), bool)
        numbers = np.empty(len(hashes), np.int32)
        numbers[~is_new] = self._numbers[places[~is_new]]
        numbers[is_new] = len(self) + np.arange(is_new.sum())
        if len(self) + is_new.sum() > MOST_FEATURES:
            raise HashlangError(
                f"The texts have over {MOST_FEATURES:,} distinct features. Train on a sample, or on shorter n-grams."
            )
        new = order[is_new[order]]
        self._hashes = np.insert(self._hashes, places[new], hashes[new])
        self._numbers = np.insert(self._numbers, places[new], numbers[new])
        self._packed += Vocabulary.pack(compress(features, is_new.tobytes()))
        return numbers
