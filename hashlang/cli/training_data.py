"""What train and evaluate share: the labelled data that they are given, and how often a model answers on it."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hashlang.cli.terminal import note
from hashlang.corpus.folder import list_folder, read_start
from hashlang.corpus.rows import Columns, Labelled, LabelledFolder, LabelledTable
from hashlang.errors import HashlangError
from hashlang.tables.finding import find_files


def open_labelled(flags: Namespace) -> tuple[Labelled, list[Path]]:
    """The data, and every file that will be read. Naming a column means a table."""
    source, columns = (
        Path(flags.source),
        Columns(
            [flags.text] if isinstance(flags.text, str) else flags.text or (),
            flags.label,
            getattr(flags, "group", None),
        ),
    )
    if any(columns) or not source.is_dir():
        files = find_files([flags.source], note)
        return LabelledTable(files, columns, note, flags.encoding, flags.quoting), files
    paths = list_folder(source, on_problem=lambda path, cause: note(f"note: skipped {path}: {cause}"))
    folder = LabelledFolder(paths, lambda name, size: read_start(paths[name], size), note, flags.encoding)
    if not folder.places:
        raise HashlangError(
            f"{source} has no file in a subfolder. Lay it out as <language>/<files>, "
            "or name the columns of its tables with --text and --label."
        )
    return folder, [paths[name] for name in folder.places]


def describe_answers(scores: Mapping[str, Any]) -> str:
    answered, right = scores["answered"], scores["answered_right"]
    rightly = f", of which {right:,} rightly ({right / answered:.1%})" if answered else ""
    return f"Answered: {answered:,} ({answered / scores['scored']:.1%}){rightly}"


def describe_majority(scores: Mapping[str, Any]) -> str:
    label, own = next(iter(scores["labels"].items()))
    return f"Majority label: {own['inputs'] / scores['scored']:.1%} ({label}), the accuracy of always giving it"
