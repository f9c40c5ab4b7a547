"""Joining pairs into groups, where a rule may refuse a join so that no chain of pairs swallows everything."""

from collections.abc import Callable

import numpy as np

# Given the first members of two groups, and the size that they would have together.
Rule = Callable[[int, int, int], bool]


def grouped(count: int, pairs: np.ndarray, may_join: Rule = lambda first, second, size: True) -> np.ndarray:
    """For each of `count` members, the first member of its group. Pairs are taken in order.

    >>> grouped(5, np.array([[0, 1], [1, 2], [2, 3], [3, 4]]), lambda first, second, size: size <= 3).tolist()
    [0, 0, 0, 3, 3]
    """
    earlier: dict[int, int] = {}
    sizes: dict[int, int] = {}

    def first_of(member: int) -> int:
        while (above := earlier.get(member, member)) != member:
            earlier[member] = member = earlier.get(above, above)
        return member

    for pair in zip(*pairs[pairs[:, 0] != pairs[:, 1]].T.tolist(), strict=True):
        first, second = sorted(map(first_of, pair))
        size = sizes.get(first, 1) + sizes.get(second, 1)
        if first != second and may_join(first, second, size):
            earlier[second], sizes[first] = first, size
    firsts = np.arange(count)
    firsts[list(earlier)] = list(map(first_of, earlier))
    return firsts
