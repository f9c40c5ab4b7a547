"""Looking through the searches and wrappers around a model."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier, MultiOutputRegressor
from sklearn.naive_bayes import BernoulliNB
from sklearn.preprocessing import Binarizer
from sklearn.utils.validation import check_is_fitted

from hashlang.errors import HashlangError
from hashlang.recovery.frameworks.scikit_learn import boosters
from hashlang.recovery.frameworks.scikit_learn.inputs import blaming
from hashlang.recovery.frameworks.scikit_learn.steps import flatten
from hashlang.recovery.model_reading import Task

_ONE_PER_LABEL = (OneVsRestClassifier, MultiOutputClassifier, MultiOutputRegressor)


class Member(NamedTuple):
    """A model inside a wrapper, and what its outputs add to the wrapper's."""

    estimator: Any
    # The wrapper's labels by the member's last outputs. None stands for all of them, as they are.
    mixing: np.ndarray | None = None

    def place(self, values: np.ndarray) -> np.ndarray:
        """From a row per output of the member to a row per label of the wrapper."""
        return values if self.mixing is None else self.mixing @ values[-self.mixing.shape[1] :]


def unwrap(estimator: Any) -> list[Any]:
    """The steps and then the model, without searches around them."""
    if not (steps := flatten(estimator)):
        raise HashlangError(f"Got {estimator!r:.60} in place of a pipeline. Give a fitted model, or its folder.")
    last = steps[-1]
    if isinstance(last, BaseEstimator):
        with blaming(last):
            check_is_fitted(last)
    return steps[:-1] + unwrap(last.best_estimator_) if hasattr(last, "best_estimator_") else steps


def members_of(wrapper: Any) -> list[Member]:
    if isinstance(wrapper, CalibratedClassifierCV):
        folds = [fold.estimator for fold in wrapper.calibrated_classifiers_]
        return [Member(fold, _classes_of_fold(wrapper, fold) / len(folds)) for fold in folds]
    if not isinstance(wrapper, _ONE_PER_LABEL):
        return []
    labels, task = labels_and_task(wrapper)
    if task == "classes" and len(labels) == 2:
        return [Member(wrapper.estimators_[0], np.eye(2))]
    # OneVsRestClassifier has a stand-in for a label that all inputs had, or none.
    pairs = zip(wrapper.estimators_, np.eye(len(wrapper.estimators_)), strict=True)
    members = [Member(each, place[:, None]) for each, place in pairs if type(each).__name__ != "_ConstantPredictor"]
    if not members:
        raise HashlangError("Every label of the model is the same for all inputs. Fit it on labels that vary.")
    return members


def _classes_of_fold(wrapper: Any, fold: Any) -> np.ndarray:
    """A fold may lack a class. Temperature scaling fits it on the positions of text labels, not on the labels."""
    classes, own = wrapper.classes_.tolist(), np.asarray(fold.classes_).tolist()
    return np.eye(len(classes))[:, [classes.index(each) for each in own] if set(own) <= set(classes) else own]


def _has_steps(estimator: Any) -> bool:
    *steps, last = unwrap(estimator)
    return bool(steps) or any(_has_steps(member.estimator) for member in members_of(last))


def split_members(pipeline: Any) -> Iterator[tuple[list[Any], Member]]:
    """The steps and the model. Members with steps of their own may each see other columns, so they come singly."""
    *steps, last = unwrap(pipeline)
    if not _has_steps(last):
        yield steps, Member(last)
        return
    for outer in members_of(last):
        for inner_steps, inner in split_members(outer.estimator):
            mixing = outer.mixing if inner.mixing is None else outer.place(inner.mixing)
            yield steps + inner_steps, Member(inner.estimator, mixing)


def hidden_steps(estimator: Any) -> list[Any]:
    """What a model does to its columns before it weighs them."""
    if members := members_of(estimator):
        return hidden_steps(unwrap(members[0].estimator)[-1])
    binarizes = isinstance(estimator, BernoulliNB) and estimator.binarize is not None
    return [Binarizer(threshold=estimator.binarize)] if binarizes else []


def labels_and_task(estimator: Any) -> tuple[list[Any], Task]:
    classes = boosters.classes(estimator) if boosters.is_booster(estimator) else getattr(estimator, "classes_", None)
    if classes is None:
        return [], "regression"
    if isinstance(classes, list) and np.ndim(classes[0]):
        if any(len(each) > 2 for each in classes):
            raise HashlangError("The model has several targets with over two classes. Explain one model per target.")
        return list(range(len(classes))), "multilabel"
    binarizer = getattr(estimator, "label_binarizer_", None) or getattr(estimator, "_label_binarizer", None)
    labels = np.asarray(classes).tolist()
    if getattr(binarizer, "y_type_", "").startswith("multilabel"):
        return labels, "multilabel"
    if len(labels) == 1:
        raise HashlangError(f"The model knows the single label {labels[0]!r}. Fit it on two or more.")
    return labels, "classes"
