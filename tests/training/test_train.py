import json
import random
import re
import shutil

import fsspec
import pandas as pd
import pytest
from corpora import write_table
from imports import ROOT
from in_process import cli as cli
from samples import CORPUS, GO, PYTHON, SAVED
from templated import copies

from hashlang import Detector, HashedClassifier
from hashlang.corpus.rows import Columns, LabelledFolder, LabelledTable
from hashlang.manifest import StoredModel, threshold_for
from hashlang.training.sample import Budget, sample

LABELS = {"Go": "our dialect", "Python": "Schlängelchen", "Lua": "lua"}
# Only the title tells the label. One row is repeated, and one contradicts another.
TITLED = [(("बहुत अच्छा ", "包裹破损 ")[at % 2] + str(at * 37), body, at % 2) for at, body in enumerate(copies(80, 1))]
TITLED += [TITLED[0], (*TITLED[1][:2], 0)]


@pytest.fixture
def folder(tmp_path):
    for language, label in LABELS.items():
        (tmp_path / "samples" / label).mkdir(parents=True)
        for path in CORPUS.glob(f"Task/*/{language}/*"):
            shutil.copy(path, tmp_path / "samples" / label)
    (tmp_path / "samples/lua/picture").write_bytes(b"\x89PNG\0\0")
    return tmp_path / "samples"


@pytest.mark.parametrize("kind", ["linear", "lightgbm", "detector"])
def test_it_learns_any_labels_and_replaces_a_released_model(cli, folder, tmp_path, kind):
    (folder / "Zig").mkdir()
    (folder / "Zig/only").write_bytes(b'const std = @import("std");')
    shutil.copytree(SAVED / "format-1/lightgbm", tmp_path / "model")
    (tmp_path / "model/seeds/.DS_Store").touch()
    result = cli("train", folder, "--output", "model", "--kind", kind)
    assert "learnt but not scored: Zig" in result.err
    assert float(re.search(r"accuracy: ([\d.]+)%", result.out)[1]) > 80
    assert ("Top tokens:" in result.out) == (kind == "lightgbm")
    assert "1 binary" in result.err
    detector = Detector.load(tmp_path / "model")
    assert [found.language for found in detector.detect_many([GO, PYTHON])] == ["our dialect", "Schlängelchen"]
    assert detector.detect(GO).tag == "our-dialect"
    assert "Zig" in detector.languages


def test_the_default_is_the_default_classifier_scored_on_some_rows_and_fitted_on_all(cli, tmp_path):
    write_table([("title", "body", "label"), *TITLED])
    result = cli("train", "a.csv", "--text", "title", "--text", "body", "--output", "model")
    scored = int(re.search(r"accuracy: [\d.]+% of (\d+) rows", result.out)[1])
    assert f"Fitting on {82 - scored} rows, to score" in result.err and 5 < scored < 30
    texts, labels = [f"{title}\n{body}" for title, body, _ in TITLED], [str(label) for *_, label in TITLED]
    assert StoredModel.load(tmp_path / "model") == HashedClassifier().fit(texts, labels).stored(["title", "body"])


def test_like_takes_a_models_settings_and_text_columns(cli, tmp_path):
    write_table([("title", "body", "label"), *TITLED])
    settings = {"ngram": 1, "subwords": None, "width": 512, "seeds": (4, 5), "lambda_l2": 0.5}
    HashedClassifier(**settings, class_weight={0: 2}).fit(["a", "b"], [0, 1]).save("first", ["title"])
    cli("train", "a.csv", "--like", "first", "--output", "model")
    same = HashedClassifier(**settings, class_weight={"0": 2})
    same.fit([row[0] for row in TITLED], [str(row[2]) for row in TITLED])
    assert StoredModel.load(tmp_path / "model") == same.stored(["title"])
    train = ("train", "a.csv", "--output", "other", "--like")
    assert "leave --kind out" in cli(*train, "first", "--kind", "detector", status=2).err
    assert "No model at missing" in cli(*train, "missing", status=1).err


def test_evaluate_reads_the_columns_that_the_model_remembers(cli):
    write_table([("title", "body", "label"), *TITLED])
    write_table([("Body", "label", "title"), *((body, float(label), title) for title, body, label in TITLED)], "b.csv")
    write_table([("text", "label"), *((title, label) for title, _, label in TITLED)], "c.csv")
    cli("train", "a.csv", "--text", "title", "--text", "body", "--output", "both")
    cli("train", "a.csv", "--text", "title", "--output", "title")
    for table, model in (("b.csv", "both"), ("b.csv", "title"), ("c.csv", "title")):
        assert json.loads(cli("evaluate", table, "--model", model, "--json").out)["right"] == 81
    assert "no column 'title'" in cli("evaluate", "c.csv", "--model", "both", status=1).err
    assert json.loads(cli("evaluate", "b.csv", "--model", "title", "--text", "body", "--json").out)["right"] < 60


def test_a_sheet_behind_a_url_is_trained_on_and_scored(cli):
    with fsspec.open("memory://books/a.xlsx", "wb") as stream, pd.ExcelWriter(stream) as book:
        pd.DataFrame({"text": ["x"], "label": ["old"]}).to_excel(book, sheet_name="Old", index=False)
        pd.DataFrame(TITLED, columns=["text", "body", "label"]).to_excel(book, sheet_name="New", index=False)
    cli("train", "memory://books/a.xlsx", "--sheet", "New", "--output", "model")
    cli("evaluate", "memory://books/*.xlsx", "--sheet", "New", "--model", "model", "--mistakes", "m.csv")
    assert list(pd.read_csv("m.csv")["source"]) == ["memory:///books/a.xlsx, row 82"]


def test_a_folder_of_shards_needs_no_named_column(cli, tmp_path):
    (tmp_path / "shards").mkdir()
    for part in (0, 1):
        write_table([("text", "body", "label"), *TITLED[part::2]], f"shards/{part}.csv")
    assert "Read 82 of 82 rows" in cli("train", "shards", "--output", "model").err


def test_it_learns_from_a_table_and_holds_whole_groups_out(cli, tmp_path):
    files = [path for language in LABELS for path in sorted(CORPUS.glob(f"Task/*/{language}/*"))]
    rows = [[path.read_text("utf-8"), path.parent.name, f"author {number % 2}"] for number, path in enumerate(files)]
    rows[1][1] = rows[1][1].upper()
    write_table([["Body", "topic", "by"], *rows, ["", "Go", ""], ["x = 1", "", ""]])
    flags = ("--text", "body", "--label", "Topic", "--group", "by")
    result = cli("train", "a.csv", *flags, "--output", "model")
    assert f"of {len(files) // 2} rows" in result.out
    assert "1 no text, 1 no label" in result.err
    detector = Detector.load(tmp_path / "model")
    assert sorted(detector.languages) == sorted(LABELS)
    assert detector.detect(GO).language == "Go"


def test_a_folder_in_another_encoding_is_refused_until_it_is_named(cli, tmp_path):
    for at, text in enumerate(copies(40, 1, script="cyrillic")):
        (tmp_path / "samples" / "ab"[at % 2]).mkdir(parents=True, exist_ok=True)
        (tmp_path / "samples" / "ab"[at % 2] / str(at)).write_bytes(f"{text}{' да' * (at % 2)}".encode("cp1251"))
    train = ("train", "samples", "--output", "model")
    assert "40 of 40 files cannot be read as utf-8" in cli(*train, status=1).err
    cli(*train, "--encoding", "cp1251")
    assert Detector.load("model").detect(f"{text} да").language == "b"
    evaluate = ("evaluate", "samples", "--model", "model", "--json")
    assert "--encoding" in cli(*evaluate, status=1).err
    assert json.loads(cli(*evaluate, "--encoding", "cp1251").out)["right"] == 40


def test_a_read_that_stops_inside_a_character_is_no_wrong_encoding():
    folder = LabelledFolder(["a/x"], lambda _, size: "éé".encode()[:size], pytest.fail)
    assert [row.text for row in folder.rows({"a/x": 3})] == ["é"]


@pytest.mark.parametrize("kind", ["linear", "detector"])
def test_near_copies_with_random_labels_score_as_chance_and_every_row_is_answered(cli, tmp_path, kind):
    labels = random.Random(0).choices("abc", k=100)
    write_table([["text", "label"], *((t, labels[n // 4]) for n, t in enumerate(copies(100)))])
    printed = cli("train", "a.csv", "--output", "model", "--kind", kind).out
    accuracy, scored = re.search(r"accuracy: ([\d.]+)% of (\d+) rows", printed).groups()
    assert float(accuracy) < 60 and "Near copies: 400 texts in 100 groups" in printed
    assert re.search(rf"Answered: {scored} \(100.0%\), of which \d+ rightly \({accuracy}%\)", printed)
    assert re.search(r"Majority label: [345]\d\.\d% \([abc]\)", printed)
    detector, unseen = Detector.load("model"), list(copies(30, 1, seed=1))
    assert all(found.language for found in detector.detect_many(unseen))
    assert not all(found.language for found in detector.detect_many(unseen, min_confidence=0.9))


def test_a_model_with_a_label_for_prose_keeps_a_threshold():
    assert (threshold_for(["Go", "TEXT"], 0.7), threshold_for(["Go", "Lua"], 0.7)) == (0.7, 0)


def test_a_label_is_one_however_its_accents_are_typed(cli, tmp_path):
    spellings = ["caf\xe9", "tea", "cafe\u0301", "tea"]
    rows = [[f"{'green leaves' if at % 2 else 'coffee milk'} {at}", spellings[at % 4]] for at in range(24)]
    write_table([["text", "label"], *rows[2:]])
    cli("train", "a.csv", "--output", "model")
    assert Detector.load("model").languages == ("caf\xe9", "tea")
    assert json.loads(cli("evaluate", "a.csv", "--model", "model", "--json").out)["right"] == 22


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ([], "table is empty"),
        ([["text", "label"]], "table is empty"),
        ([["body", "label"], ["a", "x"]], "no column 'text'.*body, label"),
        ([["text", "label"], ["a", "x"], ["b", "X "], ["c", ""]], "single label"),
        ([["text", "label"], ["a", "x"], ["b", "y"]], "at least two labels need two"),
        ([["text", "label"], *(["a", number] for number in range(2001))], "more than 2,000 labels"),
    ],
)
def test_a_table_that_cannot_be_learnt_from_says_why(cli, rows, named):
    assert re.search(named, cli("train", write_table(rows), "--output", "model", status=1).err)


def test_a_large_table_is_sampled_throughout_for_a_detector_and_keeps_its_rare_labels(tmp_path):
    rows = [["text", "label"], *([number, "common"] for number in range(5000)), ["a", "rare"], ["b", "rare"]]
    write_table(rows, tmp_path / "a.csv")
    drawn = sample(LabelledTable([tmp_path / "a.csv"], Columns(), print), Budget(10**6, 500))
    *common, a, b = (row.text for row in drawn if not row.left_out)
    assert (a, b) == ("a", "b") and 400 < len(common) < 600 and int(common[-1]) > 4900


@pytest.mark.parametrize(
    ("is_model", "files"),
    [
        (False, {"seeds/customers.csv": b"name"}),
        (False, {"model.json": b'{"format": "layers-model"}', "weights.bin": b"1"}),
        (True, {"seeds/3.txt": b"mine"}),
        (True, {"seeds/1.txt": b"edited"}),
    ],
)
def test_it_never_replaces_what_is_not_just_a_model(cli, tmp_path, is_model, files):
    if is_model:
        shutil.copytree(SAVED / "format-1/lightgbm", tmp_path / "model")
    for name, content in files.items():
        (tmp_path / "model" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / name).write_bytes(content)
    assert "not just a model" in cli("train", CORPUS, "--output", "model", status=1).err
    assert {name: (tmp_path / "model" / name).read_bytes() for name in files} == files


def test_it_never_replaces_a_model_that_holds_an_input(cli, folder):
    shutil.copytree(SAVED / "format-1/lightgbm", folder / "model")
    assert "lies inside" in cli("train", folder, "--output", folder / "model", status=1).err


def test_the_pages_first_example_prints_what_it_shows(cli):
    shutil.copytree(ROOT / "examples", "examples", ignore=shutil.ignore_patterns("corpus"))
    command, shown = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/training.md").read_text("utf-8"), re.DOTALL)[:2]
    result = cli(*command.split()[1:])
    assert result.err + result.out == shown
