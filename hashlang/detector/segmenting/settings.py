"""What a model's manifest holds for segmenting."""

from collections.abc import Sequence
from typing import Any, NamedTuple

# The columns of weights after the languages'. They speak for a line's being code, and for its being the line before
# some code, its first, its last, or the line after it. Format 2 has only the first.
LINE_COLUMNS = CODE, BEFORE, FIRST, LAST, AFTER = range(5)
# By the format that added them, settings with the values at which they do nothing.
_ADDED_IN: dict[int, dict[str, Any]] = {
    3: {"prose_blocks": (), "least_beside_fence": -1e6, "least_own_language": 0.0, "fewest_lines": 1},
    4: {"least_evidence": -1e6, "prose_per_line": 0.0, "split_margin_per_line": 0.0, "least_to_cut_a_file": 0.0},
}


def lacking_in(version: int) -> dict[str, Any]:
    """The settings that a format lacks, as it reads them."""
    return {key: value for since, added in _ADDED_IN.items() if version < since for key, value in added.items()}


class Segmenting(NamedTuple):
    """Scores and costs are in logits. The defaults are the shipped model's, and were chosen on validation texts."""

    line_gain: float = 1.0  # on the lines' columns
    language_gain: float = 0.15  # on the best language's lead over prose
    line_bias: float = -0.15
    most_per_line: float = 8.0
    change_cost: float = 3.0  # between prose and code
    change_cost_at_blank: float = 1.0
    indented_prose_cost: float = 4.0  # for prose that begins indented after code
    least_evidence: float = 3.0  # for the total score of code that opens a text, so that a short reply is none
    least_beside_fence: float = 8.0  # for that of any run, where the author has shown that they use fences
    prose_per_line: float = 0.3  # so much evidence for prose, per line of code, is taken for a source file's own
    split_cost: float = 8.0  # between two languages
    split_cost_at_blank: float = 5.0
    most_per_statement: float = 20.0
    split_margin: float = 2.0  # by which each side must prefer its own language to the other's
    split_margin_per_line: float = 0.4  # is added to that: the longer some code, the likelier an odd stretch in it
    fewest_lines: int = 2  # of a language beside another, as one line alone is too often misread
    least_own_language: float = 0.5  # a less sure part joins the output beside it
    least_to_cut_a_file: float = 0.9  # how sure each part but the last must be, in a text that is nothing but code

    min_confidence: float = 0.5
    line_characters: int = 300
    least_for_comment: float = 0.0
    comments: Sequence[str] = (
        "# ",
        "#!",
        "#:",
        "#" * 7,
        "//",
        "-- ",
        "--- ",
        ";",
        "% ",
        "%%",
        "::",
        "REM ",
        "! ",
        '" ',
    )
    # Code that begins with one of these is a session, which keeps its output.
    prompts: Sequence[str] = ("$ ", ">>> ", ">> ", "> ", "PS ", "iex", "irb", "In [")
    output_bonus: float = 2.0
    output_characters: int = 300
    # How the lines of traces, compilers, logs and printed tables begin, in the syntax that all regex dialects share.
    outputs: Sequence[str] = (
        r"Traceback \(most recent call last\)|During handling of the above|The above exception was the direct",
        r'File "[^"]+", line [0-9]|at [^ ]+( [^ ]+)? ?\([^ ]+:(line )?[0-9]+(:[0-9]+)?\)',
        r"([a-z_$]+\.)*([A-Z][A-Za-z.$]*)?(Error|Exception)( \[[A-Z_]+\])?: [^ ]+ [^ =|{]",
        r"(KeyError|NameError|TypeError|ValueError): [^ ]|java\.[a-z.]+[A-Z][A-Za-z]*(Error|Exception)(:|$)",
        r'Exception in thread "|Caused by: [a-z]+\.|Unhandled [Ee]xception[.:]|Uncaught [(A-Z]',
        r"panic: [^ ]+ |goroutine [0-9]+ \[|thread '[^']+' [^ ]* ?panicked|Segmentation fault",
        r"(PHP )?(Fatal error|Parse error|Warning|Notice): [^$]* in [^ ]+\.php|npm (ERR!|error|WARN) ",
        r"(error|fatal|ERROR)(\[E[0-9]+\]| [0-9]+ \([0-9A-Z]+\))?: +[^ \"'{]+ [^ ]+ [^ ]|error\[E[0-9]+\]: ",
        r"[^ :]+\.[a-z]+:[0-9]+(:[0-9]+)?: ?(in |error|fatal error|warning)|[^ ]+\([0-9,]+\): error ",
        r"([^ ]*[/\\][^ ]+\.[cm]?js|node:[^ :]+):[0-9]+$|Node\.js v[0-9.]+$|\*\* \([A-Za-z.]+Error\) ",
        r"\[?[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[ T][0-9]{2}:[0-9]{2}:[0-9.,:+Z-]+\]? +[^ 0-9,;|-]",
        r"\[?[0-9]{2}:[0-9]{2}:[0-9.,]+\]? +[^ 0-9,;|-]|[A-Z][a-z]{2} +[0-9]+ [0-9]{2}:[0-9]{2}:[0-9]{2} ",
        r"\[(DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\] +[^ ]|(DEBUG|INFO|WARNING|ERROR|CRITICAL):[a-z_.]+:",
        r"\+[-=][-=]+(\+[-=]+)*\+$|\| +[0-9.-]+ +\|",
    )
    most_for_markup: float = -2.0
    # How Markdown's tables, admonitions, shortcodes, images and links begin. A fence would break them.
    markups: Sequence[str] = (
        r"\|[^|]+\|( *$|[^|]*\|)|[^|+]*\|[^+]*\| ?:?---|:?---+:? ?\|",
        r":::+ ?[a-z{]|:::$|(!!!|\?\?\?\+?) [a-z]|(> ?)?\[![A-Za-z]+\]|\{\{[<%] ?/?[a-z]|\{:[ .]",
        r"\[?!\[[^\]]*\][\[(]|</?details[ >]|\[[^\]]+\](\([^ ]+\)$|: +<?http)",
        r"https?://[^ ]+$|\$[^ $({][^$]*[^ $]\$[.,]?$",
    )
    # An opening and a closing sign around what is Markdown too, though it reads like code.
    prose_blocks: Sequence[Sequence[str]] = (
        ("$$", "$$"),
        ("\\[", "\\]"),
        ("<!--", "-->"),
        ("<img ", ">"),
        ("<picture", "</picture>"),
        ("<summary", "</summary>"),
        ("<p align", "</p>"),
        ("<div align", "</div>"),
    )
    # An opening and a closing sign. The first kind opens at the start of a line, the second anywhere in code.
    blocks: Sequence[Sequence[str]] = (
        ('"""', '"""'),
        ("'''", "'''"),
        ('r"""', '"""'),
        ("/*", "*/"),
        ("<!--", "-->"),
        ("(*", "*)"),
        ("{-", "-}"),
        ("<#", "#>"),
        ("#|", "|#"),
        ("--[[", "]]"),
        ("#[[", "]]"),
        ("#[=", "=]"),
        ("=begin", "=end"),
        ("=pod", "=cut"),
        ("=head", "=cut"),
        ("=item", "=cut"),
        ("=over", "=cut"),
        ("#=", "=#"),
        ("{code", "{code}"),
        ("{noformat", "{noformat}"),
        ("<html", "</html>"),
        ("<body", "</body>"),
        ("<script", "</script>"),
        ("<style", "</style>"),
        ("<template", "</template>"),
        ("<p>", "</p>"),
        ("<p ", "</p>"),
        ("\\begin{document}", "\\end{document}"),
    )
    strings: Sequence[Sequence[str]] = (
        ('"""', '"""'),
        ("'''", "'''"),
        ("`", "`"),
        (" /* ", "*/"),
        ('r#"', '"#'),
        ("$$", "$$"),
    )
