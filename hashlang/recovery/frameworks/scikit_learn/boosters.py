"""The Boosters of XGBoost and LightGBM, which lack scikit-learn's interface."""

import json
import re
from typing import Any

import numpy as np
from scipy.special import softmax

from hashlang.errors import HashlangError

_BINARY = re.compile(r"^objective=(?:binary|cross_entropy)\b", re.MULTILINE)


def is_booster(model: Any) -> bool:
    return is_xgboost(model) or hasattr(model, "num_model_per_iteration")


def is_xgboost(model: Any) -> bool:
    return hasattr(model, "save_raw")


def _learner(booster: Any) -> dict[str, Any]:
    try:
        booster.num_features()
    except ValueError as error:
        raise HashlangError("The Booster is not fitted. Give one that xgboost.train returned.") from error
    return json.loads(booster.save_config())["learner"]


def classes(booster: Any) -> range | None:
    if not is_xgboost(booster):
        count = 2 if _BINARY.search(booster.model_to_string(num_iteration=1)) else booster.num_model_per_iteration()
    elif (learner := _learner(booster))["objective"]["name"] in ("binary:logistic", "binary:hinge"):
        count = 2 * (int(learner["learner_model_param"]["num_target"]) == 1)
    else:
        count = int(learner["learner_model_param"]["num_class"])
    return range(count) if count > 1 else None


def gives_probabilities(classifier: Any) -> bool:
    return not is_xgboost(classifier) or _learner(classifier)["objective"]["name"] != "binary:hinge"


def linear_weights(model: Any) -> np.ndarray | None:
    """Outputs by columns, if this is XGBoost's gblinear. Its `coef_` has them in another order than its shape says."""
    booster = model.get_booster() if hasattr(model, "get_booster") else model
    if not is_xgboost(booster) or _learner(booster)["gradient_booster"]["name"] != "gblinear":
        return None
    weights = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["weights"]
    return np.reshape(weights, (booster.num_features() + 1, -1))[:-1].T.copy()


def importance(booster: Any) -> np.ndarray:
    if not is_xgboost(booster):
        return booster.feature_importance()
    names = booster.feature_names or map("f{}".format, range(booster.num_features()))
    gains = booster.get_score(importance_type="total_gain")
    return np.array([gains.get(name, 0.0) for name in names])


def predict(booster: Any, matrix: Any, as_margin: bool = False) -> np.ndarray:
    """Decision values if `as_margin`, else each class's probability, or the predictions of a regression."""
    if not is_xgboost(booster):
        outputs = booster.predict(matrix)
        return np.column_stack([1 - outputs, outputs]) if outputs.ndim == 1 and classes(booster) else outputs
    from xgboost import DMatrix

    count = len(classes(booster) or ())
    has_softmax = _learner(booster)["objective"]["name"].startswith("multi:")
    outputs = booster.predict(DMatrix(matrix), output_margin=as_margin or has_softmax, validate_features=False)
    if as_margin or not count:
        return outputs
    return softmax(outputs, axis=1) if has_softmax else np.column_stack([1 - outputs, outputs])
