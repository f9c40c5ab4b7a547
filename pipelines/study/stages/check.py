"""Refuse bad settings before the study starts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from hashlang.classifier.learners import LEARNERS, checking_of
from hashlang.corpus.settings import CorpusSettings, check_parts
from hashlang.corpus.split import Split
from hashlang.errors import HashlangError
from hashlang.files.atomic import write_text
from hashlang.murmur import check_width
from hashlang.settings import BadKey, Settings, UnknownKey, checked_by, one_of, under
from hashlang.workflow.checks import Featurizers, Seeds
from hashlang.workflow.stage import read_section

_SET_IN_CODE = ("loss", "learning_rate", "tol", "random_state")
# What SGDClassifier only reads with another loss, learning rate or stopping rule than the study's.
_NEVER_USED = ("epsilon", "power_t", "n_iter_no_change", "validation_fraction", "early_stopping", "warm_start")


def _check_distinct(values: list[Any]) -> None:
    if not values or len(set(values)) < len(values):
        raise HashlangError("Give at least one value, and each once.")


def _check_sgd(settings: Mapping[str, Any]) -> None:
    from sklearn.linear_model import SGDClassifier

    known = [key for key in SGDClassifier().get_params() if key not in (*_SET_IN_CODE, *_NEVER_USED)]
    for key, value in settings.items():
        if key not in known:
            raise UnknownKey(key, known)
        try:
            SGDClassifier(**{key: value})._validate_params()
        except ValueError as error:
            raise BadKey(key, f"is {value!r}. {error}") from error


_DISTINCT = checked_by(_check_distinct)
Widths = Annotated[list[Annotated[int, checked_by(check_width)]], _DISTINCT]


class SeedCurve(Settings):
    featurizer: str
    widths: Widths
    seeds: Seeds


class Codes(Settings):
    featurizer: str
    widths: Widths
    per_feature: Annotated[list[Annotated[int, Field(ge=1)]], _DISTINCT]
    penalties: Annotated[list[Annotated[str, one_of("penalty", "none", "l1", "l2", "elasticnet")]], _DISTINCT]
    draws: int = Field(ge=1)
    sgd: Annotated[dict[str, Any], checked_by(_check_sgd)]


class StudySettings(Settings):
    corpus: CorpusSettings
    split: Split
    featurizers: Featurizers
    widths: Widths
    seeds: Seeds
    models: dict[Annotated[str, one_of("learner", *LEARNERS)], dict[str, Any] | None]
    seed_curve: SeedCurve
    codes: Codes

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        for part, name in (("seed_curve", self.seed_curve.featurizer), ("codes", self.codes.featurizer)):
            if name not in self.featurizers:
                raise BadKey(f"{part}.featurizer", f"is {name!r}. Choose from {', '.join(self.featurizers)}.")
        if "lightgbm" not in self.models:
            raise BadKey("models.lightgbm", "is missing, and the seed curve needs it. Add it.")
        check_parts(self.corpus, self.split)
        return self


class Params(Settings):
    study: StudySettings


def main(output: Path) -> None:
    study = read_section(Params).study
    for learner, settings in study.models.items():
        with under("study", "models", learner):
            checking_of(learner).check(settings or {}, study.split.may_validate)
    write_text(output, "The settings are in order.\n")
