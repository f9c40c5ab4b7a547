"""Which lines of a page are Markdown that a new fence would break."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from hashlang.markdown.blocks import Kind, Page

_INLINE = re.compile(r"\]\(|^ {0,3}(?:>|\[[^\]]+\]: )|<(?:!--|img|/?details|summary)|^\$\$", re.IGNORECASE)
# How a page's own layout begins: HTML that sites show, components, and templates.
_LAYOUT = re.compile(
    r"[ \t]*(?:</?(?:a|aside|blockquote|br|center|div|figure|h[1-6]|iframe|ol|p|section|span|style|table|ul|video"
    r"|[A-Z][A-Za-z.]*)(?:[ />]|$)|\{[{%:])"
)
_MDX_OPENING = re.compile(r"(?:import|export) ")
_HEADING = re.compile(r"#{1,6} ")
# Markdown reads these as list items and quotes, but they are YAML or Python's prompt.
_ONLY_LOOKS_SO = re.compile(r"[ \t]*(?:- [a-z_-]+:(?: |$)|>>> )")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]*+)")
_BACKTICKS = re.compile("`+|´{3,}")  # many keyboards have both accents on one key


class Markup:
    """The more Markdown an author has shown that they write, the more is taken to be meant as such."""

    def __init__(self, page: Page, has_fences: bool, prose: Sequence[int]) -> None:
        self._page, self._has_fences, self._in_code_span = page, has_fences, set(_code_spans(page))
        filled = (at for at in prose if page.lines[at].strip(" \t"))
        self._first_prose = next(filled, len(page.lines))
        self._has_headings = any(_HEADING.match(page.lines[at]) for at in prose)
        html = (page.lines[at] for at in prose if self._kind(at) in (Kind.HTML, Kind.COMPONENT))
        self._opened = {name.lower() for line in html for closes, name in _TAG.findall(line) if not closes}

    def without_own_html(self, numbers: Sequence[int]) -> Iterator[list[int]]:
        """The pieces of some code between the page's hidden comments and the tags that close the page's elements."""
        lines = self._page.lines
        own, opened_here = set(), set()
        for at in numbers:
            for closes, name in _TAG.findall(lines[at].lower()) if self._opened else ():
                if not closes:
                    opened_here.add(name)
                elif name in self._opened and name not in opened_here:
                    own.add(at)
        comments = set(filter(self._is_comment, numbers))
        is_markup = any(_TAG.match(lines[at].lstrip(" \t")) for at in set(numbers) - own - comments)
        own |= set() if is_markup else comments
        for is_own, group in groupby(numbers, own.__contains__):
            if not is_own and (filled := [at for at in group if lines[at].strip(" \t")]):
                yield list(range(filled[0], filled[-1] + 1))

    def is_broken_by_fence(self, numbers: Sequence[int]) -> bool:
        lines = self._page.lines
        first, filled = lines[numbers[0]], [at for at in numbers if lines[at].strip(" \t")]
        cuts_a_span = any({at - 1, at} <= self._in_code_span for at in (numbers[0], numbers[-1] + 1))
        if cuts_a_span or first.lstrip(" \t").startswith(("```", "~~~")):
            return True
        if self._has_fences and any(self._shows_differently(at) or _INLINE.search(lines[at]) for at in filled):
            return True
        if self._has_fences and all(self._kind(at) == Kind.INDENTED for at in filled):
            return True
        is_layout = _LAYOUT.match(first) or numbers[0] < self._first_prose and _MDX_OPENING.match(first)
        if is_layout and (self._has_fences or self._has_headings):
            return True
        # Code has lines that read as Markdown too, such as comments, so elsewhere all lines must.
        is_diff = {"+", "-"} <= {lines[at].lstrip(" \t")[0] for at in filled}
        return not is_diff and all(map(self._is_markdown, filled))

    def _kind(self, at: int) -> Kind | None:
        return block.kind if (block := self._page.blocks[at]) else None

    def _is_comment(self, at: int) -> bool:
        block = self._page.blocks[at]
        return bool(block and block.kind == Kind.HIDDEN and self._page.lines[block.first].startswith("<!--"))

    def _shows_differently(self, at: int) -> bool:
        if self._kind(at) == Kind.TABLE:  # which goes on to a blank line
            return "|" in self._page.lines[at]
        return at in self._in_code_span or self._kind(at) in (Kind.STRUCTURE, Kind.HIDDEN, Kind.METADATA)

    def _is_markdown(self, at: int) -> bool:
        reads_so = self._kind(at) == Kind.ITEM or self._shows_differently(at)
        return reads_so and not _ONLY_LOOKS_SO.match(self._page.lines[at])


def _code_spans(page: Page) -> Iterator[int]:
    """The lines that their author has put in backticks, as chats allow it and as mistyped fences do."""
    opened: tuple[int, str] | None = None
    for at, (line, block) in enumerate(zip(page.lines, page.blocks, strict=True)):
        text = line.strip(" \t")
        if block and block.kind == Kind.FENCE or opened and not text and len(opened[1]) < 3:
            opened = None
            continue
        for run in _BACKTICKS.finditer(text):
            if opened and run[0] == opened[1]:
                yield from range(opened[0], at + (run.end() == len(text)))
                opened = None
            elif not opened and (run.start() == 0 or len(run[0]) >= 3 and text.find(run[0], run.end()) < 0):
                opened = at, run[0]
