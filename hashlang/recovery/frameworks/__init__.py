"""One adapter per framework, imported only when its model is met."""

import os
from collections.abc import Iterable, Set
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from hashlang.errors import HashlangError, needs_extra
from hashlang.recovery.saved import load_model

if TYPE_CHECKING:
    from hashlang.recovery.model_reading import ModelReading

# From the package that defines a model's class to its adapter. Any other model is taken to be scikit-learn's.
ADAPTERS = {
    "fasttext": "hashlang.recovery.frameworks.fasttext",
    "hashlang": "hashlang.recovery.frameworks.hashed_classifier",
    "pyspark": "hashlang.recovery.frameworks.spark",
    "vowpalwabbit": "hashlang.recovery.frameworks.vowpal_wabbit",
}


class Adapter(Protocol):
    def read(self, model: Any, inputs: Any, watched: Set[str] = frozenset()) -> Iterable["ModelReading"]:
        """One reading, or for an ensemble several whose scores add up. No `watched` word is left out as too rare."""

    def read_one(self, model: Any, one_input: Any) -> Iterable["ModelReading"]:
        """The same for one input, which is to be explained."""


def adapter_for(pipeline: Any, model: Any = None) -> tuple[Adapter, Any]:
    """The adapter, and the model to give it: `pipeline`, followed by `model` if there is one."""
    if isinstance(pipeline, str | os.PathLike) and os.path.exists(pipeline):
        pipeline = load_model(Path(pipeline))
    packages = (kind.__module__.partition(".")[0] for kind in type(pipeline).__mro__)
    package = next((package for package in packages if package in ADAPTERS), None)
    if package is None:
        with needs_extra("workflow", "Reading a scikit-learn model"):
            from hashlang.recovery.frameworks import scikit_learn

        return scikit_learn, pipeline if model is None else scikit_learn.Pair(pipeline, model)
    if model is not None:
        raise HashlangError(f"A model of {package} does its own hashing. Give only that model and the inputs.")
    with needs_extra("words", f"Reading a model of {package}"):
        return import_module(ADAPTERS[package]), pipeline
