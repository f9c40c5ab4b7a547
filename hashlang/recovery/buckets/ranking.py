"""Recovered scores as a ranking that states its own caveats."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hashlang.recovery.buckets.importance import BucketOf, choose_method, gather_evidence, list_features
from hashlang.recovery.buckets.methods import DIVIDE_BUCKETS, METHODS, Evidence


class RankedFeature(NamedTuple):
    """One line of a ranking.

    Attributes:
        feature: The word or other feature.
        score: Its estimated weight or importance.
        spread: The standard deviation of the seeds' own estimates, in the units of the score.
        ambiguous: Whether its buckets' other features have about as much claim to the score, or more.
    """

    feature: str
    score: float
    spread: float
    ambiguous: bool


class Ranked(NamedTuple):
    """A `RankedFeature` that goes by its number."""

    feature: int
    score: float
    spread: float
    ambiguous: bool


def rank_features(
    features: Sequence[str],
    bucket_importance: Mapping[int, ArrayLike],
    *,
    method: str | None = None,
    document_frequency: ArrayLike | None = None,
    bucket_of: BucketOf | None = None,
) -> list[RankedFeature]:
    """Like `recover_importance`, but best first, with spread and ambiguity, and without scores of zero."""
    features = list_features(features)
    name = choose_method(method, has_frequency=document_frequency is not None)
    evidence = gather_evidence(features, bucket_importance, document_frequency, bucket_of)
    ranking = rank(evidence, name, is_frequency=document_frequency is not None)
    return [RankedFeature(features[column], *rest) for column, *rest in ranking]  # type: ignore[arg-type]


def rank(
    evidence: Evidence,
    method: str,
    top: int | None = None,
    among: np.ndarray | None = None,
    is_frequency: bool = False,
) -> list[Ranked]:
    """The best features, of all or of those `among`. `is_frequency` says that the evidence has real frequencies."""
    scores = METHODS[method](evidence)
    listed = np.flatnonzero(scores) if among is None else among[scores[among] > 0]
    listed = listed[np.argsort(-scores[listed], kind="stable")[:top]]
    by_seed = evidence.shares(scores) if method in DIVIDE_BUCKETS else evidence.look_up(evidence.importance)
    spread = np.std([estimates[listed] for estimates in by_seed], axis=0)
    ambiguous = _never_leads(evidence, scores, listed)
    if is_frequency:
        # Where a bucket is mostly other features' occurrences, its importance says little about this one.
        ambiguous |= _never_leads(evidence, evidence.frequency, listed)
    return list(map(Ranked, listed.tolist(), scores[listed].tolist(), spread.tolist(), ambiguous.tolist()))


def _never_leads(evidence: Evidence, amounts: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """Whether each listed feature has the greater part of its bucket's amounts under no seed."""
    loads = np.take_along_axis(evidence.load(amounts), evidence.buckets[:, listed], axis=1).min(axis=0)
    return is_minority(np.divide(amounts[listed], loads, out=np.zeros(len(listed)), where=loads > 0))


def is_minority(shares: np.ndarray) -> np.ndarray:
    # The margin keeps rounding from choosing between two equals.
    return shares < 0.5 + 1e-6
