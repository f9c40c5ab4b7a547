"""Counting each text's features, a batch of texts at a time."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count

import mmh3
import numpy as np

from hashlang.classifier.counts import Bags, Counts
from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.classifier.tokenizing.occurrences import Occurrences, ngrams_in, occurrences, subwords_in
from hashlang.corpus.snippets import Snippet
from hashlang.errors import HashlangError
from hashlang.murmur import encoded

MOST_FEATURES = 50_000_000  # numbering them takes about 3 GB
_BATCH = 2**21  # characters


def count_batches(texts: Iterable[str], featurizer: Featurizer) -> Iterator[tuple[Bags, list[str]]]:
    """For each batch of texts, its counts and the features of its columns."""
    for batch in _batches(texts):
        ngrams, features = ngrams_in(batch, featurizer)
        runs, distinct = occurrences(batch, featurizer.runs)
        subwords, pieces = subwords_in(distinct, featurizer)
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

    counts, vocabulary = count_all(texts(), featurizer, parts)
    order = np.argsort(parts, stable=True)
    classes = sorted(label_of)
    sorted_labels = np.argsort([label_of[name] for name in classes])[np.array(labels)[order]]
    return Dataset(counts, sorted_labels, (parts.count(0), len(parts) - parts.count(2)), classes), vocabulary


def count_all(texts: Iterable[str], featurizer: Featurizer, parts: Sequence[int] = ()) -> tuple[Bags, Vocabulary]:
    """The counts of all texts, with the columns in order of first occurrence. Each distinct run is cut only once.

    The rows are sorted by `parts`, if it has a number for each text once all are read.
    """
    features, distinct = _Numbering(), _Numbering()
    ngrams, runs, subwords = [], [], []
    for batch in _batches(texts):
        ngrams.append(features.counted(ngrams_in(batch, featurizer)))
        runs.append(distinct.counted(occurrences(batch, featurizer.runs)))
    for batch in _batches(run.decode(errors="surrogatepass") for run in distinct.vocabulary):
        subwords.append(features.counted(subwords_in(batch, featurizer)))
    width, run_count, vocabulary = len(features), len(distinct), features.vocabulary
    del features, distinct  # before the counts stand twice
    by_text = _stacked(ngrams, parts, width), _stacked(runs, parts, run_count)
    return Bags(*by_text, _stacked(subwords, (), width)), vocabulary


def _stacked(batches: list[Counts], parts: Sequence[int], width: int) -> Counts:
    """Empties `batches` as it goes, to save memory."""
    by_part: dict[int, list[Counts]] = defaultdict(list)
    done = 0
    while batches:
        batch = batches.pop(0)
        own = np.array(parts[done : (done := done + len(batch.lengths))])
        for part in set(own.tolist()):
            by_part[part].append(batch.take(np.flatnonzero(own == part)))
        if not len(own):
            by_part[0].append(batch)
    return Counts.stack([batch for part in sorted(by_part) for batch in by_part[part]], width)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """At least one."""
    batch: list[str] = []
    size = 0
    for text in texts:
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text) + 1
    yield batch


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

    def counted(self, found: Occurrences) -> Counts:
        """Summed, and with this numbering for its columns."""
        counts = Bags.of(found.counts).whole()
        return counts._replace(columns=self._numbers_of(found.names)[counts.columns])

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
