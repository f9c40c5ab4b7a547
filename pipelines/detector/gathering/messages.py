"""Messages and whole pages from the training sources, on the side of the split that their snippets are on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE
from hashlang.text import normalise
from pipelines.detector.gathering.overlap import Overlap, squeeze
from pipelines.detector.gathering.sides import Sides
from pipelines.detector.reading.pages import Message, Run
from pipelines.detector.reading.source import SourceTexts, random_order

_PER_LANGUAGE = 150
_PROSE_RUNS = 1000


def choose_messages(runs: Iterable[Run], per_language: int, prose_runs: int) -> list[Message]:
    """A fixed random choice of the runs. Every other message has blank lines between its blocks."""
    by_language = defaultdict(list)
    for run in sorted(dict.fromkeys(runs), key=lambda each: random_order("\n".join(each[1:]))):
        by_language[run.language or ""].append(run)
    chosen = [run for name, own in sorted(by_language.items()) for run in own[: per_language if name else prose_runs]]
    return [run.message(spaced=number % 2 == 0) for number, run in enumerate(chosen)]


def split_messages(
    sources: Iterable[SourceTexts], snippets: Collection[Snippet], sides: Sides, overlap: Overlap
) -> dict[str, list[Message]]:
    """A run is left out if a test source has part of it, or if a part lies on the other side."""
    languages = {snippet.label for snippet in snippets}
    side_of = {squeeze(snippet.text): snippet.held_out for snippet in snippets if snippet.form == "fence"}
    for snippet in snippets:
        if snippet.form == "prose":
            side_of |= dict.fromkeys(map(squeeze, snippet.text.split("\n\n")), snippet.held_out)
    runs: dict[bool, list[Run]] = {False: [], True: []}
    for task, run in (entry for source in sources for entry in source.runs):
        held_out, parts = sides.is_validation(run.language or NOT_CODE, task), list(map(normalise, run[1:]))
        if (run.language or NOT_CODE) in languages and all(
            side_of.get(squeeze(part), held_out) == held_out and overlap.remove(part) == part for part in parts
        ):
            runs[held_out].append(run)
    return {
        "train": choose_messages(runs[False], _PER_LANGUAGE, _PROSE_RUNS),
        "validation": choose_messages(runs[True], _PER_LANGUAGE, _PROSE_RUNS),
    }


def validation_pages(sources: Iterable[SourceTexts], listed: Mapping[str, object], sides: Sides) -> Iterator[str]:
    """The pages on which no fence was trained on."""
    for task, text, languages in (page for source in sources for page in source.pages):
        code = [language for language in languages if language in listed and language != NOT_CODE]
        if code and all(sides.is_validation(language, task) for language in code):
            yield text
