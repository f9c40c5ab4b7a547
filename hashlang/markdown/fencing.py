"""Putting fences around the code in a message. When in doubt, a line is left alone."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import Any

from hashlang.detector.detecting import MAX_SEGMENT_CHARACTERS, Detector
from hashlang.errors import HashlangError
from hashlang.markdown.blocks import Kind, Page, read_page
from hashlang.markdown.fences import is_notebook
from hashlang.markdown.markup import Markup
from hashlang.markdown.pairing import first_unpaired
from hashlang.markdown.vocabulary import vocabulary_for

# From a text to the start, end and tag of each stretch of code in it. The tag may be empty.
FindCode = Callable[[str], Iterable[tuple[int, int, str]]]

_MOST_PASSES = 8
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
    r"""`text` with its unfenced code fenced and tagged. Only whole lines are added, and a second call adds none.

    `fallback` is the tag for code without an answer. The other options are those of `detect`.

    >>> print(fence("Why is this slow?\nSELECT name FROM users WHERE age > 30;"))
    Why is this slow?
    ```sql
    SELECT name FROM users WHERE age > 30;
    ```
    """
    words = vocabulary_for(text, detector, highlighter, fallback, options)
    if len(text) > MAX_SEGMENT_CHARACTERS:
        raise HashlangError(f"Has more than {MAX_SEGMENT_CHARACTERS:,} characters. Split it.")

    def find_code(message: str) -> Iterator[tuple[int, int, str]]:
        for found in words.detector.segment(message, **options):
            if found.kind == "code":
                tag = words.tag_to_write(found.language, message[found.start : found.end], highlighter)
                yield found.start, found.end, tag or fallback or ""

    return fence_message(text, find_code)


def fence_message(text: str, find_code: FindCode) -> str:
    """A new fence changes how the lines around it read, so this goes on until nothing changes."""
    for _ in range(_MOST_PASSES):
        before, text = text, _add_fences(read_page(text), find_code)
        if text == before:
            break
    return text


def _add_fences(page: Page, find_code: FindCode) -> str:
    lines, ends = page.lines, page.line_ends
    written = [line + end for line, end in zip(lines, ends, strict=True)]
    insets = list(accumulate(range(len(lines)), lambda inset, at: page.insets.get(at, inset), initial=0))[1:]
    would_run = is_notebook(page)
    for first, end, tag in _unfenced_code(page, find_code):
        code, inset = lines[first:end], " " * insets[first]
        inset = inset if all(line.startswith(inset) or not line.strip(" \t") for line in code) else ""
        marker = inset + "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(code)))])
        line_end = ends[first] or ends[first - 1] or "\n"
        written[first] = marker + ("" if would_run else tag) + line_end + written[first]
        written[end - 1] += marker + ends[end - 1] if ends[end - 1] else line_end + marker
    return page.mark + "".join(written)


def _unfenced_code(page: Page, find_code: FindCode) -> Iterator[tuple[int, int, str]]:
    """The first line of each stretch, the one past its last, and its tag."""
    shown = list(_shown_lines(page))
    starts = accumulate((len(line) + 1 for _, line in shown), initial=0)
    index_at = {start: index for index, start in enumerate(starts)}
    found = [
        ([at for at, _ in shown[index_at[start] : index_at[stop]]], tag)
        for start, stop, tag in find_code("".join(f"{line}\n" for _, line in shown))
    ]
    everything = {at for at, _ in shown}
    prose = sorted(everything.difference([_MARKER], *(numbers for numbers, _ in found)))
    markup = Markup(page, _MARKER in everything, prose)
    fenced: set[int] = set()
    for numbers, tag in found:
        if _MARKER in numbers or markup.is_broken_by_fence(numbers):
            continue
        # Inside HTML a marker is only text, unless a new fence has taken that HTML's start.
        block = page.blocks[numbers[0]]
        if not block or block.kind not in _OPENS_TO_ITS_END or block.first == numbers[0] or block.first in fenced:
            fenced.update(numbers)
            yield numbers[0], numbers[-1] + 1, tag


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
