"""Counting each snippet's features, a chunk of snippets at a time."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count

import mmh3
import numpy as np

from hashlang.classifier.dataset import Counts, Dataset, Vocabulary
from hashlang.classifier.tokenizing.tokenizers import Featurizer
from hashlang.corpus.snippets import Snippet
from hashlang.errors import HashlangError

_CHUNK = 2**21  # entries


def count_features(texts: Iterable[str], featurizer: Featurizer) -> Iterator[tuple[Counts, list[str]]]:
    """For each chunk of texts, its counts and the features of its columns, in order of first occurrence."""
    texts = iter(texts)
    while True:
        column_of: dict[str, int] = defaultdict(count().__next__)
        values, columns, lengths = array("i"), array("i"), array("i")
        for text in texts:
            row = Counter(featurizer.features(text))
            values.extend(row.values())
            columns.extend(map(column_of.__getitem__, row))
            lengths.append(len(row))
            if len(columns) >= _CHUNK:
                break
        if not lengths:
            return
        yield Counts.of(np.asarray(values), np.asarray(columns), np.asarray(lengths), len(column_of)), list(column_of)


class _Numbering:
    """Numbers features as they first occur. It knows them by a 64-bit hash, which ten million share by 1 in 400,000."""

    def __init__(self) -> None:
        self._hashes, self._numbers = np.empty(0, np.uint64), np.empty(0, np.int32)
        self.packed = bytearray()

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers(self, names: list[str]) -> np.ndarray:
        features = [name.encode(errors="surrogatepass") for name in names]
        hashes = np.frombuffer(b"".join(map(mmh3.hash_bytes, features)), np.uint64)[::2]
        order = np.argsort(hashes)
        places = np.empty(len(hashes), np.intp)
        places[order] = np.searchsorted(self._hashes, hashes[order])
        is_new = self._hashes.take(places, mode="clip") != hashes if len(self) else np.ones(len(hashes), bool)
        numbers = np.empty(len(hashes), np.int32)
        numbers[~is_new] = self._numbers[places[~is_new]]
        numbers[is_new] = len(self) + np.arange(is_new.sum())
        new = order[is_new[order]]
        self._hashes = np.insert(self._hashes, places[new], hashes[new])
        self._numbers = np.insert(self._numbers, places[new], numbers[new])
        self.packed += Vocabulary.pack(compress(features, is_new.tolist()))
        return numbers


def tokenize(snippets: Iterable[Snippet], featurizer: Featurizer) -> tuple[Dataset, Vocabulary]:
    label_of: dict[str, int] = defaultdict(count().__next__)
    labels, parts = array("i"), array("b")

    def texts() -> Iterator[str]:
        for snippet in snippets:
            labels.append(label_of[snippet.label])
            parts.append(2 if snippet.held_out else int(snippet.validation))
            yield snippet.text

    numbering = _Numbering()
    by_part: list[list[Counts]] = [[], [], []]
    for counts, features in count_features(texts(), featurizer):
        counts = counts._replace(columns=numbering.numbers(features)[counts.columns])
        own = np.array(parts[-len(counts.lengths) :])
        for part, chunks in enumerate(by_part):
            chunks.append(counts.where(own == part))
    width, vocabulary = len(numbering), Vocabulary(np.frombuffer(numbering.packed, np.uint8))
    del numbering  # before the counts stand twice
    if not any(len(chunk.values) for chunk in by_part[0]):
        raise HashlangError(
            f"The {featurizer.tokenizer} tokenizer finds no n-gram in any snippet for training. "
            "Choose shorter n-grams, another tokenizer or another pattern."
        )
    languages = sorted(label_of)
    sorted_labels = np.argsort([label_of[name] for name in languages])[np.array(labels)[np.argsort(parts, stable=True)]]
    counts = Counts.stack([chunk for chunks in by_part for chunk in chunks], width)
    return Dataset(counts, sorted_labels, (parts.count(0), len(parts) - parts.count(2)), languages), vocabulary
