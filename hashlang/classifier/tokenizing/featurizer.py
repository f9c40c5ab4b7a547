"""A text's features: the n-grams of its tokens, and its subwords."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any

from hashlang.classifier.tokenizing.tokenizers import Cut, name_of, tokenizer_of
from hashlang.errors import HashlangError

SUBWORD = "##"  # starts the name of each, so that the subword `the` of `other` is not the word
OWN = "own:"  # in a saved model, starts the name of a user's function
_LONGEST_NGRAM = 16
_RUN = re.compile(r"\S+")

Span = tuple[int, int]


def sizes_of(given: object) -> list[int]:
    """`ngram` or `subwords` as a rising list."""
    sizes: Any = given if isinstance(given, list | tuple | range) else [given]
    in_range = all(type(size) is int and 1 <= size <= _LONGEST_NGRAM for size in sizes)
    if not sizes or not in_range or len(set(sizes)) < len(sizes):
        raise HashlangError(
            f"An n-gram's size is a whole number from 1 to {_LONGEST_NGRAM}. Give one, or a list of distinct ones."
        )
    return sorted(sizes)


def marked(run: str) -> str:
    """With its ends marked, so that a subword tells whether it starts or ends a run."""
    return f"<{run}>"


@dataclass
class Featurizer:
    """An entry of `featurizers` in params.yaml."""

    tokenizer: str | Cut  # a name, or a user's function from a text to its tokens
    ngram: int | Sequence[int]  # one size, or each of several
    lowercase: bool = False  # after tokenizing, so that a pattern still sees the capitals
    pattern: str | None = None
    subwords: int | Sequence[int] | None = None  # the sizes of character n-grams within each run between spaces

    def __post_init__(self) -> None:
        if type(self.lowercase) is not bool:
            raise HashlangError(f"lowercase is {self.lowercase!r}. Give true or false.")
        self._tokenizer = tokenizer_of(self.tokenizer, self.pattern)
        self.sizes = sizes_of(self.ngram)
        self.subword_sizes = [] if self.subwords is None else sizes_of(self.subwords)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, each.name) for each in fields(self))

    def to_dict(self) -> dict[str, Any]:
        """The arguments that differ from their defaults, as a saved model holds them."""
        given = ((each, getattr(self, each.name)) for each in fields(self))
        saved = {each.name: value for each, value in given if each.default is MISSING or value != each.default}
        return saved | ({"tokenizer": OWN + name_of(self.tokenizer)} if callable(self.tokenizer) else {})

    def features(self, text: str) -> list[str]:
        """The n-grams of `text`, one size after the other, and then the subwords of each run.

        >>> Featurizer("word", 2).features("f(x_1)")
        ['f (', '( x', 'x _', '_ 1', '1 )']
        >>> Featurizer("text", 1, lowercase=True, subwords=3).features("Tea?")
        ['tea', '?', '##<te', '##tea', '##ea?', '##a?>']
        """
        return self.ngrams(text) + [subword for run in self.runs(text) for subword in self.subwords_of(run)]

    def tokens(self, text: str) -> list[str]:
        return self._finished(self._tokenizer.cut(self._tokenizer.standardised(text)))

    def ngrams(self, text: str) -> list[str]:
        tokens = self.tokens(text)
        ngrams: list[str] = []
        for size in self.sizes:
            ngrams += tokens if size == 1 else self.joined(zip(*[tokens[at:] for at in range(size)], strict=False))
        return ngrams

    def joined(self, ngrams: Iterable[Sequence[str]]) -> list[str]:
        """The names of n-grams that are given as their tokens."""
        return self._tokenizer.closed_up(list(map(self._tokenizer.separator.join, ngrams)))

    def runs(self, text: str) -> list[str]:
        """What stands between spaces, if subwords are asked for."""
        if not self.subword_sizes:
            return []
        text = self._tokenizer.standardised(text)
        return (text.lower() if self.lowercase else text).split()

    def subwords_of(self, run: str) -> list[str]:
        piece = marked(run)
        return [SUBWORD + piece[at : at + size] for size in self.subword_sizes for at in range(len(piece) - size + 1)]

    def spans(self, text: str) -> list[Span]:
        """Where each of `features(text)` starts and ends.

        A byte has the span of its character. Where standardising changes a run's length, its features span all of it.
        """
        tokens = list(self._token_spans(text))
        spans = [
            (one[0], last[1]) for size in self.sizes for one, last in zip(tokens, tokens[size - 1 :], strict=False)
        ]
        for match in _RUN.finditer(text):
            start, end = match.span()
            for run in self.runs(match[0]):
                places = [(at, size) for size in self.subword_sizes for at in range(-1, len(run) + 2 - size)]
                exact = [(start + max(at, 0), min(start + at + size, end)) for at, size in places]
                spans += exact if len(run) == end - start else [(start, end)] * len(exact)
        return spans

    def _finished(self, cut: Any) -> list[str]:
        tokens, split = list(map(str.lower, cut)) if self.lowercase else cut, self._tokenizer.split
        return [piece for token in tokens for piece in split(token)] if split else tokens

    def _token_spans(self, text: str) -> Iterator[Span]:
        if self.pattern:
            yield from (match.span() for match in re.finditer(self.pattern, text) if match[0])
            return
        standardised = self._tokenizer.standardised
        pieces = [(0, len(text))] if standardised(text) == text else [run.span() for run in _RUN.finditer(text)]
        for start, end in pieces:
            piece, at = standardised(text[start:end]), 0
            for token in self._tokenizer.cut(piece):
                # A user's function may give tokens that the text does not hold, such as stems.
                first = piece.find(token, at)
                first, at = (at, at) if first < 0 else (first, first + len(token))
                span = (start + first, start + at) if len(piece) == end - start else (start, end)
                yield from [span] * len(self._finished([token]))
