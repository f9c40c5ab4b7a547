"""Choosing a tag for each of a page's untagged fences, and writing it after the marker."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from hashlang.detector.detecting import Detector
from hashlang.detector.results import NOT_CODE, OTHER, Candidate, Detection, Reason
from hashlang.markdown.context import PageContext, Weighing
from hashlang.markdown.dialects import TooComplex
from hashlang.markdown.fences import Fence, NotMarkdown, find_fences
from hashlang.markdown.options import TAG_MIN_CONFIDENCE
from hashlang.markdown.pairing import Unpaired
from hashlang.markdown.vocabulary import DRAWN, SHELLS, only_resembles, vocabulary_for, vocabulary_of

CANDIDATES = 20  # context never lifts a less likely one to the top
_PROMPT = re.compile(r"\s*(?:\([\w.-]+\) (?:\S+ )?)?[$%] +[\w./~]", re.ASCII)
# Besides Unix shells: languages that have prompts, or comments that look like one.
_MAY_OPEN_WITH_PROMPT = {"PowerShell", "Erlang", "MATLAB", "Oz", "PostScript", "Prolog", "TeX"}


class Skipped(StrEnum):
    PROSE = "not code"
    UNSURE = "unsure"
    EMPTY = "empty"
    BINARY = "binary"
    NO_GRAMMAR = "unknown to the highlighter"
    DIAGRAM = "would be drawn"
    CELL = "would become a cell"


class Choice(NamedTuple):
    fence: Fence
    tag: str | None
    skipped: Skipped | None
    guess: Candidate | None


class Tagger:
    weighing = Weighing()

    def __init__(
        self, detector: Detector, highlighter: str | None = None, min_confidence: float | None = None, **options: Any
    ) -> None:
        self._detector, self._highlighter = detector, highlighter
        self._options: dict[str, Any] = options | {"top": CANDIDATES}
        self._min_confidence = TAG_MIN_CONFIDENCE if min_confidence is None else min_confidence
        self._words = vocabulary_of(detector)
        # Shell, data formats and output appear on any page, so a page says nothing about them.
        programming = {name for name, about in self._words.described.items() if about["type"] == "programming"}
        self._movable = programming - SHELLS - {NOT_CODE}

    def choose(self, fences: list[Fence]) -> list[Choice]:
        """New tags become context until no more follow, so that a second run finds nothing to add."""
        untagged = [fence for fence in fences if not fence.info]
        # Copies of a fence do not vouch for each other.
        distinct = list({fence.code: fence for fence in untagged if not fence.would_run}.values())
        found = self._detector.detect_many((fence.code for fence in distinct), min_confidence=0, **self._options)
        candidates = [detection.candidates for detection in found]
        context = PageContext(candidates, self._detector.languages, self._movable, self.weighing)
        known = {(fence.code, self._words.language_of(fence.info)) for fence in fences if fence.info}
        choices: dict[str, Choice] = {}
        pending = list(range(len(distinct)))
        while pending:
            guesses = context.best_guesses(pending, (language for _, language in known if language))
            made = [self._decide(distinct[at], found[at], guess) for at, guess in zip(pending, guesses, strict=True)]
            choices |= {choice.fence.code: choice for choice in made}
            tagged = [(fence.code, self._words.language_of(tag)) for fence, tag, _, _ in made if tag]
            known.update(tagged)
            pending = [at for at, choice in zip(pending, made, strict=True) if tagged and not choice.tag]
        return [
            Choice(fence, None, Skipped.CELL, None) if fence.would_run else choices[fence.code]._replace(fence=fence)
            for fence in untagged
        ]

    def _decide(self, fence: Fence, alone: Detection, guess: Candidate) -> Choice:
        if alone.reason not in (Reason.OK, Reason.UNSURE):
            return Choice(fence, None, Skipped[alone.reason.name], guess if alone.candidates else None)
        language, probability = guess
        if probability < self._min_confidence or self._is_no_answer(language, fence.code):
            return Choice(fence, None, Skipped.UNSURE, guess)
        if language in DRAWN:
            return Choice(fence, None, Skipped.DIAGRAM, guess)
        tag = self._words.tag_of(language, self._highlighter)
        return Choice(fence, tag, None if tag else Skipped.NO_GRAMMAR, guess)

    def _is_no_answer(self, language: str, code: str) -> bool:
        if language.casefold() == NOT_CODE.casefold() or language == OTHER or only_resembles(language, code):
            return True
        # After a shell prompt, another language is only a command's argument or output.
        suits_prompt = language in SHELLS or language in _MAY_OPEN_WITH_PROMPT
        return not suits_prompt and bool(_PROMPT.match(code))


def with_tags(text: str, choices: Iterable[Choice], fallback: str | None = None) -> str:
    pieces, done = [], 0
    for fence, chosen, _, _ in choices:
        if not fence.would_run:
            pieces += [text[done : fence.end_of_marker], chosen or fallback or ""]
            done = fence.end_of_marker
    return "".join(pieces) + text[done:]


def tag(
    text: str,
    *,
    detector: Detector | None = None,
    highlighter: str | None = None,
    fallback: str | None = None,
    mdx: bool = False,
    **options: Any,
) -> str:
    r"""Markdown with a tag on each bare fence whose language is sure. The options are those of `fence`.

    A text whose fences do not pair up comes back as it is.

    >>> tag("```\nSELECT name FROM users WHERE age > 30;\n```").split()[0]
    '```sql'
    """
    words = vocabulary_for(text, detector, highlighter, fallback, options)
    try:
        fences = find_fences(text, mdx)
    except (Unpaired, NotMarkdown, TooComplex):
        return text
    return with_tags(text, Tagger(words.detector, highlighter, **options).choose(fences), fallback)
