import csv
import json
import subprocess
import sys

import pytest
from in_process import cli as cli
from samples import CORPUS, CPP, GO, PROSE, PYTHON, SAVED

ROWS = [
    (GO, "golang"),
    (GO, " GO"),
    (PYTHON, "py"),
    (PYTHON, "Go"),
    (CPP, "c++"),
    (PROSE, "text"),
    (GO, "Klingon"),
    (GO, "klingon"),
    (GO, "Other"),
    (GO, None),
    (None, "Go"),
]


def write_rows(path, rows):
    path.write_text(json.dumps([{"text": text, "label": label} for text, label in rows]), encoding="utf-8")


def test_every_row_is_counted_once(cli, tmp_path):
    write_rows(tmp_path / "a.json", ROWS)
    scores = json.loads(cli("evaluate", "a.json", "--json").out)
    labels = scores.pop("labels")
    assert scores == {
        "inputs": 11,
        "scored": 6,
        "right": 5,
        "accuracy": pytest.approx(5 / 6),
        "interval": pytest.approx([0.4365, 0.9699], abs=1e-4),
        "answered": 5,
        "answered_right": 4,
        "confusions": [{"label": "Go", "predicted": "Python", "count": 1}],
        "unknown_labels": {"Klingon": 2, "Other": 1},
        "left_out": {"no_label": 1, "empty": 1},
    }
    assert [labels["Go"][key] for key in ("inputs", "precision", "recall", "f1")] == pytest.approx([3, 1, 2 / 3, 0.8])
    assert (labels["Python"]["precision"], labels["Text"]["recall"], labels["Text"]["answered"]) == (0.5, 1, 0)

    printed = cli("evaluate", "a.json").out
    for part in (
        "83.3% of 6 inputs (95% interval: 43.6% to 97.0%)",
        "4 rightly",
        "Klingon (2)",
        "50.0% (Go)",
        "Go taken for Python",
    ):
        assert part in printed


def test_a_folder_is_scored_with_any_model(cli):
    scores = json.loads(cli("evaluate", CORPUS, "--model", SAVED / "format-1/linear", "--json").out)
    assert scores["inputs"] == sum(path.is_file() for path in CORPUS.rglob("*"))
    assert scores["accuracy"] > 0.8 and scores["labels"]["Go"]["inputs"] == len(list(CORPUS.glob("Task/*/Go/*")))


def test_mistakes_come_most_confident_first_and_stay_text(cli, tmp_path):
    texts = ["=1+2", "@SUM(A1)", " -2+3", "+cmd\r=x", PYTHON]
    write_rows(tmp_path / "=a.json", [(GO, "Go"), *((text, "Fortran") for text in texts)])
    for _ in range(2):
        cli("evaluate", "=a.json", "--mistakes", "m.csv")
    with (tmp_path / "m.csv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert {row["text"] for row in rows} == {PYTHON, *("'" + text for text in texts[:-1])}
    assert next(row["source"] for row in rows if row["text"] == PYTHON) == "'=a.json, row 6"
    confidences = [float(row["confidence"]) for row in rows]
    assert confidences == sorted(confidences, reverse=True)


@pytest.mark.parametrize(
    ("content", "flags", "named"),
    [
        ("code,label\nx,Go\n", (), "no column 'text' in a.csv. The columns are: code, label"),
        ("text,label\n", (), "table is empty"),
        ("text,label\nx,Klingon\n", (), "does not know labels such as 'Klingon'"),
        ("text,label\nx,Go\n", ("--label", "TEXT"), "both the column"),
        ("text,label\nx,Go\n", ("--mistakes", "./a.csv"), "is an input"),
        ("text,label\nx,Go\n", ("--mistakes", "mine.csv"), "not a file of mistakes"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(cli, tmp_path, content, flags, named):
    for name in ("a.csv", "mine.csv"):
        (tmp_path / name).write_bytes(content.encode())
    (line,) = cli("evaluate", "a.csv", *flags, status=1).err.splitlines()
    assert named in line
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content.encode()] * 2


def test_only_parquet_needs_an_extra(tmp_path):
    write_rows(tmp_path / "a.json", ROWS)
    (tmp_path / "a.parquet").touch()
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['pyarrow', 'pandas', 'scipy', 'sklearn', 'filelock', 'yaml'])); "
        "from hashlang.cli.main import main; "
        "assert [main(['evaluate', name, '--mistakes', 'm.csv']) for name in ('a.json', 'a.parquet')] == [0, 1]"
    )
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True)
    assert b"needs the tables extra" in result.stderr
