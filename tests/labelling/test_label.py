"""`hashlang label` on small jobs, which run in the command's own process."""

import os
import re
import shutil
import subprocess
import sys
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from label_runs import assert_whole, before_each_part, interrupted, label, parts_labelled, write_lines, write_shards
from samples import GO, PROSE, PYTHON, SAVED

from hashlang import Detector, HashedClassifier
from hashlang.cli.main import main
from hashlang.labelling import planning


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def labelled(*arguments):
    label(*arguments)
    return pq.read_table("out")


def test_parquet_keeps_every_column_and_type(monkeypatch):
    monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", "inproc://not-to-be-used")
    table = pa.table(
        {
            "code": [GO, None, "", PROSE],
            "id": pa.array([2**62 + 1, None, 3, 4], pa.int64()),
            "when": pa.array([datetime(2020, 1, 1)] * 4, pa.timestamp("ns", "UTC")),
            "price": [Decimal("1.10")] * 4,
            "tags": [["a"], [], None, ["b"]],
            "kind": pa.array(list("aabb")).dictionary_encode(),
        }
    )
    pq.write_table(table, "a.parquet")
    result, found = label("a.parquet"), pq.read_table("out")
    assert found.drop_columns(["language", "confidence"]) == pq.read_table("a.parquet")
    assert found["language"].to_pylist() == ["Go", None, None, None]
    assert result.out.split() == ["3", "(none)", "1", "Go"] and "working locally" in result.err
    assert pq.read_metadata("out/part-000000.parquet").row_group(0).column(0).compression == "ZSTD"


def test_a_small_job_starts_no_cluster():
    write_shards()
    command = "main(['label', 'in', '--column', 'code', '--output', 'out', '--workers', '2'])"
    code = f"import sys; from hashlang.cli.main import main; {command}; assert 'distributed' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert_whole(pq.read_table("out"))


def test_shards_of_text_get_the_librarys_answers(shipped):
    texts = [GO, PYTHON * 100_000, "key: 1\nlist:\n  - a: b\n", PROSE]
    Path("in/team=007").mkdir(parents=True)
    write_lines("in/team=007/a.jsonl", [{"Code": text} for text in [*texts, float("nan")]])
    expected = shipped.detect_many(texts)
    assert labelled("in", "--prefix", "x_").to_pydict() == {
        "Code": [*texts, None],
        "team": ["007"] * 5,
        "x_language": [*(found.language for found in expected), None],
        "x_confidence": [*(found.confidence for found in expected), None],
    }


def test_the_flags_for_reading_reach_the_reader():
    Path("a.tsv").write_bytes(b'id\tcode\n\xe9\x81\t"use strict"\n')
    found = labelled("a.tsv", "--encoding", "latin-1", "--quoting", "none")
    assert found.select(["id", "code"]).to_pylist() == [{"id": "é\x81", "code": '"use strict"'}]


def test_a_number_may_be_one_of_several_text_columns(shipped):
    write_lines("a.jsonl", [{"n": 7, "code": GO}])
    found = labelled("a.jsonl", "--column", "n", "--column", "code")
    assert found["confidence"].to_pylist() == [shipped.detect(f"7\n{GO}").confidence]


def test_file_names_weigh_in():
    write_lines("a.jsonl", [{"code": "x = 1", "Path": name} for name in ("lib/a.rb", "a.lua", None)])
    assert labelled("a.jsonl", "--filename-column", "path")["language"].to_pylist() == ["Ruby", "Lua", None]


def test_reasons_and_shares_of_code_are_added():
    message = f"{PROSE}\n{GO}"
    pq.write_table(pa.table({"code": [GO.encode(), PROSE.encode(), message.encode(), None, b"\0\0"]}), "a.parquet")
    found = labelled("a.parquet", "--add", "Reason, code_share", "--add", "reason", "--prefix", "x.")
    assert found.column_names[1:] == ["x.language", "x.confidence", "x.reason", "x.code_share"]
    assert found["x.reason"].take([0, 1, 3, 4]).to_pylist() == ["ok", "prose", "empty", "binary"]
    assert found["x.code_share"].to_pylist() == [1, 0, len(GO) / len(PROSE + GO), None, None]


def test_each_label_gets_a_column_of_probabilities():
    model = "format-3/linear"
    write_lines("a.jsonl", [{"code": text} for text in (GO, None, PYTHON)])
    detector = Detector.load(SAVED / model)
    rows = labelled("a.jsonl", "--model", SAVED / model, "--add", "probabilities", "--prefix", "x_").to_pylist()
    for row in rows:
        expected = dict(detector.detect(row["code"] or "", top=1000).candidates)
        assert list(row.items())[3:] == [(f"x_probability_{name}", expected.get(name)) for name in detector.languages]


def test_labels_that_are_ruled_out_have_no_probability(shipped):
    write_shards(shards=1, rows=10)
    assert_whole(found := labelled("in", "--add", "probabilities", "--only", "go,python"), 10)
    assert found.num_columns == 4 + len(shipped.languages) and set(found["probability_C++"].to_pylist()) == {0}


def test_a_model_of_topics_joins_the_text_columns_that_it_remembers(capsys):
    texts = ["late goal\nthe match ended", "shares fall\nthe bank lost"]
    HashedClassifier(width=256).fit(texts * 5, ["sport", "money"] * 5).save("m", text_columns=["title", "body"])
    rows = [dict(zip(("Title", "body"), text.split("\n"), strict=True)) for text in texts]
    write_lines("a.jsonl", [*rows, {"body": "the bank"}, {"Title": ""}])
    assert main(["label", "a.jsonl", "--model", "m", "--output", "remembered", "--add", "probabilities"]) == 0
    assert not re.search("prose|language", "".join(capsys.readouterr()))
    found = pq.read_table("remembered")
    expected = HashedClassifier.load("m").predict_proba([*texts, "the bank"])[:, 1]
    assert found["probability_sport"].to_pylist() == pytest.approx([*expected, None], abs=1e-4)
    assert labelled("a.jsonl", "--model", "m", "--column", "title", "--column", "body") == found.select(range(4))
    assert main(["label", "a.jsonl", "--output", "shipped"]) == 2 and "--column" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("narrow", "wide", "values"),
    [
        ("Int8", "Int64", [2**53 + 1, None]),
        ("int64", "Int64", [2**53 + 1, None]),
        ("Float32", "float64", [16777217]),
        ("Int8", "float64", [0.5]),
        ("category", "int64", [5]),
    ],
)
def test_pandas_reads_a_column_that_widened(narrow, wide, values):
    for name, column in (("a", pd.Series([1], dtype=narrow)), ("b", pd.Series(values, dtype=wide))):
        pd.DataFrame({"code": GO, "n": column, "same": pd.Series(1, column.index, "UInt8")}).to_parquet(
            f"{name}.parquet"
        )
    label(".")
    found = pd.read_parquet("out")
    assert found["n"].dropna().tolist() == [1, values[0]] and found["same"].dtype == "UInt8"


def test_every_shard_gives_one_part_with_the_same_schema():
    write_lines("a.jsonl", [{"code": GO, "n": 1}])
    write_lines("b.jsonl", [{"CODE": None, "n": 0.5, "late": [1]}])
    label("b.jsonl", "a.jsonl")
    parts = [pq.read_table(path) for path in sorted(Path("out").glob("*.parquet"))]
    assert [part["n"].to_pylist() for part in parts] == [[0.5], [1]] and parts[0].schema == parts[1].schema


def test_a_large_parquet_file_is_cut_between_row_groups(monkeypatch):
    monkeypatch.setattr(planning, "TASK_ROWS", 40)
    pq.write_table(pa.table({"id": range(120), "code": [GO, PYTHON] * 60}), "a.parquet", row_group_size=10)
    assert_whole(labelled("a.parquet"), 120)
    assert [pq.read_metadata(path).num_rows for path in Path("out").glob("*.parquet")] == [40] * 3


@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 10**9))))
def test_every_row_group_is_in_one_task(groups):
    assert [group for run in planning._runs(groups) for group in run] == list(range(len(groups)))


def test_a_file_that_cannot_be_cut_is_shared_by_threads():
    write_shards(shards=1, rows=20_002)
    with before_each_part(lambda finished: None) as threads:
        assert_whole(labelled("in", "--workers", 3), 20_002)
    assert threads == [3]


@pytest.mark.parametrize(
    ("name", "content", "flags", "named"),
    [
        ("a.csv", b"code,language\nx,y\n", (), "--prefix"),
        ("a.csv", b"code,Reason\nx,y\n", ("--add", "reason"), "--prefix"),
        ("a.csv", b'code\nx\n"open\n', (), "line 3"),
        ("a.jsonl", b'{"code": 1}\n', (), "not text"),
        ("a.jsonl", b'{"code": "x", "n": 1}\n', ("--filename-column", "n"), "another --filename-column"),
        ("a.csv", b"code\nx\n", ("--filename-column", "Code"), "Give two columns"),
        ("a.csv", b"code\nx\n", ("--output", "out.jsonl"), "a folder of Parquet files"),
        ("a.csv", b"code\nx\n", ("--output", "s3:/bucket/out"), "begins with s3://"),
        ("a.csv", b"code\nx\n", ("--output", "nothing://bucket/out"), "Protocol not known"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(name, content, flags, named):
    Path(name).write_bytes(content)
    (line,) = label(name, *flags, status=1).err.splitlines()
    assert named in line
    assert os.listdir() == [name]


def test_output_inside_the_input_can_be_made_again():
    write_lines("a.jsonl", [{"code": GO}])
    label(".")
    Path("out/.DS_Store").touch()
    assert "Add --overwrite" in label(".", status=1).err
    assert labelled(".", "--overwrite", "--prefix", "x_").column_names == ["code", "x_language", "x_confidence"]


def test_an_interrupted_run_shows_no_output_and_goes_on_where_it_stopped():
    write_shards()
    interrupted("in")
    assert not Path("out").exists()
    with before_each_part(lambda finished: None) as redone:
        result = label(Path("in").absolute(), "--workers", 1)
    assert len(redone) == 1 and "finished: 2" in result.err and result.out.split() == ["3", "Go", "3", "Python"]
    assert_whole(pq.read_table("out"))
    assert sorted(os.listdir()) == ["in", "out"]


def test_a_finished_part_that_was_damaged_in_any_page_is_made_again():
    write_shards(shards=12)
    interrupted("in", after=11)
    for number, part in enumerate(sorted(Path().glob(".hashlang-*/new/*"))):
        content = part.read_bytes()
        start = (len(content) - pq.read_metadata(part).serialized_size - 64) * number // 10
        part.write_bytes(content[:start] + bytes(64) + content[start + 64 :])
    assert parts_labelled("in") == 12
    assert_whole(found := pq.read_table("out"), 24)
    assert found["code"].to_pylist() == [GO, PYTHON] * 12


@pytest.mark.parametrize(
    ("change", "flags", "named"),
    [
        (lambda: os.utime("in/001.parquet", (0, 0)), (), "001.parquet has changed"),
        (lambda: os.rename("in/002.parquet", "in/003.parquet"), (), "003.parquet is new; "),
        (lambda: None, ("--min-confidence", "0.1"), "--min-confidence was not given and is now 0.1"),
        (lambda: None, ("--only", "go,python"), "--only was not given and is now 'go,python'"),
        (lambda: shutil.copytree(SAVED / "format-2/linear", "m"), ("--model", "m"), "the model is another"),
    ],
)
def test_a_run_on_something_else_says_what_differs(change, flags, named):
    write_shards()
    interrupted("in")
    change()
    assert named in label("in", *flags, status=1).err
    assert len(list(Path().glob(".hashlang-*/new/*"))) == 2
    assert parts_labelled("in", *flags, "--overwrite") == 3
    assert pq.read_table("out")["id"].to_pylist() == list(range(6))


def test_an_input_that_changes_during_the_run_is_noticed():
    write_shards()
    with before_each_part(lambda finished: finished == 2 and write_shards(shards=1, rows=4)):
        assert "000.parquet changed during the run" in label("in", status=1).err
    assert not Path("out").exists()
