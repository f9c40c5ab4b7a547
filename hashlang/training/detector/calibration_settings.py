"""What calibration aims for."""

from pydantic import Field, PositiveFloat

from hashlang.settings import Settings
from hashlang.training.detector.recipe import Share


class Calibration(Settings):
    precision: Share = 0.96  # the share of answers that should be right
    evenness: Share = 0.0  # 1 would undo the advantage of languages that were drawn more often
    language_odds: dict[str, PositiveFloat] = {}
    examples: int = Field(20_000, ge=100)  # snippets, and a quarter as many whole files
    least_recall: Share = 0.0  # a language that is the answer for fewer of its validation texts is not listed
    released: list[str] = []  # stay listed all the same, as users' programs may name them
