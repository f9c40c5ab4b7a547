"""Putting fences around the code in a message. When in doubt, a line is left alone."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from hashlang.detector.detecting import MAX_SEGMENT_CHARACTERS, Detector
from hashlang.errors import HashlangError
from hashlang.markdown.blocks import CHARACTERS_PER_STEP, Kind, Page, read_page
from hashlang.markdown.dialects import TooComplex
from hashlang.markdown.fences import is_notebook
from hashlang.markdown.markup import Markup
from hashlang.markdown.pairing import first_unpaired
from hashlang.markdown.vocabulary import Vocabulary, vocabulary_for

_MOST_PASSES = 8
_MOST_WORK = 25_000  # steps after which no further pass begins
_MARKER = -1  # in place of a line's number
_OPENS_TO_ITS_END = (Kind.HTML, Kind.RAW_HTML, Kind.HIDDEN, Kind.METADATA)


def fence(
    text: str,
    *,
    detector: Detector | None = None,
    highlighter: str | None = None,
    fallback: str | None = None,
    **options: Any,
) -> str:
    r"""Put a tagged fence around each piece of code that has none.

    Only whole lines are added, and a second call adds none. A text that nests too deeply, or has far too many lines
    for its size, comes back as it is.

    Args:
        text: A message or Markdown page of at most 2,000,000 characters.
        detector: A detector to use in place of the shipped one.
        highlighter: Write only tags that this one knows: `highlight.js`, `shiki`, `prism` or `pygments`.
        fallback: The tag for code whose language is unsure. By default it gets none.
        **options: `only`, `exclude` and `min_confidence`, as for `detect`.

    Returns:
        The text with the new fences.

    Raises:
        HashlangError: An option is wrong, or the text is too long.

    Examples:
        >>> print(fence("Why is this slow?\nSELECT name FROM users WHERE age > 30;"))
        Why is this slow?
        ```sql
        SELECT name FROM users WHERE age > 30;
        ```
    """
    words = vocabulary_for(text, detector, highlighter, fallback, options)
    try:
        return fence_message(text, CodeFinder(words, highlighter, fallback, options))
    except TooComplex:
        return text


class CodeFinder(NamedTuple):
    """What a detector says of a text. A tag may be empty."""

    words: Vocabulary
    highlighter: str | None
    fallback: str | None
    options: dict[str, Any]

    def stretches(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and tag of each stretch of code."""
        for found in self.words.detector.segment(text, **self.options):
            if found.kind == "code":
                yield found.start, found.end, self._tag(found.language, text[found.start : found.end])

    def tag_of(self, code: str) -> str:
        return self._tag(self.words.detector.detect(code, **self.options).language, code)

    def _tag(self, language: str | None, code: str) -> str:
        return self.words.tag_to_write(language, code, self.highlighter) or self.fallback or ""


def fence_message(text: str, finder: CodeFinder) -> str:
    """A new fence changes how the lines around it read, so this goes on until nothing changes or time is up."""
    if len(text) > MAX_SEGMENT_CHARACTERS:
        raise HashlangError(f"Has more than {MAX_SEGMENT_CHARACTERS:,} characters. Split it.")
    work = 0
    for number in range(_MOST_PASSES):
        page = read_page(text)
        before, text = text, _add_fences(page, finder)
        work += page.steps + len(text) // CHARACTERS_PER_STEP
        if text == before or work > _MOST_WORK:
            break
        if not number and _is_a_file_with_markers(page, before, finder):
            return before
    return text


def _is_a_file_with_markers(page: Page, text: str, finder: CodeFinder) -> bool:
    """What reads as a fence in Markdown may lie in a source file's docstring."""
    stretches = list(finder.stretches(text)) if page.fences() else []
    return len(stretches) == 1 and not (text[: stretches[0][0]] + text[stretches[0][1] :]).strip(" \t\r\n")


def _add_fences(page: Page, finder: CodeFinder) -> str:
    lines, ends = page.lines, page.line_ends
    written = [line + end for line, end in zip(lines, ends, strict=True)]
    insets = list(accumulate(range(len(lines)), lambda inset, at: page.insets.get(at, inset), initial=0))[1:]
    would_run = is_notebook(page)
    for first, end, tag in _unfenced_code(page, finder):
        code, inset = lines[first:end], " " * insets[first]
        inset = inset if all(line.expandtabs(4).startswith(inset) or not line.strip(" \t") for line in code) else ""
        marker = inset + "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(code)))])
        line_end = ends[first] or ends[first - 1] or "\n"
        written[first] = marker + ("" if would_run else tag) + line_end + written[first]
        written[end - 1] += marker + ends[end - 1] if ends[end - 1] else line_end + marker
    return page.mark + "".join(written)


def _unfenced_code(page: Page, finder: CodeFinder) -> Iterator[tuple[int, int, str]]:
    """The first line of each stretch, the one past its last, and its tag."""
    shown = list(_shown_lines(page))
    starts = accumulate((len(line) + 1 for _, line in shown), initial=0)
    index_at = {start: index for index, start in enumerate(starts)}
    found = [
        ([at for at, _ in shown[index_at[start] : index_at[stop]]], tag)
        for start, stop, tag in finder.stretches("".join(f"{line}\n" for _, line in shown))
    ]
    everything = {at for at, _ in shown}
    prose = sorted(everything.difference([_MARKER], *(numbers for numbers, _ in found)))
    markup = Markup(page, _MARKER in everything, prose)
    fenced: set[int] = set()
    for whole, tag in found:
        for numbers in () if _MARKER in whole else markup.without_own_html(whole):
            first, end, block = numbers[0], numbers[-1] + 1, page.blocks[numbers[0]]
            # Inside HTML a marker is only text, unless a new fence has taken that HTML's start.
            is_in_html = (
                block and block.kind in _OPENS_TO_ITS_END and block.first != first and block.first not in fenced
            )
            if not is_in_html and not markup.is_broken_by_fence(numbers):
                fenced.update(numbers)
                yield first, end, tag if numbers == whole else finder.tag_of("\n".join(page.lines[first:end]))


def _shown_lines(page: Page) -> Iterator[tuple[int, str]]:
    """What the detector gets, by line number. An empty fence stands for each that there is, and for front matter."""
    unpaired = first_unpaired(page)
    doubtful = unpaired.line - 1 if unpaired else len(page.lines)
    for at, (line, block) in enumerate(zip(page.lines[:doubtful], page.blocks, strict=False)):
        # Without a blank line after it, what looks like front matter may be the first of several YAML documents.
        is_matter = block and block.kind == Kind.METADATA and not any(page.lines[block.end : block.end + 1])
        if not (block and (block.kind == Kind.FENCE or is_matter)):
            yield at, line
        elif at == block.first:
            yield from [(_MARKER, "```")] * 2
