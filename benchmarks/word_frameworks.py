"""How many of a hardly colliding model's best features are found in narrow models of fastText, VW and Spark."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.fasttext_training import train_fasttext
from benchmarks.local_spark import local_spark
from benchmarks.measuring import report
from benchmarks.word_corpora import programs
from hashlang import WordRanking, rank_words
from hashlang.recovery.display import Remark
from hashlang.recovery.frameworks import adapter_for

LANGUAGES = ("PHP", "Ruby", "Rust", "Scala")
_PER_CLASS = 20
_MOST_TOKENS = 300

Documents = list[tuple[list[str], int]]  # tokens and class
Best = list[list[str]]  # by class
Figures = dict[str, dict[int, int]]  # by method and width


def documents(languages: Sequence[str], split: Callable[[str], list[str]]) -> Documents:
    found = [(split(text)[:_MOST_TOKENS], languages.index(name)) for text, name in programs() if name in languages]
    return Random(0).sample(found, len(found))


def split_words(text: str) -> list[str]:
    return re.findall(r"[A-Za-z_]\w*", text, re.ASCII)


def _best(names: Sequence[str], scores: Iterable[np.ndarray]) -> Best:
    return [[names[at] for at in np.argsort(-row, kind="stable")[:_PER_CLASS]] for row in scores]


def _by_covariance(labelled: Documents) -> Best:
    """The control, which gets the true labels in place of the model."""
    counter = CountVectorizer(analyzer=list, binary=True)
    present = counter.fit_transform([features for features, _ in labelled])
    is_of_class = np.eye(len(LANGUAGES))[[label for _, label in labelled]]
    return _best(counter.get_feature_names_out(), (present.T @ (is_of_class - is_of_class.mean(axis=0))).T)


def _is_marked(name: str, mark: str) -> bool:
    return mark in name and not isinstance(name, Remark)


def _by_bucket(model: Any, inputs: Any, labels: Sequence[Any], mark: str = "") -> Best:
    """Each feature that holds `mark` takes its bucket's weight. Within a bucket, the most frequent comes first."""
    (reading,) = adapter_for(model)[0].read(model, inputs)
    terms, weights = reading.terms, vars(reading.model)["weights"]
    order = [at for at in np.argsort(-terms.frequency, kind="stable") if _is_marked(terms.names[at], mark)]
    rows = (weights[reading.labels.index(label), terms.columns[order]] for label in labels)
    return _best([terms.names[at] for at in order], rows)


def _by_hashlang(ranking: WordRanking, labels: Sequence[Any], mark: str = "") -> Best:
    names = ((each.feature for each in ranking.by_class[label]) for label in labels)
    return [[name for name in each if _is_marked(name, mark)][:_PER_CLASS] for each in names]


def _compare(truth: Best, control: Best, by_width: dict[int, tuple[Best, Best]]) -> Figures:
    def count(found: Best) -> int:
        return sum(len(set(each) & set(true)) for each, true in zip(found, truth, strict=True))

    return {
        "hashlang": {width: count(ours) for width, (ours, _) in by_width.items()},
        "own_way": {width: count(theirs) for width, (_, theirs) in by_width.items()},
        "control": dict.fromkeys(by_width, count(control)),
    }


def fasttext(labelled: Documents, wide: int = 20_000_000, **options: Any) -> Figures:
    lines = [f"__label__{label} {' '.join(tokens)}" for tokens, label in labelled]
    labels = [f"__label__{label}" for label in range(len(LANGUAGES))]

    def train(width: int) -> Any:
        usual: dict[str, Any] = {"wordNgrams": 2, "epoch": 25, "dim": 16, "lr": 0.5}
        return train_fasttext(lines, **usual | options, bucket=width)

    def both(model: Any) -> tuple[Best, Best]:
        return _by_hashlang(rank_words(model, lines), labels, " "), _by_bucket(model, lines, labels, " ")

    pairs = [(list(map(" ".join, pairwise([*tokens, "(end of text)"]))), label) for tokens, label in labelled]
    found = {width: both(train(width)) for width in (2**10, 2**14, 2**18)}
    return _compare(_by_bucket(train(wide), lines, labels, " "), _by_covariance(pairs), found)


def vowpal_wabbit(labelled: Documents, options: str = "--loss_function logistic") -> Figures:
    from vowpalwabbit import Workspace

    lines = [f"{label + 1} | {' '.join(tokens)}" for tokens, label in labelled]

    def both(width: int) -> tuple[Best, Best]:
        # Each bucket has a weight per class.
        workspace = Workspace(f"--quiet --oaa 4 -b {(4 * width).bit_length() - 1} {options}")
        for line in lines * 3:
            workspace.learn(line)
        with TemporaryDirectory() as folder:
            workspace.save(f"{folder}/model")
            inverter = Workspace(
                arg_list=["--quiet", "-t", "-i", f"{folder}/model", "--invert_hash", f"{folder}/names"]
            )
            for line in lines:
                inverter.predict(line)
            inverter.finish()
            listed = re.findall(
                r"^(\w+)(?:\[(\d)\])?:\d+:(\S+)", Path(folder, "names").read_text("utf-8"), re.MULTILINE
            )
        ranked = sorted((each for each in listed if each[0] != "Constant"), key=lambda each: -float(each[2]))
        inverted = [[name for name, at, _ in ranked if int(at or 0) == label][:_PER_CLASS] for label in range(4)]
        return _by_hashlang(rank_words(workspace, lines), range(1, 5)), inverted

    return _compare(both(2**22)[1], _by_covariance(labelled), {width: both(width) for width in (2**8, 2**10, 2**14)})


def spark(labelled: Documents, **options: Any) -> Figures:
    from pyspark.ml import Pipeline
    from pyspark.ml.classification import LogisticRegression
    from pyspark.ml.feature import HashingTF, Normalizer

    session = local_spark(**{"spark.driver.memory": "3g", "spark.driver.extraJavaOptions": "-XX:+UseSerialGC"})
    frame = session.createDataFrame(labelled, "tokens array<string>, label int").cache()

    def train(width: int) -> Any:
        hasher = HashingTF(inputCol="tokens", outputCol="counts", numFeatures=width)
        # Spark standardizes inside its solver, so until that has converged, the rarest words have the largest weights.
        model = LogisticRegression(**{"maxIter": 300, "regParam": 1e-3, "standardization": False} | options)
        return Pipeline(stages=[hasher, Normalizer(inputCol="counts", outputCol="features"), model]).fit(frame)

    def both(model: Any) -> tuple[Best, Best]:
        return _by_hashlang(rank_words(model, frame), range(4)), _by_bucket(model, frame, range(4))

    found = {width: both(train(width)) for width in (2**8, 2**10, 2**14)}
    return _compare(_by_bucket(train(2**20), frame, range(4)), _by_covariance(labelled), found)


def main() -> None:
    words = documents(LANGUAGES, split_words)
    figures = {"fasttext": fasttext(documents(LANGUAGES, str.split)), "vowpal_wabbit": vowpal_wabbit(words)}
    report("word_frameworks", figures | {"spark": spark(words)})


if __name__ == "__main__":
    main()
