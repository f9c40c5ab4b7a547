"""Where one language gives way to another inside a run of code."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from hashlang.detector.segmenting.lines import Line
from hashlang.detector.segmenting.settings import Segmenting

# From ranges of lines to their logits by language, without the bias.
Scorer = Callable[[list[tuple[int, int]]], np.ndarray]
_BATCH = 512
_BRACKET = re.compile(r"[][(){}]")


def statement_starts(lines: Sequence[Line], held: Sequence[bool], first: int, end: int, comments: tuple) -> list[int]:
    """The lines at which a language may begin: not indented, outside blocks and brackets, and with their comments."""
    margin = min(len(lines[number].indent) for number in range(first, end))
    inside, opened = [0] * (end - first + 1), []
    for number in range(first, end):
        for bracket in _BRACKET.findall(lines[number].content):
            if bracket in "([{":
                opened.append(number)
            elif opened:  # a bracket that is never closed holds nothing together
                inside[opened.pop() + 1 - first] += 1
                inside[number + 1 - first] -= 1
    starts, depth = [first], 0
    only_comments = lines[first].content.startswith(comments)
    for number in range(first + 1, end):
        line = lines[number]
        depth += inside[number - first]
        if not (depth or held[number] or only_comments or len(line.indent) > margin):
            starts.append(number)
            only_comments = True
        only_comments = only_comments and line.content.startswith(comments)
    return starts[:-1] if only_comments and len(starts) > 1 else starts


def output_pieces(lines: Sequence[Line], starts: list[int], begins_output: np.ndarray) -> Iterator[tuple[int, bool]]:
    """Where code gives way to a trace or log and back, and whether that is output, which lasts to a blank line."""
    was_output = None
    for start in starts:
        is_output = bool(begins_output[start] or (was_output and not lines[start].after_blank))
        if is_output != was_output:
            yield start, is_output
        was_output = is_output


def _scored(ranges: list[tuple[int, int]], score: Scorer) -> Iterator[np.ndarray]:
    for first in range(0, len(ranges), _BATCH):
        yield from score(ranges[first : first + _BATCH])


def likeliest_cuts(
    lines: Sequence[Line], bounds: list[int], score: Scorer, bias: np.ndarray, settings: Segmenting
) -> list[int]:
    """Of the statements' `bounds`, the outer two and those where the best path changes its language."""
    best = bias.astype(float)
    began = np.zeros(len(bias), np.intp)  # the statement at which each language's best path entered it
    entries = []  # the same for the best path of all, after each statement
    for number, logits in enumerate(_scored(list(pairwise(bounds)), score)):
        if number:
            cost = settings.split_cost_at_blank if lines[bounds[number]].after_blank else settings.split_cost
            entering = bias + (best.max() - cost)
            began[entering > best] = number
            np.maximum(best, entering, out=best)
        best += np.maximum(logits - logits.max(), -settings.most_per_statement)
        entries.append(int(began[best.argmax()]))
    cuts = [len(entries)]
    while cuts[-1]:
        cuts.append(entries[cuts[-1] - 1])
    return [bounds[number] for number in reversed(cuts)]


def without_short_parts(cuts: list[int], fewest_lines: int) -> list[int]:
    """A short part joins the one before it, or the next if it is the first.

    >>> without_short_parts([0, 1, 5, 6, 9, 10], 2)
    [0, 6, 10]
    """
    inner = (cut for cut, after in pairwise(cuts[1:]) if min(cut - cuts[0], after - cut) >= fewest_lines)
    return [cuts[0], *inner, cuts[-1]]


def are_unsure(ranges: list[tuple[int, int]], score: Scorer, bias: np.ndarray, prose: int, least: float) -> list[bool]:
    """For each range, whether no language but Text reaches the probability `least`."""
    logits = (plain + bias for plain in _scored(ranges, score))
    odds = (np.exp(each - each.max()) for each in logits)
    return [bool(np.delete(each, prose).max() < least * each.sum()) for each in odds]


def sure_cuts(
    cuts: list[int], score: Scorer, bias: np.ndarray, families: Sequence[int], prose: int, settings: Segmenting
) -> list[int]:
    """Those between pieces that clearly differ, each read as a whole. Code inside another language is part of it."""
    if len(cuts) == 2:
        return cuts
    kept: list[tuple[int, int]] = []  # each piece's first line and family
    before, least = bias, settings.split_margin + settings.split_margin_per_line * (cuts[-1] - cuts[0])
    for start, plain in zip(cuts, _scored(list(pairwise(cuts)), score), strict=False):
        logits = plain + bias
        ours, theirs = logits.argmax(), before.argmax()
        margin = min(logits[ours] - logits[theirs], before[theirs] - before[ours])
        if len(kept) > 1 and kept[-2][1] == families[ours] != prose != kept[-1][1]:
            kept.pop()
        elif not kept or (families[ours] != kept[-1][1] and margin >= least):
            kept.append((start, families[ours]))
        before = logits
    return [*(start for start, _ in kept), cuts[-1]]
