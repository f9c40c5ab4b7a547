"""Which lines are code: the best path through their scores, with a cost for each change."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np

from hashlang.detector.segmenting.lines import Line
from hashlang.detector.segmenting.settings import AFTER, BEFORE, FIRST, LAST, Segmenting


def plain_costs(lines: Sequence[Line], settings: Segmenting) -> np.ndarray:
    """Per line, what it costs that code begins there, and that prose does, whatever the lines say."""
    margin = len(lines[0].indent)
    costs = [settings.change_cost_at_blank if line.after_blank else settings.change_cost for line in lines]
    return np.array(
        [
            (cost, cost + settings.indented_prose_cost * (len(line.indent) > margin))
            for line, cost in zip(lines, costs, strict=True)
        ],
        float,
    )


def change_costs(lines: Sequence[Line], columns: np.ndarray, settings: Segmenting) -> list[list[float]]:
    """A change is cheaper after a line such as "It prints:", and dearer after one that opens a bracket."""
    costs = plain_costs(lines, settings)
    costs[1:, 0] -= columns[:-1, BEFORE] + columns[1:, FIRST]
    costs[1:, 1] -= columns[:-1, LAST] + columns[1:, AFTER]
    return np.maximum(costs, 0).tolist()


def code_lines(scores: Sequence[float], costs: Sequence[Sequence[float]]) -> list[bool]:
    """`scores` speak for code. An infinite one makes its line code."""
    leads = []  # of the best path that ends in code over the best that ends in prose, before each line
    lead = 0.0
    for score, (into_code, into_prose) in zip(scores, costs, strict=True):
        leads.append(lead)
        lead = min(max(lead, -into_code), into_prose) + score

    is_code = [lead > 0]
    for number in range(len(scores) - 1, 0, -1):
        into_code, into_prose = costs[number]
        is_code.append(leads[number] > (-into_code if is_code[-1] else into_prose))
    return is_code[::-1]


def may_be_a_file(
    lines: Sequence[Line], scores: Sequence[float], is_code: Sequence[bool], settings: Segmenting
) -> bool:
    """A message has words before or after its code. In a source file, a few lines among the code only read so."""
    if not any(is_code) or sum(compress(scores, is_code)) < settings.least_evidence:
        return False
    first, past = is_code.index(True), len(is_code) - is_code[::-1].index(True)
    are_words = (not code and any(map(str.isalpha, line.content)) for line, code in zip(lines, is_code, strict=True))
    doubts = [max(-score, 0.0) * is_words for score, is_words in zip(scores, are_words, strict=True)]
    at_edges = sum(doubts[:first]) + sum(doubts[past:])
    return at_edges < settings.least_evidence and sum(doubts) < settings.prose_per_line * sum(is_code)


def chance_of_prose(scores: Sequence[float]) -> float:
    return 1 / (1 + math.exp(sum(scores) / len(scores)))
