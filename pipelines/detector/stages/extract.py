"""Gather the sources' texts, remove what also occurs in a test source, and hold a part out for validation."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from hashlang.corpus.snippets import Snippet, save_snippets
from hashlang.csv_files import write_csv
from hashlang.detector.results import NOT_CODE, OTHER
from hashlang.errors import HashlangError
from hashlang.files.atomic import write_json
from hashlang.text import decode
from hashlang.workflow.stage import read_params
from pipelines.detector.cloned import Source, cloned, parse_yaml, read_linguist
from pipelines.detector.gathering.messages import split_messages, validation_pages
from pipelines.detector.gathering.noise import noise_snippets
from pipelines.detector.gathering.overlap import RUN_CHARACTERS, TREE_RUN_CHARACTERS, Overlap
from pipelines.detector.gathering.repeats import without_borrowed, without_repeats
from pipelines.detector.gathering.sides import Sides
from pipelines.detector.reading.labels import Labels
from pipelines.detector.reading.linguist import describe_languages, label_table
from pipelines.detector.reading.pages import parse_blocks, plain_text
from pipelines.detector.reading.source import SourceTexts, read_source

WRITTEN = "written"


def texts_in(source: Source, with_blocks: bool) -> Iterator[str]:
    for path, content in source.files():
        yield (text := decode(content))
        for block in parse_blocks(text) if with_blocks and path.endswith(".md") else ():
            yield from (block.text, plain_text(block.text)) if block.kind == "paragraph" else (block.text,)


def overlap_with_tests() -> Overlap:
    overlap = Overlap()
    for source in cloned("test"):
        is_tree = source.reader == "file name"
        overlap.add(texts_in(source, with_blocks=not is_tree), TREE_RUN_CHARACTERS if is_tree else RUN_CHARACTERS)
    return overlap


def listed_or_other(snippet: Snippet, listed: Collection[str]) -> Snippet:
    if snippet.label in listed:
        return snippet
    return snippet._replace(label=OTHER, task=f"{snippet.label}/{snippet.task}")


def counts_of(snippets: Sequence[Snippet], sources: Mapping[str, SourceTexts], sides: Sides) -> dict[str, Any]:
    return {
        "languages": len({snippet.label for snippet in snippets} - {NOT_CODE, OTHER}),
        "split_by_repository": len(sides.held_repositories.keys() - {NOT_CODE}),
        "other_languages": len({each.task.partition("/")[0].lower() for each in snippets if each.label == OTHER}),
        "texts": dict(sorted(Counter(snippet.source for snippet in snippets).items())),
        "validation": sum(snippet.held_out for snippet in snippets),
        "belied_labels": sum(source.belied for source in sources.values()),
        "unknown_labels": {name: sum(source.unknown.values()) for name, source in sources.items() if source.unknown},
    }


def main(data: Path, written: Path, labels_file: Path, metrics: Path) -> None:
    settings, addresses = read_params("detector", "data"), {source.name: source.url for source in cloned("train")}
    linguist, labels = read_linguist(), parse_yaml(labels_file.read_bytes())
    listed = describe_languages([NOT_CODE, *chain(*settings["languages"].values())], linguist, labels)

    sources = {name: SourceTexts.load(data / "texts" / f"{name}.json") for name in addresses}
    samples = {path.name: path.read_bytes() for path in written.glob("*.md")}
    sources[WRITTEN] = read_source(WRITTEN, "samples", samples, Labels(label_table(linguist, labels), {}))
    found = [listed_or_other(snippet, listed) for source in sources.values() for snippet in source.snippets]
    found += noise_snippets(settings["noise"])
    distinct = list(without_borrowed(list(without_repeats(found, WRITTEN)), WRITTEN))
    overlap = overlap_with_tests()
    kept = [snippet._replace(text=text) for snippet in distinct if (text := overlap.remove(snippet.text))]
    if lacking := sorted(listed.keys() - {snippet.label for snippet in kept}):
        raise HashlangError(f"No source has texts in {', '.join(lacking)}. Add some, or edit detector.data.languages.")
    sides = Sides(kept, addresses, settings["validation_share"])
    snippets = [snippet._replace(held_out=sides.is_validation(snippet.label, snippet.task)) for snippet in kept]

    save_snippets(data / "snippets.jsonl", snippets)
    write_json(data / "names.json", listed)
    messages = split_messages(sources.values(), snippets, sides, overlap)
    write_json(data / "messages.json", {side: [each._asdict() for each in own] for side, own in messages.items()})
    write_json(data / "validation_pages.json", list(validation_pages(sources.values(), listed, sides)))
    dropped = {"repeats": len(found) - len(distinct), "dropped_for_overlap": len(distinct) - len(kept)}
    write_json(metrics / "corpus.json", {"detector_corpus": counts_of(snippets, sources, sides) | dropped})
    unknown = [
        {"source": name, "label": label, "texts": count}
        for name, source in sources.items()
        for label, count in source.unknown.items()
    ]
    write_csv(metrics / "unknown_labels.csv", unknown, ["source", "label", "texts"])
