"""Every setting of a fit. The defaults serve `hashlang train`."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveFloat, PositiveInt

from hashlang.settings import Settings


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern.encode())
    except re.error as error:
        raise ValueError(f"is no regular expression: {error}") from error
    return pattern


Share = Annotated[float, Field(ge=0, le=1)]
Pattern = Annotated[str, AfterValidator(_compiles)]


class Recipe(Settings):
    bits: int = Field(18, ge=8, le=22)
    runs: PositiveInt = 1  # fits to average
    windows: PositiveInt = 500_000  # per run
    learning_rate: PositiveFloat = 0.4
    dropout: float = Field(0.45, ge=0, lt=1)
    most_features: PositiveInt = 1200  # of a long text, about so many escape dropout
    margin: float = Field(0, ge=0)  # logits by which the right language must lead, so that more features are learnt
    step: PositiveFloat = 0.2  # weights are stored as 8-bit multiples of this
    weights_kept: int = Field(2_000_000, ge=1, le=15_000_000)
    frequency_power: Share = 0.25  # how far a bucket's frequency counts when choosing the weights to keep
    refit_windows: NonNegativeInt = 0  # for fitting the kept weights again
    refit_rate: PositiveFloat = 0.2
    seed: NonNegativeInt = 0

    shortest: int = Field(30, ge=1, le=4000)  # bytes of a window; sizes are drawn evenly in their logarithm
    longest: int = Field(700, ge=1, le=4000)
    bag_share: Share = 0.08  # of the examples are read as the detector reads a whole text
    dedented_share: Share = 0.6  # a pasted snippet loses its shared indent; a window inside a file keeps it
    own_syntax: dict[str, Pattern] = {}  # per language, what its windows must show
    mixed: NonNegativeInt = 0  # texts that the shipped model's pipeline generates from the others
    pasted: Share = 0  # of the examples, which that pipeline changes as a chat would
    # More data earns more draws, but only by these powers of its size: per text, per source and per language.
    length_power: Share = 0.6
    source_power: float = Field(0.5, gt=0, le=1)
    language_power: Share = 0.3
    language_weights: dict[str, PositiveFloat] = {}
    source_weights: dict[str, PositiveFloat] = {}
