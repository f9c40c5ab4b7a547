"""The detector's params.yaml. The keys of `train`, `calibrate` and `segment` are described where they are used."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Self

from pydantic import Field, model_validator

from hashlang.detector.results import NOT_CODE, OTHER
from hashlang.settings import Settings, UnknownKey
from hashlang.training.detector.calibration_settings import Calibration
from hashlang.training.detector.recipe import Recipe
from pipelines.detector.fitting.line_settings import SegmentingRecipe

_OWN_SOURCES = ("written", "noise", "mixed")


def _refuse_repeats(names: Iterable[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{repeated[0]} is listed twice. List it once")


class Sources(Settings):
    train: list[str]
    test: list[str] = Field(min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        _refuse_repeats([*self.train, *self.test])
        if "linguist" not in self.train:
            raise ValueError("train lacks linguist, which holds the languages' names. Add it")
        return self


class DataSettings(Settings):
    validation_share: float = Field(gt=0, lt=1)
    noise: int = Field(ge=0)
    languages: dict[str, list[str]] = Field(min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        _refuse_repeats([NOT_CODE, *chain(*self.languages.values())])
        return self


class DetectorSettings(Settings):
    sources: Sources
    data: DataSettings
    train: Recipe
    calibrate: Calibration
    segment: SegmentingRecipe = SegmentingRecipe()

    @model_validator(mode="after")
    def _keys_name_something(self) -> Self:
        groups = self.data.languages
        languages = [*groups, NOT_CODE, OTHER, *chain(*groups.values())]
        for section, keys, known in (
            ("train.language_weights", self.train.language_weights, languages),
            ("train.own_syntax", self.train.own_syntax, languages),
            ("train.source_weights", self.train.source_weights, [*self.sources.train, *_OWN_SOURCES]),
            ("calibrate.language_odds", self.calibrate.language_odds, languages),
            ("calibrate.released", self.calibrate.released, languages),
        ):
            for key in keys:
                if key not in known:
                    raise UnknownKey(key, known, section)
        return self


class Params(Settings):
    detector: DetectorSettings
