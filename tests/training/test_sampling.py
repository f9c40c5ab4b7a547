"""Which stretches of a text training learns from, and how firmly."""

import numpy as np
import pytest
from pydantic import ValidationError

from hashlang.corpus.snippets import Snippet
from hashlang.detector.model.buckets import window_buckets
from hashlang.training.detector.recipe import Recipe
from hashlang.training.detector.sampling import UNCUT, draw_examples
from hashlang.training.detector.softmax import fit_weights

PAGE = "<style>\n" + "".join(f".row{number} {{ margin: {number}px; }}\n" for number in range(200)) + "</style>\n"


def windows(language, text, **settings):
    snippet = Snippet(label=language, text=text, task="page")
    recipe = Recipe(bag_share=0, **settings)
    return [window for window, _ in draw_examples([snippet], np.ones(1), 300, recipe, seed=0)]


def test_a_host_is_learnt_only_from_windows_that_show_its_own_syntax():
    assert sum(b"<" in window for window in windows("HTML", PAGE)) < 100
    assert all(b"<" in window for window in windows("HTML", PAGE, own_syntax={"HTML": "<"}))


@pytest.mark.parametrize(("language", "pattern"), [("CSS", "<"), ("HTML", "nowhere")])
def test_other_languages_and_texts_without_the_syntax_are_drawn_as_ever(language, pattern):
    assert windows(language, PAGE, own_syntax={"HTML": pattern}) == windows(language, PAGE)


def test_a_broken_pattern_is_refused():
    with pytest.raises(ValidationError, match="no regular expression"):
        Recipe(own_syntax={"HTML": "(<"})


def test_a_margin_widens_the_right_languages_lead():
    snippets = [Snippet("CSS", "page", PAGE), Snippet("Python", "script", "for row in rows:\n    print(row)\n" * 9)]
    buckets = window_buckets([b"print(row)\n"], 12)[0]

    def lead(margin):
        weights = fit_weights(snippets, ["CSS", "Python"], Recipe(bits=12, windows=500, step=0.05, margin=margin))
        return np.diff(weights[buckets].sum(axis=0))[0]

    assert lead(6) > 1.3 * lead(0) > 0


def test_an_uncut_snippet_is_never_drawn_in_part():
    snippet = Snippet("CSS", "page", PAGE, form=UNCUT)
    assert len({bag for bag, _ in draw_examples([snippet], np.ones(1), 50, Recipe(), seed=0)}) == 1
