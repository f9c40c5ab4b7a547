"""markdown-it's block parser, with rules for what pages hold beyond CommonMark. js/src/markdown/ has the same.

The published plugins cover few of these, and not alike in both languages. Each rule has a test that needs it.
"""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from hashlang.errors import HashlangError

MAX_DEPTH = 100
_CODE_INDENT = 4

_METADATA = re.compile(r"(?:\+\+\+|;;;|---(?:yaml|toml|json|js)?)[ \t]*$")
_KEY = re.compile(r"""(?:[^ \t#'":-][^:]*|"[^"]*"|'[^']*'):(?:[ \t]|$)""")
_TEXT_VALUE = re.compile(r": +[|>][-+0-9]*[ \t]*$")
_MKDOCS_BLOCK = re.compile(r'(?:!!!|\?\?\?\+?) ?[\w"]|===[!+]{0,2} +"|\[\^[^\] ]+\]:|: {1,3}[^ ]', re.ASCII)
_COMPONENT = re.compile(r"<(/?)([A-Z][A-Z0-9]*+[a-z][\w.]*+)(?![^<>]*/>)", re.ASCII)
_HOLDS_MARKDOWN = re.compile(r"""<[^<>]* markdown(?:=["']?(?:1|block)|[ >])""")
_TABLE_RULE = re.compile(r"(?!-[ \t])(?=..)\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+$")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
RAW_HTML = re.compile(r"<(?:[!?]|(?:script|pre|style|textarea)(?:[ \t>\n]|$))", re.IGNORECASE)
# Where blocks start and end whose lines are never Markdown: MDX's comments and template literals, and Liquid's code.
_VERBATIM = [
    (re.compile(start, re.ASCII), re.compile(end))
    for start, end in (
        (r"\{/\*", r"\*/"),
        (r"(?:(?=[<{]|export |[\w-]+=)[^`]*[{=(] ?[\w.]*`[^`]*|[\w-]+: `)$", r"(?:^|[^`\\])`(?: *[;,})]| *$)"),
        (r"\{(?:%-?|\{[<%]) *highlight ", r"(?:end|/ ?)highlight"),
    )
]


class TooComplex(HashlangError):
    """No page that people write is like this, and reading it would take too long."""


@dataclass
class ParserState:
    """What the rules share while they read one text."""

    mdx: bool
    paired_components: set[str]
    open_components: int = 0
    insets: dict[int, int] = field(default_factory=dict)  # by a block's first line, the indent that its parents ask

    @property
    def as_mdx(self) -> bool:
        """MDX has neither indented code nor HTML blocks."""
        return self.mdx or self.open_components > 0


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _leaf(state: StateBlock, kind: str, first: int, end: int) -> bool:
    state.push(kind, "", 0).map = [first, end]
    state.line = end
    return True


def _container(state: StateBlock, first: int, end: int, indent: int) -> bool:
    """Reads the lines from `first` on that have this indent, as if they had none."""
    outer, state.blkIndent, state.line = state.blkIndent, indent, first
    state.level += 2
    state.md.block.tokenize(state, first, end)
    state.level -= 2
    state.blkIndent = outer
    return True


def _note_start(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Matches nothing. Past its own limit, markdown-it would skip the rest without a word."""
    if state.level > 2 * MAX_DEPTH:
        raise TooComplex(f"Line {first + 1} nests more than {MAX_DEPTH} lists or blocks. Flatten it.")
    state.env["reading"].insets[first] = state.blkIndent
    return False


def _end_of_quote(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A line without > ends a quote. Looking ahead for lazy lines takes markdown-it quadratic time."""
    return silent and state.parentType == "blockquote"


def _metadata(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Front matter. Pandoc, Quarto and slide decks take YAML further down too, whose texts may hold fences."""
    if state.level or state.sCount[first] or not _METADATA.match(opening := _text(state, first)):
        return False
    is_yaml, at_top = opening[0] == "-", len(state.env["reading"].insets) == 1
    has_key = has_text = False
    for line in range(first + 1, end):
        text, is_indented = _text(state, line), state.sCount[line] > 0
        # Dashes and a blank line may as well be a rule, so there a key has to follow.
        is_front_matter = at_top and (has_key or not is_yaml or not state.isEmpty(first + 1))
        if not is_indented and text.rstrip(" \t") in (("---", "...") if is_yaml else (opening[:3],)):
            return (is_front_matter or has_text) and _leaf(state, "metadata", first, line + 1)
        is_key = bool(_KEY.match(text))
        goes_on = text[:1] in ("", "#") or has_key and (is_indented or text.startswith("- "))
        if not (is_front_matter or is_key or goes_on):
            break
        has_key, has_text = has_key or is_key, has_text or bool(_TEXT_VALUE.search(text))
    return False


def _indented_mdx(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    is_indented = state.sCount[first] - state.blkIndent >= _CODE_INDENT
    return is_indented and state.env["reading"].as_mdx and _container(state, first, end, state.sCount[first])


def _cells(row: str) -> int:
    return len(_CELL_BORDER.findall(row.rstrip(" \t")[1:-1])) + 1


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Only its extent. markdown-it's own rule fills in every missing cell, which costs columns times rows."""

    def may_be_row(line: int) -> bool:
        return line < end and 0 <= state.sCount[line] - state.blkIndent < _CODE_INDENT and not state.isEmpty(line)

    if "|" not in (head := _text(state, first)) or state.is_code_block(first) or not may_be_row(first + 1):
        return False
    if not _TABLE_RULE.match(rule := _text(state, first + 1)) or _cells(head) != _cells(rule):
        return False
    if silent:
        return True
    past, outer, state.parentType = first + 2, state.parentType, "table"
    endings = state.md.block.ruler.getRules("blockquote")
    while may_be_row(past) and not any(begins(state, past, end, True) for begins in endings):
        past += 1
    state.parentType = outer
    return _leaf(state, "table", first, past)


def _mkdocs_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """An admonition, tab, footnote or definition, whose body is indented."""
    if not _MKDOCS_BLOCK.match(_text(state, first)):
        return False
    return silent or _container(state, first + 1, end, state.sCount[first] + _CODE_INDENT)


def _verbatim(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    text = _text(state, first)
    for opening, closing in _VERBATIM:
        if found := opening.match(text):
            if silent:
                return True
            last, rest = first, text[found.end() :]
            while last + 1 < end and not closing.search(rest):
                last += 1
                rest = _text(state, last)
            return _leaf(state, "verbatim", first, last + 1)
    return False


def _component(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A line of tags between which Markdown goes on, where CommonMark would read HTML up to a blank line."""
    text, reading = _text(state, first), state.env["reading"]
    if not text.startswith("<") or RAW_HTML.match(text):
        return False
    steps = [-1 if closes else 1 for closes, name in _COMPONENT.findall(text) if name in reading.paired_components]
    if not (reading.as_mdx or sum(steps) > 0 or _HOLDS_MARKDOWN.match(text)):
        return False
    if not silent:
        reading.open_components = max(reading.open_components + sum(steps), 0)
    return silent or _leaf(state, "component", first, first + 1)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 3 * MAX_DEPTH}).disable("reference")
    rules = parser.block.ruler
    for rule in (_note_start, _metadata, _indented_mdx):
        rules.before("code", rule.__name__, rule)
    rules.before("code", "_table", _table, {"alt": ["paragraph"]})
    for rule in (_mkdocs_block, _verbatim, _component):
        rules.before("html_block", rule.__name__, rule, {"alt": ["paragraph"]})
    rules.push("_end_of_quote", _end_of_quote, {"alt": ["blockquote"]})
    rules.getRules("")  # compiles them now, which two threads must not do at once
    return parser


PARSER = _parser()
