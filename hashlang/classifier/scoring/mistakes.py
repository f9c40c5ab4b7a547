"""The most confident mistakes, with the tokens that decided them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hashlang.classifier.scoring.scores import Answers, Row
from hashlang.classifier.seeded import SeededModel
from hashlang.corpus.snippets import Snippet
from hashlang.csv_files import quoted
from hashlang.errors import HashlangError

COLUMNS = ("path", "actual", "predicted", "confidence", "tokens")
_MOST_MISTAKES = 20
_MOST_TOKENS = 5
_LONGEST_TOKEN = 24  # or a wide pattern would copy the corpus's text into git


def mistake_rows(answers: Answers, snippets: Sequence[Snippet], model: SeededModel) -> Iterator[Row]:
    confidence = answers.probabilities.max(axis=1)
    wrong = np.flatnonzero(answers.predicted != answers.actual)
    for place in wrong[np.argsort(-confidence[wrong], kind="stable")][:_MOST_MISTAKES]:
        snippet, predicted = snippets[place], int(answers.predicted[place])
        tokens = _deciding_tokens(model, snippet.text, predicted, int(answers.actual[place]))
        cells = (snippet.path, snippet.label, answers.labels[predicted], confidence[place], " ".join(tokens))
        yield dict(zip(COLUMNS, cells, strict=True))


def _deciding_tokens(model: SeededModel, text: str, predicted: int, actual: int) -> list[str]:
    """Those that speak most for the wrong answer against the right one."""
    try:
        weights = model.evidence(text, predicted, actual)[1]
    except HashlangError:  # linear trees cannot be explained
        return []
    totals: dict[str, float] = defaultdict(float)
    for feature, weight in zip(model.featurizer.features(text), weights.tolist(), strict=True):
        totals[feature] += weight
    best = sorted((feature for feature in totals if totals[feature] > 0), key=lambda feature: -totals[feature])
    return [quoted(feature[:_LONGEST_TOKEN]) for feature in best[:_MOST_TOKENS]]
