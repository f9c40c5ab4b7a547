"""The tokenizers and their n-grams."""

import re
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, NamedTuple

from hashlang.errors import HashlangError, unknown_name

_BYTE_NAMES = [chr(byte) if byte < 128 else f"\\x{byte:02x}" for byte in range(256)]
_LONGEST_NGRAM = 16


class Tokenizer(NamedTuple):
    pattern: str | None  # each match is a token; None if the featurizer gives the pattern
    separator: str  # between the tokens of an n-gram
    split: Callable[[str], list[str]] | None = None  # makes several tokens of one match


def _byte_names(character: str) -> list[str]:
    return [_BYTE_NAMES[byte] for byte in character.encode("utf-8", "surrogatepass")]


TOKENIZERS = {
    "char": Tokenizer("(?s).", ""),
    "word": Tokenizer(r"[^\W_]+|\S", " "),
    "byte": Tokenizer("(?s).", "", _byte_names),
    "regex": Tokenizer(None, " "),
}


def check_tokenizer(tokenizer: object) -> None:
    if not isinstance(tokenizer, str) or tokenizer not in TOKENIZERS:
        raise unknown_name("tokenizer", tokenizer, TOKENIZERS)


def check_sizes(ngram: object) -> None:
    sizes = ngram if isinstance(ngram, list | tuple) else [ngram]
    in_range = all(type(size) is int and 1 <= size <= _LONGEST_NGRAM for size in sizes)
    if not sizes or not in_range or len(set(sizes)) < len(sizes):
        raise HashlangError(
            f"An n-gram's size is a whole number from 1 to {_LONGEST_NGRAM}. Give one, or a list of distinct ones."
        )


def check_pattern(pattern: object) -> None:
    if not isinstance(pattern, str) or not pattern:
        raise HashlangError("The regex tokenizer needs a pattern. Give a regular expression that matches one token.")
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise HashlangError(f"The pattern is no regular expression ({error}). Correct it.") from error


@dataclass(frozen=True)
class Featurizer:
    tokenizer: str
    ngram: int | Sequence[int]  # one size, or each of several
    lowercase: bool = False  # after tokenizing, so that a pattern still sees the capitals
    pattern: str | None = None

    def __post_init__(self) -> None:
        check_tokenizer(self.tokenizer)
        check_sizes(self.ngram)
        if TOKENIZERS[self.tokenizer].pattern is None:
            check_pattern(self.pattern)
        elif self.pattern is not None:
            raise HashlangError(f"The {self.tokenizer} tokenizer takes no pattern. Remove it, or choose regex.")

    def to_dict(self) -> dict[str, Any]:
        """The arguments that make this featurizer again."""
        given = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in given if field.default is MISSING or value != field.default}

    def features(self, text: str) -> list[str]:
        """The n-grams of `text` in order, one size after the other.

        >>> Featurizer("word", 2).features("f(x_1)")
        ['f (', '( x', 'x _', '_ 1', '1 )']
        >>> Featurizer("regex", [1, 2], lowercase=True, pattern="[A-Z]?[a-z]+").features("getName")
        ['get', 'name', 'get name']
        """
        pattern, join = self._pattern, TOKENIZERS[self.tokenizer].separator.join
        # findall is the faster, but gives a pattern's groups in place of its matches.
        tokens = self._tokens([each[0] for each in pattern.finditer(text)] if pattern.groups else pattern.findall(text))
        features: list[str] = []
        for size in self._sizes:
            features += tokens if size == 1 else map(join, zip(*(tokens[at:] for at in range(size)), strict=False))
        return features

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where each of `features(text)` starts and ends. A byte has the span of its character."""
        tokens = [match.span() for match in self._pattern.finditer(text) for _ in self._tokens([match[0]])]
        return [
            (first[0], last[1]) for size in self._sizes for first, last in zip(tokens, tokens[size - 1 :], strict=False)
        ]

    @property
    def _sizes(self) -> list[int]:
        return [self.ngram] if isinstance(self.ngram, int) else sorted(self.ngram)

    @property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(TOKENIZERS[self.tokenizer].pattern or self.pattern or "")

    def _tokens(self, matches: list[str]) -> list[str]:
        tokens = filter(None, map(str.lower, matches) if self.lowercase else matches)
        split = TOKENIZERS[self.tokenizer].split
        return [piece for token in tokens for piece in split(token)] if split else list(tokens)
