"""Whole files of kinds that repositories hold and the sources' choice of files leaves out."""

import re
import textwrap

from hashlang.detector.results import NOT_CODE
from pipelines.detector.generating.pool import Made, Pool

# What opens a comment, begins each of its lines, and closes it.
_STARRED, _PLAIN, _SLASHES, _HASHES = ("/**\n", " * ", "\n */"), ("/*\n", "  ", "\n*/"), ("", "// ", ""), ("", "# ", "")
_COMMENTS = {
    **dict.fromkeys(("JavaScript", "TypeScript", "Java", "Kotlin", "PHP", "C", "C++", "SCSS"), (_STARRED, _SLASHES)),
    **dict.fromkeys(("Python", "Ruby", "Shell", "YAML", "TOML"), (_HASHES,)),
    **dict.fromkeys(("XML", "HTML"), (("<!--\n", "  ", "\n-->"),)),
    "CSS": (_STARRED, _PLAIN),
    "SQL": (("", "-- ", ""), _PLAIN),
}
_COMMENT = re.compile(r"/\*.*?\*/|(?<![:\"'])//[^\n]*", re.DOTALL)
_SPARE_SPACE = re.compile(r"(?<!\w)\s+|\s+(?![\w.#$])")
_DECLARED = re.compile(r"\b(?:var|let|const|function) (\w+)|[(,] ?(\w+)(?=[,)])")
_SHOWN = ("Python", "JavaScript", "TypeScript", "Shell", "Go", "Java", "Ruby", "Rust", "SQL", "JSON", "YAML", "C#")


def _paragraph(pool: Pool) -> str:
    return textwrap.fill(pool.stretch([NOT_CODE], pool.draw.randint(40, 400)), 76)


def commented(pool: Pool) -> Made:
    """More comment than code."""
    language = pool.draw.choice(list(_COMMENTS))
    opening, margin, closing = pool.draw.choice(_COMMENTS[language])
    parts = pool.stretch([language], pool.draw.randint(300, 900)).split("\n\n")[:4]
    comments = (opening + textwrap.indent(_paragraph(pool), margin) + closing for _ in parts)
    text = "\n\n".join(f"{comment}\n{part}" for comment, part in zip(comments, parts, strict=True))
    return language, text if len(parts) > 1 and pool.shows(language, "\n".join(parts)) else ""


def minified(pool: Pool) -> Made:
    language = pool.draw.choice(["JavaScript", "JavaScript", "JavaScript", "CSS", "JSON"])
    text = _COMMENT.sub("", pool.text([language])[:6000])
    if language == "JavaScript":
        short = {"".join(name): pool.draw.choice("abcdeeinorsttu") for name in _DECLARED.findall(text)}
        short |= {"true": "!0", "false": "!1", "undefined": "void 0"}
        text = re.sub(r"(?<![.\w])\w+", lambda word: short.get(word[0], word[0]), text)
    text = " ".join(_SPARE_SPACE.sub("", text).split()).replace(";}", "}")
    return language, text if len(text) > 200 else ""


def guide(pool: Pool) -> Made:
    """A page that is mostly its examples."""
    draw, shown, title = pool.draw, pool.draw.choice(_SHOWN), pool.words(5)
    is_markdown = draw.random() < 0.7
    parts = [f"{'#' * draw.randint(1, 2)} {title}" if is_markdown else f"{title}\n{draw.choice('=-') * len(title)}"]
    for _ in range(draw.randint(1, 3)):
        code = pool.stretch([shown], draw.randint(60, 400))
        in_rest = f".. code-block:: {shown.lower()}\n\n{textwrap.indent(code.rstrip(), '    ')}"
        parts += [pool.words(30), f"```{shown.lower()}\n{code}```" if is_markdown else in_rest]
    return "Markdown" if is_markdown else "reStructuredText", "\n\n".join(parts)
