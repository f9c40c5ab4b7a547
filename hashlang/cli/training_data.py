"""What train and evaluate share: the labelled data that they are given, and how often a model answers on it."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hashlang.cli.terminal import note
from hashlang.corpus.folder import list_folder, read_start
from hashlang.corpus.rows import Columns, Labelled, LabelledFolder, LabelledTable
from hashlang.errors import HashlangError
from hashlang.tables.finding import find_files
from hashlang.tables.stores import locate


def open_labelled(flags: Namespace, text_columns: Sequence[str] = ()) -> tuple[Labelled, list[Path]]:
    """The data, and every local file that will be read. Naming a column or sheet means a table.

    `text_columns` are those of a model, which stand in for --text.
    """
    source, columns = locate(flags.source), Columns(flags.text or (), flags.label, getattr(flags, "group", None))
    if any(columns) or flags.sheet or not (isinstance(source, Path) and source.is_dir()):
        files, columns = find_files([flags.source], note), columns._replace(text=columns.text or text_columns)
        table = LabelledTable(files, columns, note, flags.encoding, flags.quoting, flags.sheet)
        return table, [file for file in files if isinstance(file, Path)]
    paths = list_folder(source, on_problem=lambda path, cause: note(f"note: skipped {path}: {cause}"))
    folder = LabelledFolder(paths, lambda name, size: read_start(paths[name], size), note, flags.encoding)
    if not folder.places:
        raise HashlangError(
            f"{source} has no file in a subfolder. Lay it out as <label>/<files>, "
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
