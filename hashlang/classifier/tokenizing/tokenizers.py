"""The tokenizers, which cut a text into tokens."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hashlang.classifier.tokenizing import scripts
from hashlang.errors import HashlangError, unknown_name

Cut = Callable[[str], Iterable[str]]

_BYTE_NAMES = [chr(byte) if byte < 128 else f"\\x{byte:02x}" for byte in range(256)]


class Tokenizer(NamedTuple):
    cut: Cut
    separator: str = " "  # between the tokens of an n-gram
    split: Cut | None = None  # makes several tokens of one
    standardised: Callable[[str], str] = str  # comes before cutting
    closed_up: Callable[[list[str]], list[str]] = list  # takes needless separators out of n-grams


def _byte_names(character: str) -> list[str]:
    return [_BYTE_NAMES[byte] for byte in character.encode("utf-8", "surrogatepass")]


_BUILT_IN = {
    "text": Tokenizer(scripts.words, standardised=scripts.standardised, closed_up=scripts.closed_up),
    "char": Tokenizer(list, ""),
    "word": Tokenizer(re.compile(r"[^\W_]+|\S").findall),
    "byte": Tokenizer(list, "", _byte_names),
}
TOKENIZERS = (*_BUILT_IN, "regex")


def tokenizer_of(tokenizer: str | Cut, pattern: str | None) -> Tokenizer:
    """A built-in one by its name, or one around a user's function."""
    if not callable(tokenizer) and tokenizer not in TOKENIZERS:
        raise unknown_name("tokenizer", tokenizer, TOKENIZERS)
    if tokenizer == "regex":
        matches = compiled(pattern).finditer
        return Tokenizer(lambda text: [match[0] for match in matches(text) if match[0]])
    if pattern is not None:
        raise HashlangError("Only the regex tokenizer takes a pattern. Remove it, or choose regex.")
    return Tokenizer(_checked(tokenizer)) if callable(tokenizer) else _BUILT_IN[tokenizer]


def compiled(pattern: object) -> re.Pattern[str]:
    if not isinstance(pattern, str) or not pattern:
        raise HashlangError("The regex tokenizer needs a pattern. Give a regular expression that matches one token.")
    try:
        return re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise HashlangError(f"The pattern is no regular expression ({error}). Correct it.") from error


def name_of(own: Cut) -> str:
    return getattr(own, "__name__", type(own).__name__)


def _checked(own: Cut) -> Cut:
    def cut(text: str) -> list[str]:
        found = own(text)
        tokens = list(found) if isinstance(found, Iterable) and not isinstance(found, str) else None
        if tokens is None or not all(isinstance(token, str) for token in tokens):
            raise HashlangError(f"The tokenizer {name_of(own)} returned {found!r:.60}. It must return a list of str.")
        return list(filter(None, tokens))

    return cut
