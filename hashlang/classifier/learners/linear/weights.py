"""A linear model's weights, and their text."""

import base64
import json
import zlib
from typing import NamedTuple

import numpy as np

from hashlang.murmur import MAX_WIDTH
from hashlang.rules import LARGEST, invalid

_LEVELS = 2047  # on either side of zero. Inputs have unit length, so rounding moves a logit by about a third of a step
MOST_WEIGHTS = 2**29  # buckets in use times labels; training them takes 3 GB


class Weights(NamedTuple):
    buckets: np.ndarray  # rising; the others have no weights
    steps: np.ndarray  # those buckets by labels, in multiples of `step`
    step: float
    bias: np.ndarray

    @classmethod
    def rounded(cls, buckets: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> "Weights":
        """Overwrites `weights`. Most round to zero, as most buckets say nothing about most labels."""
        step = float(max(weights.max(), -weights.min())) / _LEVELS or 1.0
        weights /= step
        steps = np.rint(weights, out=weights).astype(np.int16)
        is_used = steps.any(axis=1)
        return cls(buckets[is_used], steps[is_used], step, bias.astype(np.float64))

    def to_text(self) -> str:
        """As docs/classifier.md describes it."""
        is_used = self.steps != 0
        arrays = {
            "buckets": np.packbits(np.bincount(self.buckets).astype(bool)),
            "cells": np.packbits(is_used),
            "steps": self.steps[is_used].astype("<i2"),
        }
        packed = {key: base64.b64encode(zlib.compress(array.data, 1)).decode() for key, array in arrays.items()}
        return json.dumps({"step": self.step, "bias": self.bias.tolist(), **packed}) + "\n"

    @classmethod
    def from_text(cls, text: str, width: int, labels: int) -> "Weights":
        try:
            if not text.endswith("\n"):
                raise ValueError
            with np.errstate(invalid="raise"):
                weights = _from_lines(text) if text.startswith("-1 ") else _from_json(text, width)
        except (
            ValueError,
            TypeError,
            KeyError,
            OverflowError,
            FloatingPointError,
            RecursionError,
            zlib.error,
        ) as error:
            raise invalid("table of weights", "is damaged or cut short") from error
        if weights.bias.shape != (labels,) or not (np.diff(weights.buckets, prepend=-1, append=width) > 0).all():
            raise invalid("table of weights", f"is not for {labels} labels and {width} buckets, as its manifest says")
        ends = np.array([weights.steps.min(initial=0), weights.steps.max(initial=1)], float) * weights.step
        if not np.abs(np.append(ends, weights.bias)).max() <= LARGEST:
            raise invalid("table of weights", f"has a value beyond {LARGEST}")
        return weights


def _from_json(text: str, width: int) -> Weights:
    saved = json.loads(text)

    def unpacked(key: str, most_bytes: int) -> bytes:
        stream = zlib.decompressobj()
        content = stream.decompress(base64.b64decode(saved[key], validate=True), most_bytes + 1)
        if not stream.eof:
            raise ValueError
        return content

    def bits(key: str, most: int) -> np.ndarray:
        return np.unpackbits(np.frombuffer(unpacked(key, most // 8 + 1), np.uint8)).view(bool)

    buckets, bias = np.flatnonzero(bits("buckets", max(width, MAX_WIDTH))), np.array(saved["bias"], np.float64)
    if (size := len(buckets) * len(bias)) > MOST_WEIGHTS:
        raise ValueError
    is_used = bits("cells", size)[:size].reshape(len(buckets), len(bias))
    steps = np.zeros(is_used.shape, np.int16)
    steps[is_used] = np.frombuffer(unpacked("steps", 2 * size), "<i2").reshape(np.count_nonzero(is_used))
    return Weights(buckets, steps, float(saved["step"]), bias)


def _from_lines(text: str) -> Weights:
    """Format 2 has a line per bucket: its number, then a weight per label. The bias comes first, as bucket -1."""
    table = np.loadtxt(text.splitlines(), ndmin=2)
    return Weights(table[1:, 0].astype(np.int64), table[1:, 1:], 1.0, table[0, 1:])
