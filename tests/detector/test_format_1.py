"""Format 1 is frozen: each step from text to logits gives what commit 8f70d6f recorded.

The model has random weights, so that no answer is near 1 and every bucket shows in the logits.
"""

import hashlib
import json
import re

import format_1_spec
import numpy as np
import pytest
from boundaries import INPUTS
from hypothesis import given
from hypothesis import strategies as st
from samples import SAVED

from hashlang import Detector
from hashlang.detector.detecting import head_of
from hashlang.detector.format_1 import dense, windows
from hashlang.detector.model.buckets import window_buckets
from hashlang.detector.preparation import HEAD_CHARACTERS
from hashlang.text import normalise

FOLDER = SAVED / "format-1"
BITS = 17


def in_short(value):
    written = json.dumps(value)
    return value if len(written) <= 200 else hashlib.sha256(written.encode()).hexdigest()


def steps(detector, text):
    normalised = normalise(head_of(text))[:HEAD_CHARACTERS]
    data = normalised.encode("utf-8", "surrogatepass")
    spans = windows.window_spans(data)
    chances = dict(detector.detect(text, top=100).candidates)
    logits = np.log([chances[language] for language in detector.languages])
    return {
        "normalised": in_short(normalised),
        "windows": [list(span) for span in spans],
        "buckets": in_short([window_buckets([data[start:end]], BITS)[0].tolist() for start, end in spans]),
        "logits": (logits - logits.mean()).round(8).tolist(),
    }


@pytest.fixture(scope="module")
def recorded():
    return json.loads((FOLDER / "steps.json").read_bytes())


@pytest.fixture(scope="module")
def detector():
    return Detector.load(FOLDER / "unsaturated")


@pytest.mark.parametrize("name", INPUTS)
def test_each_step_is_as_recorded(detector, recorded, name):
    expected = recorded[name] | {"logits": pytest.approx(recorded[name]["logits"], abs=1e-6)}
    assert steps(detector, INPUTS[name]) == expected
    assert detector.detect(INPUTS[name]).confidence < 0.9


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (windows, "_WINDOW_BYTES", 401),
        (windows, "_WHOLE_BYTES", 701),
        (windows, "_MOST_WINDOWS", 13),
        (windows, "_LINE_SLACK", 99),
        (windows, "_OPENING_COMMENTS", re.compile(rb"(?!)")),
        (windows, "_SHORTEST_BANNER", 101),
        (windows, "_SHORTEST_CODE", 11),
        (dense, "_SHEBANG_LOGIT", 0.0),
        (dense, "_LONGEST_SHEBANG", 257),
    ],
)
def test_the_record_notices_a_change(detector, recorded, monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    moved = [np.subtract(steps(detector, text)["logits"], recorded[key]["logits"]) for key, text in INPUTS.items()]
    assert np.abs(moved).max() > 1e-3


@given(st.lists(st.binary(max_size=40) | st.text("aZ_9 \n\t(é", max_size=60).map(str.encode), min_size=1, max_size=4))
def test_the_fast_features_are_those_of_the_plain_loop(batch):
    buckets, bounds = window_buckets(batch, BITS)
    found = [buckets[start:end].tolist() for start, end in zip(bounds, bounds[1:], strict=False)]
    assert found == [format_1_spec.buckets(window, BITS) for window in batch]
