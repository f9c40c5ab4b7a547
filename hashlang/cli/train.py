"""hashlang train"""

import shlex
from argparse import Namespace
from pathlib import Path
from typing import Any, NamedTuple

from hashlang.classifier.estimator import HashedClassifier
from hashlang.classifier.storing import KINDS
from hashlang.cli.arguments import UsageError
from hashlang.cli.terminal import counted, note, printable
from hashlang.cli.training_data import describe_answers, describe_majority, open_labelled
from hashlang.errors import HashlangError, needs_extra
from hashlang.manifest import MANIFEST, StoredModel
from hashlang.recovery.display import shown

with needs_extra("classifier", "hashlang train"):
    from hashlang.files.folders import first_stranger, is_vacant, refuse_inputs_inside, replacing_folder
    from hashlang.training.trained import train_classifier, train_detector


class _Wanted(NamedTuple):
    kind: str
    settings: dict[str, Any] | None = None
    text_columns: tuple[str, ...] = ()


def run(flags: Namespace) -> int:
    output = Path(flags.output)
    _check_output(output)
    kind, settings, text_columns = _like(flags) if flags.like else _Wanted(flags.kind or "linear")
    data, files = open_labelled(flags, text_columns)
    refuse_inputs_inside(output, [Path(flags.source), *files])
    extra = "workflow" if kind == "detector" else "classifier"
    with needs_extra(extra, "hashlang train"), replacing_folder(output, lambda: _check_output(output)) as partial:
        trained = train_detector(data, note) if kind == "detector" else train_classifier(data, kind, settings, note)
        trained.model.save(partial)
    scores = trained.test.to_dict()
    print(f"Held-out accuracy: {scores['accuracy']:.1%} of {counted(scores['scored'], data.unit)}")
    print(describe_answers(scores))
    print(printable(describe_majority(scores)))
    if trained.near_copies.texts:
        print(trained.near_copies.describe())
    if trained.top_tokens:
        print("Top tokens:", ", ".join(map(shown, trained.top_tokens)))
    print(printable(f"Saved. Try: hashlang detect --model {shlex.quote(str(output))} FILE"))
    return 0


def _like(flags: Namespace) -> _Wanted:
    saved = StoredModel.load(Path(flags.like)).settings
    kind = KINDS.get(saved["kind"], "detector")
    if flags.kind not in (None, kind):
        raise UsageError(f"{flags.like} is of the kind {kind}, not {flags.kind}. With --like, leave --kind out.")
    settings = None if kind == "detector" else HashedClassifier.load(flags.like).get_params()
    if settings and isinstance(weights := settings["class_weight"], dict):  # a table's labels are read as text
        settings["class_weight"] = {str(label): weight for label, weight in weights.items()}
    return _Wanted(kind, settings, tuple(saved.get("text_columns", ())))


def _check_output(output: Path) -> None:
    """A model's checksums prove that hashlang wrote every file of it."""
    if is_vacant(output):
        return
    try:
        stranger = first_stranger(output, [MANIFEST, *StoredModel.load(output / MANIFEST).files])
        doubt = stranger and f"it also holds {stranger}"
    except HashlangError:
        doubt = f"no {MANIFEST} of hashlang vouches for its files"
    if doubt:
        raise HashlangError(f"{output} exists and is not just a model ({doubt}). Choose another --output.")
