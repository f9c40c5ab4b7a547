"""Magika and Pygments beside hashlang: accuracy on snippets and whole files, and speed on fences with one thread."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import onnxruntime
from magika import Magika
from pygments.lexers import guess_lexer

from benchmarks.measuring import RESULTS, TEST_SETS, fastest_in_turns, fences, report
from hashlang import Detector
from hashlang.csv_files import write_csv
from pipelines.detector.cloned import PROJECT, parse_yaml, read_linguist
from pipelines.detector.scoring.example_sets import Example, TreeFile, fence_names, load_trees, load_wide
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

COMMON = parse_yaml((PROJECT / "sources/common-languages.yaml").read_bytes())
_MAGIKA_COMMON = {label: language for language, labels in COMMON.items() for label in labels["magika"]}
_MAGIKA_ALL = {label: [language] for label, language in _MAGIKA_COMMON.items()} | parse_yaml(
    Path(__file__).with_name("magika_labels.yaml").read_bytes()
)
# Magika's ways of saying that a text is not code.
_NO_LANGUAGE = ("txt", "txtascii", "randomtxt", "randomascii", "randombytes", "unknown", "undefined", "empty")
_PYGMENTS_ASSEMBLERS = {"gas": "Assembly", "nasm": "Assembly", "tasm": "Assembly"}
_TIMED_EVERY, _ROUNDS = 4, 3  # every fourth fence, as Magika needs ten seconds for all

Answering = Callable[[str], Answer]


class OneThreadMagika(Magika):
    def _init_onnx_session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        return onnxruntime.InferenceSession(self._model_path, options, providers=["CPUExecutionProvider"])


def magika_answers(magika: Magika) -> Answering:
    names = _MAGIKA_COMMON

    def answer(text: str) -> Answer:
        prediction = magika.identify_bytes(text.encode()).prediction
        first, given = str(prediction.dl.label), str(prediction.output.label)
        return Answer(names.get(first, first), None if given in _NO_LANGUAGE else names.get(given, given))

    return answer


def magika_on_file(magika: Magika, file: Example | TreeFile) -> str | None:
    """Its default answer, as the right language if the label can stand for that."""
    label = str(magika.identify_bytes(file.text.encode()).prediction.output.label)
    meant = _MAGIKA_ALL.get(label, [label])
    return None if label in _NO_LANGUAGE else next((name for name in meant if is_right(file, name)), meant[0])


def pygments_answers() -> Answering:
    names = fence_names(read_linguist(), COMMON) | _PYGMENTS_ASSEMBLERS

    def answer(text: str) -> Answer:
        lexer = guess_lexer(text)
        language = next((names[alias] for alias in lexer.aliases if alias in names), lexer.name)
        return Answer(language, None if "text" in lexer.aliases else language)

    return answer


def on_snippets(detector: Detector, magika: Magika) -> dict[str, dict[str, float]]:
    sets = load_sets(TEST_SETS)
    contenders: dict[str, Answering] = {
        "hashlang": lambda text: Answer.of(detector.detect(text)),
        "magika": magika_answers(magika),
        "pygments": pygments_answers(),
    }
    accuracy = {}
    per_language: dict[tuple[str, str], dict[str, Any]] = {}
    for contender, answer in contenders.items():
        print(f"Scoring {contender}.")
        answers = {name: [answer(text) for _, text in examples] for name, examples in sets.items()}
        accuracy[contender] = {key: round(value, 4) for key, value in score_snippets(sets, answers).items()}
        for row in score_languages(sets, answers, CODE_SETS):
            head = {key: row[key] for key in ("set", "language", "texts")}
            per_language.setdefault((row["set"], row["language"]), head)[contender] = row["first"]
    write_csv(RESULTS / "languages.csv", per_language.values())
    return accuracy


def on_whole_files(detector: Detector, magika: Magika) -> dict[str, dict[str, float]]:
    """By default answer, from content alone."""
    sets: Sets = {"trees": load_trees(TEST_SETS), "wide": load_wide(TEST_SETS)}
    contenders: dict[str, Callable[[Example | TreeFile], str | None]] = {
        "hashlang": lambda file: detector.detect(file.text).language,
        "magika": lambda file: magika_on_file(magika, file),
    }
    scores = {}
    for contender, answer in contenders.items():
        print(f"Scoring {contender} on whole files.")
        answers = {name: [Answer(None, answer(file)) for file in files] for name, files in sets.items()}
        scores[contender] = {key: round(share, 4) for key, share in score_files(sets, answers, sets).items()}
    return scores


def speed(detector: Detector, magika: Magika) -> dict[str, Any]:
    """Magika has no faster way for many texts in memory, so batches are compared with its single calls."""
    texts = fences()[::_TIMED_EVERY]
    encoded = [text.encode() for text in texts]
    works = {
        "hashlang": lambda: [detector.detect(text) for text in texts],
        "hashlang_many": lambda: detector.detect_many(texts),
        "magika": lambda: [magika.identify_bytes(data) for data in encoded],
        "pygments": lambda: [guess_lexer(text) for text in texts],
    }
    seconds = fastest_in_turns(works, _ROUNDS)
    return {
        "fences_timed": len(texts),
        "ms_per_fence": {name: round(1000 * total / len(texts), 4) for name, total in seconds.items()},
        "times_magika": {name: round(seconds["magika"] / total, 1) for name, total in seconds.items()},
    }


def main() -> None:
    detector, magika = Detector.load(), OneThreadMagika()
    figures = {
        "versions": {name: version(name) for name in ("hashlang", "magika", "pygments")},
        **speed(detector, magika),
        "accuracy": on_snippets(detector, magika),
        "whole_files": on_whole_files(detector, magika),
    }
    report("peers", figures)


if __name__ == "__main__":
    main()
