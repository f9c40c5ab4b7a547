"""A model's weights or importances per column, and its own scores to check them against."""

import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.naive_bayes import BernoulliNB, ComplementNB, GaussianNB
from sklearn.svm import SVC, NuSVC

from hashlang.errors import HashlangError
from hashlang.recovery.frameworks.scikit_learn import boosters
from hashlang.recovery.frameworks.scikit_learn.estimators import Member, labels_and_task, members_of, unwrap
from hashlang.recovery.frameworks.scikit_learn.inputs import blaming
from hashlang.recovery.model_reading import Linear, Trees, against_others, both_sides, naive_bayes


def read_model(estimator: Any) -> Linear | Trees:
    estimator = unwrap(estimator)[-1]
    if members := members_of(estimator):
        model = combine([(member, read_model(member.estimator)) for member in members], len(members))
        return model if isinstance(model, Linear) else Trees(model.importance, partial(probabilities, estimator))
    if hasattr(estimator, "feature_log_prob_") or isinstance(estimator, GaussianNB):
        return _naive_bayes(estimator)
    if _is_linear(estimator):
        return _linear(estimator)
    return Trees(_tree_importance(estimator).astype(float), partial(probabilities, estimator))


def combine(parts: Sequence[tuple[Member, Any]], members: int) -> Linear | Trees:
    """What some of a wrapper's `members` add to its scores."""
    if isinstance(parts[0][1], Trees):
        # Split counts and gains grow with a member's size, which says nothing about its words.
        shares = np.sum([part.importance / (part.importance.sum() or 1) for _, part in parts], axis=0) / members
        return Trees(shares, lambda matrix: np.sum([each.place(part.scores(matrix).T).T for each, part in parts], 0))
    intercepts = np.sum([member.place(part.intercepts) for member, part in parts], axis=0)
    weights = np.zeros((len(intercepts), parts[0][1].weights.shape[1]))
    for member, part in parts:
        assert member.mixing is not None
        for label, output in np.argwhere(member.mixing):
            weights[label] += member.mixing[label, output] * part.weights[output - member.mixing.shape[1]]
    return Linear(weights, intercepts)


def own_scores(estimator: Any, matrix: Any) -> np.ndarray:
    """Rows by labels, from the model's own methods."""
    estimator = unwrap(estimator)[-1]
    if not _is_linear(estimator):
        return probabilities(estimator, matrix)
    if members := members_of(estimator):
        return np.sum([member.place(own_scores(member.estimator, matrix).T).T for member in members], axis=0)
    if isinstance(estimator, GaussianNB):  # not linear, so only its columns and the labels that it predicts are checked
        return _naive_bayes(estimator).scores(np.asarray(matrix))
    if hasattr(estimator, "feature_log_prob_"):
        return against_others(predict(estimator, "predict_log_proba", matrix).T).T
    if boosters.is_booster(estimator):
        scores = boosters.predict(estimator, matrix, as_margin=True)
    elif hasattr(estimator, "get_booster"):
        scores = predict(estimator, "predict", matrix, output_margin=True)
    elif hasattr(estimator, "_base_loss"):  # a generalised linear model
        scores = estimator._base_loss.link.link(predict(estimator, "predict", matrix))
    else:
        scores = predict(estimator, "decision_function", matrix)
    return _per_label(estimator, np.reshape(scores, (matrix.shape[0], -1)).T).T


def predict(estimator: Any, method: str, matrix: Any, **options: Any) -> Any:
    """By `method` if the model has it, and else by `predict`."""
    with blaming(estimator), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        if boosters.is_booster(estimator):
            return boosters.predict(estimator, matrix)
        return getattr(estimator, method, estimator.predict)(matrix, **options)


def _is_linear(estimator: Any) -> bool:
    if members := members_of(estimator):
        return _is_linear(unwrap(members[0].estimator)[-1])
    has_weights = any(hasattr(estimator, name) for name in ("feature_log_prob_", "theta_", "coef_"))
    return has_weights or boosters.linear_weights(estimator) is not None


def _per_label(estimator: Any, rows: np.ndarray) -> np.ndarray:
    labels, task = labels_and_task(estimator)
    if task != "classes" or len(labels) == len(rows):
        return rows
    if (len(labels), len(rows)) != (2, 1):
        raise HashlangError("The model's weights are not one row per class. Fit a one-against-rest model.")
    return both_sides(rows)


def _linear(estimator: Any) -> Linear:
    if isinstance(estimator, SVC | NuSVC) and len(estimator.classes_) > 2:
        raise HashlangError(
            f"The {type(estimator).__name__} has weights per pair of classes. "
            "Use LinearSVC, or put a OneVsRestClassifier around it."
        )
    if (weights := boosters.linear_weights(estimator)) is None:
        weights = np.atleast_2d(estimator.coef_.toarray() if issparse(estimator.coef_) else estimator.coef_)
    if not np.isfinite(weights).all():
        raise HashlangError(f"The {type(estimator).__name__} has NaN or infinite weights. Fit it again.")
    # Asked, as `intercept_` lacks a model's own centring, offset or base score.
    intercepts = own_scores(estimator, np.zeros((1, weights.shape[1])))[0]
    return Linear(_per_label(estimator, weights), intercepts)


def _naive_bayes(estimator: Any) -> Linear:
    if isinstance(estimator, GaussianNB):
        # The nearest linear model: the same means, with one variance for all classes.
        rows = estimator.theta_ / (estimator.class_prior_ @ estimator.var_)
        return naive_bayes(rows, np.log(estimator.class_prior_) - (rows * estimator.theta_).sum(axis=1) / 2)
    if not isinstance(estimator.feature_log_prob_, np.ndarray):
        raise HashlangError(f"The {type(estimator).__name__} has no weight per column. Use MultinomialNB.")
    priors = estimator.class_log_prior_ * (not isinstance(estimator, ComplementNB))
    return naive_bayes(estimator.feature_log_prob_, priors, counts_absence=isinstance(estimator, BernoulliNB))


def gives_probabilities(classifier: Any) -> bool:
    return (
        boosters.gives_probabilities(classifier)
        if boosters.is_booster(classifier)
        else hasattr(classifier, "predict_proba")
    )


def probabilities(estimator: Any, matrix: Any) -> np.ndarray:
    """Rows by labels. A model that has none gives its predictions."""
    predicted = predict(estimator, "predict_proba", matrix)
    if isinstance(predicted, list):
        return np.column_stack([each[:, -1] for each in predicted])
    return predicted.reshape(len(predicted), -1)


def _tree_importance(estimator: Any) -> np.ndarray:
    if boosters.is_booster(estimator):
        return boosters.importance(estimator)
    if hasattr(estimator, "feature_importances_"):
        return np.asarray(estimator.feature_importances_)
    if hasattr(estimator, "_predictors"):  # HistGradientBoosting keeps its gains only in its trees
        nodes = np.concatenate([tree.nodes for trees in estimator._predictors for tree in trees])
        splits = nodes[nodes["is_leaf"] == 0]
        columns = np.arange(estimator.n_features_in_)
        if estimator.is_categorical_ is not None:  # its trees see those columns first
            columns = np.argsort(~estimator.is_categorical_, kind="stable")
        return np.bincount(columns[splits["feature_idx"]], splits["gain"], len(columns))
    raise HashlangError(
        f"{type(estimator).__name__} has neither coef_ nor feature_importances_. "
        "End the pipeline with a fitted linear model, naive Bayes or trees."
    )
