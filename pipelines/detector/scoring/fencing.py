"""Scoring `fence`: against the fences that people wrote themselves, and on texts that it should leave whole."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean

from markdown_it import MarkdownIt

from hashlang.text import split_lines
from pipelines.detector.reading.posts import is_short_reply, unfenced

Fence = Callable[[str], str]

_GITHUB = MarkdownIt("commonmark").enable("table")
_KEPT = ("image", "link_open", "table_open", "heading_open", "blockquote_open")
_KEPT_HTML = re.compile(r"<(?:img|details|!--)", re.IGNORECASE)


def markup_of(text: str) -> Counter[str]:
    """What a reader would miss: images, bracketed links, tables, headings, quotes, details and hidden comments."""
    tokens = [each for token in _GITHUB.parse(text) for each in (token, *(token.children or ()))]
    html = " ".join(token.content for token in tokens if token.type.startswith("html"))
    kinds = [token.type for token in tokens if token.type in _KEPT and token.markup != "autolink"]
    return Counter(kinds + _KEPT_HTML.findall(html))


def _new_fences(lines: Sequence[str], fenced: str) -> Iterator[int | None]:
    """For each of `lines`, the number of the marker that now opens its fence."""
    remaining, markers = list(reversed(lines)), 0
    for line in fenced.split("\n"):
        if remaining and line == remaining[-1]:
            remaining.pop()
            yield markers if markers % 2 else None
        else:
            markers += 1


def score_reports(reports: Sequence[str], fence: Fence) -> dict[str, float]:
    """The first two figures are for the reports as they are, and the others with their markers stripped."""
    changed = [(report, after) for report in reports if (after := fence(report)) != report]
    found, others, whole = [], [], []
    for lines, fence_of, _ in map(unfenced, reports):
        now = _new_fences(lines, fence("\n".join(lines)))
        pairs = [(old, new) for line, old, new in zip(lines, fence_of, now, strict=True) if line.strip()]
        found.append(fmean(new is not None for old, new in pairs if old is not None))
        if outside := [new is not None for old, new in pairs if old is None]:
            others.append(fmean(outside))
        pieces = Counter(old for old, _ in set(pairs))
        whole += [pieces[old] == 1 for old in {old for old, new in pairs if old is not None and new is not None}]
    return {
        "unchanged": 1 - len(changed) / len(reports),
        "damaged": sum(bool(markup_of(before) - markup_of(after)) for before, after in changed) / len(reports),
        "code_found": fmean(found),
        "other_lines_fenced": fmean(others or [0]),
        "found_in_one_piece": fmean(whole or [0]),
    }


def share_unchanged(texts: Iterable[str], fence: Fence) -> float:
    return fmean([fence(text) == text for text in texts] or [0])


def score_comments(comments: Sequence[str], fence: Fence) -> dict[str, float]:
    changed = {comment: fence(comment) != comment for comment in comments}
    replies = [changed[comment] for comment in comments if is_short_reply(comment)]
    return {"changed": fmean(changed.values()), "short_replies_changed": fmean(replies or [0])}


def score_source_files(files: Iterable[str], fence: Fence) -> dict[str, float]:
    """A file is cut if it gets several fences, or one that leaves a line out."""
    fences = []  # of each file's lines that are not blank
    for lines in (split_lines(text.removeprefix("\ufeff")) for text in files):
        numbers = _new_fences(lines, fence("\n".join(lines)))
        fences.append({number for line, number in zip(lines, numbers, strict=True) if line.strip()})
    return {
        "cut": fmean([len(own) > 1 for own in fences] or [0]),
        "unfenced": fmean([own == {None} for own in fences] or [0]),
    }
