"""Score `fence` and `segment` on the validation texts, and on the test sources' posts, source files and pages."""

import json
from functools import partial
from pathlib import Path

from hashlang.corpus.snippets import load_snippets, shuffle_key
from hashlang.detector.detecting import Detector
from hashlang.files.atomic import write_json
from hashlang.markdown.fencing import fence
from hashlang.text import decode
from pipelines.detector.cloned import cloned
from pipelines.detector.fitting.line_settings import read_segmenting
from pipelines.detector.reading.pages import without_front_matter
from pipelines.detector.reading.posts import read_comments, read_reports
from pipelines.detector.scoring.cuts import build_cases, share_cut_rightly
from pipelines.detector.scoring.example_sets import load_trees
from pipelines.detector.scoring.fencing import score_comments, score_reports, score_source_files, share_unchanged

_REPORTS, _COMMENTS, _VALIDATION_FILES = 500, 2000, 500
_EVERY_NTH_PAGE = 8


def main(data: Path, model: Path, without_validation: Path, metrics: Path) -> None:
    unseen, shipping = Detector.load(without_validation), Detector.load(model)
    messages = json.loads((data / "messages.json").read_bytes())["validation"]
    snippets = [snippet for snippet in load_snippets(data / "snippets.jsonl") if snippet.held_out]
    names = json.loads((data / "names.json").read_bytes())
    cases = build_cases(messages, snippets, names, read_segmenting().cases)
    scores = {"validation_cut_rightly": share_cut_rightly(cases, unseen.segment)}

    programming = {name for name, about in names.items() if about["type"] == "programming"}
    repositories = {source.name for source in cloned("train", "file name")}
    held_out = [each.text for each in snippets if each.source in repositories and each.label in programming]
    files = {
        "validation": sorted(held_out, key=partial(shuffle_key, 0))[:_VALIDATION_FILES],
        "test": [file.text for file in load_trees(data / "test_sets.json") if file.language in programming],
    }
    for part, detector in (("validation", unseen), ("test", shipping)):
        fenced = partial(fence, detector=detector)
        scores[f"{part}_source_files"] = score_source_files(files[part], fenced)
        if comments := read_comments(part)[:_COMMENTS]:
            scores[f"{part}_comments"] = score_comments(comments, fenced)
        if reports := read_reports(part)[:_REPORTS]:
            scores[f"{part}_reports"] = score_reports(reports, fenced)
    pages = [content for source in cloned("test", "fences") for _, content in source.files()][::_EVERY_NTH_PAGE]
    texts = (without_front_matter(decode(content)) for content in pages)
    scores["test_pages"] = {"unchanged": share_unchanged(texts, partial(fence, detector=shipping))}
    write_json(metrics, {name: {key: round(own[key], 4) for key in own} for name, own in scores.items()})
