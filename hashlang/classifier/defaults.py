"""The settings that `HashedClassifier()`, `hashlang init --corpus` and `hashlang train` share."""

from typing import Any

FEATURIZER: dict[str, Any] = {"tokenizer": "text", "ngram": [1, 2], "lowercase": True, "subwords": [2, 3, 4, 5]}
HASH: dict[str, Any] = {"width": 2**20, "by": "hash", "seeds": [1]}
TRAIN: dict[str, Any] = {"model": "linear", "class_weight": "none", "linear": {"idf": True, "lambda_l2": 0.01}}

# As the sections of params.yaml.
PARAMS = {"featurizers": {"words": FEATURIZER}, "hash": HASH, "train": TRAIN}
