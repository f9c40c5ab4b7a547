"""The one reading of Markdown that tag, audit and fence share: which block each line is in."""

import re
from enum import Enum
from typing import NamedTuple

from markdown_it.token import Token

from hashlang.markdown.dialects import PARSER, RAW_HTML, ParserState, TooComplex

# A parser's time goes by lines and by their list and quote markers. A longer page may have more, in proportion.
MAX_STEPS = 60_000
CHARACTERS_PER_STEP = 32
_LONG_LINE = 100  # a marker counts again for so many characters of its line
_MARKERS = re.compile(r"(?:[ \t]*+(?:>|(?:[-+*]|[0-9]++[.)])(?=[ \t])))++")
_MARKER = re.compile(r"[-+*.)>]")
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")

Kind = Enum("Kind", "FENCE METADATA HIDDEN RAW_HTML HTML COMPONENT INDENTED STRUCTURE TABLE ITEM")
_KINDS = {
    "fence": Kind.FENCE,
    "metadata": Kind.METADATA,
    "verbatim": Kind.HIDDEN,
    "html_block": Kind.HTML,
    "component": Kind.COMPONENT,
    "code_block": Kind.INDENTED,
    "table": Kind.TABLE,
    "list_item_open": Kind.ITEM,
    **dict.fromkeys(("heading_open", "hr", "blockquote_open"), Kind.STRUCTURE),
}


class Block(NamedTuple):
    kind: Kind
    first: int  # lines count from 0
    end: int
    marker: str
    info: str
    content: str


class Page(NamedTuple):
    mark: str  # the byte-order mark, if any
    lines: list[str]
    line_ends: list[str]
    blocks: list[Block | None]  # per line, the innermost. Paragraphs have none, and an item has only its first line
    insets: dict[int, int]  # by a block's first line, the indent that keeps a fence inside its parents
    steps: int  # how much work it is to read

    def fences(self) -> list[Block]:
        return [each for at, each in enumerate(self.blocks) if each and each.kind == Kind.FENCE and each.first == at]


class _Tokens(list[Token]):
    """All of a long list's tokens would take gigabytes."""

    def append(self, token: Token) -> None:
        if token.type in _KINDS:
            super().append(token)


def steps_of(line: str) -> int:
    markers = _MARKERS.match(line)
    return 1 + len(_MARKER.findall(markers[0])) * (1 + len(line) // _LONG_LINE) if markers else 1


def read_page(text: str, mdx: bool = False) -> Page:
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    lines, line_ends = [], []
    steps, most = 0, max(MAX_STEPS, len(text) // CHARACTERS_PER_STEP)
    for whole, line, line_end in (found.group(0, 1, 2) for found in _LINE.finditer(text, len(mark))):
        if not whole:
            break
        if (steps := steps + steps_of(line)) > most:
            raise TooComplex(f"Has more than {most:,} lines, list items and quote markers. Split it.")
        lines.append(line)
        line_ends.append(line_end)
    reading, tokens = ParserState(mdx, set(re.findall(r"</([A-Z][\w.]*)>", text, re.ASCII))), _Tokens()
    PARSER.block.parse("\n".join([*lines, ""]), PARSER, {"reading": reading}, tokens)

    blocks: list[Block | None] = [None] * len(lines)
    for token in tokens:
        kind, (first, end) = _kind_of(token), token.map or (0, 0)
        if kind == Kind.FENCE and end == first + 1 and lines[first].lstrip(" \t").startswith("* "):
            continue  # a line of a comment, as in JSDoc, and not an item with a fence that ends at once
        end = first + 1 if kind == Kind.ITEM else end
        blocks[first:end] = [Block(kind, first, end, token.markup, token.info.strip(" \t"), token.content)] * (
            end - first
        )
    return Page(mark, lines, line_ends, blocks, reading.insets, steps)


def _kind_of(token: Token) -> Kind:
    if token.type == "html_block" and RAW_HTML.match(html := token.content.lstrip(" \t")):
        return Kind.HIDDEN if html.startswith("<!--") else Kind.RAW_HTML
    return _KINDS[token.type]
