"""The one reading of Markdown that tag, audit and fence share: which block each line is in."""

import re
from enum import Enum
from typing import NamedTuple

from markdown_it.token import Token

from hashlang.errors import HashlangError
from hashlang.markdown.dialects import PARSER, RAW_HTML, ParserState

MAX_LINES = 1_000_000
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")

Kind = Enum("Kind", "FENCE METADATA HIDDEN RAW_HTML HTML COMPONENT INDENTED STRUCTURE TABLE ITEM")
_KINDS = {
    "fence": Kind.FENCE,
    "metadata": Kind.METADATA,
    "verbatim": Kind.HIDDEN,
    "html_block": Kind.HTML,
    "component": Kind.COMPONENT,
    "code_block": Kind.INDENTED,
    "table_open": Kind.TABLE,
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

    def fences(self) -> list[Block]:
        return [each for at, each in enumerate(self.blocks) if each and each.kind == Kind.FENCE and each.first == at]


class _Tokens(list[Token]):
    """All of a long list's tokens would take gigabytes."""

    def append(self, token: Token) -> None:
        if token.type in _KINDS:
            super().append(token)


def read_page(text: str, mdx: bool = False) -> Page:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise HashlangError(f"Has more than {MAX_LINES:,} lines. Split it.")
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    pairs = [pair for pair in _LINE.findall(text, len(mark)) if pair != ("", "")]
    lines = [line for line, _ in pairs]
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
    return Page(mark, lines, [line_end for _, line_end in pairs], blocks, reading.insets)


def _kind_of(token: Token) -> Kind:
    if token.type == "html_block" and RAW_HTML.match(html := token.content.lstrip(" \t")):
        return Kind.HIDDEN if html.startswith("<!--") else Kind.RAW_HTML
    return _KINDS[token.type]
