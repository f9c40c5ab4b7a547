"""Trains text classifiers on hashed tokens, tells what a hash size costs, and recovers which tokens decide.

It also detects programming languages. Names are imported on first use, so `import hashlang` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hashlang.classifier.estimator import HashedClassifier as HashedClassifier
    from hashlang.detector.detecting import Detector as Detector
    from hashlang.detector.detecting import detect as detect
    from hashlang.detector.detecting import segment as segment
    from hashlang.detector.highlighters import tag_for as tag_for
    from hashlang.detector.model.karp_rabin import hash_ngrams as hash_ngrams
    from hashlang.detector.results import Candidate as Candidate
    from hashlang.detector.results import Detection as Detection
    from hashlang.detector.results import Explanation as Explanation
    from hashlang.detector.results import Reason as Reason
    from hashlang.detector.results import Segment as Segment
    from hashlang.detector.results import Span as Span
    from hashlang.errors import HashlangError as HashlangError
    from hashlang.markdown.fencing import fence as fence
    from hashlang.markdown.tagging import tag as tag
    from hashlang.recovery.buckets.importance import recover_importance as recover_importance
    from hashlang.recovery.buckets.ranking import RankedFeature as RankedFeature
    from hashlang.recovery.buckets.ranking import rank_features as rank_features
    from hashlang.recovery.explanation import WordExplanation as WordExplanation
    from hashlang.recovery.ranking import WordRanking as WordRanking
    from hashlang.recovery.words import explain_prediction as explain_prediction
    from hashlang.recovery.words import rank_words as rank_words

__version__ = "0.4.0"

_MODULE_OF = {
    **dict.fromkeys(("Candidate", "Detection", "Explanation", "Reason", "Segment", "Span"), "detector.results"),
    **dict.fromkeys(("Detector", "detect", "segment"), "detector.detecting"),
    "HashlangError": "errors",
    "HashedClassifier": "classifier.estimator",
    "fence": "markdown.fencing",
    "tag": "markdown.tagging",
    "tag_for": "detector.highlighters",
    "WordExplanation": "recovery.explanation",
    "WordRanking": "recovery.ranking",
    "hash_ngrams": "detector.model.karp_rabin",
    **dict.fromkeys(("RankedFeature", "rank_features"), "recovery.buckets.ranking"),
    **dict.fromkeys(("explain_prediction", "rank_words"), "recovery.words"),
    "recover_importance": "recovery.buckets.importance",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'hashlang' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"hashlang.{_MODULE_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
