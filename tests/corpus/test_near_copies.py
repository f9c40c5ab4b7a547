import random
from collections import Counter, defaultdict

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
@given(st.lists(st.text("ab c\n+é\0\ud800\U0010ffff", max_size=60), min_size=1, max_size=30), st.integers(1, 30))
def test_later_texts_never_part_a_group(texts, count):
    before, after = alike(texts[:count]), alike(texts)
    assert (after[before] == after[: len(before)]).all()


def test_case_spacing_punctuation_and_loose_accents_make_no_difference():
    assert alike(["Việt Nam!", "vie\u0323\u0302tnam", "很慢。", "很慢!!", "很快。"]).tolist() == [0, 0, 2, 2, 4]


def test_short_texts_that_begin_alike_are_no_copies():
    assert len(set(alike([f"How do I top up my {what}?" for what in ("card", "account", "wallet")]))) == 3


@pytest.mark.parametrize("shuffled", [False, True])
def test_no_chain_of_near_copies_swallows_the_table(shuffled):
    words = next(copies(1, 1, length=2030)).split()
    texts = [" ".join(words[at : at + 30]) for at in range(0, 2000, 2)]
    snippets, found, notes = joined(random.Random(0).sample(texts, 1000) if shuffled else texts, "AB" * 500)
    assert max(Counter(each.task for each in snippets).values()) <= 50 and found.texts > 950 and not notes


def test_any_number_of_copies_of_one_text_are_one_group():
    assert len(set(alike(list(copies(1, 200, length=200))))) == 1


def test_texts_without_words_are_like_no_other():
    assert len(set(alike(["+++[>]", "--<.", "{}"]))) == 3


def test_copies_are_found_behind_a_header_that_all_texts_share():
    (header,) = copies(texts=1, times=1, length=200, seed=1)
    snippets, found, (note,) = joined([f"{header}\n{text}" for text in copies()], "AAAABBBB" * 30)
    assert [each.task for each in snippets] == [f"{at - at % 4:04}" for at in range(240)]
    assert found[:2] == (240, 60) and "A, B fill in one template" in note


def test_labels_that_are_each_one_template_can_still_be_split():
    texts = [f"{words}, day {day}" for day in range(20) for words in copies(2, 1)]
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
