"""From a text to its runs of prose and of code."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np

from hashlang.detector.results import NOT_CODE
from hashlang.detector.segmenting.blocks import find_blocks
from hashlang.detector.segmenting.kinds import chance_of_prose, change_costs, code_lines, may_be_a_file
from hashlang.detector.segmenting.languages import (
    Scorer,
    are_unsure,
    likeliest_cuts,
    output_pieces,
    statement_starts,
    sure_cuts,
    without_short_parts,
)
from hashlang.detector.segmenting.lines import Line, line_bag, lines_of
from hashlang.detector.segmenting.settings import CODE, LINE_COLUMNS, Segmenting, lacking_in
from hashlang.manifest import StoredModel

_BATCH = 1024


class Run(NamedTuple):
    start: int
    end: int
    is_code: bool
    content: tuple[int, int]  # what to name: without a fence's markers, and nothing of a program's output
    confidence: float = 0.0  # in its being prose


class Evidence(NamedTuple):
    """What the weights and patterns say of each line by itself."""

    columns: np.ndarray  # lines by LINE_COLUMNS
    leads: np.ndarray  # of the best language over prose
    begins_output: np.ndarray


def _stretches(is_code: Sequence[bool], fence_of: Sequence[int]) -> list[tuple[int, int]]:
    """The first line and the end of each fence, and of each longest run of prose or code between them."""
    kinds = [(code or fence >= 0, fence) for code, fence in zip(is_code, fence_of, strict=True)]
    return list(pairwise([0, *(at for at in range(1, len(kinds)) if kinds[at] != kinds[at - 1]), len(kinds)]))


class Segmenter:
    def __init__(self, model: Any, stored: StoredModel) -> None:
        """`model` is a `SparseModel` whose last columns tell code from prose."""
        manifest = stored.settings
        self.model, self.settings = model, Segmenting(**manifest["segmenting"] | lacking_in(stored.version))
        languages, names = manifest["languages"], manifest["names"]
        self._output = re.compile("|".join(self.settings.outputs))
        self._markup = re.compile("|".join(self.settings.markups))
        self._prose = languages.index(NOT_CODE)
        self._is_prose = np.array([names.get(name, {}).get("type") == "prose" for name in languages])
        parents = (names.get(name, {}).get("parent") or name for name in languages)
        label_of = {name: label for label, name in enumerate(languages)}
        self._families = [label_of.get(parent, label) for label, parent in enumerate(parents)]

    def runs(self, text: str) -> list[Run]:
        lines = lines_of(text)
        return list(self.runs_of(lines, self.evidence(lines), self.scorer(lines))) if lines else []

    def evidence(self, lines: Sequence[Line]) -> Evidence:
        labels, columns, leads = len(self.model.bias), np.zeros((len(lines), len(LINE_COLUMNS))), np.zeros(len(lines))
        for first in range(0, len(lines), _BATCH):
            batch = slice(first, first + _BATCH)
            totals = self.model.weights.add_up(
                [line_bag(*line[2:4], self.settings.line_characters) for line in lines[batch]]
            )
            own, sizes = totals[:, labels:-1], totals[:, -1:]
            columns[batch, : own.shape[1]] = own * self.model.step / np.sqrt(sizes)
            logits = totals[:, :labels] * self.model.scale(sizes) + self.model.bias
            leads[batch] = logits[:, ~self._is_prose].max(axis=1) - logits[:, self._is_prose].max(axis=1)
        is_output = [bool(self._output.match(line.content, 0, self.settings.output_characters)) for line in lines]
        return Evidence(columns, leads, np.array(is_output))

    def scorer(self, lines: Sequence[Line]) -> Scorer:
        def score(ranges: list[tuple[int, int]]) -> np.ndarray:
            texts = ("".join([f"{line.indent}{line.content}\n" for line in lines[a:b]]) for a, b in ranges)
            return self.model.plain_logits(texts)

        return score

    def runs_of(self, lines: Sequence[Line], evidence: Evidence, score: Scorer) -> Iterator[Run]:
        settings = self.settings
        own_scores, looks_like_code = self._scores(lines, evidence)
        scores, held, fence_of = own_scores.copy(), [False] * len(lines), [-1] * len(lines)
        # A fence is code, but says nothing about its neighbours.
        score_in = {"fence": 0.0, "code": math.inf, "prose": -settings.most_per_line}
        for first, last, kind in find_blocks(lines, looks_like_code, settings):
            for number in range(first, last + 1):
                held[number], scores[number] = number > first, score_in[kind]
                fence_of[number] = first if kind == "fence" else -1

        is_code = code_lines(scores, change_costs(lines, evidence.columns * settings.line_gain, settings))
        has_fence = max(fence_of) >= 0
        is_file = not has_fence and may_be_a_file(lines, scores, is_code, settings)
        if is_file and self._is_whole(lines, held, looks_like_code, evidence, score):
            yield Run(lines[0].start, lines[-1].end, True, (lines[0].start, lines[-1].end))
            return

        # Without a fence only the first run is in doubt, as the others have paid for the change from prose.
        counted, least = (own_scores, settings.least_beside_fence) if has_fence else (scores, settings.least_evidence)
        for first, end in _stretches(is_code, fence_of)[: None if has_fence else 1]:
            if is_code[first] and sum(counted[first:end]) < least:
                is_code[first:end], scores[first:end] = [False] * (end - first), [0.0] * (end - first)

        for first, end in _stretches(is_code, fence_of):
            span = lines[first].start, lines[end - 1].end
            if fence_of[first] >= 0:
                yield Run(*span, True, (lines[first].end, lines[end - 1].start))
            elif not is_code[first]:
                yield Run(*span, False, span, chance_of_prose(scores[first:end]))
            elif lines[first].content.startswith(tuple(settings.prompts)):
                yield Run(*span, True, span)
            else:
                yield from self._split(lines, held, evidence.begins_output, first, end, score)

    def _scores(self, lines: Sequence[Line], evidence: Evidence) -> tuple[list[float], list[bool]]:
        """Each line's own score for being code, and whether it looks like code."""
        settings, comments = self.settings, tuple(self.settings.comments)
        raw = evidence.columns[:, CODE] * settings.line_gain + evidence.leads * settings.language_gain
        raw = raw + settings.line_bias + evidence.begins_output * settings.output_bonus
        scores = raw.clip(-settings.most_per_line, settings.most_per_line).tolist()
        looks_like_code = [False] * len(lines)
        for number, line in enumerate(lines):
            if not line.content:
                scores[number] = 0.0
            elif self._is_markup(line, follows_code=number > 0 and looks_like_code[number - 1]):
                scores[number] = min(scores[number], settings.most_for_markup)
            elif line.content.startswith(comments):
                scores[number] = max(scores[number], settings.least_for_comment)
            else:
                looks_like_code[number] = scores[number] > 0
        return scores, looks_like_code

    def _is_markup(self, line: Line, follows_code: bool) -> bool:
        """Straight after code, a table is that code's output."""
        if line.indent or follows_code and not line.after_blank:
            return False
        return bool(self._markup.match(line.content, 0, self.settings.output_characters))

    def _is_whole(
        self, lines: Sequence[Line], held: list[bool], looks_like_code: list[bool], evidence: Evidence, score: Scorer
    ) -> bool:
        """A text without words is in one language, unless it has output or another follows on sure code."""
        settings = self.settings
        starts = statement_starts(lines, held, 0, len(lines), tuple(settings.comments))
        if (
            evidence.begins_output[starts].any()
            or self._unsure([(0, len(lines))], score, settings.least_own_language)[0]
        ):
            return False
        parts = list(pairwise(self._cuts(lines, [*starts, len(lines)], score)))
        # Many languages share their comments, so those make no part of their own.
        is_plain = [code and not inside for code, inside in zip(looks_like_code, held, strict=True)]
        if len(parts) == 1 or any(sum(is_plain[a:b]) < settings.fewest_lines for a, b in parts):
            return True
        return any(self._unsure(parts[:-1], score, settings.least_to_cut_a_file))

    def _split(
        self, lines: Sequence[Line], held: list[bool], begins_output: np.ndarray, first: int, end: int, score: Scorer
    ) -> Iterator[Run]:
        comments = tuple(self.settings.comments)
        starts = statement_starts(lines, held, first, end, comments)
        pieces = list(output_pieces(lines, starts, begins_output))
        parts: list[tuple[int, int, bool]] = []  # each one's lines, and whether it is output
        for (start, is_output), (past, _) in pairwise([*pieces, (end, False)]):
            own = starts if len(pieces) == 1 or is_output else statement_starts(lines, held, start, past, comments)
            cuts = [start, past] if is_output else self._cuts(lines, [*own, past], score)
            parts += [(a, b, is_output) for a, b in pairwise(cuts)]

        # Traces and logs have many lines that no pattern knows, so neighbours without a language are one output.
        least, ranges = self.settings.least_own_language, [part[:2] for part in parts]
        unsure = self._unsure(ranges, score, least) if len(parts) > 1 else [False]
        for joins, group in groupby(zip(parts, unsure, strict=True), lambda pair: pair[0][2] or pair[1]):
            own_parts = [part for part, _ in group]
            if joins and len(own_parts) > 1:
                own_parts = [(own_parts[0][0], own_parts[-1][1], True)]
            for a, b, is_output in own_parts:
                span = lines[a].start, lines[b - 1].end
                yield Run(*span, True, (0, 0) if is_output else span)

    def _unsure(self, ranges: list[tuple[int, int]], score: Scorer, least: float) -> list[bool]:
        return are_unsure(ranges, score, self.model.bias, self._prose, least)

    def _cuts(self, lines: Sequence[Line], bounds: list[int], score: Scorer) -> list[int]:
        if len(bounds) == 2:
            return bounds
        cuts = likeliest_cuts(lines, bounds, score, self.model.bias, self.settings)
        cuts = without_short_parts(cuts, self.settings.fewest_lines)
        return sure_cuts(cuts, score, self.model.bias, self._families, self._prose, self.settings)
