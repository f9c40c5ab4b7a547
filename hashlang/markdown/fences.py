"""A page's fences, with the places where their tags go."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from hashlang.errors import HashlangError
from hashlang.markdown.blocks import Block, Kind, Page, read_page
from hashlang.markdown.dialects import TooComplex
from hashlang.markdown.pairing import first_unpaired

MAX_FENCES = 20_000  # as many take about two seconds
_MARKER_LINE = re.compile(r"(?:```|~~~)[^\r\n]*")
# How Jupytext and Livebook mark their pages.
_NOTEBOOK_SIGNS = {
    Kind.METADATA: re.compile(r"""[ \t]*["']?jupyte(?:r|xt)["']?:[ \t]*(?:\{|$)"""),
    Kind.HIDDEN: re.compile(r"<!-- (?:livebook:|#(?:region|raw|markdown|md)[ \t])"),
}


class Fence(NamedTuple):
    line: int  # of the opening marker, from 1
    end_of_marker: int  # in the text
    marker: str
    info: str
    code: str
    would_run: bool = False  # on this page, a tag makes it a notebook's cell


class NotMarkdown(HashlangError):
    pass


def check_markers(texts: Iterable[str]) -> int:
    """How many lines have a fence's marker. Counting them refuses too many fences without parsing any."""
    markers = sum(len(_MARKER_LINE.findall(text)) for text in texts)
    if markers > 2 * MAX_FENCES:
        raise TooComplex(f"Has more than {MAX_FENCES:,} fences. Split it.")
    return markers


def find_fences(text: str, mdx: bool = False, unnamed: bool = False) -> list[Fence]:
    """With `unnamed`, nothing but its content says that the text is Markdown."""
    if not check_markers([text]):
        return []
    page = read_page(text, mdx)
    if unpaired := first_unpaired(page):
        raise unpaired
    blocks = page.fences()
    for block in blocks:
        if _is_underline(page, block, unnamed):
            raise NotMarkdown(f"Is not Markdown, as line {block.first + 1} looks like the underline of a heading.")
    sizes = (len(line) + len(end) for line, end in zip(page.lines, page.line_ends, strict=True))
    starts, would_run = list(accumulate(sizes, initial=len(page.mark))), is_notebook(page)
    return [
        Fence(at + 1, starts[at] + page.lines[at].index(marker) + len(marker), marker, info, code, would_run)
        for _, at, _, marker, info, code in blocks
    ]


def is_notebook(page: Page) -> bool:
    return any(
        block and block.kind in _NOTEBOOK_SIGNS and _NOTEBOOK_SIGNS[block.kind].match(line)
        for line, block in zip(page.lines, page.blocks, strict=True)
    )


def _is_underline(page: Page, fence: Block, unnamed: bool) -> bool:
    """reStructuredText and AsciiDoc underline headings with tildes."""
    if fence.marker[0] != "~" or fence.info:
        return False
    above = page.lines[fence.first - 1].strip(" \t") if fence.first else ""
    below, width = page.lines[fence.first + 1].strip(" \t"), len(fence.marker)
    underlines = 0 < len(above) <= width and not above.endswith((":", "~", "`"))
    if unnamed:
        return underlines or width > 3 and fence.content.count("\n") == 1 and len(below) <= width
    return underlines and (len(above) == width > 3 or not below)
