"""Training either kind of model on a user's folder or table."""

from typing import NamedTuple

from hashlang.corpus.cleaning import Cleaned
from hashlang.corpus.folder import MAX_FILE_BYTES
from hashlang.corpus.near_copies import NearCopies
from hashlang.corpus.rows import Labelled, Report, Row
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split
from hashlang.detector.detecting import Detector
from hashlang.detector.preparation import HEAD_CHARACTERS
from hashlang.errors import HashlangError
from hashlang.manifest import StoredModel
from hashlang.recovery.buckets.ranking import RankedFeature
from hashlang.training.evaluation import Tally, score
from hashlang.training.own_snippets import Budget, read_within

_BUDGETS = {
    "linear": Budget(total_bytes=200_000_000, snippets=300_000, most_per_snippet=MAX_FILE_BYTES),
    "lightgbm": Budget(total_bytes=30_000_000, snippets=50_000, most_per_snippet=HEAD_CHARACTERS),
}


class Trained(NamedTuple):
    model: StoredModel
    test: Tally
    near_copies: NearCopies
    top_features: list[RankedFeature]


def train_on(data: Labelled, kind: str, report: Report) -> Trained:
    cleaned = read_within(_BUDGETS[kind], data, report)
    snippets = _hold_out(cleaned, "rows or groups" if data.unit == "row" else "files or tasks", report)
    # Each kind's libraries take seconds to import, and much memory.
    if kind == "linear":
        from hashlang.training.own_linear import train_linear

        model, top_features = train_linear(snippets, report), list[RankedFeature]()
    else:
        from hashlang.training.own_boosted import train_boosted

        model, top_features = train_boosted(snippets, report)
    test = (Row(each.path, None, each.label, each.text) for each in snippets if each.held_out)
    return Trained(model, score(Detector(model), test, {}), cleaned.near_copies, top_features)


def _hold_out(cleaned: Cleaned, units: str, report: Report) -> list[Snippet]:
    """A label with too little to split is learnt all the same."""
    try:
        split = Split(test_share=0.2).apply(cleaned.snippets, bulky=cleaned.near_copies.bulky)
    except HashlangError as error:
        raise HashlangError(
            f"Too little to train on: at least two labels need two different {units} each, so that one can be held out."
        ) from error
    scored = {snippet.label for snippet in split}
    if rare := [snippet for snippet in cleaned.snippets if snippet.label not in scored]:
        labels = ", ".join(sorted({snippet.label for snippet in rare}))
        report(f"note: too few {units} to hold any out, so learnt but not scored: {labels}")
    return split + rare
