"""The flags of label, and those of every command that reads a table."""

import argparse

from hashlang.cli.flags.shared import Commands, add_command, add_detection, whole_number
from hashlang.errors import HashlangError, unknown_name

_EXTRAS = ("reason", "probabilities", "code_share")


def register(commands: Commands) -> None:
    command = add_command(
        commands,
        "label",
        "Add a model's answer and confidence to each row of a table.",
        "label a.csv --column code --output b",
    )
    command.add_argument(
        "input", metavar="INPUT", nargs="+", help="Parquet, JSON, CSV, TSV or Excel: a file, folder, glob or URL"
    )
    command.add_argument(
        "--column",
        metavar="NAME",
        action="append",
        help="a column of text; several are joined (default: those that the model was trained on)",
    )
    command.add_argument("--output", metavar="FOLDER|URL", required=True, help="the folder of Parquet files to write")
    command.add_argument("--filename-column", metavar="NAME", help="a column of file names or paths, which weigh in")
    command.add_argument(
        "--add",
        metavar="NAME,..",
        type=_extras,
        action="extend",
        default=[],
        help=f"more columns: {', '.join(_EXTRAS)}",
    )
    command.add_argument("--prefix", default="", help="put this before the new columns' names")
    command.add_argument(
        "--overwrite", action="store_true", help="replace finished output, or unfinished work on something else"
    )
    add_table_reading(command)
    place = command.add_mutually_exclusive_group()
    place.add_argument("--workers", metavar="N", type=whole_number(1, 1024), help="local cores to use (default: all)")
    place.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_detection(command)


def add_table_reading(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--encoding", type=_encoding, default="utf-8", help="of text without a byte-order mark (default: utf-8)"
    )
    command.add_argument(
        "--quoting",
        choices=("csv", "none"),
        help="whether quotes enclose cells or are plain text (default: csv; a TSV file shows it itself)",
    )
    command.add_argument("--sheet", metavar="NAME", help="a workbook's sheet (default: the first that has the columns)")


def _extras(words: str) -> list[str]:
    names = [word.strip().lower() for word in words.split(",") if word.strip()]
    for name in sorted(set(names) - set(_EXTRAS)):
        raise argparse.ArgumentTypeError(str(unknown_name("column", name, _EXTRAS)))
    return names


def _encoding(name: str) -> str:
    from hashlang.text import find_codec

    try:
        find_codec(name)
    except HashlangError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return name
