"""Which code reads which kind of model."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol

import numpy as np

from hashlang.detector.format_1.dense import DenseModel
from hashlang.detector.manifest_rules import check_linear
from hashlang.detector.model.sparse import SparseModel
from hashlang.errors import HashlangError, needs_extra
from hashlang.manifest import StoredModel


class Model(Protocol):
    """A kind that reads only parts of a text also has `parts_read(text)`, which gives their starts and ends."""

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        """Texts by languages."""

    def evidence(self, text: str, answer: int, rival: int) -> tuple[np.ndarray, np.ndarray]:
        """Features' starts and ends in `text`, and how much each speaks for `answer` against `rival`."""


def open_model(stored: StoredModel) -> Model:
    kind = stored.settings["kind"]
    if kind == "linear":
        check_linear(stored)
        return SparseModel(stored)
    if kind == "dense":
        return DenseModel(stored)
    # By name, so that neither a start nor the detector's stages depend on the workflow.
    storing = import_module("hashlang.classifier.storing")
    if kind not in storing.KINDS:
        raise HashlangError(
            f"The model is of the kind {kind!r} in format {stored.version}, which this hashlang does not know. "
            "Upgrade hashlang."
        )
    with needs_extra("classifier", f"A model of the kind {kind}"):
        return storing.restore(stored)
