"""The features that Vowpal Wabbit makes of a line of its text format, and their hashes.

A feature is "namespace|name", "namespace|name:text", or "namespace|:position" if it has no name. Spaces join those into
n-grams, and tabs into interactions.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from itertools import chain, combinations_with_replacement, groupby, product
from math import prod
from typing import Any

import mmh3

from hashlang.errors import HashlangError
from hashlang.recovery.lines import as_bytes, check_size

_NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)"
_NAME = r"[^ \t\r:|]*"
# Either a namespace, or a feature whose value is a number or a text. VW drops the rest of a line where neither fits.
_TOKEN = re.compile(
    rf"\|({_NAME})(?::({_NUMBER}))?|[ \t]({_NAME})(?::[ \t]*(?:({_NUMBER})|([^ \t\r]*)))?", re.ASCII | re.IGNORECASE
)
_LABEL = re.compile(rf"\s*(?:'|(?:{_NUMBER})\s|\S*$)", re.IGNORECASE)  # or only a tag
_ONLY_A_LABEL = re.compile(rf"\s*(?:{_NUMBER}(?:\s+|$)){{1,3}}(?:'\S*\s*)?", re.IGNORECASE)
_BLANKS = bytes(range(0x21))  # VW trims them from a name before it hashes it
_DEFAULT, _ANY = " ", ":"
_INTERACTION_FACTOR, _NGRAM_FACTOR = 16777619, 27942141

Spaces = dict[str, list[tuple[str, float]]]  # features and values, by the first byte of their namespace


class Features:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options
        self._named_labels = options.get("named_labels", "").split(",")
        self._ignored, self._kept, self._not_linear = (
            _initials("".join(options.get(name, ()))) for name in ("ignore", "keep", "ignore_linear")
        )
        self._longest = {
            _ANY if each.isdigit() else each[0]: int(each if each.isdigit() else each[1:])
            for each in options.get("ngram", ())
        }
        given = (options.get(name, ()) for name in ("quadratic", "cubic", "interactions"))
        self._patterns = tuple(map(_initials, chain.from_iterable(given)))

    def __call__(self, line: str) -> dict[str, float]:
        if "\n" in line:
            raise HashlangError("holds a line break. Give one example per line.")
        if _ONLY_A_LABEL.fullmatch(line) or line.strip() in ("", *self._named_labels):
            return {}
        label, bar, _ = line.partition("|")
        if not bar or not (_LABEL.match(label) or label.split()[0] in self._named_labels):
            raise HashlangError("is not in Vowpal Wabbit's text format. Give lines such as '1 |title red fox'.")
        spaces = {
            initial: features + self._ngrams(initial, features)
            for initial, features in _parse(line, len(label)).items()
            if features and initial not in self._ignored and (initial in self._kept or not self._kept)
        }
        amounts: dict[str, float] = defaultdict(float)
        for initial, features in spaces.items():
            if initial not in self._not_linear:
                for feature, value in features:
                    amounts[feature] += value
        keeps_repeats = self._options.get("leave_duplicate_interactions", False)
        for interaction in _expand(self._patterns, "".join(sorted(spaces)), keeps_repeats):
            check_size(prod(len(spaces[initial]) for initial in interaction) // len(interaction))
            for parts in self._combine(interaction, spaces):
                names, values = zip(*parts, strict=True)
                amounts["\t".join(names)] += prod(values)
        return amounts

    def _ngrams(self, initial: str, features: list[tuple[str, float]]) -> list[tuple[str, float]]:
        return [
            (" ".join(name for name, _ in features[start : start + length]), 1.0)
            for length in range(2, self._longest.get(initial, self._longest.get(_ANY, 1)) + 1)
            for start in range(len(features) - length + 1)
        ]

    def _combine(self, interaction: str, spaces: Spaces) -> Iterator[Any]:
        if self._options.get("permutations"):
            return product(*map(spaces.__getitem__, interaction))
        runs = (combinations_with_replacement(spaces[each], len(list(run))) for each, run in groupby(interaction))
        return map(chain.from_iterable, product(*runs))

    def hashes(self, features: list[str]) -> Iterator[int]:
        """Right in their low bits, which are all that choose a weight."""
        hashes_numbers, seed = self._options.get("hash") == "all", self._options.get("hash_seed", 0)

        def hash_text(seed: int, text: bytes) -> int:
            text = text if hashes_numbers else text.strip(_BLANKS)
            if not hashes_numbers and (text.isdigit() or not text):
                return (int(text[-32:] or 0) + seed) % 2**32
            return mmh3.hash(text, seed, signed=False)

        @lru_cache(2**18)
        def hash_word(word: str) -> int:
            space, _, name = as_bytes(word).partition(b"|")
            start = hash_text(seed, space) if space else mmh3.hash(b"", seed, signed=False)
            if re.fullmatch(rb":\d+", name):
                return start + int(name[1:])
            return reduce(hash_text, name.split(b":", 1), start)

        def hash_ngram(ngram: str) -> int:
            return reduce(lambda first, second: first * _NGRAM_FACTOR + second, map(hash_word, ngram.split(" ")))

        for feature in features:
            yield reduce(lambda left, right: left * _INTERACTION_FACTOR ^ right, map(hash_ngram, feature.split("\t")))


def _initials(text: str) -> str:
    """Options name a namespace by its first byte."""
    return as_bytes(text).decode("latin-1")


def _parse(line: str, start: int) -> Spaces:
    as_bytes(line)  # refuses what cannot be hashed
    spaces: Spaces = defaultdict(list)
    while token := _TOKEN.match(line, start):
        start = token.end()
        new_space, factor, name, number, text = token.groups()
        if new_space is not None:
            space, scale, unnamed = new_space, float(factor or 1), 0
            features = spaces[_initials(space)[:1] or _DEFAULT]
        elif text:
            features.append((f"{space}|{name}:{text}", 1.0))
        elif name or token[0].strip():
            if not name:
                name, unnamed = f":{unnamed}", unnamed + 1
            if abs(value := scale * float(number) if number else scale if text is None else 1.0) > 0:  # not NaN either
                features.append((f"{space}|{name}", value))
    return spaces


@lru_cache(2**10)
def _expand(patterns: tuple[str, ...], present: str, keeps_repeats: bool) -> list[str]:
    """The interactions among the `present` namespaces, without wildcards."""
    printable = [initial for initial in present if " " <= initial <= "~"]
    choices = (product(*(printable if each == _ANY else each for each in pattern)) for pattern in patterns)
    expanded = ["".join(choice) for choice in chain.from_iterable(choices) if set(choice) <= set(present)]
    if not keeps_repeats:  # of those with the same namespaces, the first in alphabetical order stays
        expanded = list({"".join(sorted(each)): each for each in sorted(expanded, reverse=True)}.values())
    # A namespace that comes back later is moved to its like.
    return ["".join(sorted(each)) if len(list(groupby(each))) > len(set(each)) else each for each in expanded]


def name_of(feature: str) -> str:
    r"""As in VW's audit, but an n-gram is joined by spaces.

    >>> name_of("user|age:old\t|red |fox")
    'user^age^old*red fox'
    """

    def name(word: str) -> str:
        space, _, rest = word.partition("|")
        return "^".join(filter(None, [space, *rest.split(":", 1)]))

    named = "*".join(" ".join(map(name, ngram.split(" "))) for ngram in feature.split("\t"))
    return as_bytes(named).decode(errors="backslashreplace")
