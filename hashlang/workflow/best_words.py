"""A fitted model's best words, from the token counts that it was trained on. It needs no disk and no params.yaml."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.learners import model_of
from hashlang.classifier.seeded import SeededModel
from hashlang.recovery import whole_words
from hashlang.recovery.buckets.ranking import Ranked, rank
from hashlang.recovery.display import MATES, list_mates
from hashlang.recovery.frameworks.hashed_classifier import read_counted
from hashlang.recovery.frameworks.hashed_classifier.subwords import are_words, speller
from hashlang.recovery.ranking import ListedWord
from hashlang.recovery.unhashing import Estimate
from hashlang.workflow.ranking import Occurrences, Ranker

DEFAULT_METHOD = "frequency_fit"
_TOP_PER_LABEL = 10
_MOST_PIECES = 20_000  # the best features that are added up to words, and the most frequent words that get them


class BestWords(NamedTuple):
    overall: list[ListedWord]
    by_label: dict[str, list[ListedWord]]
    frequent: dict[str, int]  # as many words as `overall` may have, with their documents
    collisions: dict[str, int]  # how many `features` share how many `buckets`, under the first seed


def best_words(
    model: SeededModel,
    tokens: Dataset,
    vocabulary: Vocabulary,
    top: int = 100,
    method: str | None = None,
    importance: str | None = None,
) -> BestWords:
    """A linear model's are those of `rank_words`. For trees, `method` divides the `importance` of the buckets."""
    counts = tokens.training.counts
    frequency, is_word = counts.frequency(), are_words(counts)
    if is_linear(model):
        ranking = whole_words.rank(read_counted(model, counts, vocabulary, frequency))
        overall, by_label = ranking.best(top), [ranking.best(_TOP_PER_LABEL, label) for label in model.classes]
    else:
        overall, *by_label = _of_trees(model, tokens, vocabulary, top, method or DEFAULT_METHOD, importance)

    words = np.flatnonzero(is_word)
    frequent = words[np.argsort(-frequency[words], stable=True)[:top]].tolist()
    names = vocabulary.names(frequent)
    buckets = model.buckets(vocabulary, next(iter(model.fitted)))[frequency > 0]
    return BestWords(
        overall,
        dict(zip(model.classes, by_label, strict=True)),
        {names[column]: int(frequency[column]) for column in frequent},
        {"features": len(buckets), "buckets": int(np.count_nonzero(np.bincount(buckets[buckets >= 0])))},
    )


def is_linear(model: SeededModel) -> bool:
    return model.learner.name == "linear"


def importance_kind(model: SeededModel, asked: str | None) -> str:
    kinds = model_of(model.learner.name).IMPORTANCES
    return asked if asked in kinds else kinds[0]


def _of_trees(
    model: SeededModel, tokens: Dataset, vocabulary: Vocabulary, top: int, method: str, importance: str | None
) -> list[list[ListedWord]]:
    """The best overall, and then each label's."""
    occurrences = Occurrences.of(tokens)
    frequency, is_word = occurrences.frequency, are_words(tokens.training.counts)[occurrences.seen]
    tops = [top] + [_TOP_PER_LABEL] * len(model.classes)

    def ranked(seeds: SeededModel, tops: list[int]) -> list[list[Ranked]]:
        ranker = Ranker(occurrences, vocabulary, seeds)
        overall = rank(ranker.evidence(importance_kind(model, importance)), method, tops[0], is_frequency=True)
        return [overall, *map(ranker.for_label, range(len(model.classes)), tops[1:])]

    if model.featurizer.subwords:
        # Each seed's trees pick other pieces of a word, so the seeds agree only once those are added up.
        alone = (replace(model, fitted={seed: fitted}) for seed, fitted in model.fitted.items())
        by_seed = [ranked(seed, [_MOST_PIECES] * len(tops)) for seed in alone]
        rankings = list(_added_up(model, occurrences, vocabulary, is_word, by_seed, tops))
    else:
        rankings = ranked(model, tops)

    listed = {each.feature for ranking in rankings for each in ranking}
    buckets = model.buckets(vocabulary, next(iter(model.fitted)))[occurrences.seen]
    together = np.flatnonzero(np.isin(buckets, buckets[list(listed)]) & (buckets >= 0))
    together = together[np.argsort(-frequency[together], stable=True)]
    in_bucket = {
        feature: together[(buckets[together] == buckets[feature]) & (together != feature)] for feature in listed
    }
    mates = {feature: others[is_word[others]] for feature, others in in_bucket.items()}
    names = occurrences.names(vocabulary, [*listed, *(mate for own in mates.values() for mate in own[:MATES].tolist())])

    def as_word(ranked: Ranked) -> ListedWord:
        own, subwords = mates[ranked.feature], int(np.sum(~is_word[in_bucket[ranked.feature]]))
        shared = list_mates(map(names.__getitem__, own), len(own), subwords)
        return ListedWord(names[ranked.feature], *ranked[1:], int(frequency[ranked.feature]), shared)

    return [list(map(as_word, ranking)) for ranking in rankings]


def _added_up(
    model: SeededModel,
    occurrences: Occurrences,
    vocabulary: Vocabulary,
    is_word: np.ndarray,
    by_seed: list[list[list[Ranked]]],
    tops: list[int],
) -> Iterator[list[Ranked]]:
    """From each seed's rankings of features, overall and by label, to those of words."""
    frequency = occurrences.frequency
    words = np.flatnonzero(is_word & (frequency >= whole_words.least_documents(occurrences.sizes.sum())))
    words = words[np.argsort(-frequency[words], stable=True)[:_MOST_PIECES]]
    terms = np.unique([each.feature for rankings in by_seed for ranking in rankings for each in ranking]).astype(int)
    names = occurrences.names(vocabulary, [*words.tolist(), *terms.tolist()])
    spell = speller(
        model.featurizer, [names[word] for word in words.tolist()], [names[term] for term in terms.tolist()]
    )
    portions = whole_words.as_portions(spell(np.arange(len(words))), frequency[words], frequency[terms])

    def add_up(ranking: list[Ranked]) -> Estimate:
        features, scores, _, ambiguous = np.array(ranking, float).reshape(-1, 4).T
        return whole_words.add_up(portions[:, terms.searchsorted(features)], Estimate(scores, ambiguous > 0))

    allowed = [words, *map(occurrences.typical, range(len(model.classes)))]
    for top, among, *rankings in zip(tops, allowed, *by_seed, strict=True):
        scores, ambiguous = map(np.array, zip(*map(add_up, rankings), strict=True))
        best = np.flatnonzero(scores.any(axis=0) & np.isin(words, among))
        best = best[np.argsort(-scores.mean(axis=0)[best], stable=True)[:top]]
        fields = (words, scores.mean(axis=0), scores.std(axis=0), (ambiguous | (scores == 0)).all(axis=0))
        yield list(map(Ranked, *(field[best].tolist() for field in fields)))
