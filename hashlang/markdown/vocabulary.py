"""From a language to the tag that is written, and from a tag that was written to its language."""

import re
from functools import lru_cache
from typing import Any

from hashlang.detector.detecting import Detector, shipped
from hashlang.detector.highlighters import HIGHLIGHTERS, tag_for
from hashlang.errors import HashlangError
from hashlang.markdown.options import PLAIN_WORD

_WORD = re.compile(r"\{?[ \t]*\.?([\w+#-]*)", re.ASCII)
SHELLS = {"Shell", "Tcsh", "fish"}
DRAWN = {"Mermaid", "PlantUML", "Graphviz (DOT)"}  # under their tags, sites show a diagram in place of the code
_PATTERN_OR_COMMENT = re.compile(r"\*|(?:^|\n)[!#]")
_ASSIGNMENT = re.compile(r"""\s*+[A-Za-z_$][\w.$ \[\]'"]*+[:+]?=""", re.ASCII)


def first_word(info: str) -> str:
    """
    >>> [first_word(info) for info in ("JS{1,3}", "rust,ignore", "{r setup}", "{ .c++ }", "sh title='a'")]
    ['js', 'rust', 'r', 'c++', 'sh']
    """
    return _WORD.findall(info)[0].lower()


def only_resembles(language: str, code: str) -> bool:
    """Any list of paths is a valid ignore list, and a literal that is assigned to a name is no JSON."""
    if language == "JSON":
        return bool(_ASSIGNMENT.match(code))
    return language == "Ignore List" and not _PATTERN_OR_COMMENT.search(code)


class Vocabulary:
    def __init__(self, detector: Detector) -> None:
        self.detector, self._names = detector, detector.names
        self.described = {language: self._names.describe(language) for language in detector.languages}
        self._own_tags = {about["tag"]: language for language, about in self.described.items()}
        self._highlighted = {tag_for(name, each): name for each in HIGHLIGHTERS for name in self.described}

    def tag_of(self, language: str, highlighter: str | None = None) -> str | None:
        tag: str = self.described[language]["tag"]
        return tag_for(language, highlighter) if highlighter else tag

    def tag_to_write(self, language: str | None, code: str, highlighter: str | None) -> str | None:
        if not language or language in DRAWN or only_resembles(language, code):
            return None
        return self.tag_of(language, highlighter)

    def language_of(self, info: str) -> str | None:
        word = first_word(info)
        return self._own_tags.get(word) or self._names.find(word) or self._highlighted.get(word)

    def family(self, language: str) -> str:
        return self.described[language]["parent"] or language


vocabulary_of = lru_cache(maxsize=4)(Vocabulary)


def vocabulary_for(
    text: str, detector: Detector | None, highlighter: str | None, fallback: str | None, options: dict[str, Any]
) -> Vocabulary:
    """Checks the arguments of `fence` and `tag`, so that a mistake shows also on a text without code."""
    if not isinstance(text, str):
        raise TypeError(f"Expected the text as str, not {type(text).__name__}.")
    if highlighter is not None:
        tag_for(None, highlighter)
    if fallback is not None and not PLAIN_WORD.fullmatch(str(fallback)):
        raise HashlangError(f"The fallback {fallback!r} is not one plain word such as text.")
    detector = detector or shipped()
    detector.check_options(**options)
    return vocabulary_of(detector)
