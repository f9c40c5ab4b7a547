"""The features that fastText makes of a line, and their rows in its input matrix."""

import re
from collections import Counter
from functools import cache
from typing import Any

import numpy as np

from hashlang.recovery import lines
from hashlang.recovery.display import Remark
from hashlang.recovery.terms import DROPPED

END = b"</s>"
_PIECE = b"\n"  # marks a character n-gram, as no word holds it
_FNV_BASIS, _FNV_PRIME, _NGRAM_FACTOR = 2166136261, 16777619, 116049371


class Features:
    """Features are bytes: words, their n-grams joined by spaces, and marked character n-grams."""

    def __init__(self, model: Any, kept_buckets: np.ndarray | None) -> None:
        self._model, self._options, self._kept_buckets = model, model.f.getArgs(), kept_buckets
        self.labels, self.label_counts = model.get_labels(include_freq=True, on_unicode_error="surrogateescape")
        self.known_labels = set(map(lines.as_bytes, self.labels))
        self._prefix, self._longest = self._options.label.encode(), self._options.wordNgrams
        self.has_subwords = self._options.maxn > 0

    def tokens(self, line: str) -> list[bytes]:
        tokens = [*lines.as_bytes(line).replace(b"\0", b" ").split(), END]
        return tokens[: tokens.index(END) + 1]

    def labels_in(self, line: str) -> list[bytes]:
        return [each for each in self.tokens(line) if each in self.known_labels or each.startswith(self._prefix)]

    def __call__(self, line: str) -> Counter[bytes]:
        """A line's words and their n-grams."""
        known, prefix = self.known_labels, self._prefix
        words = [token for token in self.tokens(line) if token not in known and not token.startswith(prefix)]
        if self.has_subwords:
            lines.check_size(sum(map(len, words)))
        features = Counter(words)
        for length in range(2, self._longest + 1):
            features.update(map(b" ".join, zip(*(words[start:] for start in range(length)), strict=False)))
        return features

    def subwords(self, word: bytes) -> Counter[bytes]:
        if word == END or b" " in word:
            return Counter()
        characters = re.findall(rb"[^\x80-\xbf][\x80-\xbf]*", b"<" + word + b">")
        return Counter(
            _PIECE + b"".join(characters[start : start + length])
            for length in range(max(self._options.minn, 1), self._options.maxn + 1)
            for start in range(len(characters) - length + 1)
            if length > 1 or 0 < start < len(characters) - 1
        )

    def rows(self, features: list[bytes]) -> np.ndarray:
        """A word has a row of its own, or none. The buckets follow those, as far as pruning has kept them."""
        model, width, hash_word = self._model.f, self._options.bucket, cache(_fnv)
        if width == 0:
            return np.fromiter((max(model.getWordId(each), DROPPED) for each in features), np.int64, len(features))
        words = model.getSubwordId(b"") - _FNV_BASIS % width

        def row(feature: bytes) -> int:
            if feature.startswith(_PIECE):
                return int(model.getSubwordId(feature[1:]))
            if b" " not in feature:
                return int(max(model.getWordId(feature), DROPPED))
            combined = 0
            for word in feature.split(b" "):
                combined = combined * _NGRAM_FACTOR + hash_word(word)
            return int(words + combined % 2**64 % width)

        rows = np.fromiter(map(row, features), np.int64, len(features))
        if self._kept_buckets is not None:
            row_of = np.full(width, DROPPED)
            row_of[self._kept_buckets[:, 0]] = words + self._kept_buckets[:, 1]
            rows[rows >= words] = row_of[rows[rows >= words] - words]
        return rows


def name_of(feature: bytes) -> str:
    """Every line ends with the same token, which weighs the more in the mean, the shorter the line is."""
    if feature == END:
        return Remark("(text length)")
    return feature.replace(b" " + END, b" (end of text)").decode(errors="backslashreplace")


def _fnv(text: bytes) -> int:
    """FNV-1a, except that fastText takes both the bytes and the result as signed."""
    value = _FNV_BASIS
    for byte in memoryview(text).cast("b"):
        value = (value ^ byte) * _FNV_PRIME & 0xFFFFFFFF
    return value - (value >> 31 << 32)
