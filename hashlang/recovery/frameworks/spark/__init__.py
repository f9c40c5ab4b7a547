"""Spark ML pipelines. Words are counted on the cluster, and the driver gets the most frequent ones and a sample."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from pyspark.errors import PySparkException
from pyspark.ml import Estimator, PipelineModel
from pyspark.ml.linalg import SparseVector, VectorUDT
from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql.types import StructField, StructType

from hashlang.errors import HashlangError
from hashlang.recovery.frameworks.spark.columns import Tracer, as_matrix, column_of, columns_of, inputs_of, kind_of
from hashlang.recovery.model_reading import (
    SAMPLE_ENTRIES,
    SAMPLE_ROWS,
    Linear,
    ModelReading,
    Trees,
    against_others,
    both_sides,
    naive_bayes,
)
from hashlang.recovery.terms import list_terms

_FEWEST_ROWS = 20
_OUTPUTS = ("linkPredictionCol", "rawPredictionCol", "probabilityCol", "predictionCol", "varianceCol")


def read(pipeline: Any, frame: Any, watched: Set[str] = frozenset()) -> Iterator[ModelReading]:
    yield _read(pipeline, frame, watched, has_own_types=True)


def read_one(pipeline: Any, one: Any) -> Iterator[ModelReading]:
    frame = _as_frame(pipeline, one)
    if isinstance(frame, DataFrame) and frame.limit(2).count() != 1:
        raise HashlangError("The DataFrame does not have exactly one row. Give one, such as frame.limit(1).")
    yield _read(pipeline, frame, frozenset(), has_own_types=frame is one)


def _as_frame(pipeline: Any, one: Any) -> Any:
    if isinstance(one, str | list) and not (one and isinstance(one[0], Row | Mapping)):
        stages = _stages(pipeline)[0]
        made = {column for stage in stages for column in columns_of(stage, "output")}
        needed = list(dict.fromkeys(column for stage in stages for column in inputs_of(stage) if column not in made))
        if len(needed) != 1:
            raise HashlangError(f"The pipeline reads the columns {', '.join(needed)}. Give a Row or dict of them.")
        for name in reversed(_path(needed[0])):
            one = {name: one}
    if not isinstance(one, Row | Mapping | list):
        return one
    rows = [row.asDict() if isinstance(row, Row) else row for row in (one if isinstance(one, list) else [one])]
    with _asking_spark():
        frame = SparkSession.active().createDataFrame(list(map(_as_struct, rows)))
        return frame.selectExpr("*", *(f"string(null) AS `{name}`" for name in rows[0] if name not in frame.columns))


def _as_struct(value: Any) -> Any:
    """Spark cannot infer a type from None, and the hashers skip it whatever its type."""
    cells = value.asDict() if isinstance(value, Row) else value
    if not isinstance(cells, Mapping):
        return value
    return Row(**{name: _as_struct(cell) for name, cell in cells.items() if cell is not None})


def _path(column: str) -> list[str]:
    """The names that lead to a column inside structs."""
    return [name.strip("`") for name in re.findall(r"`[^`]*`|[^.]+", column)]


def _read(pipeline: Any, frame: Any, watched: Set[str], has_own_types: bool) -> ModelReading:
    stages, model, names = _stages(pipeline)
    if not isinstance(frame, DataFrame):
        raise HashlangError(f"The inputs are a {type(frame).__name__}. Give a Spark DataFrame.")
    tracer = Tracer(stages, model.getFeaturesCol())
    scorer = _Scorer(model, frame.sparkSession)
    recovered = _read_model(model, scorer.predict)
    with _asking_spark():
        for stage in stages:
            present = set(map(str.lower, frame.columns))
            if missing := [
                name for name in inputs_of(stage) if present.isdisjoint([name.lower(), *_path(name.lower())[:1]])
            ]:
                raise HashlangError(
                    f"The DataFrame lacks the column {missing[0]!r}, which the {kind_of(stage)} reads. "
                    f"It has {', '.join(map(repr, frame.columns[:20]))}."
                )
            frame = stage.transform(frame.drop(*set(columns_of(stage, "output")) - set(inputs_of(stage))))
        if not has_own_types:
            tracer.check_guessed_types(frame)
        scored = scorer.transform(frame)
        names_wanted = [*tracer.columns, *scorer.columns, *scorer.answers.values()]
        sample, is_whole = _sample(
            scored.select(*(column_of(scored, name) for name in names_wanted), *tracer.words(frame))
        )
        sources = tracer.trace(frame, sample, is_whole, watched)
    matrix = as_matrix([row[model.getFeaturesCol()] for row in sample])
    if matrix.shape[1] != (width := getattr(model, "models", [model])[0].numFeatures):
        raise HashlangError(f"The model has {width} inputs but its stages give {matrix.shape[1]} columns.")

    count = getattr(model, "numClasses", None) or len(getattr(model, "models", ()))
    labels = [names[label] if label < len(names) else label for label in range(count)]

    def answers(kind: str, rows: np.ndarray) -> np.ndarray:
        column = scorer.answers.get(kind, scorer.columns[0])
        return as_matrix([sample[row][column] for row in rows]).toarray()

    def own_labels(rows: np.ndarray) -> list[Any]:
        return [labels[int(label)] for label in answers("predictionCol", rows)[:, 0]]

    gives_probabilities = count and model.hasParam("probabilityCol")
    return ModelReading(
        name=f"the Spark pipeline of {', '.join(map(kind_of, [*stages, model]))}",
        labels=labels or [0],
        task="classes" if count else "regression",
        matrix=matrix,
        terms=list_terms(sources, matrix),
        model=recovered,
        own_outputs=lambda rows: scorer.scores([sample[row] for row in rows]),
        own_labels=own_labels if "predictionCol" in scorer.answers else None,
        own_probabilities=partial(answers, "probabilityCol") if gives_probabilities else None,
        unit=_unit(model, bool(count)),
    )


def _unit(model: Any, has_classes: bool) -> str:
    if hasattr(model, "featureImportances"):
        return "probability" if has_classes else "prediction"
    return "decision value" if has_classes else "linear score"


def _flatten(stage: Any) -> list[Any]:
    if isinstance(stage, Estimator):
        raise HashlangError(f"The {kind_of(stage)} is not fitted. Give the PipelineModel that its fit returns.")
    if hasattr(stage, "bestModel"):
        return _flatten(stage.bestModel)
    return [inner for each in stage.stages for inner in _flatten(each)] if isinstance(stage, PipelineModel) else [stage]


def _stages(pipeline: Any) -> tuple[list[Any], Any, list[str]]:
    """The stages that make the features, the model, and the labels' names if a StringIndexer numbered them."""
    stages = _flatten(pipeline)
    ends = [at for at, stage in enumerate(stages) if hasattr(stage, "getPredictionCol")]
    if not ends:
        raise HashlangError(
            f"There is no model in {', '.join(map(kind_of, stages))}. Give a PipelineModel with a HashingTF or "
            "FeatureHasher, followed by a model, and then the DataFrame."
        )
    *stages, model = stages[: ends[-1] + 1]
    names: list[str] = []
    for stage in list(stages):
        outputs = columns_of(stage, "output")
        if kind_of(stage) == "StringIndexerModel" and hasattr(model, "getLabelCol") and model.getLabelCol() in outputs:
            names = stage.labelsArray[outputs.index(model.getLabelCol())]
            if len(outputs) == 1:
                stages.remove(stage)  # so that the inputs need no labels
    return stages, model, names


def _read_model(model: Any, predict: Callable[[Any], np.ndarray]) -> Linear | Trees:
    kind = kind_of(model)
    if model.hasParam("offsetCol") and model.isDefined("offsetCol") and model.getOffsetCol():
        raise HashlangError(f"The {kind} has an offsetCol, which hashlang does not read. Fit it without one.")
    if hasattr(model, "featureImportances"):
        return Trees(model.featureImportances.toArray(), predict)
    if kind == "NaiveBayesModel" and (variant := model.getModelType()) != "gaussian":
        priors = model.pi.toArray() if variant != "complement" else np.zeros(model.numClasses)
        return naive_bayes(model.theta.toArray(), priors, counts_absence=variant == "bernoulli")
    if kind == "OneVsRestModel" and kind_of(model.models[0]) in ("LogisticRegressionModel", "LinearSVCModel"):
        weights = np.array([member.coefficients.toArray() for member in model.models])
        return Linear(weights, np.array([member.intercept for member in model.models]))
    if kind == "LogisticRegressionModel":
        weights, intercepts = model.coefficientMatrix.toArray(), model.interceptVector.toArray()
    elif kind in ("LinearSVCModel", "LinearRegressionModel", "GeneralizedLinearRegressionModel"):
        weights, intercepts = model.coefficients.toArray()[None], np.array([model.intercept])
    else:
        raise HashlangError(
            f"The {'gaussian ' * (kind == 'NaiveBayesModel')}{kind} has no weight or importance per column. "
            "End the pipeline with a linear model, naive Bayes on counts, or trees."
        )
    if getattr(model, "numClasses", 0) > len(weights):
        return Linear(both_sides(weights), both_sides(intercepts))
    return Linear(np.ascontiguousarray(weights), intercepts)


class _Scorer:
    """Asks the model, through copies that put its scores in `columns`, and a classifier's `answers` beside them."""

    def __init__(self, model: Any, session: Any) -> None:
        self._model, self._session = model, session
        members = getattr(model, "models", [model])
        self.columns = [f"hashlang_output_{number}" for number in range(len(members))]
        outputs = [name for name in _OUTPUTS if members[0].hasParam(name)]
        is_shown = hasattr(model, "featureImportances") and "probabilityCol" in outputs
        score = "probabilityCol" if is_shown else outputs[0]
        asked = {"probabilityCol", "predictionCol"} - {score} if hasattr(model, "numClasses") else set()
        self.answers = {name: f"hashlang_{name}" for name in outputs if name in asked}
        copies = [
            member.copy({member.getParam(name): ({score: column} | self.answers).get(name, "") for name in outputs})
            for member, column in zip(members, self.columns, strict=True)
        ]
        self.transform = PipelineModel(copies).transform

    def scores(self, rows: list[Any]) -> np.ndarray:
        each = [as_matrix([row[column] for row in rows]).toarray() for column in self.columns]
        scores = each[0] if len(each) == 1 else np.column_stack([member[:, -1] for member in each])
        return against_others(scores.T).T if kind_of(self._model) == "NaiveBayesModel" else scores

    def predict(self, matrix: Any) -> np.ndarray:
        vectors = [(SparseVector(matrix.shape[1], row.indices, row.data),) for row in matrix.sorted_indices()]
        schema = StructType([StructField(self._model.getFeaturesCol(), VectorUDT())])
        with _asking_spark():
            return self.scores(
                self.transform(self._session.createDataFrame(vectors, schema)).select(self.columns).collect()
            )


def _sample(frame: Any) -> tuple[list[Any], bool]:
    """As many random rows as the driver should hold, and whether those are all."""
    first = frame.limit(_FEWEST_ROWS).collect()
    if not first:
        raise HashlangError("The DataFrame is empty. Give some rows, best those that the pipeline was fitted on.")
    if len(first) < _FEWEST_ROWS:
        return first, True
    # A scaler that centres makes every vector as long as the hasher is wide.
    entries = sum(max(len(getattr(cell, "values", ())) for cell in row) for row in first) / len(first)
    size = int(np.clip(SAMPLE_ENTRIES / max(entries, 1), _FEWEST_ROWS, SAMPLE_ROWS))
    if (count := frame.count()) <= size:
        return frame.collect(), True
    return frame.sample(size / count, seed=0).limit(2 * size).collect(), False


@contextmanager
def _asking_spark() -> Iterator[None]:
    from py4j.protocol import Py4JError

    try:
        yield
    except (PySparkException, Py4JError) as error:
        said = [line.strip() for line in str(error).splitlines() if line and not line.startswith("\t")]
        cause = next((line for line in reversed(said) if line.startswith("Caused by")), " ".join(said[:2]))
        raise HashlangError(
            f"Spark cannot run the pipeline on the inputs ({cause[:300]}). "
            "Give the columns and types that it was fitted on, without missing values."
        ) from error
