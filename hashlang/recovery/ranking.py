"""Recovered scores as a ranking that states its own caveats."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hashlang.recovery.importance import BucketOf, choose_method, gather_evidence
from hashlang.recovery.methods import DIVIDE_BUCKETS, METHODS, Evidence


class RankedFeature(NamedTuple):
    feature: str
    score: float
    spread: float  # standard deviation of the seeds' own estimates, in the units of the score
    ambiguous: bool  # it cannot be told from features that share its buckets


def rank_features(
    features: Sequence[str],
    bucket_importance: Mapping[int, ArrayLike],
    *,
    method: str | None = None,
    document_frequency: ArrayLike | None = None,
    bucket_of: BucketOf | None = None,
) -> list[RankedFeature]:
    """Like `recover_importance`, but best first, with spread and ambiguity, and without scores of zero."""
    name = choose_method(method, has_frequency=document_frequency is not None)
    evidence = gather_evidence(features, bucket_importance, document_frequency, bucket_of)
    scores = METHODS[name](evidence)
    per_seed = evidence.shares(scores) if name in DIVIDE_BUCKETS else evidence.look_up(evidence.importance)
    spread = per_seed.std(axis=0)
    ambiguous = _has_twin(evidence) | _always_rivalled(evidence, scores)
    return [
        RankedFeature(features[column], float(scores[column]), float(spread[column]), bool(ambiguous[column]))
        for column in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    ]


def _has_twin(evidence: Evidence) -> np.ndarray:
    """Whether another feature has the same bucket under every seed."""
    _, signature, copies = np.unique(evidence.buckets.T, axis=0, return_inverse=True, return_counts=True)
    return copies[signature.ravel()] > 1


def _always_rivalled(evidence: Evidence, scores: np.ndarray) -> np.ndarray:
    """Whether under every seed the feature's bucket holds another that scores at least as high."""
    rivalled = np.ones(len(scores), bool)
    for buckets in evidence.buckets:
        best = np.zeros(evidence.importance.shape[1])
        np.maximum.at(best, buckets, scores)
        leads = scores == best[buckets]
        rivalled &= ~leads | (np.bincount(buckets, leads)[buckets] > 1)
    return rivalled
