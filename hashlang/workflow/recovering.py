"""What the stage `recover` calls: ranking one featurizer's features."""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.seeded import SeededModel
from hashlang.csv_files import quoted, write_csv
from hashlang.files.atomic import write_json
from hashlang.murmur import encoded
from hashlang.recovery.buckets.methods import NEED_FREQUENCY, Evidence, geometric_mean
from hashlang.recovery.ranking import ListedWord
from hashlang.workflow.best_words import DEFAULT_METHOD, BestWords, best_words, importance_kind, is_linear
from hashlang.workflow.fitting import load_seeds
from hashlang.workflow.params import settings

_COLUMNS = ("rank", "feature", "score", "spread", "ambiguous")
_MOST_AMBIGUOUS = 0.25  # of the ranking, before the width is called too narrow


def recover(tokens: Path, seeds: Path, name: str, metrics: Path) -> None:
    """Write one featurizer's most important words, each label's, the most frequent ones, and how many collide."""
    dataset, vocabulary, chosen = Dataset.load(tokens), Vocabulary.load(tokens), settings().recover
    model = load_seeds(seeds, name, dataset, vocabulary)
    best = best_words(model, dataset, vocabulary, chosen.top, chosen.method, chosen.importance)

    posts_scores = _posts_scores(model, [word.feature for word in best.overall], chosen.importance)
    overall = [row | {"geometric_mean": score} for row, score in zip(_rows(best.overall), posts_scores, strict=True)]
    by_label = [{"language": label, **row} for label, words in best.by_label.items() for row in _rows(words)]
    frequent = [
        {"rank": place, "feature": quoted(feature), "snippets": count}
        for place, (feature, count) in enumerate(best.frequent.items(), 1)
    ]
    write_csv(metrics / "importance" / f"{name}.csv", overall, (*_COLUMNS, "geometric_mean", "documents"))
    write_csv(metrics / "language_tokens" / f"{name}.csv", by_label, ("language", *_COLUMNS, "documents"))
    write_csv(metrics / "frequent" / f"{name}.csv", frequent)
    write_json(metrics / "collisions" / f"{name}.json", {name: best.collisions})
    if warning := _warning(model, best, chosen.method or DEFAULT_METHOD, name):
        print(f"warning: {warning}", file=sys.stderr)


def _rows(words: list[ListedWord]) -> list[dict[str, Any]]:
    return [word._asdict() | {"rank": place, "feature": quoted(word.feature)} for place, word in enumerate(words, 1)]


def _posts_scores(model: SeededModel, features: list[str], importance: str | None) -> np.ndarray:
    """Lui's score of each feature's own buckets. A dropped feature's is the added last, which has no importance."""
    kind = importance_kind(model, importance)
    buckets = np.array([model.buckets(encoded(features), seed) for seed in model.fitted])
    by_seed = np.array([np.append(each.importance(kind, model.width), 0.0) for each in model.fitted.values()])
    return geometric_mean(Evidence(buckets, by_seed, np.ones(len(features))))


def _warning(model: SeededModel, best: BestWords, method: str, name: str) -> str | None:
    if is_linear(model) and method != DEFAULT_METHOD:
        return f"recover.method is for trees, so {method} is not used. A linear model is ranked as by rank_words."
    if not model.features and len(model.fitted) == 1 and method not in NEED_FREQUENCY:
        return (
            f"with one seed, the {method.replace('_', ' ')} method cannot work: all features of a bucket get the "
            f"same score. Set recover.method to {DEFAULT_METHOD} instead of {method}, or add to hash.seeds."
        )
    if (ambiguous := sum(word.ambiguous for word in best.overall)) > _MOST_AMBIGUOUS * len(best.overall):
        return (
            f"width {model.width} is too narrow to name the tokens of {name}: {best.collisions['features']:,} features "
            f"share its buckets, and {ambiguous} of the best {len(best.overall)} are ambiguous. Raise hash.width."
        )
    return None
