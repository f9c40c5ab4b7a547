"""Validation texts that should be cut in known places, or not at all."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE
from hashlang.detector.segmenting.lines import lines_of
from pipelines.detector.scoring.segments import Part

_FILE_CHARACTERS = 5000
_FENCE_CHARACTERS = range(60, 1200)
_CHAT_CHARACTERS = 36


class Case(NamedTuple):
    kind: str
    pieces: list[tuple[str, bool]]  # the text, in the runs that it should fall into, and whether each is code


def build_cases(
    messages: Sequence[Mapping[str, Any]], snippets: Sequence[Snippet], names: Mapping[str, Any], count: int
) -> Iterator[Case]:
    """`count` messages, and a fifth as many cases of each other kind as far as there are texts for them."""
    draw = random.Random(0)
    for message in draw.sample(messages, min(count, len(messages))):
        if message["language"] is None:
            yield Case("prose", [(message["text"], False)])
        else:
            lines, (first, end) = [f"{line}\n" for line in message["text"].split("\n")], message["code_lines"]
            parts = ("".join(part) for part in (lines[:first], lines[first:end], lines[end:]))
            yield Case("message", list(zip(parts, (False, True, False), strict=True)))

    files, fences, chats, logs = defaultdict(list), defaultdict(list), defaultdict(list), []
    for snippet in snippets:
        described = names.get(snippet.label, {"type": "prose"})
        if snippet.form == "prose" and len(snippet.text) < _CHAT_CHARACTERS:
            chats[snippet.source].append(snippet.text)
        elif snippet.label == NOT_CODE and snippet.form == "fence" and snippet.text.count("\n") > 2:
            logs.append(snippet.text[: _FENCE_CHARACTERS.stop].rpartition("\n")[0] + "\n")
        elif described["type"] != "prose" and snippet.form == "file" and len(snippet.text) < _FILE_CHARACTERS:
            files[snippet.label].append(snippet.text)
        elif described["type"] != "prose" and snippet.form == "fence" and len(snippet.text) in _FENCE_CHARACTERS:
            fences[described["parent"] or snippet.label].append(snippet.text)

    def drawn(texts: Mapping[str, list[str]]) -> list[tuple[str, str]]:
        weights = [len(own) ** 0.5 for own in texts.values()]
        chosen = draw.choices(list(texts), weights, k=count // 5) if texts else []
        return [(language, draw.choice(texts[language])) for language in chosen]

    yield from (Case("file", [(text, True)]) for _, text in drawn(files))
    for (_, before), (_, code), (_, after) in zip(drawn(chats), drawn(fences), drawn(chats), strict=False):
        gap = draw.choice(["\n", ""])
        yield Case("chat", [(before + gap, False), (code + gap, True), (after, False)])
    for (language, text), (other, following) in zip(drawn(fences), drawn(fences), strict=True):
        if language != other:
            yield Case("two_languages", [(text + draw.choice(["\n", "\n", ""]), True), (following, True)])
        if logs:
            yield Case("code_and_log", [(text + draw.choice(["\n", ""]), True), (draw.choice(logs), True)])


def share_cut_rightly(cases: Iterable[Case], segment: Callable[[str], Sequence[Part]]) -> dict[str, float]:
    right = defaultdict(list)
    for kind, pieces in cases:
        starts, text = [], ""
        for piece, is_code in pieces:
            starts += [(len(text) + line.start, is_code) for line in lines_of(piece)[:1]]
            text += piece
        right[kind].append([(part.start, part.kind == "code") for part in segment(text)] == starts)
    return {kind: fmean(outcomes) for kind, outcomes in sorted(right.items())}
