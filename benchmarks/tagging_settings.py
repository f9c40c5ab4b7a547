"""`tag`'s settings, varied one at a time on the validation pages with their tags stripped.

Name the folder of a model that never saw those pages: python -m benchmarks.tagging_settings MODEL
"""

import json
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any

from benchmarks.measuring import report
from benchmarks.tagging import known_tags, retag, stripped
from hashlang import Detector
from hashlang.markdown.context import Weighing
from hashlang.markdown.options import TAG_MIN_CONFIDENCE
from hashlang.markdown.tagging import Tagger
from pipelines.detector.cloned import PROJECT

_PAGES = PROJECT / "data/validation_pages.json"
_TRIED: dict[str, tuple[Any, ...]] = {
    "min_confidence": (0.7, 0.8, 0.85, 0.9, 0.95),
    "strength": (0, 3, 10, 30, 100),
    "doubt": (1, 2, 4),
    "most_fences": (1, 3, 10, 30),
}
# One repository holds most of the fences, so a language counts for this many at most.
_MOST_PER_LANGUAGE = 300


def balanced_scores(pairs: list[tuple[str, str | None]], names: Mapping[str, str]) -> dict[str, float]:
    known = [(names[old], new) for old, new in pairs if old in names]
    weight = {name: min(_MOST_PER_LANGUAGE / count, 1) for name, count in Counter(name for name, _ in known).items()}
    tagged = sum(weight[name] for name, new in known if new)
    right = sum(weight[name] for name, new in known if new and names.get(new) == name)
    return {"tagged": round(tagged / sum(weight[name] for name, _ in known), 4), "right": round(right / tagged, 4)}


def main(model: str) -> None:
    detector, names = Detector.load(model), known_tags()
    pages = list(map(stripped, json.loads(_PAGES.read_bytes())))

    def run(min_confidence: float = TAG_MIN_CONFIDENCE, **weighing: Any) -> list:
        tagger = Tagger(detector, min_confidence=min_confidence)
        tagger.weighing = Weighing(**weighing)
        return list(retag(pages, tagger))

    figures: dict[str, Any] = {"pages": len(pages), "chosen": balanced_scores(run(), names)}
    for setting, values in _TRIED.items():
        figures[setting] = {value: balanced_scores(run(**{setting: value}), names) for value in values}
    report("tagging_settings", figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
