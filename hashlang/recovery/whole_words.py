"""From the estimates for a model's terms to one ranking of whole words, over all its seeds or members."""

from collections.abc import Iterable
from functools import reduce
from itertools import chain

import numpy as np
from scipy.sparse import csr_matrix, diags

from hashlang.recovery.model_reading import Curved, ModelReading, Trees
from hashlang.recovery.ranking import Scored, WordRanking
from hashlang.recovery.terms import DROPPED, Words
from hashlang.recovery.unhashing import Estimate, unhash

# A long rare word, such as a typing mistake, has many subwords that the model has learnt by heart.
_LEAST_DOCUMENTS = 5
_INPUTS_PER_STEP = 100  # a small corpus gets a lower floor


def rank(readings: Iterable[ModelReading], min_documents: int | None = None) -> WordRanking:
    first = next(readings := iter(readings))
    members = (_score(reading, min_documents) for reading in chain([first], readings))
    words = _over_seeds(list(members)) if first.is_seed else reduce(_add, members)
    return WordRanking(words, [] if isinstance(first.model, Trees) else first.labels, first.task != "classes")


def least_documents(inputs: int) -> int:
    """In how many of so many inputs a word with subwords must occur to be ranked."""
    return min(_LEAST_DOCUMENTS, 1 + inputs // _INPUTS_PER_STEP)


def spelling(words: Words, least: int) -> csr_matrix:
    """Words by terms, with an empty row for a word that is in fewer documents than `least`."""
    ranked = np.flatnonzero((words.frequency >= least) | (words.frequency == 0))
    places = csr_matrix((np.ones(len(ranked)), (ranked, np.arange(len(ranked)))), (len(words.names), len(ranked)))
    return places @ words.spell(ranked)


def as_portions(spelt: csr_matrix, word_frequency: np.ndarray, term_frequency: np.ndarray) -> csr_matrix:
    """An importance is a total over all occurrences, so a word gets the part of a subword's that it accounts for."""
    portions = diags(word_frequency.clip(1) * 1.0) @ spelt.sign() @ diags(1 / term_frequency.clip(1))
    return portions.minimum(1).tocsr()


def add_up(spelt: csr_matrix, terms: Estimate) -> Estimate:
    """A word is ambiguous if most of its score comes from terms that are."""
    sizes = np.abs(terms.values) + 1e-30
    return Estimate(spelt @ terms.values, spelt @ np.where(terms.ambiguous, sizes, -sizes) > 0)


def _score(reading: ModelReading, least: int | None) -> Scored:
    terms, words = reading.terms, reading.whole_words
    spelt = spelling(words, least or (least_documents(reading.matrix.shape[0]) if reading.words else 1))
    if reading.words and isinstance(reading.model, Trees):
        spelt = as_portions(spelt, words.frequency, terms.frequency)
    *by_label, overall = (add_up(spelt, estimate) for estimate in unhash(reading))
    scores, ambiguous = map(np.array, zip(*by_label or [overall], strict=True))
    if isinstance(reading.model, Curved):
        scores = np.where(scores.any(axis=0), reading.model.effects(scores), 0)
        ambiguous = np.tile(overall.ambiguous, (len(scores), 1))

    _, buckets = np.unique(terms.columns, return_inverse=True)
    is_subword = words.subwords_among(len(buckets))

    def of_own(values: np.ndarray, absent: int) -> np.ndarray:
        return np.append(values, absent)[words.own]

    return Scored(
        np.array(words.names, dtype=object),
        of_own(terms.buckets, DROPPED),
        of_own(terms.hashers, 0),
        of_own(terms.signs, 1),
        words.frequency,
        of_own(np.bincount(buckets, is_subword).astype(int)[buckets], 0),
        scores,
        ambiguous,
        overall.ambiguous,
    )


def _over_seeds(seeds: list[Scored]) -> Scored:
    """All seeds have the same words, and one seed under which a word is clear settles it."""
    if len(seeds) == 1:
        return seeds[0]
    own = np.array([seed.scores for seed in seeds]) * len(seeds)
    return seeds[0]._replace(
        scores=own.mean(axis=0),
        ambiguous=np.all([seed.ambiguous for seed in seeds], axis=0),
        overall_ambiguous=np.all([seed.overall_ambiguous for seed in seeds], axis=0),
        spread=np.vstack([own.std(axis=0), np.abs(own).mean(axis=1).std(axis=0)]),
    )


def _add(old: Scored, new: Scored) -> Scored:
    """The members of an ensemble may have kept different words."""
    number_of = {name: number for number, name in enumerate(old.names)}
    places = np.array([number_of.setdefault(name, len(number_of)) for name in new.names], int)
    is_new = places >= len(old.names)
    pairs = zip(old, new, strict=True)
    both = Scored(*(np.concatenate([a, b[..., is_new]], axis=-1) for a, b in pairs if a is not None and b is not None))
    known = places[~is_new]
    both.scores[:, known] += new.scores[:, ~is_new]
    both.ambiguous[:, known] |= new.ambiguous[:, ~is_new]
    both.overall_ambiguous[known] |= new.overall_ambiguous[~is_new]
    return both
