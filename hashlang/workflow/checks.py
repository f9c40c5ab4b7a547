"""Refusing a params.yaml with anything that DVC or a learner would ignore, or fail on late."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from hashlang.classifier.learners import LEARNERS, model_of
from hashlang.corpus.settings import CorpusSettings, check_parts
from hashlang.corpus.split import Split
from hashlang.errors import HashlangError
from hashlang.settings import BadKey, Settings, validate
from hashlang.workflow.params import Featurizers, HashSettings, RecoverSettings, TrainSettings
from hashlang.workflow.stage import read_params


class Params(Settings):
    corpus: CorpusSettings
    split: Split
    featurizers: Featurizers
    hash: HashSettings
    train: TrainSettings
    recover: RecoverSettings
    own: dict[str, Any] | None = None  # for stages that the user adds

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        source = self.corpus.source
        if not Path(source).exists():
            raise BadKey("corpus.source", f"is {source}, which does not exist. Give a pin, folder or table.")
        check_parts(self.corpus, self.split)
        return self

    def idle(self) -> Iterator[tuple[str, str, bool]]:
        """Keys that the chosen learner has no use for, the remedy, and whether params.yaml comes with them."""
        chosen = self.train.model
        for learner in LEARNERS:
            if learner != chosen and (settings := self.train.of(learner)):
                key = f"train.{learner}" if learner == "lightgbm" else f"train.{learner}.{next(iter(settings))}"
                yield key, f"Set train.model to {learner}, or remove it.", learner == "lightgbm"
        known, importance = model_of(chosen).IMPORTANCES, self.recover.importance
        if importance not in (None, *known):
            yield f"recover.importance {importance!r}", f"Choose {' or '.join(known)}.", importance == "split"


def check_params(given: Any) -> list[str]:
    """Raise for a mistake, and return the warnings."""
    if isinstance(given, dict) and (moved := [section for section in ("study", "detector") if section in given]):
        raise HashlangError(
            f"params.yaml has the section {moved[0]}, which belongs in pipelines/{moved[0]}/params.yaml. "
            "Run `python -m scripts.upgrade_params` to move it."
        )
    params, warnings = validate(Params, given), []
    params.train.checked(params.split.may_validate)
    for key, remedy, is_preset in params.idle():
        warnings.append(f"{key} has no effect, as train.model is {params.train.model}. {remedy}")
        # What the file comes with may stay, so that one setting switches the learner back and forth.
        if not is_preset:
            raise HashlangError(warnings[-1])
    return warnings


def check_settings() -> None:
    """Refuse a mistake in params.yaml, and print the warnings."""
    for warning in check_params(read_params()):
        print(f"warning: {warning}", file=sys.stderr)
