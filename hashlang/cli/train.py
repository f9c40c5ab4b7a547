"""hashlang train"""

import json
from argparse import Namespace
from pathlib import Path

from hashlang.cli.terminal import counted, note, printable
from hashlang.cli.training_data import describe_answers, describe_majority, open_labelled
from hashlang.errors import HashlangError, needs_extra
from hashlang.manifest import MANIFEST, StoredModel

with needs_extra("workflow", "hashlang train"):
    from hashlang.files.folders import first_stranger, is_vacant, refuse_inputs_inside, replacing_folder

_TOKENS_SHOWN = 15


def run(flags: Namespace) -> int:
    output = Path(flags.output)
    _check_output(output)
    data, files = open_labelled(flags)
    refuse_inputs_inside(output, [Path(flags.source), *files])
    with needs_extra("workflow", "hashlang train"), replacing_folder(output, lambda: _check_output(output)) as partial:
        from hashlang.training.own_data import train_on

        trained = train_on(data, flags.kind, report=note)
        trained.model.save(partial)
    scores = trained.test.to_dict()
    print(f"Held-out accuracy: {scores['accuracy']:.1%} of {counted(scores['scored'], data.unit)}")
    print(describe_answers(scores))
    print(printable(describe_majority(scores)))
    if trained.near_copies.texts:
        print(trained.near_copies.describe())
    if trained.top_features:
        tokens = (json.dumps(each.feature, ensure_ascii=False) for each in trained.top_features[:_TOKENS_SHOWN])
        print("Top tokens:", *map(printable, tokens))
    print(printable(f"Saved. Try: hashlang detect --model {output} FILE"))
    return 0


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
