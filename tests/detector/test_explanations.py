import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import CORPUS, GO, PYTHON

from hashlang.detector.detecting import SHIPPED
from hashlang.manifest import read_manifest


def probability_without(detector, text, spans, language):
    for span in sorted(spans, reverse=True):
        text = text[: span.start] + text[span.end :]
    return dict(detector.detect(text, top=1000).candidates).get(language, 0)


def test_deleting_the_best_spans_hurts_far_more_than_deleting_random_ones(either_kind):
    draw, best_drops, random_drops = random.Random(0), [], []
    for path in sorted(CORPUS.glob("Task/*/*/*"))[::5]:
        text = path.read_text("utf-8")[:160]
        explanation = either_kind.explain(text)
        language, before = explanation.detection.candidates[0]
        best = sorted(explanation.spans, key=lambda span: -span.weight)[: math.ceil(len(explanation.spans) / 5)]
        # As many characters go at random, so that long spans have no advantage.
        chance, left = [], sum(len(span.text) for span in best)
        for span in draw.sample(explanation.spans, len(explanation.spans)):
            if left > 0:
                chance.append(span)
                left -= len(span.text)
        best_drops.append(before - probability_without(either_kind, text, best, language))
        random_drops.append(before - probability_without(either_kind, text, chance, language))
    assert np.mean(best_drops) > max(0.3, 2 * np.mean(random_drops))


@pytest.mark.parametrize("text", [GO, PYTHON * 30, "#!/bin/sh\nn=1\n"])
def test_the_linear_weights_and_the_bias_add_up_to_the_log_odds(shipped, text):
    explanation = shipped.explain(text)
    first, second = explanation.detection.candidates[:2]
    bias = dict(zip(shipped.languages, read_manifest(SHIPPED)["bias"], strict=True))
    total = sum(span.weight for span in explanation.spans) + bias[first.language] - bias[second.language]
    assert explanation.runner_up == second.language
    assert total == pytest.approx(math.log(first.probability / second.probability), abs=1e-3)


@given(st.text("😀é \r\n#\ufeff\ud800x", max_size=12))
def test_spans_are_code_points_of_the_text_as_given(either_kind, opening):
    text = opening + "\r\n" + GO.replace("\n", "\r\n")
    spans = either_kind.explain(text).spans
    assert spans and all(text[span.start : span.end] == span.text for span in spans)
    assert all(left.end <= right.start for left, right in zip(spans, spans[1:], strict=False))


def test_against_names_the_rival_and_the_weights_add_up_for_it(shipped):
    explanation = shipped.explain(GO, against="RUST", top=1000)
    chances = dict(explanation.detection.candidates)
    bias = dict(zip(shipped.languages, read_manifest(SHIPPED)["bias"], strict=True))
    total = sum(span.weight for span in explanation.spans) + bias["Go"] - bias["Rust"]
    assert explanation.runner_up == "Rust"
    assert total == pytest.approx(math.log(chances["Go"] / chances["Rust"]), abs=1e-3)


def test_only_the_parts_that_were_read_have_spans_or_any_effect(shipped):
    assert list(shipped.explain(GO).read) == [(0, len(GO))]
    text = "".join(f"total_{number} = compute(sizes[{number}], scale=2)\n" for number in range(900))
    explanation = shipped.explain(text)
    # The weight of a window's last line end goes to the next word.
    assert all(any(start <= span.start <= end for start, end in explanation.read) for span in explanation.spans)
    (_, first_end), (second_start, _) = explanation.read[:2]
    unread = text[first_end:second_start]
    assert "compute" in unread
    assert shipped.detect(text.replace(unread, unread.replace("compute", "fn{}::x"))) == explanation.detection
