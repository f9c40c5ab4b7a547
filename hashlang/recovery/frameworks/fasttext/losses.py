"""How each of fastText's losses turns the output matrix's scores into a score and a probability per label."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit, softmax


class Loss(NamedTuple):
    unit: str
    probabilities: Callable[[np.ndarray], np.ndarray]  # from rows by scores
    tolerance: float = 1e-3
    log_odds: Callable[[np.ndarray], np.ndarray] | None = None  # likewise, if a label's score is not linear


def loss_of(name: str, label_counts: np.ndarray) -> Loss:
    if name == "softmax":
        return Loss("logit", lambda scores: softmax(scores, axis=1))
    if name != "hs":
        return Loss("log-odds", expit, tolerance=0.01)  # its sigmoid is a coarse table
    turns = _huffman_turns(label_counts.tolist())

    def logarithms(scores: np.ndarray) -> np.ndarray:
        return (log_expit(scores) @ (turns > 0).T + log_expit(-scores) @ (turns < 0).T).clip(max=-1e-300)

    def log_odds(scores: np.ndarray) -> np.ndarray:
        return (logs := logarithms(scores)) - np.log(-np.expm1(logs))

    return Loss("log-odds", lambda scores: np.exp(logarithms(scores)), log_odds=log_odds)


def _huffman_turns(counts: list[float]) -> np.ndarray:
    """Labels by inner nodes: -1 or 1 where the label's path turns left or right. The counts are in falling order."""
    labels = len(counts)
    turns = np.zeros((labels, labels))  # the output matrix has a spare row
    below = [[label] for label in range(labels)]
    leaf, node = labels - 1, labels
    for parent in range(labels - 1):
        children = []
        for side in (-1, 1):
            takes_leaf = leaf >= 0 and (node == len(counts) or counts[leaf] < counts[node])
            children.append(leaf if takes_leaf else node)
            leaf, node = leaf - takes_leaf, node + (not takes_leaf)
            turns[below[children[-1]], parent] = side
        counts.append(sum(counts[child] for child in children))
        below.append([label for child in children for label in below[child]])
    return turns
