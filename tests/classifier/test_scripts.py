"""The tokenizer `text`, and subwords."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashlang.classifier.tokenizing.featurizer import Featurizer

WORDS, DEFAULT = Featurizer("text", 1, lowercase=True), Featurizer("text", [1, 2], True, subwords=[2, 3, 4, 5])
ANY_SCRIPT = st.text("aZ1_ \n\x1c.é\u0301´ﬁİΣक्ा包カーก้ำ한\u200b\u200c\u200d\xad😀🏽\ufe0f🇩\ud800", max_size=16)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("बहुत अच्छा।", "बहुत अच्छा ।"),
        ("மிகவும் நல்லது", "மிகவும் நல்லது"),
        ("খুব ভালো", "খুব ভালো"),
        ("مُحَمَّد، שָׁלוֹם", "مُحَمَّد ، שָׁלוֹם"),
        ("می\u200cخواهم ශ්\u200dරී", "می\u200cخواهم ශ්\u200dරී"),
        ("정말 좋아요!", "정말 좋아요 !"),
        ("包裹今天iPhone15破损", "包 裹 今 天 iphone15 破 损"),
        ("コーヒーが好き", "コ ー ヒ ー が 好 き"),
        ("ไม่ดี 555", "ไ ม่ ดี 555"),
        ("ok👍🏽👨\u200d👩\u200d👧🇩🇪🇫🇷❤️", "ok 👍🏽 👨\u200d👩\u200d👧 🇩🇪 🇫🇷 ❤️"),
        ("\ufeffＦｕｌｌ wi\xaddth\u200fs", "full widths"),
    ],
)
def test_words_stay_whole_in_every_script(text, tokens):
    assert WORDS.features(text) == unicodedata.normalize("NFKC", tokens).split(" ")


def test_pairs_make_the_words_of_a_script_without_spaces():
    assert Featurizer("text", 2).features("包裹ok ไม่") == ["包裹", "裹 ok", "ok ไ", "ไม่"]


@given(ANY_SCRIPT | st.just("Tiếng Việt 한국어"))
def test_composed_and_decomposed_texts_have_the_same_features(text):
    composed, decomposed = (DEFAULT.features(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
    assert composed == decomposed


@given(st.text(st.characters(max_codepoint=127)))
def test_the_shortcut_for_ascii_changes_nothing(text):
    assert [*WORDS.features(text), "é"] == WORDS.features(f"{text} é")


@given(ANY_SCRIPT)
def test_every_feature_has_a_span_in_the_text_as_given(text):
    spans = DEFAULT.spans(text)
    assert len(spans) == len(DEFAULT.features(text)) and all(0 <= start < end <= len(text) for start, end in spans)


def test_a_subwords_span_is_its_characters():
    text, featurizer = "ﬁn Tea", Featurizer("text", 1, True, subwords=3)
    covered = [text[start:end] for start, end in featurizer.spans(text)]
    assert covered == ["ﬁn", "Tea", "ﬁn", "ﬁn", "ﬁn", "Te", "Tea", "ea"]
