"""Which word each of a featurizer's subwords belongs to."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np
from scipy.sparse import csr_matrix, diags, vstack

from hashlang.classifier.counts import Bags
from hashlang.classifier.tokenizing.featurizer import SUBWORD, Featurizer, Span, sizes_of
from hashlang.recovery.terms import DROPPED, count_words


def are_words(counts: Bags) -> np.ndarray:
    """Marks the features that are tokens or their n-grams, and not only subwords."""
    is_word = np.zeros(counts.width, bool)
    is_word[counts.ngrams.columns] = True
    return is_word


def speller(featurizer: Featurizer, names: Sequence[str], terms: Sequence[str]) -> Callable[[np.ndarray], csr_matrix]:
    """As `Words.spell`. A word is itself and its subwords. An n-gram with a space has none, as its words have them."""
    has_single_words = 1 in sizes_of(featurizer.ngram)

    def spell(words: np.ndarray) -> csr_matrix:
        def features(name: str) -> Counter[str]:
            runs = [] if has_single_words and " " in name else featurizer.runs(name)
            return Counter([name, *(subword for run in runs for subword in featurizer.subwords_of(run))])

        spelt, counts = count_words(features(names[word]) for word in words.tolist())
        return csr_matrix(counts.sqrt() @ _numbered(terms, spelt).T)

    return spell


def occurrences(featurizer: Featurizer, text: str, words: list[str], terms: list[str]) -> csr_matrix:
    """Words by terms. A subword belongs to the n-gram that it spells, or else to the tokens whose characters it has."""
    features, spans, count = featurizer.features(text), featurizer.spans(text), len(featurizer.ngrams(text))
    sizes = sizes_of(featurizer.ngram)
    shortest = len(replace(featurizer, ngram=sizes[0]).ngrams(text))
    tokens = _covering(spans[:shortest], len(text))
    tokens = tokens @ diags(1 / tokens.getnnz(axis=0).clip(1))
    tokens.resize(count, len(text))
    owners = _covering(spans[count:], len(text)) @ tokens.T
    owners = diags(1 / np.asarray(owners.sum(axis=1)).ravel().clip(1e-9)) @ owners

    bare = [subword.removeprefix(SUBWORD).removeprefix("<").removesuffix(">") for subword in features[count:]]
    longer = {(name, span) for name, span in zip(features[shortest:count], spans[shortest:count], strict=True)}
    spells = np.array([each in longer for each in zip(bare, spans[count:], strict=True)], float)
    as_words = _numbered(features[:count], words)
    by_word = vstack([as_words, diags(1 - spells) @ owners @ as_words + diags(spells) @ _numbered(bare, words)])
    return csr_matrix(by_word.T @ _numbered(features, terms))


def _numbered(names: Sequence[str], known: Sequence[str]) -> csr_matrix:
    """Names by known names: a one where they are the same."""
    number_of = {name: number for number, name in enumerate(known)}
    columns = np.fromiter(map(number_of.get, names, repeat(DROPPED)), np.int64, len(names))
    rows = np.flatnonzero(columns != DROPPED)
    return csr_matrix((np.ones(len(rows)), (rows, columns[rows])), (len(names), len(known)))


def _covering(spans: list[Span], length: int) -> csr_matrix:
    """Spans by characters."""
    characters = [at for span in spans for at in range(*span)]
    ends = np.cumsum([0, *(max(end - start, 0) for start, end in spans)])
    return csr_matrix((np.ones(len(characters)), characters, ends), (len(spans), length))
