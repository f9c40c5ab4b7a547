import io

from hypothesis import given
from hypothesis import strategies as st

from hashlang import hash_ngrams
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split
from hashlang.detector.model.buckets import window_buckets, window_features
from hashlang.detector.model.karp_rabin import BASE, CODE
from hashlang.text import normalise, original_offsets

CODE_LIKE = st.text("ab_Z9 \t\r\n(;é😀", max_size=60)


def test_the_word_tokenizer_keeps_case_quotes_and_underscores():
    assert Featurizer("word", 1).features('Put("a_1")  \n') == ["Put", "(", '"', "a", "_", "1", '"', ")"]


def test_character_pairs_keep_whitespace():
    assert Featurizer("char", 2).features("a;\n ") == ["a;", ";\n", "\n "]


def test_bytes_past_ascii_are_spelt_out_and_lie_within_their_character():
    featurizer = Featurizer("byte", 2, lowercase=True)
    assert featurizer.features("AÉ") == ["a\\xc3", "\\xc3\\xa9"]
    assert featurizer.spans("AÉ") == [(0, 2), (1, 2)]


def test_a_pattern_gives_whole_matches_and_never_an_empty_one():
    assert Featurizer("regex", 1, pattern="(a)(b)|c*").features("ab cc") == ["ab", "cc"]


@given(
    st.text("aB_ \n(İΣé😀\ud800", max_size=20),
    st.sampled_from([("char", None), ("word", None), ("byte", None), ("regex", r"\w*")]),
    st.booleans(),
)
def test_several_sizes_are_each_size_in_turn_and_every_feature_lies_in_its_span(text, kind, lowercase):
    def featurizer(ngram):
        return Featurizer(kind[0], ngram, lowercase, kind[1])

    both = featurizer([3, 1])
    assert both.features(text) == featurizer(1).features(text) + featurizer(3).features(text)
    for feature, (start, end) in zip(both.features(text), both.spans(text), strict=True):
        assert feature in both.features(text[start:end])
    assert Featurizer(**both.to_dict()) == both


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.integers(0, 12)), max_size=60), st.integers(0, 5))
def test_a_split_by_task_keeps_tasks_apart_and_languages_on_both_sides(pairs, seed):
    pairs += [(language, f"{language}{task}") for language in "AB" for task in range(8)]
    split = Split(seed=seed).apply([Snippet(name, str(task), str(n)) for n, (name, task) in enumerate(pairs)])
    test, training = ([each for each in split if each.held_out == side] for side in (True, False))
    assert not {each.task for each in test} & {each.task for each in training}
    assert {each.label for each in test} == {each.label for each in training} >= {"A", "B"}


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.integers(0, 12)), max_size=60), st.floats(0.01, 0.7))
def test_validation_takes_whole_training_tasks_and_leaves_every_language_some(pairs, share):
    pairs += [(language, f"{language}{task}") for language in "AB" for task in range(8)]
    snippets = [Snippet(name, str(task), str(n)) for n, (name, task) in enumerate(pairs)]
    without, split = Split().apply(snippets), Split(validation_share=share).apply(snippets)
    assert [each._replace(validation=False) for each in split] == without
    sides = {(each.task, each.held_out, each.validation) for each in split}
    assert len(sides) == len({each.task for each in split})
    assert {side[1:] for side in sides} == {(False, False), (True, False), (False, True)}
    assert {each.label for each in split if not each.held_out | each.validation} == {each.label for each in split}


class Trickle(io.BytesIO):
    """Gives fewer bytes than asked, as a pipe does."""

    def __init__(self, data, sizes):
        super().__init__(data)
        self.sizes = sizes

    def read(self, size):
        return super().read(self.sizes.pop() if self.sizes else size)


@given(st.binary(max_size=80), st.integers(1, 9), st.lists(st.integers(1, 7)))
def test_the_rolling_hash_is_the_direct_one_however_the_stream_is_cut(data, n, sizes):
    direct = [
        sum(int(CODE[byte]) * int(BASE) ** (n - 1 - place) for place, byte in enumerate(data[start : start + n]))
        for start in range(len(data) - n + 1)
    ]
    rolled = [value for chunk in hash_ngrams(Trickle(data, sizes), n) for value in chunk.tolist()]
    assert rolled == [value % 2**32 for value in direct]


def test_the_rolling_hash_yields_before_an_endless_stream_ends():
    class Endless:
        def read(self, size):
            return b"x" * size

    assert 0 < len(next(hash_ngrams(Endless(), 3))) <= 1 << 20


@given(st.lists(CODE_LIKE.map(str.encode) | st.binary(max_size=30), min_size=2, max_size=6))
def test_a_batch_of_windows_has_the_buckets_of_each_alone(windows):
    buckets, bounds = window_buckets(windows, 17)
    for window, start, end in zip(windows, bounds, bounds[1:], strict=False):
        assert buckets[start:end].tolist() == sorted(set(window_features(window, 17)[0].tolist()))


@given(CODE_LIKE)
def test_offsets_lead_from_the_normalised_text_back_to_the_given_one(text):
    pairs = zip(normalise(text), original_offsets(text), strict=True)
    assert all(text[offset] == character for character, offset in pairs if character != "\n")
