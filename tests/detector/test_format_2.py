"""Format 2: its table of weights, the kernel against numpy, and the reference vectors."""

import hashlib
import json
import os
import subprocess
import sys

import format_1_spec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import GO, SAVED

from hashlang import Detector, HashlangError
from hashlang.detector.model import weights as weights_module
from hashlang.detector.model.buckets import PAD
from hashlang.detector.model.sparse import SparseModel
from hashlang.detector.model.weights import Weights, pack
from hashlang.detector.preparation import Preparation
from hashlang.manifest import StoredModel
from hashlang.text import SPACES

FOLDER = SAVED / "format-2"
BITS, COLUMNS = 8, 600
WINDOWS = st.lists(
    st.binary(max_size=40) | st.text("aZ_9 \n\t(é", max_size=200).map(str.encode), min_size=1, max_size=3
)


@pytest.fixture(scope="module")
def table():
    """Buckets from empty to nearly full, with gaps too long for one byte."""
    random = np.random.default_rng(0)
    density = random.choice([0, 0.002, 0.01, 0.3], (1 << BITS, 1))
    return (random.integers(-127, 128, (1 << BITS, COLUMNS)) * (random.random((1 << BITS, COLUMNS)) < density)).astype(
        np.int8
    )


@pytest.fixture(scope="module", params=["kernel", "kernel with rows", "numpy", "numpy with rows"])
def summed(request, table):
    if "kernel" in request.param and not weights_module.KERNEL:
        assert not os.environ.get("HASHLANG_REQUIRE_KERNEL")
        pytest.skip("the kernel was not compiled")
    with pytest.MonkeyPatch.context() as patch:
        if "numpy" in request.param:
            patch.setattr(weights_module, "KERNEL", None)
        patch.setattr(weights_module, "_BAGS_BEFORE_ROWS", 0 if "rows" in request.param else 10**9)
        yield Weights(pack(table), BITS, COLUMNS)


@given(st.lists(WINDOWS, min_size=1, max_size=3))
def test_totals_are_the_plain_sum_over_the_union_of_the_windows(summed, table, texts):
    totals = summed.add_up([PAD.join(windows) for windows in texts])
    for found, windows in zip(totals, texts, strict=True):
        bag = sorted({bucket for window in windows for bucket in format_1_spec.buckets(window, BITS)})
        assert found.tolist() == [*table[bag].sum(axis=0), len(bag)]


def test_large_totals_do_not_overflow():
    full = np.full((1 << 12, 40), -127, np.int8)
    (totals,) = Weights(pack(full), 12, 40).add_up([np.random.default_rng(0).bytes(4000)])
    assert totals[-1] > 4000 and set(totals[:-1]) == {-127 * totals[-1]}


def test_an_overfull_bucket_keeps_its_largest_weights():
    full = np.tile(np.r_[np.ones(100), np.full(200, 9)].astype(np.int8), (2, 1))
    margins = Weights(pack(full), 1, 300).margins(np.arange(2), 299, 99)
    assert margins.tolist() == [9, 9]


def test_weights_that_do_not_fit_the_manifest_are_refused():
    stored = StoredModel.load(FOLDER / "linear")
    with pytest.raises(HashlangError, match="do not fit"):
        Detector(stored._replace(files=stored.files | {"gaps.bin": b"\1"}))


@pytest.mark.parametrize("version", [1, 2])
def test_an_unknown_kind_is_named(version):
    stored = StoredModel({"kind": "forest", "languages": ["A", "B"]}, {}, version)
    with pytest.raises(HashlangError, match=f"'forest' in format {version}"):
        Detector(stored)


def test_a_deeply_nested_manifest_is_refused(tmp_path):
    (tmp_path / "model.json").write_bytes(b"[" * 200_000)
    with pytest.raises(HashlangError, match="damaged"):
        Detector.load(tmp_path)


def test_the_spaces_are_those_with_which_format_1_was_released():
    assert sorted(SPACES) == [character for character in map(chr, range(0x3100)) if character.isspace()]


def test_the_shipped_model_answers_alike_without_the_kernel(shipped):
    program = f"import hashlang; print(hashlang.Detector.load().explain({GO * 90!r}))"
    environment = os.environ | {"HASHLANG_NO_KERNEL": "1"}
    printed = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, check=True).stdout
    assert printed.decode().strip() == str(shipped.explain(GO * 90))


def vector_of(stored, text, repeat, options):
    detector, model, given = Detector(stored), SparseModel(stored), text * repeat
    explanation = detector.explain(given, **options)
    narrowing = {key: value for key, value in options.items() if key not in ("filename", "against")}
    vector = {
        "text": text,
        "repeat": repeat,
        "options": options,
        "detection": explanation.detection.to_dict(),
        "runner_up": explanation.runner_up,
        "spans": [[span.start, span.end, span.weight] for span in explanation.spans],
        "read": explanation.read,
        "segments": [segment.to_dict() for segment in detector.segment(given, **narrowing)],
    }
    if explanation.detection.candidates:
        data = Preparation(**stored.settings["reading"]).prepare(given).encode()
        *totals, size = model.weights.add_up([model.windows.bag(data)])[0].tolist()
        prepared = hashlib.sha256(data).hexdigest()
        vector |= {"prepared": prepared, "windows": model.windows.spans(data), "size": size, "totals": totals}
    return json.loads(json.dumps(vector))


def nearly(value):
    if isinstance(value, dict):
        return {key: nearly(each) for key, each in value.items()}
    if isinstance(value, list):
        return [nearly(each) for each in value]
    return pytest.approx(value, abs=1e-5) if isinstance(value, float) else value


@pytest.mark.parametrize("version", [2, 3, 4])
def test_the_reference_vectors(version):
    folder = SAVED / f"format-{version}"
    stored, vectors = StoredModel.load(folder / "linear"), json.loads((folder / "vectors.json").read_bytes())
    assert sum(vector["detection"]["confidence"] < 0.9 for vector in vectors) > len(vectors) / 2
    for vector in vectors:
        assert vector_of(stored, vector["text"], vector["repeat"], vector["options"]) == nearly(vector)
