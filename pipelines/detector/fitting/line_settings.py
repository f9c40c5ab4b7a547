"""`detector.segment`: the settings of training for segmenting."""

from pydantic import Field, PositiveFloat, PositiveInt

from hashlang.settings import Settings
from hashlang.training.detector.recipe import Share
from hashlang.workflow.stage import read_params


class SegmentingRecipe(Settings):
    lines: int = Field(800_000, ge=2)  # of messages that are put together, beside the real reports and pages
    epochs: PositiveInt = 3
    learning_rate: PositiveFloat = 0.5
    dropout: float = Field(0.3, ge=0, lt=1)
    step: PositiveFloat = 0.05  # weights are stored as 8-bit multiples of this
    weights_kept: PositiveInt = 150_000
    cases: PositiveInt = 1500  # validation messages that are scored
    min_confidence: Share = 0.5  # for naming a segment's language


def read_segmenting() -> SegmentingRecipe:
    return SegmentingRecipe(**read_params("detector").get("segment", {}))
