"""The flags of words."""

import argparse
from pathlib import Path

from hashlang.cli.flags.labelling import add_table_reading
from hashlang.cli.flags.shared import Commands, add_command, whole_number

_PICTURES = (".png", ".svg", ".pdf")


def _picture(name: str) -> Path:
    if Path(name).suffix.lower() not in _PICTURES:
        raise argparse.ArgumentTypeError(f"{name!r} does not end in {' or '.join(_PICTURES)}")
    return Path(name)


def register(commands: Commands) -> None:
    command = add_command(
        commands,
        "words",
        "Rank the words of a hashlang, fastText or Vowpal Wabbit model, or explain one prediction.",
        "words models/words reviews.csv --text review --top 20",
    )
    command.add_argument("model", metavar="MODEL", type=Path, help="a model's folder, or a saved model's file")
    command.add_argument(
        "data",
        metavar="DATA",
        nargs="?",
        help="a table, lines in the model's format (either may be a URL), or a folder per label; best the training set",
    )
    command.add_argument(
        "--text",
        metavar="COLUMN",
        action="append",
        help="a table's text column; repeat it for several (default: those that the model was trained on, or text)",
    )
    command.add_argument("--explain", metavar="TEXT", help="tell why this text gets its label; - is standard input")
    command.add_argument("--for", dest="label", metavar="LABEL", help="explain this label, not the predicted one")
    command.add_argument(
        "--min-documents",
        metavar="N",
        type=whole_number(1, 10**9),
        help="leave out the words that fewer documents hold (default: 1, or with subwords up to 5)",
    )
    command.add_argument(
        "--top", metavar="N", type=whole_number(1, 10**6), help="words per label (default: 10, and all in a CSV file)"
    )
    command.add_argument(
        "--csv", metavar="FILE", type=Path, nargs="?", const=Path("-"), help="write the result as CSV, or print it so"
    )
    command.add_argument("--plot", metavar="FILE", type=_picture, help="draw the best words, as PNG, SVG or PDF")
    add_table_reading(command)
