"""`hashlang tag` on the test sources' pages: with their tags stripped, as they are, and with `--audit`.

Fences that lack a label in benchmarks/labels/ are counted apart, and written to build/unlabelled.jsonl for reading.
"""

import csv
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from markdown_it import MarkdownIt

from benchmarks.measuring import report
from hashlang import Detector
from hashlang.errors import HashlangError
from hashlang.files.atomic import write_text
from hashlang.markdown.auditing import Auditor
from hashlang.markdown.context import Weighing
from hashlang.markdown.fences import Fence
from hashlang.markdown.pages import fences_of
from hashlang.markdown.tagging import Tagger
from hashlang.text import decode, split_lines
from pipelines.detector.cloned import PROJECT, cloned, parse_yaml, read_linguist
from pipelines.detector.reading.pages import without_front_matter
from pipelines.detector.scoring.example_sets import fence_names

_COMMONMARK = MarkdownIt("commonmark", {"maxNesting": 100}).disable("inline")
_LABELS = Path(__file__).with_name("labels")
_SAMPLE = 250
_SWAPPED = {"python": "javascript", "javascript": "python", "js": "python"}
_SHORTEST_SWAPPED = 40


class Stripped(NamedTuple):
    fences: list[Fence]  # none if the page is refused
    old_tags: dict[int, str]  # by line


class Placed(NamedTuple):
    source: str
    path: str
    fence: Fence

    @property
    def key(self) -> tuple[str, ...]:
        digest = hashlib.sha256(f"{self.fence.info}\n{self.fence.code}".encode()).hexdigest()
        return self.source, self.path, str(self.fence.line), digest[:16]


def known_tags() -> dict[str, str]:
    return fence_names(read_linguist(), parse_yaml((PROJECT / "sources/common-languages.yaml").read_bytes()))


def fences_unless_refused(page: str) -> list[Fence]:
    with suppress(HashlangError):
        return fences_of(page)
    return []


def stripped(page: str) -> Stripped:
    """Plain CommonMark says which fences count, so that a refused page counts against `tag`."""
    body = without_front_matter(page)
    lines, old_tags = split_lines(body), {}
    for token in _COMMONMARK.parse(body):
        if token.type == "fence" and token.map:
            lines[token.map[0]] = lines[token.map[0]].partition(token.markup)[0] + token.markup
            old_tags[token.map[0] + 1] = "".join(token.info.lower().split()[:1])
    return Stripped(fences_unless_refused("\n".join(lines)), old_tags)


def retag(pages: Iterable[Stripped], tagger: Tagger) -> Iterator[tuple[str, str | None]]:
    """Each fence's old and new tag."""
    for page in pages:
        new_tags = {choice.fence.line: choice.tag for choice in tagger.choose(page.fences)}
        yield from ((old, new_tags.get(line)) for line, old in page.old_tags.items())


def scores(pairs: Iterable[tuple[str, str | None]], names: Mapping[str, str]) -> dict[str, Any]:
    known = [(names[old], new) for old, new in pairs if old in names]
    return {
        "fences": len(known),
        "tagged": round(fmean(bool(new) for _, new in known), 4),
        "right": round(fmean(names.get(new) == language for language, new in known if new), 4),
    }


def labels_of(name: str, found: list[Placed], unlabelled: list[dict[str, Any]]) -> list[str | None]:
    with (_LABELS / f"{name}.csv").open(encoding="utf-8", newline="") as stream:
        labels = {tuple(row[:4]): row[4] for row in csv.reader(stream)}
    missing = [each for each in found if each.key not in labels]
    unlabelled += [{"file": name, "key": each.key, "tag": each.fence.info, "code": each.fence.code} for each in missing]
    return [labels.get(each.key) for each in found]


def share_of_swaps_found(pages: Iterable[str], auditor: Auditor) -> float:
    fences = (fence for page in pages for fence in fences_unless_refused(page) if len(fence.code) >= _SHORTEST_SWAPPED)
    swapped = [fence._replace(info=_SWAPPED[fence.info]) for fence in fences if fence.info in _SWAPPED]
    return round(len(list(auditor.findings(swapped))) / len(swapped), 4)


def main() -> None:
    detector, names = Detector.load(), known_tags()
    pages = {(source.name, path): decode(data) for source in cloned("test", "fences") for path, data in source.files()}
    tagger, alone = Tagger(detector), Tagger(detector)
    alone.weighing = Weighing(strength=0)
    bare = list(map(stripped, pages.values()))

    auditor, findings, tags = Auditor(detector), [], 0
    given: dict[Placed, str | None] = {}
    unlabelled: list[dict[str, Any]] = []
    for place, page in pages.items():
        fences = fences_unless_refused(page)
        tags += sum(bool(fence.info) for fence in fences)
        findings += [Placed(*place, finding.fence) for finding in auditor.findings(fences)]
        given |= {Placed(*place, choice.fence): choice.tag for choice in tagger.choose(fences)}
    verdicts = labels_of("audit", findings, unlabelled)
    # The sample does not depend on the model, so its labels outlast it.
    sample = sorted(given, key=lambda each: each.key[::-1])[:_SAMPLE]
    fitting = zip(sample, labels_of("never_tagged", sample, unlabelled), strict=True)
    judged = [given[each] in labels.split() for each, labels in fitting if given[each] and labels]

    write_text(Path("build/unlabelled.jsonl"), "".join(json.dumps(row) + "\n" for row in unlabelled))
    figures = {
        "pages": len(pages),
        "refused": sum(bool(page.old_tags and not page.fences) for page in bare),
        "stripped": scores(retag(bare, tagger), names),
        "stripped_without_context": scores(retag(bare, alone), names),
        "never_tagged": {
            "fences": len(given),
            "tagged": sum(map(bool, given.values())),
            "judged": len(judged),
            "right": sum(judged),
        },
        "audit": {"tags": tags, "findings": len(findings), "real": verdicts.count("real")},
        "swaps_found": share_of_swaps_found(pages.values(), auditor),
        "unlabelled": len(unlabelled),
    }
    report("tagging", figures)


if __name__ == "__main__":
    main()
