"""Vowpal Wabbit workspaces for regression, two classes or one against all."""

import re
from collections.abc import Iterator, Set
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.special import expit
from vowpalwabbit import Workspace

from hashlang.errors import HashlangError
from hashlang.recovery import lines
from hashlang.recovery.frameworks.vowpal_wabbit.features import Features, name_of
from hashlang.recovery.frameworks.vowpal_wabbit.saved import check_bits, read_header
from hashlang.recovery.model_reading import Linear, ModelReading, both_sides
from hashlang.recovery.output_checks import misread

_NAME = "the Vowpal Wabbit workspace"
_LINEAR_REDUCTIONS = {
    *("gd", "ftrl", "freegrad", "bfgs", "scorer", "count_label", "generate_interactions"),
    *("binary", "classweight", "oaa"),
}
_UNREAD_OPTIONS = (
    *("affix", "dictionary", "experimental_full_name_interactions", "feature_limit"),
    *("redefine", "skips", "sort_features", "spelling"),
)
_UNSAVED_FLAGS = ("leave_duplicate_interactions", "permutations", "sparse_weights")
_LINKS = {"identity": np.asarray, "logistic": expit, "glf1": lambda scores: 2 * expit(scores) - 1, "poisson": np.exp}
_CONSTANT = 11650396  # the hash of the feature that every example has
_LOGISTIC_RANGE = (-50, 50)
_UNLIKELY = 1e-6


def read_one(workspace: Any, one_input: Any) -> Iterator[ModelReading]:
    return read(workspace, lines.as_one_line(one_input))


def read(workspace: Any, inputs: Any, watched: Set[str] = frozenset()) -> Iterator[ModelReading]:
    options = _read_options(workspace)
    outputs = options.get("oaa", 1)
    frozen, bounds = _freeze(workspace, options)
    features = Features(options)
    found = lines.survey(inputs, features, outputs, watched, name_of)

    # The classes of a feature lie side by side.
    stride, width = 1 << (outputs - 1).bit_length(), frozen.num_weights()
    buckets = np.array([each * stride % width for each in features.hashes(found.features)], np.int64)
    used, matrix, terms = lines.tabulate(found, buckets, name_of)
    places = [*used.tolist(), _CONSTANT * stride % width]
    weights = np.array([[frozen.get_weight(place + output) for place in places] for output in range(outputs)])
    if not weights.any():
        raise HashlangError("The Vowpal Wabbit workspace is not trained: its weights are zero. Let it learn first.")
    if len(found.sample) > 1:
        _check_weights(np.count_nonzero(weights[:, :-1], axis=0) > 0, used.searchsorted(buckets), found.features)
    weights, intercepts = weights[:, :-1], weights[:, -1] * (not options.get("noconstant"))

    reading = ModelReading(
        name=_NAME,
        labels=[0],
        task="regression",
        matrix=matrix,
        terms=terms,
        model=Linear(weights, intercepts),
        unit="raw score",
        own_outputs=lambda rows: np.array([[_ask(workspace, found.sample[row])[1]] for row in rows]),
    )
    # A saved model forgets its loss, but keeps the range to which the logistic loss clips.
    loss = options.get(
        "loss_function", "logistic" if "initial_regressor" in options and bounds == _LOGISTIC_RANGE else ""
    )
    is_logistic = "logistic" in (loss, options.get("link"))
    if "oaa" in options:
        yield _one_against_all(reading, workspace, frozen, options, bounds, found.sample)
    elif is_logistic or loss == "hinge" or options.get("binary"):

        def own_outputs(rows: np.ndarray) -> np.ndarray:
            return both_sides(reading.own_outputs(rows).T).T

        yield replace(
            reading,
            labels=[-1, 1],
            task="classes",
            model=Linear(both_sides(weights), both_sides(intercepts)),
            own_outputs=own_outputs,
            own_probabilities=(lambda rows: expit(own_outputs(rows).clip(*bounds))) if is_logistic else None,
        )
    else:
        yield reading


def _ask(workspace: Any, line: str) -> tuple[Any, float]:
    """The prediction and the raw score. An example that is never finished leaves no trace in counters and files."""
    example = workspace.example(lines.as_bytes("|" + line.partition("|")[2]).decode(errors="replace"))
    return workspace.predict(example), example.get_partial_prediction()


def _one_against_all(
    reading: ModelReading,
    workspace: Any,
    frozen: Any,
    options: dict[str, Any],
    bounds: tuple[float, float],
    sample: list[str],
) -> ModelReading:
    def answers(asked: Any, rows: np.ndarray) -> np.ndarray:
        return np.array([_ask(asked, sample[row])[0] for row in rows])

    def link(scores: np.ndarray) -> np.ndarray:
        if options.get("probabilities"):
            return (chances := expit(scores.clip(*bounds))) / chances.sum(axis=1, keepdims=True)
        return _LINKS[options.get("link", "identity")](scores.clip(*bounds))

    first = _first_class(workspace, frozen, options)
    labels = _classes(options, sample, 0 if any(line.startswith("0 ") for line in sample) else first)

    def own_outputs(rows: np.ndarray) -> np.ndarray:
        if (own := answers(workspace, rows)).ndim > 1:
            return own
        scores = answers(frozen, rows)  # the workspace itself tells only the best class
        if (scores[np.arange(len(rows)), (own - first) % len(labels)] < scores.max(axis=1) - 1e-4).any():
            raise misread(_NAME, "it predicts other classes than the model that it saves")
        return scores

    return replace(
        reading,
        labels=labels,
        task="classes",
        own_outputs=own_outputs,
        own_labels=lambda rows: [labels[best] for best in own_outputs(rows).argmax(axis=1)],
        own_probabilities=own_outputs if options.get("probabilities") else None,
        link=link,
    )


def _first_class(workspace: Any, frozen: Any, options: dict[str, Any]) -> int:
    """A workspace starts to count from 0 when it meets that label, shows that in no option, and never saves it."""
    if "indexing" in options or "named_labels" in options:
        return int(options.get("indexing", 1))
    if isinstance(answer := _ask(workspace, "|")[0], int):
        return int(answer > np.argmax(_ask(frozen, "|")[0]))
    if "predictions" in options:
        raise HashlangError(
            "The Vowpal Wabbit workspace does not tell whether its classes start at 0 or 1, and asking would write to "
            "its file of predictions. Give it --indexing 0 or --indexing 1."
        )
    # Beside a list of scores, only its count of mistakes tells. A test example of next to no weight disturbs nothing.
    before = workspace.get_holdout_sum_loss()
    example = workspace.example(f"{np.argmax(answer)} {max(before * 1e-6, 1e-30)} |")
    example.set_test_only(True)
    workspace.predict(example)
    workspace.finish_example(example)
    return int(workspace.get_holdout_sum_loss() > before)


def _read_options(workspace: Any) -> dict[str, Any]:
    if not isinstance(workspace, Workspace):
        raise HashlangError(f"Got a {type(workspace).__name__} of vowpalwabbit. Give its Workspace.")
    reductions = {name.partition("-")[0] for name in workspace.get_enabled_reductions()}
    if others := sorted(reductions - _LINEAR_REDUCTIONS):
        raise HashlangError(
            f"The Vowpal Wabbit workspace uses the reduction {', '.join(others)}, whose scores are not one weight per "
            "feature and class. Give one for regression, --binary or --oaa."
        )
    groups = (
        group for each in workspace.get_config(filtered_enabled_reductions_only=False).values() for _, group in each
    )
    options = {option.name: option.value for group in groups for option in group if option.value_supplied}
    if unread := next((name for name in _UNREAD_OPTIONS if name in options), None):
        raise HashlangError(f"The Vowpal Wabbit workspace makes features with --{unread}, which hashlang cannot name.")
    check_bits(options.get("bit_precision", 0), "The Vowpal Wabbit workspace")
    if options.get("predict_only_model") and (options.get("l1") or options.get("l2")) and _tells_only_a_class(options):
        raise HashlangError(
            "With --predict_only_model, the Vowpal Wabbit workspace may save weights that lack its --l1 or --l2, and "
            "it has no scores to check them against. Train it without --predict_only_model, or give the saved model."
        )
    return options


def _tells_only_a_class(options: dict[str, Any]) -> bool:
    return "oaa" in options and not options.get("scores") and not options.get("probabilities")


def _freeze(workspace: Any, options: dict[str, Any]) -> tuple[Any, tuple[float, float]]:
    """A copy for testing, and the range to which it clips scores.

    Only such a copy has --l1 and --l2 applied to the weights that it shows, and tells the score of every class.
    """
    flags = [f"--{name}" for name in _UNSAVED_FLAGS if options.get(name)] + ["--scores"] * ("oaa" in options)
    with TemporaryDirectory() as folder:
        path = Path(folder, "model")
        try:
            workspace.save(str(path))
        except RuntimeError as error:
            cause = "--bfgs needs --predict_only_model" if options.get("bfgs") else error
            raise HashlangError(f"The Vowpal Wabbit workspace cannot save the copy that is read: {cause}.") from error
        frozen = Workspace(arg_list=["--quiet", "--testonly", "--initial_regressor", str(path), *flags])
        return frozen, read_header(path)[0]


def _classes(options: dict[str, Any], sample: list[str], first: int) -> list[Any]:
    if "named_labels" in options:
        return options["named_labels"].split(",")
    classes = list(range(first, first + options["oaa"]))
    for line in sample:
        if (label := re.match(r"\s*([-+.\d]+)\s", line)) and float(label[1]) not in classes:
            raise HashlangError(
                f"The line {line[:40]!r} is not in the format of this workspace, whose classes are "
                f"{classes[0]} to {classes[-1]}. Give lines as it was trained on."
            )
    return classes


def _check_weights(has_weight: np.ndarray, columns: np.ndarray, features: list[str]) -> None:
    if not has_weight.any():
        raise HashlangError(
            "No feature of these lines has a weight in the Vowpal Wabbit workspace. "
            "Give lines in the format that it was trained on, with the same namespaces."
        )
    # A file lists its weights by bucket, with no end mark. Numbers are not hashed, so they may well lie in one corner.
    is_hashed = [not re.search(r"[|:]\d+(?:\s|$)", feature) for feature in features]
    has_weight = has_weight[np.unique(columns[is_hashed])]
    last_ones = np.arange(len(has_weight) - len(np.trim_zeros(has_weight, "b")))
    if np.prod(((~has_weight).sum() - last_ones) / (len(has_weight) - last_ones)) < _UNLIKELY:
        raise HashlangError(
            f"The last {len(last_ones):,} buckets in use have no weight, so the Vowpal Wabbit model was read from a "
            "file that is cut short. Copy or save it again."
        )
