"""Format 2's linear model: softmax regression on one bag of hashed features per text, with sparse 8-bit weights."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from hashlang.detector.deciding import Deciding
from hashlang.detector.model.bags import Windows
from hashlang.detector.model.buckets import PAD, window_features
from hashlang.detector.model.shebang import PATTERN, Shebangs
from hashlang.detector.model.weights import Weights, pack
from hashlang.detector.preparation import Preparation
from hashlang.detector.spans import character_spans
from hashlang.manifest import StoredModel

READING = Preparation(as_typed=True)
WINDOWS = Windows()
_FEATURES_PER_BYTE = 8
_SHEBANG = {"logit": 12.0, "characters": 256}


def store_sparse(weights: np.ndarray, languages: Sequence[str], settings: Mapping[str, Any]) -> StoredModel:
    """`weights` is int8, buckets by columns. `settings` holds what was fitted: `step`, `sharpness`, `bias` and more."""
    fixed = {
        "kind": "linear",
        "languages": list(languages),
        "bits": len(weights).bit_length() - 1,
        "columns": weights.shape[1],
        "reading": READING._asdict(),
        "windows": asdict(WINDOWS),
        "shebang": _SHEBANG,
        "deciding": Deciding()._asdict(),
    }
    return StoredModel(fixed | dict(settings), pack(weights))


def _most_features(windows: Windows) -> int:
    longest = max(windows.whole_bytes, windows.count * (windows.size + 2 * windows.line_slack + len(PAD)))
    return _FEATURES_PER_BYTE * (longest + 2 * len(PAD))


class SparseModel:
    def __init__(self, stored: StoredModel) -> None:
        settings = stored.settings
        self.windows = Windows(**settings["windows"])
        self.weights = Weights(stored.files, settings["bits"], settings["columns"])
        self.bias = np.array(settings["bias"], float)
        self.step: float = settings["step"]
        self._knots, self._sharpness = np.array(settings["sharpness"], float).T
        # Looked up, since for a single text numpy's calls cost more than their work.
        self._scales = self.scale(np.arange(_most_features(self.windows) + 1).clip(1))
        self._shebang = settings["shebang"]
        self._shebangs = Shebangs(settings, re.compile(PATTERN, re.ASCII))

    def scale(self, features: np.ndarray) -> np.ndarray:
        """The logits that one unit of weight is worth, in bags with so many features."""
        return np.interp(features, self._knots, self._sharpness) * self.step / np.sqrt(features)

    def plain_logits(self, texts: Iterable[str]) -> np.ndarray:
        """Texts by languages, without the bias and the shebang."""
        totals = self.weights.add_up([self.windows.bag(text.encode()) for text in texts])
        logits = totals[:, : len(self.bias)].astype(float)
        logits *= self._scales.take(totals[:, -1:])
        return logits

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        logits = self.plain_logits(texts)
        logits += self.bias
        for row, text in enumerate(texts):
            if text.startswith("#!"):
                logits[row, self._shebangs.find(text, self._shebang["characters"])[0]] += self._shebang["logit"]
        logits -= np.maximum.reduce(logits, 1, keepdims=True)
        odds = np.exp(logits, out=logits)
        odds /= np.add.reduce(odds, 1, keepdims=True)
        return odds

    def evidence(self, text: str, answer: int, rival: int) -> tuple[np.ndarray, np.ndarray]:
        """Each feature's span and weight. With the bias, they add up to the log odds of `answer` to `rival`."""
        data = text.encode()
        found = [(*window_features(data[a:b], self.weights.bits), a) for a, b in self.windows.spans(data)]
        buckets = np.concatenate([buckets for buckets, _, _ in found])
        distinct, which, repeats = np.unique(buckets, return_inverse=True, return_counts=True)
        shares = self.weights.margins(distinct, answer, rival) / repeats * self.scale(np.array(len(distinct)))
        spans = character_spans(data, np.concatenate([places + start for _, places, start in found]))
        labels, shebang = self._shebangs.find(text, self._shebang["characters"])
        by_shebang = self._shebang["logit"] * ((answer in labels) - (rival in labels))
        return np.vstack([spans, shebang]), np.append(shares[which], by_shebang)

    def parts_read(self, text: str) -> np.ndarray:
        data = text.encode()
        shebang = self._shebangs.find(text, self._shebang["characters"])[1]
        return np.vstack([character_spans(data, np.array(self.windows.spans(data))), shebang])
