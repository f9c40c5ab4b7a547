"""A user's rows are theirs: all are kept, and each keeps its side."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest
from corpora import extract, sides, write_table
from hypothesis import given, settings
from hypothesis import strategies as st
from templated import SCRIPTS, copies, prose

from hashlang import HashlangError
from hashlang.corpus import cleaning
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split

HEADER = ("text", "label")
ROWS = [(text, "ab"[at % 2]) for at, text in enumerate(copies(400, 1))]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_repeats_and_conflicting_labels_are_kept_on_one_side(capsys):
    counts, snippets = extract(write_table([HEADER, *ROWS, *[("fine", "a")] * 30, ("fine", "b")]))
    assert (counts["snippets"], counts["repeats"], counts["near_copies"], counts["dropped"]) == (431, 30, 0, {})
    assert Counter(each.label for each in snippets[400:]) == {"a": 30, "b": 1} and len(set(sides(snippets[400:]))) == 1
    assert "1 of 401 texts, such as a.csv:401. All are kept, but a text has one label" in capsys.readouterr().err


def test_groups_that_share_a_text_share_a_side_until_that_would_join_too_many(capsys):
    rows = [(*row, f"author {at % 100}") for at, row in enumerate(ROWS)]
    shared = [(ROWS[at][0], "a", f"author {at + 50}") for at in range(20)]
    snippets = extract(write_table([(*HEADER, "by"), *rows, *shared]), group="by")[1]
    assert sides(snippets[400:]) == sides(snippets[:20]) and "flatters" not in capsys.readouterr().err
    thanks = [("thanks", "a", f"author {at}") for at in range(100)]
    counts, snippets = extract(write_table([(*HEADER, "by"), *rows, *thanks]), group="by")
    assert counts["tasks"] > 80 and sides(snippets[400:]) == sides(snippets[:100])
    assert "share a text or a group with training rows" in capsys.readouterr().err


@pytest.mark.parametrize("by", ["task", "snippet"])
def test_old_rows_keep_their_side_as_the_table_grows(by):
    rows = [(text, "abc"[at // 3 % 3]) for at, text in enumerate(copies(400, 3))]
    random.Random(0).shuffle(rows)
    split = {"by": by, "validation_share": 0.2}
    before = sides(extract(write_table([HEADER, *rows[:700]]), split)[1])
    after = sides(extract(write_table([HEADER, *rows, ("a new label's only row", "d")]), split)[1])
    assert after[:700] == before and after[-1] == "train" and len(set(before)) == 3


def test_sorting_a_table_or_deleting_rows_moves_no_row():
    side_of = dict(zip(ROWS, sides(extract(write_table([HEADER, *ROWS]))[1]), strict=True))
    rows = sorted(ROWS)[::2]
    assert sides(extract(write_table([HEADER, *rows]))[1]) == [side_of[row] for row in rows]


@pytest.mark.parametrize("script", SCRIPTS)
def test_unrelated_rows_are_no_near_copies_and_the_shares_are_those_asked_for(script, capsys):
    rows = [(text, at % 77) for at, text in enumerate(prose(3200, script))]
    counts = extract(write_table([HEADER, *rows]), {"validation_share": 0.1})[0]
    assert counts["near_copies"] < 32 and "template" not in capsys.readouterr().err
    assert [counts["test"] / 3200, counts["validation"] / 3200] == pytest.approx([0.25, 0.1], abs=0.03)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 12)), max_size=40), st.integers(0, 9))
def test_any_table_keeps_its_rows_and_groups_and_trains_every_label(rows, seed):
    rows = [*rows, *((label, task) for label in "xy" for task in range(20, 24))]
    snippets = [Snippet(label, str(task), str(at)) for at, (label, task) in enumerate(rows)]
    split = Split(seed=seed, validation_share=0.2).apply_to_table(snippets)
    assert [each[:3] for each in split] == [each[:3] for each in snippets]
    assert len({(each.task, each.held_out, each.validation) for each in split}) == len({task for _, task in rows})
    assert {each.label for each in split if not (each.held_out or each.validation)} == dict(rows).keys()
    assert len({each.label for each in split if each.held_out}) >= 2 and "validation" in sides(split)


def test_a_label_with_one_row_is_learnt_and_named(capsys):
    assert extract(write_table([HEADER, *ROWS, ("alone", "rare")]))[0]["languages"] == 3
    assert "learnt but not scored: rare" in capsys.readouterr().err


def test_several_text_columns_are_joined_in_the_order_given():
    rows = [("Body", "label", "title"), ("", "a", "only a title"), *((*row, f"title {row[1]}") for row in ROWS)]
    snippets = extract(write_table(rows), text=["title", "body"])[1]
    assert [each.text for each in snippets[:2]] == ["only a title\n", f"title a\n{ROWS[0][0]}\n"]
    with pytest.raises(HashlangError, match="corpus.text names the column 'Body' twice"):
        extract("a.csv", text=["body", "BODY"])


@pytest.mark.parametrize("label", [["a", "b"], [], [3, 7], "['a', 'b']", "['a' 'b']", "{a,b}"])
def test_a_list_of_labels_is_refused(label):
    Path("a.json").write_text(json.dumps([{"text": "x", "label": ["a"]}, {"text": "y", "label": label}]), "utf-8")
    with pytest.raises(HashlangError, match="a.json, row 2: the label .* is a list, but a text has one label"):
        extract("a.json")


def test_labels_in_a_row_get_a_note(capsys):
    extract(write_table([HEADER, *ROWS, ("both", "a|B")]))
    assert "'a|B' is learnt as a label of its own, as a text has one label" in capsys.readouterr().err


def test_a_whole_number_is_one_label_and_one_group_with_or_without_decimals():
    Path("shards").mkdir()
    for name, kind in (("a", float), ("b", int)):
        rows = [(f"{name} {text}", kind(at % 2), kind(at % 9)) for at, (text, _) in enumerate(ROWS)]
        write_table([(*HEADER, "by"), *rows], f"shards/{name}.csv")
    counts, snippets = extract("shards", group="by", languages=[0, 1.0])
    assert {each.label for each in snippets} == {"0", "1"} and (counts["tasks"], counts["snippets"]) == (9, 800)


@pytest.mark.parametrize(("limit", "most"), [("MAX_CHARACTERS", 1400), ("MAX_TEXTS", 10)])
def test_a_corpus_past_the_limit_is_refused_without_reading_on(monkeypatch, limit, most):
    monkeypatch.setattr(cleaning, limit, most)
    with pytest.raises(HashlangError, match=f"row 11: the corpus has more than .*{most:,}.*Train on a sample"):
        extract(write_table([HEADER, *ROWS]))
