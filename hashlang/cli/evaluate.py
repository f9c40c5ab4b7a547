"""hashlang evaluate"""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hashlang.cli.chosen_model import load_detector, read_model
from hashlang.cli.terminal import counted, note, printable
from hashlang.cli.training_data import describe_answers, describe_majority, open_labelled
from hashlang.training.evaluation import rows_to_score, score
from hashlang.training.mistakes_file import check_mistakes_file, write_mistakes

_NAMES_SHOWN = 10


def run(flags: Namespace) -> int:
    stored = read_model(flags)
    detector, options = load_detector(flags, stored)
    data, files = open_labelled(flags, stored.settings.get("text_columns", ()))
    if flags.mistakes:
        check_mistakes_file(Path(flags.mistakes), files)
    tally = score(detector, rows_to_score(data), stored.settings.get("unknown"), **options)
    if flags.mistakes:
        write_mistakes(Path(flags.mistakes), tally.mistakes)
        note(f"Wrote {counted(len(tally.mistakes), 'mistake')} to {flags.mistakes}, the most confident first.")
    scores = tally.to_dict()
    print(json.dumps(scores) if flags.json else "\n".join(map(printable, _lines(scores))))
    return 0


def _lines(scores: Mapping[str, Any]) -> Iterator[str]:
    scored, (low, high) = scores["scored"], scores["interval"]
    yield f"Accuracy: {scores['accuracy']:.1%} of {counted(scored, 'input')} (95% interval: {low:.1%} to {high:.1%})"
    yield describe_answers(scores)
    yield describe_majority(scores)
    if unknown := scores["unknown_labels"]:
        names = [f"{label} ({count:,})" for label, count in unknown.items()]
        more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
        total = counted(sum(unknown.values()), "input")
        yield f"Not scored: {total} with a label unknown to the model: {', '.join(names[:_NAMES_SHOWN])}{more}"
    if scores["left_out"]:
        yield "Left out: " + ", ".join(
            f"{count:,} {why.replace('_', ' ')}" for why, count in scores["left_out"].items()
        )

    width = max(map(len, ["Label", *scores["labels"]]))
    yield ""
    yield f"{'Label':<{width}}     Inputs  Precision  Recall      F1   Answered"
    for label, own in scores["labels"].items():
        shares = f"{own['precision']:>9.1%}  {own['recall']:>6.1%}  {own['f1']:>6.1%}"
        yield f"{label:<{width}}  {own['inputs']:>9,}  {shares}  {own['answered']:>9,}"
    if scores["confusions"]:
        yield ""
        yield "Commonest confusions:"
        for each in scores["confusions"][:_NAMES_SHOWN]:
            yield f"{each['count']:>9,}  {each['label']} taken for {each['predicted']}"
