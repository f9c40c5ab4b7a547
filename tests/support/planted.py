"""Texts with one planted word per label among noise, and the frameworks that learn them."""

import os
from importlib import import_module

import numpy as np
import pytest

PLANTED = {"food": "soup", "sport": "goal", "travel": "café"}
_random = np.random.default_rng(0)
LABELS = [*PLANTED] * 60
TEXTS = [
    " ".join(_random.permutation([PLANTED[label], *(f"w{number}" for number in _random.integers(0, 40, 5))]))
    for label in LABELS
]


def framework(module):
    return import_module(module) if os.environ.get("HASHLANG_REQUIRE_FRAMEWORKS") else pytest.importorskip(module)


def best(ranking):
    return {label: ranked[0].feature for label, ranked in ranking.by_class.items()}


def total(explanation):
    return explanation.baseline + sum(part.score for part in explanation.parts)
