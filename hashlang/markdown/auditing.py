"""Finding existing tags that are surely wrong or misspelt. A false alarm costs more than a miss."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hashlang.detector.detecting import Detector
from hashlang.detector.results import Detection
from hashlang.markdown.fences import Fence
from hashlang.markdown.tagging import CANDIDATES
from hashlang.markdown.vocabulary import DRAWN, SHELLS, first_word, only_resembles, vocabulary_of

_SHORTEST_CODE = 40
_SHORTEST_SPELLING = 4
_PLAUSIBLE = 0.05
# Tags that fit any content, as these show or wrap other languages.
_WRAPPERS = {"Diff", "HTTP", "Jinja", "Liquid", "Twig", "Handlebars", "Go Template", "Smarty"}
_MARKUP = {"HTML", "XML"}
_SETTINGS = {"INI", "TOML", "Dotenv"}
# Under the tags of a language and its dialects, the other languages that are valid too, or that it embeds.
_ALSO_FITS = {
    **dict.fromkeys(_MARKUP, {"JavaScript", "CSS", "Go Template", *_MARKUP}),
    **dict.fromkeys(_SETTINGS, _SETTINGS),
    "JavaScript": {"JSON", *_MARKUP},
    "Python": {"JSON"},
    "YAML": {"JSON"},
    "PHP": _MARKUP,
    "Groovy": {"Java"},
    "Shell": {"Dotenv", "PowerShell", "Batchfile"},
    **dict.fromkeys(("PowerShell", "Batchfile", "fish", "Tcsh", "Nushell", "Just", "Makefile"), {"Shell"}),
}
_PROMPT = re.compile(r"^[ \t]*+(?:\S*[$%#>❯] |PS )", re.MULTILINE)
_COMMENT = re.compile(r"\n[ \t]*# .*")
_HOLDS_A_PROGRAM = re.compile(r"""<<|\$\{\{|^[ \t]*+[\w./-]++(?: ++-\S++)*+ ++['"]|\s['"]$""", re.MULTILINE)
# A string of several lines, or a block of YAML, may hold any language.
_LONG_STRING = re.compile(r"""(\"{3}|'{3})(?s:.*?)\1|`[^`]*`|\('[^']*'|(?<=: [|>])[+-]?\n(?:  .*\n|\n)+""")


class Finding(NamedTuple):
    fence: Fence
    kind: str  # wrong or misspelt
    better: str
    confidence: float

    def describe(self) -> str:
        word = first_word(self.fence.info)
        if self.kind == "misspelt":
            return f"{word} looks like a misspelling of {self.better}"
        return f"{word} looks wrong, as the code is {self.better} ({self.confidence:.0%})"


class Auditor:
    sure = 0.8  # of the other language and its dialects
    ruled_out = 0.001  # the most that all languages which fit the tag may have together

    def __init__(self, detector: Detector, highlighter: str | None = None, **options: Any) -> None:
        self._detector, self._highlighter, self._words = detector, highlighter, vocabulary_of(detector)
        self._options: dict[str, Any] = options | {"top": CANDIDATES, "min_confidence": 0}

    def findings(self, fences: list[Fence]) -> Iterator[Finding]:
        # Braces hold a directive or an engine, which need not be the language.
        tagged = [_without_long_strings(fence) for fence in fences if fence.info[:1].isalpha()]
        detections = self._detector.detect_many([fence.code for fence in tagged], **self._options)
        for fence, detection in zip(tagged, detections, strict=True):
            language = self._words.language_of(fence.info)
            if finding := self._wrong(fence, language, detection) if language else self._misspelt(fence, detection):
                yield finding

    def _wrong(self, fence: Fence, tagged: str, detection: Detection) -> Finding | None:
        words, found = self._words, detection.language
        if not found or found in DRAWN or only_resembles(found, fence.code):
            return None
        if len(fence.code.strip()) < _SHORTEST_CODE or first_word(fence.info) == "console":
            return None
        if tagged in _WRAPPERS or "prose" in (words.described[each]["type"] for each in (tagged, found)):
            return None
        family = words.family(tagged)
        fitting = {family, *_ALSO_FITS.get(family, ())}
        doubt = sum(chance for name, chance in detection.candidates if fitting & {name, words.family(name)})
        belief = sum(chance for name, chance in detection.candidates if words.family(name) == words.family(found))
        # A session, here-document, template or quoted argument holds other languages. Only shells prompt with #.
        if tagged in SHELLS:
            is_session = _PROMPT.search(fence.code) or _HOLDS_A_PROGRAM.search(fence.code)
        else:
            is_session = _PROMPT.search(_COMMENT.sub("", f"\n{fence.code}"))
        if doubt > self.ruled_out or belief < self.sure or is_session:
            return None
        return Finding(fence, "wrong", self._tag_of(found), belief)

    def _misspelt(self, fence: Fence, detection: Detection) -> Finding | None:
        word = first_word(fence.info)
        if word[-2:-1] != word[-1] and self._words.language_of(word[:-1]):
            return None  # a dialect, such as jsonc
        for language, probability in detection.candidates:
            about = self._words.described[language]
            if probability >= _PLAUSIBLE and any(_is_typo(word, each) for each in (about["tag"], *about["aliases"])):
                return Finding(fence, "misspelt", self._tag_of(language), probability)
        return None

    def _tag_of(self, language: str) -> str:
        return self._words.tag_of(language, self._highlighter) or self._words.described[language]["tag"]


def _without_long_strings(fence: Fence) -> Fence:
    return fence._replace(code=_LONG_STRING.sub(lambda string: "\n" if "\n" in string[0] else string[0], fence.code))


def _is_typo(word: str, spelling: str) -> bool:
    """One slip of the fingers. Another first letter or an added outer one is how dialects are named.

    >>> [word for word in ("pyhton", "pytho", "pythonn", "pyton", "jython", "ipython") if _is_typo(word, "python")]
    ['pyhton', 'pytho', 'pythonn', 'pyton']
    """
    if len(spelling) < _SHORTEST_SPELLING or not word.isalpha() or abs(len(word) - len(spelling)) > 1:
        return False
    if len(set(word) ^ set(spelling)) > 2:  # which rules most out at once
        return False
    if word == re.sub(r"[ -]", "", spelling):  # as plaintext and objectivec
        return False
    for at, letter in enumerate(spelling):
        before, after = spelling[:at], spelling[at + 1 :]
        if word in (before + after, before + letter * 2 + after, before + after[:1] + letter + after[1:]):
            return True
        if at and word[:at] == before and word[at + 1 :] in (after, letter + after):
            return True
    return False
