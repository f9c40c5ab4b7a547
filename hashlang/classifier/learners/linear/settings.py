"""Mistakes in the linear learner's settings."""

from collections.abc import Mapping
from typing import Any

from hashlang.rules import FLAG, number, whole
from hashlang.settings import BadKey, UnknownKey

_RULES = {"num_iterations": whole(1), "lambda_l2": number(0), "early_stopping_round": whole(0), "idf": FLAG}


def check(settings: Mapping[str, Any], has_validation: bool) -> None:
    for key, value in settings.items():
        if key not in _RULES:
            raise UnknownKey(str(key), list(_RULES))
        if not _RULES[key].holds(value):
            raise BadKey(key, f"is {value!r}. Give {_RULES[key].wanted}.")
    if settings.get("early_stopping_round") and not has_validation:
        raise BadKey("early_stopping_round", "needs validation data. Set split.validation_share.")
