"""What `explain_prediction` returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from hashlang.errors import HashlangError, needs_extra
from hashlang.recovery.display import ROWS, Readable, Remark, Row, Table, bucket_columns, check_count

if TYPE_CHECKING:
    from pandas import DataFrame


class _Fields(NamedTuple):
    feature: str
    score: float
    shares_bucket_with: str


class Part(_Fields):
    """What one word or column adds. It unpacks as `feature, score, shares_bucket_with`.

    Attributes:
        shares_bucket_with: The training set's words whose weight it carries, or without that set the other words of
            this input in its bucket.
        unseen: Whether the training set lacks the word, or None if that set was not given.
    """

    unseen: bool | None = None


@dataclass(frozen=True, repr=False)
class WordExplanation(Readable):
    """Why a model gave one input its score. `baseline` and the parts' scores add up to `value`.

    Attributes:
        label: The label that is explained, or None for a regression with one target.
        probability: The model's own probability of that label, or None if it gives none.
        value: The model's score.
        unit: What that score is, such as "logit".
        baseline: What no word or column accounts for, such as the intercept.
        parts: From most in favour to most against.
        places: Each part's bucket and sign.
    """

    label: Any
    probability: float | None
    value: float
    unit: str
    baseline: float
    parts: list[Part]
    places: dict[str, tuple[int, int]]

    def to_frame(self) -> "DataFrame":
        """A row per part."""
        with needs_extra("words", "to_frame"):
            import pandas as pd

        buckets, signs = ([self.places[part.feature][field] for part in self.parts] for field in (0, 1))
        unseen = pd.array([part.unseen for part in self.parts], "boolean")
        return pd.DataFrame(self.parts, columns=Part._fields).assign(**bucket_columns(buckets, signs), unseen=unseen)

    def tables(self, top: int = ROWS, labels: list[Any] | None = None) -> list[Table]:
        check_count(top)
        if labels is not None:
            raise HashlangError("An explanation is of one label. Pass label to explain_prediction for another.")
        by_size = sorted(self.parts, key=lambda part: -abs(part.score))
        shown, others = sorted(by_size[:top], key=lambda part: -part.score), by_size[top:]
        rows = [Row(part.feature, part.score, part.shares_bucket_with, unseen=bool(part.unseen)) for part in shown]
        rest = [Row(Remark(f"({len(others)} more)"), sum(part.score for part in others))] if others else []
        lead = f"{self.value:.4g}" if self.probability is None else f"probability {self.probability:.3f}"
        title = f"{'prediction' if self.label is None else self.label}: {lead}"
        return [Table(title, [*rows, *rest, Row(Remark("(baseline)"), self.baseline)], self.unit, "shares weight with")]

    def _footnotes(self) -> list[str]:
        notes = [f"The scores add up to the {self.unit}, {self.value:.4g}."]
        if any(part.unseen is None for part in self.parts):
            notes.append("Without the training inputs, hashlang cannot know which words are unseen and borrow weight.")
        return notes
