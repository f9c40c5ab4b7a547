"""Everything that one training source gives."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE
from hashlang.files.atomic import replacing
from hashlang.text import decode, is_binary, normalise
from pipelines.detector.reading.documentation import is_prose, read_page
from pipelines.detector.reading.hygiene import checked_language
from pipelines.detector.reading.labels import Labels
from pipelines.detector.reading.pages import Block, Run, parse_blocks, runs_in, without_markup
from pipelines.detector.reading.readers import Labelled, fence_code, fence_label, page_task, reader_named

_MOST_CHARACTERS = 40_000  # of one file: beyond this it mostly repeats itself
_MOST_PER_LANGUAGE = 1_000_000  # characters in one form from one source
# A text counts as at least and at most so many, which limits their number and keeps long files from filling the cap.
_LEAST_COUNTED, _MOST_COUNTED = 120, 8000
_MOST_ALIKE = 25  # fences from one template
_RUNS_PER_LANGUAGE = 150
_PAGES_KEPT = 100
_FEWEST_FENCES = 2  # of a page that is kept


class SourceTexts(NamedTuple):
    snippets: list[Snippet]
    runs: list[tuple[str, Run]]  # with the task of their page
    pages: list[tuple[str, str, list[str]]]  # the task, the text, and its fences' languages
    unknown: dict[str, int]  # how often each label occurred that is not in the table
    belied: int  # texts that were left out because they are not what their label says

    def save(self, path: Path) -> None:
        with replacing(path) as stream:
            stream.write(json.dumps(self).encode())

    @classmethod
    def load(cls, path: Path) -> "SourceTexts":
        snippets, runs, pages, unknown, belied = json.loads(path.read_bytes())
        return cls(
            [Snippet(*row) for row in snippets], [(task, Run(*run)) for task, run in runs], pages, unknown, belied
        )


def random_order(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _clean(raw: str) -> str:
    if len(raw) > _MOST_CHARACTERS:
        raw = raw[: raw.rfind("\n", _MOST_CHARACTERS // 2, _MOST_CHARACTERS) + 1 or _MOST_CHARACTERS - 1]
    return "" if is_binary(raw) else normalise(raw)


def _capped(snippets: Iterable[Snippet]) -> Iterator[Snippet]:
    taken: Counter[tuple[str, str]] = Counter()
    alike: Counter[tuple[str, ...]] = Counter()
    distinct = {(snippet.label, snippet.text): snippet for snippet in snippets}
    for snippet in sorted(distinct.values(), key=lambda each: random_order(each.text)):
        if snippet.form == "fence" and snippet.text.count("\n") > 2:
            first_words = tuple(re.findall(r"^[ \t]*(\S+)", snippet.text, re.MULTILINE))
            alike[first_words] += 1
            if alike[first_words] > _MOST_ALIKE:
                continue
        if taken[snippet.label, snippet.form] < _MOST_PER_LANGUAGE:
            taken[snippet.label, snippet.form] += min(max(len(snippet.text), _LEAST_COUNTED), _MOST_COUNTED)
            yield snippet


class _Reading:
    def __init__(self, source: str, reader: str, labels: Labels) -> None:
        self.source, self.reader, self.labels = source, reader, labels
        self.snippets: list[Snippet] = []
        self.runs: dict[Run, str] = {}
        self.pages: list[tuple[str, str, list[str]]] = []
        self.belied = 0

    def _language(self, label: str) -> str | None:
        if self.reader == "file name":
            return self.labels.of_file(label)
        # A fence's tag may be anything. Elsewhere a label is a language, even if Linguist lacks it.
        return self.labels.of_label(label, otherwise=None if self.reader == "fences" else label)

    def add(self, path: str, found: Iterable[Labelled]) -> list[Snippet]:
        added = []
        for label, task, raw, form in found:
            if (language := self._language(label)) and (text := _clean(raw)):
                # The project's own samples are meant to be misleading.
                if checked := language if self.reader == "samples" else checked_language(language, text, form):
                    added.append(
                        Snippet(checked, f"{self.source}/{task}", text, source=self.source, path=path, form=form)
                    )
                else:
                    self.belied += 1
        self.snippets += added
        return added

    def add_page(self, path: str, text: str, rank: int, pages: int) -> None:
        blocks, task = parse_blocks(text), f"{self.source}/{page_task(PurePosixPath(path))}"
        added = self.add(path, read_page(PurePosixPath(path), text, blocks, rank, pages))
        languages = {snippet.text: snippet.label for snippet in added if snippet.form == "fence"}
        if len(languages) >= _FEWEST_FENCES and len(self.pages) < _PAGES_KEPT and len(text) <= _MOST_CHARACTERS:
            self.pages.append((task, text, list(languages.values())))

        def language_of(fence: Block) -> str | None:
            return languages.get(normalise(fence.text)) if fence_label(fence) else None

        cleaned = [block._replace(text=fence_code(block)) if block.kind == "fence" else block for block in blocks]
        for run in runs_in(cleaned, language_of):
            paragraphs = (run.before, run.after) if run.language else run[1:]
            if run.language != NOT_CODE and all(map(is_prose, paragraphs)):
                self.runs.setdefault(run, task)

    def plain_runs(self) -> Iterator[tuple[str, Run]]:
        taken: Counter[str | None] = Counter()
        for run in sorted(self.runs, key=lambda each: random_order(each.middle)):
            if taken[run.language] < _RUNS_PER_LANGUAGE and (plain := without_markup(run)):
                taken[run.language] += 1
                yield self.runs[run], plain


def read_source(source: str, reader: str, files: Mapping[str, bytes], labels: Labels) -> SourceTexts:
    """The texts of every language that `labels` knows, whether the detector lists it or not."""
    reading = _Reading(source, reader, labels)
    read = None if reader == "fences" else reader_named(reader)
    for rank, path in enumerate(sorted(files, key=random_order)):
        if read:
            reading.add(path, read(PurePosixPath(path), decode(files[path])))
        else:
            reading.add_page(path, decode(files[path]), rank, len(files))
    snippets = reading.snippets if reader == "samples" else list(_capped(reading.snippets))
    unknown = dict(sorted(labels.unknown.items()))
    return SourceTexts(snippets, list(reading.plain_runs()), reading.pages, unknown, reading.belied)
