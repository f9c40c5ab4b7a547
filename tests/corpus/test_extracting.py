"""Reading a folder or table as a corpus, and a user's own split."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from corpora import BUNDLE, extract, sides, write_folder, write_table
from samples import CORPUS
from templated import copies

from hashlang import HashlangError
from hashlang.corpus.bundle import write_bundle
from hashlang.corpus.extracting import extract_corpus
from hashlang.corpus.settings import CorpusSettings
from hashlang.corpus.split import Split


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_languages_match_in_any_case_and_a_near_miss_gets_a_suggestion():
    with pytest.raises(HashlangError, match="Did you mean Python"):
        extract(str(CORPUS), languages=["pyhton", "go"])
    assert extract(str(CORPUS), languages=["PYTHON", "go"])[0]["languages"] == 2


def test_odd_files_are_read_or_counted_and_a_lone_task_is_refused_by_name(capsys):
    odd = {
        "Python/empty": b"",
        "Python/picture": b"\x89PNG\0\0",
        "Python/latin": "# Größe\nprint(1)".encode("cp1252"),
        "Python/wide": "print(22)\r\n".encode("utf-16"),
        "Python/narrow": b"print(22)\n",
        "Python/both": b"x",
        "Go/both": b"x",
        "Zig/only": b"const a = 1;",
        "notes": b"no language",
    }
    write_folder(odd, f"{shutil.copytree(CORPUS, 'corpus')}/Task/gcd")
    assert extract("corpus")[0]["dropped"] == {
        "empty": 1,
        "binary": 1,
        "wrong_encoding": 1,
        "repeat": 1,
        "several_languages": 2,
        "too_few_tasks": 1,
        "outside_layout": 1,
    }
    assert "such as Task/gcd/Python/latin" in capsys.readouterr().err
    with pytest.raises(HashlangError, match="Zig has too few tasks"):
        extract("corpus", languages=["Go", "Zig"])


def test_a_folder_in_another_encoding_is_refused_until_it_is_named():
    texts = {f"{'аб'[at % 2]}/{at}": text for at, text in enumerate(copies(20, 1, script="cyrillic"))}
    write_folder({name: text.encode("utf-16" if name == "а/0" else "cp1251") for name, text in texts.items()})
    with pytest.raises(HashlangError, match=r"19 of 20 files cannot be read as utf-8.*corpus\.encoding=cp1252"):
        extract("corpus")
    assert {each.path: each.text.strip() for each in extract("corpus", encoding="cp1251")[1]} == texts


def test_a_small_label_in_another_encoding_is_not_just_dropped():
    write_folder({f"{'ab'[at % 2]}/{at}": b"%d" % at for at in range(60)} | {"c/1": b"\xe41", "c/2": b"\xe42"})
    with pytest.raises(HashlangError, match="2 of 62 files"):
        extract("corpus")


@pytest.mark.parametrize("form", ["table", "folder"])
def test_near_copies_stay_on_one_side(form, capsys):
    rows = [(text, "ab"[at // 4 % 2]) for at, text in enumerate(copies())]
    files = {f"{label}/{at}": text.encode() for at, (text, label) in enumerate(rows)}
    source = write_table([("text", "label"), *rows]) if form == "table" else write_folder(files)
    counts, snippets = extract(source, {"validation_share": 0.2})
    original = {text: at // 4 for at, (text, _) in enumerate(rows)}
    assert len({(original[each.text.strip()], each.held_out, each.validation) for each in snippets}) == 60
    assert (counts["near_copies"], counts["tasks"]) == (240, 60) and 40 <= counts["test"] <= 80
    assert "in 60 groups" in capsys.readouterr().err


def test_tasks_that_the_layout_names_are_not_joined():
    texts = enumerate(copies(texts=10))
    write_bundle(BUNDLE, ((f"Task/{at}/{'ab'[at // 20]}/x", text.encode()) for at, text in texts))
    assert extract_corpus(BUNDLE, Path("s.jsonl"), CorpusSettings(source="pin.yaml"), Split())["tasks"] == 40


def test_a_folder_of_shards_needs_no_named_column():
    Path("shards").mkdir()
    for label in "aé":
        rows = [("text", "label"), *((f"{label}{at}", label) for at in range(4))]
        write_table(rows, f"shards/{label}.csv", "cp1252")
    assert {each.label for each in extract("shards", encoding="cp1252")[1]} == {"a", "é"}


def with_parts(parts):
    rows = [(text, "ab"[at % 2], part) for at, (text, part) in enumerate(zip(copies(99, 1), parts, strict=False))]
    return write_table([("text", "label", "Set"), *rows, ("", "", "")])


def test_a_users_own_split_is_kept_with_its_validation_rows():
    parts = ["train", "Train ", "train", "train", "TEST", "validation", "test"]
    counts, snippets = extract(with_parts(parts), {"by": "part", "validation_share": 0.3}, part="set")
    assert sides(snippets) == [part.strip().lower() for part in parts]
    assert (counts["train"], counts["validation"], counts["test"]) == (4, 1, 2)


def test_without_validation_rows_a_share_is_taken_from_the_training_rows():
    found = sides(
        extract(with_parts(["test"] * 5 + ["train"] * 15), {"by": "part", "validation_share": 0.2}, part="set")[1]
    )
    assert found[:5] == ["test"] * 5 and sorted(found[5:]) == ["train"] * 11 + ["validation"] * 4


def test_near_copies_across_a_users_own_split_are_counted(capsys):
    rows = [(text, "ab"[at // 4 % 2], "train" if at % 4 else "test") for at, text in enumerate(copies(texts=10))]
    assert extract(write_table([("text", "label", "set"), *rows]), {"by": "part"}, part="set")[0]["test"] == 10
    assert "10 test or validation rows are near copies of training rows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("parts", "by", "column", "named"),
    [
        (["train", "train", "dev"], "part", "set", "a.csv, row 3: corpus.part is 'dev'. Give every row train, valid"),
        (["train", "train", "test", ""], "part", "set", "row 4: corpus.part is ''"),
        (["train", "train", "validation"], "part", "set", "No usable row has the part test"),
        (["train", "test", "test"], "part", "set", "The label b has no usable row of the part train"),
        (["train"], "part", "fold", "no column 'fold'"),
        (["train"], "part", None, "split.by is part, but corpus.part names no column"),
        (["train"], "task", "set", "corpus.part has no effect, as split.by is task"),
    ],
)
def test_a_bad_split_of_ones_own_names_the_cause(parts, by, column, named):
    with pytest.raises(HashlangError, match=named):
        extract(with_parts(parts), {"by": by}, part=column)


def write_notes(name):
    """A table as a spreadsheet saves it, with two topics and eight authors."""
    words = {"Garden": "plant the roses and water the seeds", "Kitchen": "boil the pasta and chop the onions"}
    rows = [[f"{words[topic]}, day {day}", topic, f"author {day % 8}"] for topic in words for day in range(24)]
    rows += [["", "Garden", "x"], [" ", "", ""], ["no topic", "", "x"], rows[0], ["weed the bed", " garden", ""]]
    return write_table([["Body", "Topic", "Author"], *rows], name, "utf-8-sig", delimiter=";")


def test_a_tables_groups_are_kept_apart_and_its_gaps_counted():
    counts, snippets = extract(write_notes("my notes.csv"), text="body", label="topic", group="author")
    assert (counts["rows"], counts["snippets"], counts["tasks"], counts["repeats"]) == (53, 50, 9, 1)
    assert counts["dropped"] == {"no_text": 2, "no_label": 1}
    assert snippets[0].path == "my notes.csv:1"
    assert len({(snippet.task, snippet.held_out) for snippet in snippets}) == 9


def test_a_missing_column_or_label_lists_what_the_table_has():
    with pytest.raises(HashlangError, match="in my notes.csv. The columns are: Body, Topic, Author"):
        extract(write_notes("my notes.csv"), text="content", label="topic")
    with pytest.raises(
        HashlangError, match="Garden, Kitchen. To use every label of the table, set corpus.languages to"
    ):
        extract("my notes.csv", text="body", label="topic", languages=["C", "Go"])


def test_a_workbooks_sheet_can_be_named():
    with pd.ExcelWriter("a.xlsx") as book:
        for sheet, labels in (("Old", "ab"), ("New", "xy")):
            rows = {"text": list(copies(20, 1)), "label": list(labels * 10)}
            pd.DataFrame(rows).to_excel(book, sheet_name=sheet, index=False)
    assert {each.label for each in extract("a.xlsx", sheet="New")[1]} == {"x", "y"}
    with pytest.raises(HashlangError, match="Leave corpus.sheet out"):
        extract(write_notes("a.csv"), sheet="New")
