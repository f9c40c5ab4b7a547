"""Refusing a params.yaml with anything that DVC or a learner would ignore, or fail on late."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from hashlang.classifier.defaults import TRAIN
from hashlang.classifier.hashing import WAYS, Hashing, as_width
from hashlang.classifier.learners import LEARNERS, Learner, checking_of, model_of
from hashlang.classifier.tokenizing.featurizer import Featurizer, sizes_of
from hashlang.classifier.tokenizing.tokenizers import compiled
from hashlang.corpus.settings import CorpusSettings, check_parts
from hashlang.corpus.split import Split
from hashlang.errors import HashlangError
from hashlang.murmur import check_seeds
from hashlang.recovery.buckets.methods import METHODS
from hashlang.settings import BadKey, Settings, UnknownKey, checked_by, one_of, under, validate
from hashlang.workflow.params import IMPLIED_LEARNER, Recovering, featurizer_of, learner_of, tokenizer_named
from hashlang.workflow.stage import read_params


class FeaturizerSettings(Settings):
    tokenizer: Annotated[str, checked_by(tokenizer_named)]
    ngram: Annotated[Any, checked_by(sizes_of)]
    lowercase: bool = False
    pattern: Annotated[str, checked_by(compiled)] | None = None
    subwords: Annotated[Any, checked_by(lambda sizes: sizes is None or sizes_of(sizes))] = None

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if self.tokenizer == "regex" and not self.pattern:
            raise BadKey("pattern", "is missing. This tokenizer needs an expression that matches one token.")
        if self.tokenizer != "regex" and self.pattern:
            raise BadKey("pattern", f"has no effect on the {self.tokenizer} tokenizer. Remove it, or choose regex.")
        return self

    def build(self) -> Featurizer:
        return featurizer_of(self.model_dump())


def _check_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise HashlangError("It names stages and files, so use letters, digits, _ and - only.")


Featurizers = Annotated[dict[Annotated[str, checked_by(_check_name)], FeaturizerSettings], Field(min_length=1)]
Seeds = Annotated[Any, checked_by(check_seeds)]


class HashSettings(Settings):
    width: Annotated[Any, AfterValidator(as_width)]
    seeds: Seeds
    by: Annotated[str, one_of("way to choose buckets", *WAYS)] = Hashing.by

    def build(self) -> Hashing:
        return Hashing(**self.model_dump())


class TrainSettings(Settings):
    """Beside these keys, each learner's own settings stand under its name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, dict[str, Any] | None]

    model: Annotated[str, one_of("model", *LEARNERS)] = IMPLIED_LEARNER
    class_weight: Annotated[str, one_of("class weight", "none", "balanced")] | None = None

    @model_validator(mode="before")
    @classmethod
    def _knows_its_keys(cls, given: Any) -> Any:
        known = [*cls.model_fields, *LEARNERS]
        for key in given.keys() - set(known) if isinstance(given, dict) else ():
            raise UnknownKey(str(key), known)
        return given

    def of(self, learner: str) -> dict[str, Any]:
        return self.__pydantic_extra__.get(learner) or {}

    def build(self) -> Learner:
        return learner_of(self.model_dump())


class RecoverSettings(Settings):
    method: Annotated[str, one_of("method", *METHODS)] | None = None
    importance: str | None = None
    top: int = Field(default=Recovering().top, ge=1)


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
        """Keys that the chosen learner has no use for, the remedy, and whether a params.yaml comes with them."""
        chosen = self.train.model
        for learner in LEARNERS:
            if learner != chosen and (settings := self.train.of(learner)):
                is_preset = learner == IMPLIED_LEARNER or settings == TRAIN.get(learner)
                key = f"train.{learner}" if is_preset else f"train.{learner}.{list(settings)[-1]}"
                yield key, f"Set train.model to {learner}, or remove it.", is_preset
        known, importance = model_of(chosen).IMPORTANCES, self.recover.importance
        if importance not in (None, *known):
            yield f"recover.importance {importance!r}", f"Choose {' or '.join(known)}.", importance == "split"


def check_params(given: Any) -> tuple[Params, list[str]]:
    """The contents of a params.yaml once checked, and the warnings about them. Raises for a mistake."""
    if isinstance(given, dict) and (moved := [section for section in ("study", "detector") if section in given]):
        raise HashlangError(
            f"params.yaml has the section {moved[0]}, which belongs in pipelines/{moved[0]}/params.yaml. "
            "Run `python -m scripts.upgrade_params` to move it."
        )
    params, warnings = validate(Params, given), []
    learner = params.train.build()
    with under("train", learner.name):
        checking_of(learner.name).check(learner.settings, params.split.may_validate)
    for key, remedy, is_preset in params.idle():
        warnings.append(f"{key} has no effect, as train.model is {learner.name}. {remedy}")
        # What the file comes with may stay, so that one setting switches the learner back and forth.
        if not is_preset:
            raise HashlangError(warnings[-1])
    return params, warnings


def check_settings() -> None:
    """Refuse a mistake in params.yaml, and print the warnings."""
    for warning in check_params(read_params())[1]:
        print(f"warning: {warning}", file=sys.stderr)
