"""The flags of train and evaluate."""

import argparse

from hashlang.cli.flags.labelling import add_table_reading
from hashlang.cli.flags.shared import Commands, add_command, add_detection


def register(commands: Commands) -> None:
    command = add_command(
        commands, "train", "Train a classifier on your own table or files.", "train reviews.csv --output my-model"
    )
    _add_labelled_data(command)
    command.add_argument(
        "--group", metavar="COLUMN", help="rows that share its value are held out together (default: near copies)"
    )
    command.add_argument("--output", metavar="MODEL", required=True, help="the folder to write")
    command.add_argument(
        "--kind",
        choices=("linear", "lightgbm", "detector"),
        help="linear suits any text; detector is for code, and also runs in JavaScript (default: linear)",
    )
    command.add_argument("--like", metavar="MODEL", help="take this model's kind, settings and text columns")

    command = add_command(
        commands, "evaluate", "Score a model on your own labelled data.", "evaluate a.csv --text code --label language"
    )
    _add_labelled_data(command)
    command.add_argument("--mistakes", metavar="FILE", help="write the most confident mistakes to this CSV file")
    command.add_argument("--json", action="store_true", help="print the scores as one JSON object")
    add_detection(command)


def _add_labelled_data(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "source", metavar="TABLE|FOLDER", help="a table (a file, glob or URL), or a folder laid out as <label>/<files>"
    )
    add_columns(command)
    add_table_reading(command)


def add_columns(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--text",
        metavar="COLUMN",
        action="append",
        help="the table's column of texts; repeat it to join several (default: text)",
    )
    command.add_argument("--label", metavar="COLUMN", help="the table's column of labels (default: label)")
