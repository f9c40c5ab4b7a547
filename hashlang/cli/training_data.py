"""What train and evaluate share: the labelled data that they are given, and how often a model answers on it."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hashlang.cli.terminal import note
from hashlang.corpus.folder import list_folder, read_start
from hashlang.corpus.rows import Columns, Labelled, LabelledFolder, LabelledTable
from hashlang.errors import HashlangError
from hashlang.tables.finding import find_files, format_of
from hashlang.tables.stores import locate


def open_folder(source: Path, encoding: str) -> tuple[LabelledFolder, dict[str, Path]]:
    """A folder per label, and all its files by name."""
    paths = list_folder(source, on_problem=lambda path, cause: note(f"note: skipped {path}: {cause}"))
    return LabelledFolder(paths, lambda name, size: read_start(paths[name], size), note, encoding), paths


def open_labelled(flags: Namespace, remembered: Sequence[str] = ()) -> tuple[Labelled, list[Path]]:
    """The data, and every local file that will be read. A folder holds tables once a column or sheet is named.

    A model's `remembered` text columns stand in for --text.
    """
    source, columns = locate(flags.source), Columns(flags.text or (), flags.label, getattr(flags, "group", None))
    if isinstance(source, Path) and source.is_dir() and not (any(columns) or flags.sheet):
        folder, paths = open_folder(source, flags.encoding)
        if folder.places:
            return folder, [paths[name] for name in folder.places]
        if not any(map(format_of, paths)):
            raise HashlangError(f"{source} has no table, and no file in a subfolder. Lay it out as <label>/<files>.")
    files = find_files([flags.source], note)

    def table_with(text: Sequence[str]) -> tuple[Labelled, list[Path]]:
        table = LabelledTable(files, columns._replace(text=text), note, flags.encoding, flags.quoting, flags.sheet)
        return table, [file for file in files if isinstance(file, Path)]

    try:
        return table_with(columns.text or remembered)
    except HashlangError:
        # Another table may hold the texts under the default name.
        if len(remembered) == 1 and not columns.text:
            with suppress(HashlangError):
                return table_with(())
        raise


def describe_answers(scores: Mapping[str, Any]) -> str:
    answered, right = scores["answered"], scores["answered_right"]
    rightly = f", of which {right:,} rightly ({right / answered:.1%})" if answered else ""
    return f"Answered: {answered:,} ({answered / scores['scored']:.1%}){rightly}"


def describe_majority(scores: Mapping[str, Any]) -> str:
    label, own = next(iter(scores["labels"].items()))
    return f"Majority label: {own['inputs'] / scores['scored']:.1%} ({label}), the accuracy of always giving it"
