"""What the stage `recover` calls: ranking one featurizer's features."""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.learners import model_of
from hashlang.csv_files import quoted, write_csv
from hashlang.files.atomic import write_json
from hashlang.recovery.buckets.methods import NEED_FREQUENCY, geometric_mean
from hashlang.recovery.buckets.ranking import Ranked, rank
from hashlang.workflow.fitting import load_seeds
from hashlang.workflow.params import settings
from hashlang.workflow.ranking import Occurrences, Ranker

_COLUMNS = ("rank", *Ranked._fields)
_TOP_PER_LANGUAGE = 10
_MOST_AMBIGUOUS = 0.25  # of the ranking, before the width is called too narrow


def recover(tokens: Path, seeds: Path, name: str, metrics: Path) -> None:
    dataset, vocabulary, chosen = Dataset.load(tokens), Vocabulary.load(tokens), settings().recover
    seeded = load_seeds(seeds, name, dataset, vocabulary)
    model, fitted = model_of(seeded.learner.name), seeded.fitted
    width, method = None if seeded.features else seeded.width, chosen.method or "frequency_fit"
    occurrences = Occurrences.of(dataset)
    ranker = Ranker(occurrences, vocabulary, seeded)

    evidence = ranker.evidence(chosen.importance if chosen.importance in model.IMPORTANCES else model.IMPORTANCES[0])
    best, posts_scores = rank(evidence, method, chosen.top, is_frequency=True), geometric_mean(evidence)
    overall = _rows(best, geometric_mean=posts_scores[[each.feature for each in best]])
    by_language = [
        {"language": language, **row}
        for label, language in enumerate(occurrences.by_label)
        for row in _rows(ranker.for_label(label, _TOP_PER_LANGUAGE))
    ]
    frequent = [
        {"rank": place, "feature": feature, "snippets": occurrences.frequency[feature]}
        for place, feature in enumerate(np.argsort(-occurrences.frequency, stable=True)[: chosen.top].tolist(), 1)
    ]
    rows = [*overall, *by_language, *frequent]
    names = occurrences.names(vocabulary, [row["feature"] for row in rows])
    for row in rows:
        row["feature"] = quoted(names[row["feature"]])

    write_csv(metrics / "importance" / f"{name}.csv", overall, (*_COLUMNS, "geometric_mean"))
    write_csv(metrics / "language_tokens" / f"{name}.csv", by_language, ("language", *_COLUMNS))
    write_csv(metrics / "frequent" / f"{name}.csv", frequent)
    write_json(metrics / "collisions" / f"{name}.json", {name: ranker.collisions()})
    if width and len(fitted) == 1 and method not in NEED_FREQUENCY:
        _warn(
            f"with one seed, the {method.replace('_', ' ')} method cannot work: all features of a bucket get the "
            f"same score. Set recover.method to frequency_fit instead of {method}, or add to hash.seeds."
        )
    elif (ambiguous := sum(each.ambiguous for each in best)) > _MOST_AMBIGUOUS * len(best):
        _warn(
            f"width {width} is too narrow to name the tokens of {name}: {len(occurrences.frequency):,} features "
            f"share its buckets, and {ambiguous} of the best {len(best)} are ambiguous. Raise hash.width."
        )


def _rows(ranking: list[Ranked], **more: np.ndarray) -> list[dict[str, Any]]:
    return [
        {"rank": at + 1, **ranked._asdict(), **{column: values[at] for column, values in more.items()}}
        for at, ranked in enumerate(ranking)
    ]


def _warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)
