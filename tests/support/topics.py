"""A small model whose labels are topics and not languages."""

import numpy as np

from hashlang.detector.detecting import shipped_names
from hashlang.detector.model.sparse import store_sparse
from hashlang.detector.names import Names


def save_topic_model(folder):
    """Its weights are random. One topic is called Go, like the language."""
    labels = ["Business", "Go", "Science", "Sports"]
    names = Names(labels, shipped_names())
    weights = np.random.default_rng(0).integers(-20, 20, (256, len(labels)), np.int8)
    fitted = {"step": 0.1, "sharpness": [[1, 1]], "bias": [0] * len(labels), "min_confidence": 0.5}
    store_sparse(weights, labels, fitted | {"names": {label: names.describe(label) for label in labels}}).save(folder)
    return folder
