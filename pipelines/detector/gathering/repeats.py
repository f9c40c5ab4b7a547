"""Texts that occur more than once, under one label or under several."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hashlang.corpus.snippets import Snippet
from pipelines.detector.gathering.overlap import TREE_RUN_CHARACTERS, Overlap, squeeze

# Highlighters copy each other's samples, which matters where they are most of what a language has.
_FEW_TEXTS = 200


def without_repeats(snippets: Iterable[Snippet], trusted: str) -> Iterator[Snippet]:
    """Each text once: as the source `trusted` has it, or in the language that most of its copies have."""
    copies = defaultdict(list)
    for snippet in snippets:
        copies[squeeze(snippet.text)].append(snippet)
    for group in copies.values():
        if own := [snippet for snippet in group if snippet.source == trusted]:
            yield own[0]
            continue
        (language, most), *others = Counter(snippet.label for snippet in group).most_common()
        if not others or most > others[0][1]:
            yield next(snippet for snippet in group if snippet.label == language)


def without_borrowed(snippets: Sequence[Snippet], trusted: str) -> Iterator[Snippet]:
    """Without the texts of small languages that mostly copy an earlier source's, and would be on both sides."""
    counts = Counter(snippet.label for snippet in snippets)
    earlier: dict[str, Overlap] = defaultdict(Overlap)
    for source, group in groupby(snippets, key=lambda snippet: snippet.source):
        kept = [
            snippet
            for snippet in group
            if source == trusted or counts[snippet.label] > _FEW_TEXTS or earlier[snippet.label].remove(snippet.text)
        ]
        for snippet in kept:
            if counts[snippet.label] <= _FEW_TEXTS:
                earlier[snippet.label].add([snippet.text], TREE_RUN_CHARACTERS)
        yield from kept
