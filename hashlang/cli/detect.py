"""hashlang detect"""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from hashlang.cli.arguments import UsageError
from hashlang.cli.files_to_detect import File, prepare
from hashlang.cli.summary import summarise
from hashlang.cli.terminal import printable
from hashlang.detector.detecting import Detector
from hashlang.detector.highlighters import tag_for
from hashlang.detector.results import Detection

_BATCH_FILES, _BATCH_BYTES = 256, 500_000


def headline(path: str, detection: Detection, with_candidates: bool) -> str:
    answer = (
        f"{detection.language} ({detection.confidence:.0%})" if detection.language else f"none ({detection.reason})"
    )
    ranking = ", ".join(f"{language} {probability:.1%}" for language, probability in detection.candidates)
    return printable(f"{path}: {answer}" + (f"  [{ranking}]" if with_candidates and ranking else ""))


def run(flags: Namespace) -> int:
    if flags.tag and (flags.json or flags.summary or flags.top):
        raise UsageError("--tag prints nothing else. Leave out --json, --summary and --top.")
    if flags.highlighter and not flags.tag:
        raise UsageError("--highlighter spells the tag. Add --tag.")
    detector, options, inputs, files = prepare(flags)
    found: Iterator[tuple[File, Detection]]
    # A batch would keep answers waiting for a pipe among the named paths.
    if not flags.recursive and not all(map(os.path.isfile, flags.paths)):
        found = ((file, detector.detect(file.head, file.filename, **options)) for file in files)
    else:
        found = _in_batches(detector, options, files)
    if flags.summary:
        lines = summarise(found, detector, inputs, flags.json)
    elif flags.tag:
        tags = (tag_for(each, flags.highlighter) if flags.highlighter else each.tag for _, each in found)
        lines = (tag or "text" for tag in tags)  # which every highlighter takes
    elif flags.json:
        lines = (json.dumps({"path": file.path} | detection.to_dict()) for file, detection in found)
    else:
        lines = (headline(file.path, detection, flags.top) for file, detection in found)
    for line in lines:
        print(line)
    return int(inputs.failed)


def _in_batches(detector: Detector, options: dict[str, Any], files: Iterator[File]) -> Iterator[tuple[File, Detection]]:
    while batch := _next_batch(files):
        _, heads, filenames = zip(*batch, strict=True)
        yield from zip(batch, detector.detect_many(heads, filenames, **options), strict=True)


def _next_batch(files: Iterator[File]) -> list[File]:
    batch, size = [], 0
    for file in files:
        batch.append(file)
        size += len(file.head)
        if len(batch) == _BATCH_FILES or size >= _BATCH_BYTES:
            break
    return batch
