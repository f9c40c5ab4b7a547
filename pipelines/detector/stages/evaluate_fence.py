"""Score `fence` and `segment` on the validation texts, and on the test sources' bug reports and pages."""

import json
from functools import partial
from pathlib import Path

from hashlang.corpus.snippets import load_snippets
from hashlang.detector.detecting import Detector
from hashlang.files.atomic import write_json
from hashlang.markdown.fencing import fence
from hashlang.text import decode
from pipelines.detector.cloned import cloned
from pipelines.detector.fitting.line_settings import read_segmenting
from pipelines.detector.reading.pages import without_front_matter
from pipelines.detector.reading.reports import read_reports
from pipelines.detector.scoring.cuts import build_cases, share_cut_rightly
from pipelines.detector.scoring.reports import score_reports, share_unchanged

_REPORTS = 500
_EVERY_NTH_PAGE = 8


def main(data: Path, model: Path, without_validation: Path, metrics: Path) -> None:
    unseen, shipping = Detector.load(without_validation), Detector.load(model)
    messages = json.loads((data / "messages.json").read_bytes())["validation"]
    snippets = [snippet for snippet in load_snippets(data / "snippets.jsonl") if snippet.held_out]
    cases = build_cases(messages, snippets, json.loads((data / "names.json").read_bytes()), read_segmenting().cases)
    scores = {"validation_cut_rightly": share_cut_rightly(cases, unseen.segment)}
    for part, detector in (("validation", unseen), ("test", shipping)):
        if reports := read_reports(part)[:_REPORTS]:
            scores[f"{part}_reports"] = score_reports(reports, partial(fence, detector=detector))
    pages = [content for source in cloned("test", "fences") for _, content in source.files()][::_EVERY_NTH_PAGE]
    texts = (without_front_matter(decode(content)) for content in pages)
    scores["test_pages"] = {"unchanged": share_unchanged(texts, partial(fence, detector=shipping))}
    write_json(metrics, {name: {key: round(own[key], 4) for key in own} for name, own in scores.items()})
