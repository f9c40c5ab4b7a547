"""fastText as it is published: the words of quantized models, and explanations of hierarchical softmax."""

from random import Random
from typing import Any

import numpy as np

from benchmarks.fasttext_training import train_fasttext
from benchmarks.measuring import report
from benchmarks.tables import load
from hashlang import explain_prediction, rank_words
from hashlang.classifier.tokenizing.scripts import words

_PER_LABEL = 20
_EXPLAINED = 200
_OPTIONS: dict[str, Any] = {"dim": 16, "epoch": 10, "lr": 0.5}


def _lines(texts: list[str], labels: list[str]) -> list[str]:
    lines = [f"__label__{label} {' '.join(words(text.lower()))}" for text, label in zip(texts, labels, strict=True)]
    return Random(0).sample(lines, len(lines))


def shared_with_original(lines: list[str], **quantizing: Any) -> dict[str, float]:
    def best() -> list[set[str]]:
        ranking = rank_words(model, lines)
        return [{word.feature for word in ranking.best(_PER_LABEL, label)} for label in model.labels]

    model = train_fasttext(lines, wordNgrams=2, bucket=50_000, **_OPTIONS)
    original = best()
    model.quantize(**quantizing)
    shared = [len(before & after) for before, after in zip(original, best(), strict=True)]
    return {"mean": round(float(np.mean(shared)), 1), "least": min(shared)}


def best_word_costs_most(training: list[str], test: list[str]) -> int:
    """In how many texts the explanation's best word is the one without which the label is least likely."""
    model, right = train_fasttext(training, loss="hs", **_OPTIONS), 0
    for line in test[:_EXPLAINED]:
        tokens = line.split()[1:]
        explanation = explain_prediction(model, " ".join(tokens))
        named = [part.feature for part in explanation.parts if part.feature in tokens]
        answers = model.predict([" ".join(each for each in tokens if each != word) for word in named], k=-1)
        chances = [dict(zip(*answer, strict=True)).get(explanation.label, 0) for answer in zip(*answers, strict=True)]
        right += chances[0] == min(chances)
    return int(right)


def main() -> None:
    figures = {}
    for name in ("news", "banking"):
        training, test = (_lines(*part) for part in load(name))
        figures[name] = {
            "quantized": shared_with_original(training),
            "pruned": shared_with_original(training, cutoff=10_000, qnorm=True),
            "best_word_costs_most": best_word_costs_most(training, test),
            "explained": _EXPLAINED,
        }
    report("word_fasttext", figures)


if __name__ == "__main__":
    main()
