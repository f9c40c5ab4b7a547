"""Score the model on the test sets, through the same `Detector` that users call."""

from collections import Counter
from pathlib import Path

import numpy as np

from hashlang.csv_files import write_csv
from hashlang.detector.detecting import Detector
from hashlang.files.atomic import write_json
from hashlang.training.detector.calibration_error import calibration_error
from pipelines.detector.scoring.example_sets import load_messages, load_trees, load_wide
from pipelines.detector.scoring.scoring import (
    CODE_SETS,
    Answer,
    Sets,
    is_right,
    load_sets,
    score_files,
    score_languages,
    score_snippets,
)
from pipelines.detector.scoring.segments import score_segments

_CONFUSIONS_LISTED = 40


def main(model: Path, test_sets: Path, metrics: Path) -> None:
    detector, trees = Detector.load(model), load_trees(test_sets)
    sets: Sets = {**load_sets(test_sets), "trees": trees, "trees_with_names": trees, "wide": load_wide(test_sets)}
    file_names = {"trees_with_names": [file.name for file in trees]}
    found = {name: detector.detect_many([each.text for each in sets[name]], file_names.get(name)) for name in sets}
    answers = {name: list(map(Answer.of, detections)) for name, detections in found.items()}

    def error_of(*names: str) -> float:
        right = [
            is_right(each, first) for name in names for each, (first, _) in zip(sets[name], answers[name], strict=True)
        ]
        return calibration_error(np.array([each.confidence for name in names for each in found[name]]), np.array(right))

    scores = score_snippets(sets, answers) | score_files(sets, answers, ("trees", "trees_with_names", "wide"))
    scores["calibration_error"] = error_of(*CODE_SETS)
    scores["calibration_error_snippets"] = error_of("five", "fences")
    scores["calibration_error_files"] = error_of("files", "trees")
    messages = load_messages(test_sets)
    segmented = score_segments(messages, (detector.segment(message.text) for message in messages))
    scores |= {f"segment_{key}": share for key, share in segmented.items()}

    confusions = Counter(
        (example.language, answer.first)
        for name in CODE_SETS
        for example, answer in zip(sets[name], answers[name], strict=True)
        if not is_right(example, answer.first)
    ).most_common(_CONFUSIONS_LISTED)
    write_json(metrics / "accuracy.json", {"detector": {key: round(value, 4) for key, value in scores.items()}})
    write_csv(metrics / "languages.csv", score_languages(sets, answers, (*CODE_SETS, "trees", "wide")))
    write_csv(metrics / "confusions.csv", ({"actual": a, "predicted": p, "count": n} for (a, p), n in confusions))
