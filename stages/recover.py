"""Rank one featurizer's features from the bucket importances of all seeds."""

import sys
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from hashlang.classifier.dataset import Vocabulary
from hashlang.classifier.hashing import as_width
from hashlang.classifier.learners import model_of
from hashlang.csv_files import quoted, write_csv
from hashlang.files.atomic import write_json
from hashlang.recovery.buckets.methods import METHODS, NEED_FREQUENCY, geometric_mean
from hashlang.recovery.buckets.ranking import Ranked, rank
from hashlang.settings import Settings, one_of
from hashlang.workflow.ranking import Occurrences, Ranker
from hashlang.workflow.stage import read_params, read_section, run
from stages.pruning import gather_seeds
from stages.train import TrainSettings

_COLUMNS = ("rank", *Ranked._fields)
_TOP_PER_LANGUAGE = 10
_MOST_AMBIGUOUS = 0.25  # of the ranking, before the width is called too narrow


class RecoverSettings(Settings):
    method: Annotated[str, one_of("method", *METHODS)] | None = None  # the one that the study finds best
    importance: str | None = None  # the learner's first
    top: int = Field(default=100, ge=1)


def main(tokens: Path, seeds: Path, name: str, metrics: Path) -> None:
    settings, model = read_section(RecoverSettings, "recover"), model_of(read_section(TrainSettings, "train").model)
    width, method = as_width(read_params("hash", "width")), settings.method or "frequency_fit"
    fitted = {seed: model(text) for seed, text in gather_seeds(seeds, read_params("hash", "seeds")).items()}
    occurrences = Occurrences.load(tokens)
    ranker = Ranker(occurrences, Vocabulary.load(tokens), fitted, width)

    evidence = ranker.evidence(
        settings.importance if settings.importance in model.IMPORTANCES else model.IMPORTANCES[0]
    )
    best, posts_scores = rank(evidence, method, settings.top, is_frequency=True), geometric_mean(evidence)
    overall = _rows(best, geometric_mean=posts_scores[[each.feature for each in best]])
    by_language = [
        {"language": language, **row}
        for label, language in enumerate(occurrences.by_label)
        for row in _rows(ranker.for_label(label, _TOP_PER_LANGUAGE))
    ]
    frequent = [
        {"rank": place, "feature": feature, "snippets": occurrences.frequency[feature]}
        for place, feature in enumerate(np.argsort(-occurrences.frequency, stable=True)[: settings.top].tolist(), 1)
    ]
    rows = [*overall, *by_language, *frequent]
    names = occurrences.names(Vocabulary.load(tokens), [row["feature"] for row in rows])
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


if __name__ == "__main__":
    run(main)
