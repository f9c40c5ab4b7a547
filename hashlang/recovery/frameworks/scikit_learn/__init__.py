"""scikit-learn pipelines, which may end in a model of LightGBM or XGBoost."""

from collections.abc import Iterator, Mapping, Set
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import issparse
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing

from hashlang.classifier.estimator import HashedClassifier
from hashlang.errors import HashlangError
from hashlang.recovery.frameworks import hashed_classifier
from hashlang.recovery.frameworks.scikit_learn.estimators import (
    Member,
    hidden_steps,
    labels_and_task,
    split_members,
    unwrap,
)
from hashlang.recovery.frameworks.scikit_learn.inputs import as_batch, count_rows, split_off_sample
from hashlang.recovery.frameworks.scikit_learn.steps import holds_hasher, trace, transform
from hashlang.recovery.frameworks.scikit_learn.weights import (
    combine,
    gives_probabilities,
    own_scores,
    predict,
    probabilities,
    read_model,
)
from hashlang.recovery.model_reading import SAMPLE_ROWS, Linear, ModelReading
from hashlang.recovery.terms import list_terms


class Pair(NamedTuple):
    vectorizer: Any
    model: Any


def _as_pipeline(model: Any) -> Any:
    return Pipeline(list(model._asdict().items())) if isinstance(model, Pair) else model


def read_one(model: Any, one_input: Any) -> Iterator[ModelReading]:
    batch = _as_batch_of_one(model, one_input)
    *steps, last = unwrap(_as_pipeline(model))
    if isinstance(last, HashedClassifier):
        return hashed_classifier.read_one(last, transform(steps, batch))
    return read(model, batch)


def _as_batch_of_one(model: Any, one: Any) -> Any:
    steps, _ = next(split_members(_as_pipeline(model)))
    takes_table = steps and hasattr(steps[0], "n_features_in_")
    is_row = len(getattr(one, "shape", ())) == 1
    if takes_table and (isinstance(one, Mapping) or is_row and hasattr(one, "keys")):
        import pandas as pd

        return pd.DataFrame([dict(one)])
    if takes_table and is_row:
        return np.asarray(one)[None]
    batch = [one] if isinstance(one, str | bytes | Mapping) else as_batch(one)
    if count_rows(batch) != 1:
        raise HashlangError(f"There are {count_rows(batch)} inputs. Give one. If it is itself a list, give [input].")
    return batch


def read(model: Any, inputs: Any, watched: Set[str] = frozenset()) -> Iterator[ModelReading]:
    pipeline = _as_pipeline(model)
    *before, last = unwrap(pipeline)
    if isinstance(last, HashedClassifier):
        yield from hashed_classifier.read(last, transform(before, inputs), watched)
        return
    members = list(split_members(pipeline))
    for steps, member in members:
        if not any(map(holds_hasher, steps)):
            raise HashlangError(
                f"There is no hasher before the model in {_names(*steps, member.estimator)}. "
                "Give a Pipeline with a HashingVectorizer or FeatureHasher, followed by a model."
            )
    batch = as_batch(inputs, may_be_empty=isinstance(model, Pair))
    sample, others = split_off_sample(batch if count_rows(batch) else [""], SAMPLE_ROWS)
    for steps, member in members:
        yield _read_member(pipeline, steps, member, len(members), sample, others)


def _read_member(
    pipeline: Any, steps: list[Any], member: Member, members: int, sample: Any, others: Any
) -> ModelReading:
    *outer_steps, outer = unwrap(pipeline)
    labels, task = labels_and_task(outer)
    model = read_model(member.estimator)
    if member.estimator is not outer:
        model = combine([(member, model)], members)
    traced = trace(steps + hidden_steps(member.estimator), sample, others)
    matrix = traced.matrix.tocsr() if issparse(traced.matrix) else np.asarray(traced.matrix)
    width = model.weights.shape[1] if isinstance(model, Linear) else len(model.importance)
    if width != matrix.shape[1]:
        raise HashlangError(
            f"The model has {width} inputs but the steps before it give {matrix.shape[1]} columns. "
            "Pass the vectorizer that the model was fitted on."
        )

    def own_outputs(rows: np.ndarray) -> np.ndarray:
        return member.place(own_scores(member.estimator, transform(steps, _safe_indexing(sample, rows))).T).T

    def own_labels(rows: np.ndarray) -> list[Any]:
        return np.ravel(predict(outer, "predict", transform(outer_steps, _safe_indexing(sample, rows)))).tolist()

    def own_probabilities(rows: np.ndarray) -> np.ndarray:
        return probabilities(outer, transform(outer_steps, _safe_indexing(sample, rows)))

    is_classifier = task != "regression"
    linear_unit = "decision value" if is_classifier else "linear score"
    tree_unit = "probability" if is_classifier else "prediction"
    return ModelReading(
        name=f"the pipeline of {_names(*steps, member.estimator)}",
        labels=labels or list(range(model.scores(matrix[:1]).shape[1])),
        task=task,
        matrix=matrix,
        terms=list_terms(traced.sources, matrix),
        model=model,
        unit=linear_unit if isinstance(model, Linear) else tree_unit,
        own_outputs=own_outputs,
        own_probabilities=own_probabilities if is_classifier and gives_probabilities(outer) else None,
        own_labels=own_labels if task == "classes" and hasattr(outer, "classes_") else None,
    )


def _names(*steps: Any) -> str:
    return ", ".join(type(step).__name__ for step in steps)
