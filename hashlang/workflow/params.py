"""The sections of params.yaml. Each imports its checks when it is read, so that a stage loads only its own."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from hashlang.classifier.hashing import as_width
from hashlang.classifier.learners import LEARNERS, fitting_of
from hashlang.classifier.tokenizing.tokenizers import (
    TOKENIZERS,
    Featurizer,
    check_pattern,
    check_sizes,
    check_tokenizer,
)
from hashlang.errors import HashlangError
from hashlang.murmur import check_seeds
from hashlang.recovery.buckets.methods import METHODS
from hashlang.settings import BadKey, Settings, UnknownKey, checked_by, one_of
from hashlang.workflow.stage import read_params, read_section

if TYPE_CHECKING:
    from hashlang.corpus.settings import CorpusSettings
    from hashlang.corpus.split import Split


class FeaturizerSettings(Settings):
    tokenizer: Annotated[str, checked_by(check_tokenizer)]
    ngram: Annotated[Any, checked_by(check_sizes)]
    lowercase: bool = False
    pattern: Annotated[str, checked_by(check_pattern)] | None = None

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if not (TOKENIZERS[self.tokenizer].pattern or self.pattern):
            raise BadKey("pattern", "is missing. This tokenizer needs an expression that matches one token.")
        if TOKENIZERS[self.tokenizer].pattern and self.pattern:
            raise BadKey("pattern", f"has no effect on the {self.tokenizer} tokenizer. Remove it, or choose regex.")
        return self

    def build(self) -> Featurizer:
        return Featurizer(**self.model_dump())


def _check_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise HashlangError("It names stages and files, so use letters, digits, _ and - only.")


Featurizers = Annotated[dict[Annotated[str, checked_by(_check_name)], FeaturizerSettings], Field(min_length=1)]
Seeds = Annotated[Any, checked_by(check_seeds)]


class HashSettings(Settings):
    width: Annotated[Any, AfterValidator(as_width)]
    seeds: Seeds


class TrainSettings(Settings):
    """Beside these keys, each learner's own settings stand under its name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, dict[str, Any] | None]

    model: Annotated[str, one_of("model", *LEARNERS)] = "lightgbm"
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

    def checked(self, has_validation: bool) -> Self:
        fitting_of(self.model).check(self.of(self.model), has_validation, "train", self.model)
        return self


class RecoverSettings(Settings):
    method: Annotated[str, one_of("method", *METHODS)] | None = None  # the one that the study finds best
    importance: str | None = None  # the learner's first
    top: int = Field(default=100, ge=1)


class Sections:
    """params.yaml. A section is read and checked when it is asked for."""

    @property
    def source(self) -> Path:
        """`corpus.source` alone, so that the rest of that section reruns no download."""
        return Path(read_params("corpus", "source"))

    @property
    def corpus(self) -> "CorpusSettings":
        from hashlang.corpus.settings import CorpusSettings

        return read_section(CorpusSettings, "corpus")

    @property
    def split(self) -> "Split":
        from hashlang.corpus.split import Split

        return read_section(Split, "split")

    def featurizer(self, name: str) -> Featurizer:
        return read_section(FeaturizerSettings, "featurizers", name).build()

    @property
    def hash(self) -> HashSettings:
        return read_section(HashSettings, "hash")

    @property
    def train(self) -> TrainSettings:
        return read_section(TrainSettings, "train")

    @property
    def recover(self) -> RecoverSettings:
        return read_section(RecoverSettings, "recover")

    def own(self, key: str) -> Any:
        """A setting of your own stage, from the section `own`."""
        return read_params("own", key)


def settings() -> Sections:
    """The settings in params.yaml."""
    return Sections()
