"""Which languages the weights find on validation data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hashlang.corpus.snippets import Snippet, shuffle_key
from hashlang.detector.detecting import Detector

_TEXTS_PER_LANGUAGE = 200


class Recall(NamedTuple):
    language: str
    texts: int
    first: float  # the share of them in which it is the first candidate
    answered: float  # and in which it is the answer


def recalls(detector: Detector, validation: Sequence[Snippet]) -> Iterator[Recall]:
    texts = defaultdict(list)
    for snippet in sorted(validation, key=lambda snippet: shuffle_key(0, snippet.text)):
        texts[snippet.label].append(snippet.text)
    for language in detector.languages:
        found = detector.detect_many(texts[language][:_TEXTS_PER_LANGUAGE], top=1)
        first = sum(candidate.language == language for each in found for candidate in each.candidates)
        answered = sum(each.language == language for each in found)
        yield Recall(language, len(found), first / max(len(found), 1), answered / max(len(found), 1))
