"""The classifier as a scikit-learn estimator."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from hashlang.classifier.dataset import Dataset
from hashlang.classifier.defaults import TRAIN
from hashlang.classifier.hashing import Hashing
from hashlang.classifier.inputs import labels_of, texts_of
from hashlang.classifier.learners import LEARNERS, Learner, checking_of, fitting_of, model_of
from hashlang.classifier.seeded import SeededModel, train
from hashlang.classifier.storing import KINDS, restore, store
from hashlang.classifier.tokenizing.counting import count_all
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.classifier.tokenizing.tokenizers import Cut
from hashlang.errors import HashlangError, needs_extra, unknown_name
from hashlang.manifest import StoredModel
from hashlang.rules import invalid

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import NotFittedError
except ModuleNotFoundError:  # loading and predicting need only the base install
    if not TYPE_CHECKING:
        BaseEstimator, ClassifierMixin, NotFittedError = type("Base", (), {}), type("Mixin", (), {}), HashlangError

_OF_ANY_LEARNER = [*(each.name for part in (Featurizer, Hashing) for each in fields(part)), "model", "class_weight"]
_VALIDATED = 10  # for early stopping, every tenth text of each label


class HashedClassifier(ClassifierMixin, BaseEstimator):
    """A text classifier on hashed tokens, with scikit-learn's interface.

    The defaults suit short and long texts in any script. Fitting needs the extra `classifier`. Loading a linear model
    and predicting with it need only the base install.

    Args:
        tokenizer: `text`, `word`, `char`, `byte`, `regex`, or your own function from a text to a list of tokens.
        ngram: How many tokens in a row make a feature: one size, or each of several.
        lowercase: Whether to ignore letter case.
        subwords: The sizes of character n-grams to add as features, or None.
        pattern: For the tokenizer `regex`, a regular expression that matches one token.
        width: The number of buckets. None gives every feature of the training texts its own.
        by: `hash`, or `frequency` to keep only the `width` most frequent features.
        seeds: One model is fitted for each seed of the hash function, and their probabilities are averaged.
        model: The learner: `linear` or `lightgbm`.
        class_weight: `balanced` to make every label count the same, or a dictionary from labels to weights.
        lambda_l2: The strength of the L2 penalty. For this and the next three, None means the learner's default.
        num_iterations: Passes over the texts, or rounds of boosting.
        early_stopping_round: Set a tenth of the texts aside, and stop after so many rounds without a gain on them.
        idf: For `linear`, whether to weigh buckets by inverse document frequency.
        **settings: Any other parameter of LightGBM.

    Attributes:
        classes_: The labels, in the order of the columns of `predict_proba`.

    Examples:
        >>> model = HashedClassifier().fit(["parcel was late", "late again", "great food", "so great"], [0, 0, 1, 1])
        >>> model.predict(["Too late!"])
        array([0])
    """

    def __init__(
        self,
        *,
        tokenizer: str | Cut = "text",
        ngram: int | Sequence[int] = (1, 2),
        lowercase: bool = True,
        subwords: int | Sequence[int] | None = (2, 3, 4, 5),
        pattern: str | None = None,
        width: int | None = 2**20,
        by: str = "hash",
        seeds: Sequence[int] = (1,),
        model: str = "linear",
        class_weight: str | Mapping[Any, float] | None = None,
        lambda_l2: float | None = None,
        num_iterations: int | None = None,
        early_stopping_round: int | None = None,
        idf: bool | None = None,
        **settings: Any,
    ) -> None:
        self.tokenizer = tokenizer
        self.ngram = ngram
        self.lowercase = lowercase
        self.subwords = subwords
        self.pattern = pattern
        self.width = width
        self.by = by
        self.seeds = seeds
        self.model = model
        self.class_weight = class_weight
        self.lambda_l2 = lambda_l2
        self.num_iterations = num_iterations
        self.early_stopping_round = early_stopping_round
        self.idf = idf
        self.set_params(**settings)

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from texts and their labels.

        Args:
            X: The texts: a list, an array, or a column of pandas, Polars or Arrow. Empty texts are valid.
            y: One label per text: all str, all whole numbers or all booleans.

        Raises:
            ValueError: For a bad setting, a missing value, lengths that differ, or fewer than two labels.
        """
        with needs_extra("classifier", "Fitting a HashedClassifier"):
            texts, (classes, labels) = list(texts_of(X)), np.unique(labels_of(y), return_inverse=True)
            if len(texts) != len(labels):
                raise HashlangError(
                    f"Found input variables with inconsistent numbers of samples: [{len(texts)}, {len(labels)}]. "
                    "Give one label for each text."
                )
            if len(classes) < 2:
                found = f"only one class: {classes.tolist()[0]!r}" if len(classes) else "0 samples"
                raise HashlangError(f"A classifier needs samples of at least 2 classes, but the data has {found}.")
            featurizer = Featurizer(**{each.name: _plain(getattr(self, each.name)) for each in fields(Featurizer)})
            hashing, learner = Hashing(_plain(self.width), _plain(self.seeds), self.by), self._learner(classes.tolist())
            counts, vocabulary = count_all(texts, featurizer)
            tokens = Dataset(counts, labels, (len(labels), len(labels)), list(map(str, classes.tolist())))
            if fitting_of(learner.name).stops_early(learner.settings):
                tokens = tokens.parts(*_set_aside(labels))
            self.model_: SeededModel = train(tokens, vocabulary, featurizer, hashing, learner)
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each label: a row per text, and a column per entry of `classes_`."""
        return self._fitted().probabilities(list(texts_of(X)))

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest label of each text."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def save(self, folder: str | PathLike[str], text_columns: Sequence[str] | None = None) -> None:
        """Write the model to a folder, which `load`, `Detector.load` and the command line read.

        Args:
            folder: A new or empty folder, or one that holds nothing but an earlier model, which is replaced.
            text_columns: The columns of a table that make up a text, for `hashlang label` and `hashlang evaluate`.
        """
        with needs_extra("classifier", "Saving a HashedClassifier"):
            self.stored(text_columns).replace(Path(folder))

    def stored(self, text_columns: Sequence[str] | None = None) -> StoredModel:
        """What `save` writes. Its `size` is in bytes."""
        model = self._fitted()
        if text_columns is not None:
            model = replace(model, text_columns=[text_columns] if isinstance(text_columns, str) else text_columns)
        stored = store(model)
        if not isinstance(self.classes_[0], str):
            stored.settings["label_type"] = self.classes_.dtype.name
        return stored

    @classmethod
    def load(cls, folder: str | PathLike[str], tokenizer: Cut | None = None) -> Self:
        """Read a model that `save`, `hashlang train` or the workflow wrote, with the settings that it was fitted with.

        Args:
            folder: The model's folder.
            tokenizer: Your own function, if the model was fitted with one. A saved model holds no code.
        """
        stored = StoredModel.load(Path(folder))
        if (kind := str(stored.settings.get("kind"))) not in KINDS:
            raise HashlangError(f"{folder} holds a model of the kind {kind!r}. Open it with hashlang.Detector.load.")
        with needs_extra("classifier", f"A model of the kind {kind}"):
            model = restore(stored, tokenizer)
        classes, (name, settings, weights) = _typed(model.classes, stored.settings.get("label_type")), model.learner
        if isinstance(weights, Mapping):
            weights = {label: weights[str(label)] for label in classes.tolist() if str(label) in weights}
        # What params.yaml leaves out is not always what this class would choose.
        preset = TRAIN.get(name, {})
        own = {key: model_of(name).DEFAULTS[key] for key in preset} | dict(settings)
        parts = (model.featurizer, model.hashing)
        named = {each.name: _frozen(getattr(part, each.name)) for part in parts for each in fields(part)}
        loaded = cls(**named, model=name, class_weight=weights)
        loaded.set_params(**{key: value for key, value in own.items() if (key, value) not in preset.items()})
        loaded.model_, loaded.classes_ = model, classes
        return loaded

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """All settings, with any further ones of the learner."""
        return {name: value for name, value in vars(self).items() if name == name.strip("_")}

    def set_params(self, **params: Any) -> Self:
        """Change settings. They are checked when fitting, as the learner's depend on `model`."""
        for name, value in params.items():
            if name != name.strip("_") or hasattr(type(self), name):
                raise unknown_name("setting", name, self.get_params())
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
        return tags

    def _fitted(self) -> SeededModel:
        if not hasattr(self, "model_"):
            raise NotFittedError("This HashedClassifier instance is not fitted yet. Call fit, or load a saved model.")
        return self.model_

    def _learner(self, classes: list[Any]) -> Learner:
        from hashlang.settings import BadKey, UnknownKey

        if self.model not in LEARNERS:
            raise unknown_name("model", self.model, LEARNERS)
        given = ((key, value) for key, value in self.get_params().items() if key not in _OF_ANY_LEARNER)
        settings = TRAIN.get(self.model, {}) | {key: _plain(value) for key, value in given if value is not None}
        try:
            checking_of(self.model).check(settings, has_validation=True)
        except UnknownKey as error:
            raise unknown_name("setting", error.key, [*error.known, *_OF_ANY_LEARNER]) from None
        except BadKey as error:
            raise HashlangError(f"{error.key} {error}") from None
        return Learner(self.model, settings, _class_weight(self.class_weight, classes))


def _class_weight(given: Any, classes: list[Any]) -> str | dict[str, float] | None:
    if not isinstance(given, Mapping):
        if given not in (None, "none", "balanced"):
            raise HashlangError(f"class_weight is {given!r}. Give None, 'balanced', or a dictionary of weights.")
        return "balanced" if given == "balanced" else None
    # A fold may lack a rare label, so a stranger is a mistake only while some label has no weight.
    if (strangers := [label for label in given if label not in classes]) and not all(map(given.__contains__, classes)):
        raise HashlangError(f"class_weight names {strangers[0]!r}, which is not among the labels. Correct it.")
    if not all(isinstance(weight, Real) and 0 < float(weight) < np.inf for weight in given.values()):
        raise HashlangError(f"class_weight is {given!r}. Give weights above 0.")
    return {str(label): float(given[label]) for label in classes if label in given}


def _set_aside(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows for training, and those for validation. A label's first row is never among these."""
    order = np.lexsort((np.random.RandomState(0).permutation(len(labels)), labels))
    is_aside = np.arange(len(labels)) % _VALIDATED == 1
    is_aside[np.searchsorted(labels[order], np.unique(labels))] = False
    return order[~is_aside], order[is_aside]


def _typed(names: list[str], label_type: Any) -> np.ndarray:
    if label_type is None:
        return np.array(names, object)
    try:
        dtype = np.dtype(label_type)
        read = {"b": {"False": False, "True": True}.__getitem__, "f": float}.get(dtype.kind, int)
        return np.array(list(map(read, names)), dtype)
    except (TypeError, ValueError, KeyError, OverflowError) as error:
        raise invalid("label_type", f"is {label_type!r}, which its labels are not") from error


def _plain(value: Any) -> Any:
    """As params.yaml would hold it. A grid of settings often holds numpy's numbers."""
    if isinstance(value, tuple | list | range | np.ndarray):
        return [_plain(each) for each in value]
    return value.item() if isinstance(value, np.generic) else value


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
