"""What each syntax highlighter calls a language. The npm package reads the same table."""

import json
from functools import cache
from pathlib import Path
from typing import Protocol

from hashlang.errors import unknown_name

_TABLE = json.loads(Path(__file__).with_suffix(".json").read_bytes())
HIGHLIGHTERS: tuple[str, ...] = tuple(_TABLE["highlighters"])


class _Result(Protocol):
    @property
    def language(self) -> str | None: ...
    @property
    def tag(self) -> str | None: ...


def tag_for(language_or_result: str | _Result | None, highlighter: str) -> str | None:
    """What a syntax highlighter calls a language.

    Args:
        language_or_result: A language's name, a `Detection` or a `Segment`.
        highlighter: `highlight.js`, `prism`, `shiki` or `pygments`.

    Returns:
        The grammar's name, or `None` if the highlighter has none.

    >>> tag_for("Fortran", "shiki"), tag_for("Fortran", "prism"), tag_for("Zig", "highlight.js")
    ('fortran-free-form', 'fortran', None)
    """
    if (folded := str(highlighter).lower()) not in HIGHLIGHTERS:
        raise unknown_name("highlighter", highlighter, HIGHLIGHTERS)
    given = language_or_result
    # A model of one's own may call Python `py`, but then its tag is still Python's.
    for name in [given] if given is None or isinstance(given, str) else [given.language, given.tag]:
        if name and (row := _rows().get(_key(name))):
            return row[HIGHLIGHTERS.index(folded)]
    return None


def _key(name: str) -> str:
    return name.lower().replace(" ", "-")


@cache
def _rows() -> dict[str, list[str | None]]:
    """By a language's name, and by each grammar's name that only one language uses."""
    rows = _TABLE["languages"]
    users: dict[str, set[str]] = {}
    for language, row in rows.items():
        for grammar in filter(None, row):
            users.setdefault(grammar, set()).add(language)
    by_grammar = {grammar: rows[languages.pop()] for grammar, languages in users.items() if len(languages) == 1}
    return by_grammar | {_key(language): row for language, row in rows.items()}
