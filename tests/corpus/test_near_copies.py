from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from templated import SCRIPTS, copies

from hashlang.corpus.near_copies import join_near_copies
from hashlang.corpus.similarity import alike
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split


def joined(texts, labels):
    snippets = [Snippet(label, f"{at:04}", text) for at, (text, label) in enumerate(zip(texts, labels, strict=False))]
    found = join_near_copies(snippets, (notes := []).append)
    return snippets, found, notes


def groups(texts, numbers):
    members = defaultdict(set)
    for text, number in zip(texts, numbers, strict=True):
        members[number].add(text)
    return sorted(map(sorted, members.values()))


@pytest.mark.parametrize(("script", "length"), [*((script, 20) for script in SCRIPTS), ("latin", 12), ("latin", 300)])
def test_near_copies_are_found_and_nothing_else(script, length):
    texts = list(copies(length=length, script=script))
    assert groups(texts, alike(texts)) == groups(texts, [at // 4 for at in range(len(texts))])


@settings(max_examples=20)
@given(st.lists(st.text("ab c\n+é\ud800", min_size=1, max_size=20), min_size=1, max_size=30, unique=True), st.randoms())
def test_the_order_of_the_texts_has_no_effect(texts, draw):
    shuffled = draw.sample(texts, len(texts))
    assert groups(shuffled, alike(shuffled)) == groups(texts, alike(texts))


def test_texts_without_words_are_like_no_other():
    assert len(set(alike(["+++[>]", "--<.", "{}"]))) == 3


def test_copies_are_found_behind_a_header_that_all_texts_share():
    (header,) = copies(texts=1, times=1, length=200, seed=1)
    snippets, found, (note,) = joined([f"{header}\n{text}" for text in copies()], "AAAABBBB" * 30)
    assert [each.task for each in snippets] == [f"{at - at % 4:04}" for at in range(240)]
    assert found[:2] == (240, 60) and "A, B fill in one template" in note


def test_labels_that_are_each_one_template_can_still_be_split():
    texts = [f"{words}, day {day}" for day in range(20) for words in ("water all the roses", "boil some more pasta")]
    snippets, _, (note,) = joined(texts, "AB" * 20)
    assert sum(each.held_out for each in Split().apply(snippets)) == 10 and "template" in note


@pytest.mark.parametrize("seed", range(8))
def test_a_family_with_much_of_a_label_is_learnt(seed):
    texts = [*copies(texts=1, times=12, length=40), *copies(texts=28, times=1, seed=1)]
    snippets, found, _ = joined(texts, "A" * 30 + "B" * 10)
    split = Split(seed=seed, test_share=0.5, validation_share=0.3).apply(snippets, bulky=found.bulky)
    assert found[:2] == (12, 1) and not any(each.held_out or each.validation for each in split[:12])


def test_a_copy_joins_the_whole_tasks_of_both_texts():
    a, b, *others = [*copies(texts=1, times=2), *copies(texts=6, times=1, seed=1)]
    snippets = [Snippet("A", task, text) for task, text in zip("xyxyzuvw", [a, b, *others], strict=True)]
    assert join_near_copies(snippets, pytest.fail)[:2] == (2, 1)
    assert "".join(each.task for each in snippets) == "xxxxzuvw"
