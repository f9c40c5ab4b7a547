"""Following a Spark pipeline's columns back from the model, to learn which of its inputs is which bucket."""

from collections import Counter
from collections.abc import Sequence, Set
from numbers import Number
from typing import Any

import mmh3
import numpy as np
from pyspark.sql import functions
from pyspark.sql.types import FractionalType, NumericType
from scipy.sparse import csr_matrix

from hashlang.errors import HashlangError
from hashlang.recovery.output_checks import misread
from hashlang.recovery.terms import Hashed, Named, count_words, fold, move, select

MOST_WORDS = 100_000  # per hasher, besides those of the sample
_SEED = 42
_HASHERS = ("HashingTF", "FeatureHasher")
_SCALERS = ("IDFModel", "Normalizer", *(f"{kind}ScalerModel" for kind in ("MaxAbs", "MinMax", "Robust", "Standard")))
_OBSTACLES = {
    "VectorIndexerModel": "replaces hashed counts by the numbers of categories",
    **dict.fromkeys(("DCT", "Interaction", "PCAModel", "PolynomialExpansion"), "mixes the hashed columns"),
}
_WHOLE_NUMBER_BYTES = {"tinyint": 4, "smallint": 4, "int": 4, "bigint": 8}


def kind_of(stage: Any) -> str:
    return type(stage).__name__


def columns_of(stage: Any, role: str) -> list[str]:
    for name in (f"{role}Cols", f"{role}Col"):
        if stage.hasParam(name) and stage.isDefined(name):
            return np.atleast_1d(stage.getOrDefault(name)).tolist()
    return []


def inputs_of(stage: Any) -> list[str]:
    return columns_of(stage, "input") or columns_of(stage, "features")


def column_of(frame: Any, name: str) -> Any:
    """A dot is part of a column's name, or else leads into a struct."""
    return functions.col(f"`{name}`" if name.lower() in map(str.lower, frame.columns) else name).alias(name)


def _field(frame: Any, name: str) -> Any:
    return frame.select(column_of(frame, name)).schema[0]


def as_matrix(cells: Sequence[Any]) -> csr_matrix:
    """From vectors, or from numbers as one column."""
    if cells[0] is None or isinstance(cells[0], Number):
        return csr_matrix(np.array(cells, float)[:, None])
    indices = [cell.indices if hasattr(cell, "indices") else np.arange(len(cell)) for cell in cells]
    values, ends = np.concatenate([cell.values for cell in cells]), np.cumsum([0, *map(len, indices)])
    return csr_matrix((values, np.concatenate(indices), ends), (len(cells), len(cells[0])))


class Tracer:
    """`columns` and `words` say what a sample must hold, and `trace` reads that sample."""

    def __init__(self, stages: list[Any], features: str) -> None:
        self._maker_of = {column: stage for stage in stages for column in columns_of(stage, "output")}
        self._features = features
        self._hashers: dict[str, Any] = {}  # by the name of the sample's column for their words
        if not self._is_hashed(features):
            raise HashlangError(
                f"There is no hasher before the model's column {features!r}. "
                "Give the whole PipelineModel, with its HashingTF or FeatureHasher."
            )
        self.columns = list(dict.fromkeys(self._visit(features)))

    def _is_hashed(self, column: str) -> bool:
        stage = self._maker_of.get(column)
        earlier = (each for each in inputs_of(stage) if each != column) if stage else ()
        return kind_of(stage) in _HASHERS or any(map(self._is_hashed, earlier))

    def _visit(self, column: str) -> list[str]:
        stage: Any = self._maker_of.get(column)
        if kind_of(stage) in _HASHERS:
            if kind_of(stage) == "HashingTF" and hasattr(stage, "_java_obj") and stage._java_obj.hashFuncVersion() < 2:
                raise HashlangError(
                    "The HashingTF was saved by Spark 2, whose hash is not murmur3 as it is published. "
                    "Fit the pipeline again with Spark 3 or later."
                )
            self._hashers[f"hashlang_words_{stage.uid}"] = stage
        elif self._is_hashed(column):
            if kind_of(stage) not in (*_SCALERS, "Binarizer", "VectorAssembler") and _kept_by(stage) is None:
                obstacle = _OBSTACLES.get(kind_of(stage), "is not among those that hashlang can follow")
                raise HashlangError(
                    f"The stage {kind_of(stage)} {obstacle}, so the model's weights cannot be traced to buckets. "
                    "Only IDF, scalers, selectors and VectorAssembler can follow a hasher."
                )
            return [column, *(each for earlier in inputs_of(stage) for each in self._visit(earlier))]
        return [column]

    def words(self, frame: Any) -> list[Any]:
        return [_words(hasher, frame).alias(name) for name, hasher in self._hashers.items()]

    def check_guessed_types(self, frame: Any) -> None:
        """A Row or dict does not tell an int from a bigint or a float from a double, which are hashed differently."""
        for hasher in self._hashers.values():
            for name in set(inputs_of(hasher)) - set(self._maker_of):
                kind = _field(frame, name).dataType
                if kind_of(hasher) == "HashingTF":
                    is_unclear = isinstance(kind.elementType, NumericType)
                else:
                    is_unclear = isinstance(kind, FractionalType) and name not in _amounts(hasher, frame)
                if is_unclear:
                    raise HashlangError(
                        f"The {kind_of(hasher)} hashes the numbers in {name!r} by their Spark type, which a Row, dict "
                        "or list does not have. Give a DataFrame of one row, with the schema of the training set."
                    )

    def trace(self, frame: Any, sample: list[Any], is_whole: bool, watched: Set[str]) -> list[Named]:
        def width(column: str) -> int:
            return as_matrix([sample[0][column]]).shape[1]

        def follow(column: str) -> list[Named]:
            stage = self._maker_of.get(column)
            if not self._is_hashed(column):
                return [Named(column, _names(_field(frame, column), width(column)), np.arange(width(column)))]
            if kind_of(stage) in _HASHERS:
                return [_hash(stage, frame, sample, is_whole, watched)]
            sources, offset = [], 0
            for earlier in inputs_of(stage):
                sources += move(follow(earlier), offset + np.arange(width(earlier)))
                offset += width(earlier)
            return sources if (kept := _kept_by(stage)) is None else select(sources, np.array(kept, int), offset)

        return follow(self._features)


def _kept_by(stage: Any) -> list[int] | None:
    if kind_of(stage) == "VectorSlicer" and not stage.getNames():
        return stage.getIndices()
    return sorted(stage.selectedFeatures) if hasattr(stage, "selectedFeatures") else None


def _names(field: Any, width: int) -> list[str]:
    kinds = field.metadata.get("ml_attr", {}).get("attrs", {}).values()
    known = {each["idx"]: each["name"] for kind in kinds for each in kind if "name" in each}
    return [f"{field.name}_{known.get(at, at)}" if width > 1 or known else field.name for at in range(width)]


def _amounts(hasher: Any, frame: Any) -> list[str]:
    """The columns that a FeatureHasher takes as numbers."""
    categorical = hasher.getCategoricalCols() if hasher.isDefined("categoricalCols") else []
    numeric = (name for name in hasher.getInputCols() if isinstance(_field(frame, name).dataType, NumericType))
    return [name for name in numeric if name not in categorical]


def _words(hasher: Any, frame: Any) -> Any:
    """A column of each row's words and their amounts, without Python on the cluster."""
    if kind_of(hasher) == "HashingTF":
        return column_of(frame, hasher.getInputCol())
    pairs = []
    for name in hasher.getInputCols():
        cell, is_amount = column_of(frame, name), name in _amounts(hasher, frame)
        word = functions.lit(name) if is_amount else functions.concat(functions.lit(f"{name}="), cell.cast("string"))
        amount = (cell if is_amount else functions.lit(1)).cast("double")
        pairs.append(functions.struct(word.alias("word"), amount.alias("amount")))
    return functions.filter(functions.array(*pairs), lambda pair: pair.word.isNotNull() & pair.amount.isNotNull())


def _hash(hasher: Any, frame: Any, sample: list[Any], is_whole: bool, watched: Set[str]) -> Hashed:
    takes_tokens, column = kind_of(hasher) == "HashingTF", _words(hasher, frame)
    branch = hasher.getInputCol() if takes_tokens else hasher.getOutputCol()
    kind = frame.select(column).schema[0].dataType.elementType.simpleString()
    if takes_tokens and kind not in ("string", *_WHOLE_NUMBER_BYTES):
        raise HashlangError(
            f"The HashingTF reads {branch!r} as array<{kind}>. Only strings and whole numbers are read."
        )
    cells = (row[f"hashlang_words_{hasher.uid}"] for row in sample)
    words, counts = count_words(map(Counter if takes_tokens else dict, cells))
    frequency = dict(zip(words, counts.getnnz(axis=0).tolist(), strict=True))
    if not is_whole:
        distinct = functions.array_distinct(column if takes_tokens else column.getField("word"))
        counted = frame.select(functions.explode(distinct).alias("word")).groupBy("word").count()
        frequency.update(counted.orderBy(functions.desc("count"), "word").limit(MOST_WORDS).collect())
        if watched:
            # A word's name may begin with its branch's.
            names = {*watched, *(name.removeprefix(f"{branch}__") for name in watched)}
            frequency.update(counted.where(functions.col("word").cast("string").isin(*names)).collect())

    size = _WHOLE_NUMBER_BYTES.get(kind)
    hashes = np.fromiter((_murmur(word, size) for word in frequency), np.int64, len(frequency))
    buckets, signs = hashes % hasher.getNumFeatures(), np.ones(len(frequency), np.int8)
    is_binary = takes_tokens and hasher.getBinary()
    sums, fractions = fold(counts.sign() if is_binary else counts, buckets, signs, hasher.getNumFeatures())
    own = as_matrix([row[hasher.getOutputCol()] for row in sample])
    if abs((sums.sign() if is_binary else sums) - own).max() > 1e-9 * abs(own).max():
        raise misread(f"the {kind_of(hasher)}", "it puts the words into other buckets")
    counted = np.fromiter(frequency.values(), np.int64, len(frequency))
    return Hashed(branch, list(map(str, frequency)), buckets, buckets, signs, counted, fractions)


def _murmur(word: Any, size: int | None) -> int:
    if word is None:
        return _SEED
    return mmh3.hash(word.to_bytes(size, "little", signed=True) if size else str(word).encode(), _SEED)
