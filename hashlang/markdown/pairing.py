"""Whether a page's fences pair up as its author meant. To markdown-it, any text is valid."""

import re
from collections.abc import Iterator

from hashlang.errors import HashlangError
from hashlang.markdown.blocks import Block, Kind, Page

_MARKER = re.compile(r"(`{3,}+|~{3,}+)([^`]*)$")
_AFTER_TEXT = re.compile(r"(?:[^`]|`{1,2}+(?!`))*+(`{3,}+)([\w+#-]*+)$", re.ASCII)
_OPENING = re.compile(r"^ {0,3}(`++|~++)[^`~\n]++\n", re.MULTILINE)
_NEVER_MARKDOWN = (Kind.METADATA, Kind.HIDDEN, Kind.RAW_HTML)


class Unpaired(HashlangError):
    def __init__(self, line: int, problem: str) -> None:
        """`line` counts from 1, and is the first that is in doubt."""
        super().__init__(f"The fences do not pair up, so the page is left alone: line {line} {problem}.")
        self.line, self.problem = line, problem


def first_unpaired(page: Page) -> Unpaired | None:
    line, problem = min((*_misplaced(page), *_misshapen(page)), key=lambda each: each[0], default=(0, ""))
    return Unpaired(line + 1, problem) if problem else None


def _bare(line: str) -> str:
    return line.lstrip(" \t>").rstrip(" \t")


def _misplaced(page: Page) -> Iterator[tuple[int, str]]:
    """A marker where none can be, as in HTML or after other text, whose partner then opens a fence."""
    stray: tuple[int, str] | None = None
    for at, (line, block) in enumerate(zip(page.lines, page.blocks, strict=True)):
        if "```" not in line and "~~~" not in line or block and block.kind in _NEVER_MARKDOWN:
            continue
        if block and block.kind == Kind.FENCE:
            if at == block.first:
                if stray and not block.info and block.marker.startswith(stray[1]):
                    yield stray[0], f"has a misplaced marker, which line {at + 1} may close"
                stray = None
            if at in (block.first, block.end - 1) or block.marker not in line:
                continue
        if found := _MARKER.match(_bare(line)) or _AFTER_TEXT.match(_bare(line)):
            stray = None if stray and not found[2] else (at, found[1])


def _misshapen(page: Page) -> Iterator[tuple[int, str]]:
    before = None
    for fence in page.fences():
        if fence.content.count("\n") != fence.end - fence.first - 2:
            where = "" if fence.end == len(page.lines) else " inside its list, quote or block"
            yield fence.first, f"opens a fence that is never closed{where}"
        elif fence.marker in _OPENING.findall(fence.content):
            yield fence.first, "opens a fence inside which another opens"
        elif _is_inside_out(page, fence, before):
            yield fence.first, "looks like the end of a fence, but would open one"
        before = fence


def _is_inside_out(page: Page, fence: Block, before: Block | None) -> bool:
    """After a lost marker, the rest pair up the wrong way: they hug the text outside and not the text inside."""
    above = _bare(page.lines[fence.first - 1]) if fence.first else ""
    if fence.info or fence.content[:1] not in ("", "\n") or not above or above.endswith(":"):
        return False
    hugs_before = before is not None and before.end < fence.first and bool(_bare(page.lines[before.end]))
    return hugs_before and fence.content[-2:] in ("", "\n\n") or fence.marker in fence.content
