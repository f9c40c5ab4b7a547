"""The kernel against the Python code that it stands in for, on threads, and `detect_many` on columns."""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from readers import needs
from samples import GO, PROSE, PYTHON

from hashlang import Detector, HashlangError
from hashlang.detector import preparation, ranking
from hashlang.detector.model.kernel import KERNEL
from hashlang.text import SPACES

compiled = pytest.mark.skipif(
    not KERNEL and not os.environ.get("HASHLANG_REQUIRE_KERNEL"), reason="the kernel was not compiled"
)
PIECES = [" ", "  ", "\t", "\n", "\r", "\r\n", "\n  ", "\n\t", "a", "é", "\xa0", "\x01", "\x1b[0m"]
RARE_PIECES = [*SPACES, "\0", "\x07", "\x19", "\x1a", "\ufeff", "\u200b", "\ud800", "€", "😀"]
TEXTS = st.lists(st.sampled_from(PIECES * 8 + RARE_PIECES), max_size=20).map("".join)
LIMITS = st.sampled_from([1, 5, 1000, 1000])


def with_and_without_kernel(module, work):
    assert module.KERNEL
    found = work()
    with patch.object(module, "KERNEL", None):
        return found, work()


@compiled
@settings(max_examples=300)
@given(st.lists(TEXTS, max_size=4), LIMITS, LIMITS, st.booleans(), LIMITS, st.sampled_from([0, 0.05, 1]))
@example(["\ufeff \r\n\xa0 a\r\r\n  \tb \u3000\n\n", "  a\n\tb", "\r", "  😀\r  b\r"], 1000, 1000, True, 1000, 0.05)
def test_texts_are_prepared_alike(texts, most, characters, as_typed, probe, share):
    rules = preparation.Preparation(most, characters, as_typed, probe, share)
    found, expected = with_and_without_kernel(preparation, lambda: rules.prepare_many(texts))
    assert found == expected and list(map(type, found)) == list(map(type, expected))


@compiled
def test_every_character_is_a_space_or_a_control_to_both_or_to_neither():
    texts = [f"a{chr(code) * 3}b{chr(code)}" for code in [*range(0x3100), *range(0xD7FF, 0xE001, 0x400), 0xFEFF]]
    found, expected = with_and_without_kernel(
        preparation, lambda: preparation.Preparation(as_typed=True).prepare_many(texts)
    )
    assert found == expected


@compiled
@given(
    st.lists(st.lists(st.sampled_from([-1, 0, 0.25, 0.5, 1]), min_size=6, max_size=6), max_size=3), st.integers(1, 8)
)
def test_candidates_are_ranked_alike_also_in_ties(rows, top):
    probabilities = np.array(rows, np.float32).reshape(-1, 6)
    found, expected = with_and_without_kernel(
        ranking, lambda: ranking.rank_candidates(probabilities, tuple("abcdef"), top)
    )
    assert repr(found) == repr(expected)


def test_threads_that_share_a_new_detector_get_the_answers_of_one(shipped):
    words, choose = (GO + PYTHON + PROSE).split(" "), random.Random(0).choices
    batches = [[" ".join(choose(words, k=300)) for _ in range(30)] for _ in range(16)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(Detector.load().detect_many, batches)) == list(map(shipped.detect_many, batches))


COLUMNS = {
    "list": list,
    "generator": iter,
    "Arrow": pa.array,
    "Arrow in chunks": lambda values: pa.chunked_array([values[:1], values[1:]], pa.large_string()),
    "Arrow dictionary": lambda values: pa.array(values).dictionary_encode(),
    "Arrow binary": lambda values: pa.array(values, pa.binary()),
    "pandas": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "pandas with NA": lambda values: pd.Series(values, dtype="string"),
    "pandas category": lambda values: pd.Series(values, dtype="category"),
    "Polars": lambda values: needs("polars").Series(values),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_columns_with_nulls_get_the_answers_of_detect(shipped, kind):
    pairs = [(None, "a.go"), ("x = 1", "src/a.rb"), ("x = 1", None), ("", "a.py"), (GO, ""), ("x = 1", "a.lua")]
    expected = [shipped.detect(text or "", name) for text, name in pairs]
    assert [each.language for each in expected[1::4]] == ["Ruby", "Lua"] and expected[0].reason == "empty"
    sources, filenames = (COLUMNS[kind](list(values) * 50) for values in zip(*pairs, strict=True))
    assert shipped.detect_many(sources, filenames) == expected * 50


@pytest.mark.parametrize(("texts", "names"), [(2, 1), (1, 2), (256, 257), (0, 1)])
def test_filenames_must_be_as_many_as_sources(shipped, texts, names):
    with pytest.raises(HashlangError, match="differ in length"):
        shipped.detect_many([""] * texts, [Path("a.py")] * names)


def test_a_table_or_a_lone_name_is_no_column(shipped):
    for table in (pd.DataFrame({"code": [GO]}), pa.table({"code": [GO]})):
        with pytest.raises(TypeError, match="not a whole table"):
            shipped.detect_many(table)
    with pytest.raises(TypeError, match="a list as filenames"):
        shipped.detect_many(list("abcd"), "a.py")
