"""The flags of init and upgrade."""

from hashlang.cli.flags.labelling import add_table_reading
from hashlang.cli.flags.shared import Commands, add_command
from hashlang.cli.flags.training import add_columns


def register(commands: Commands) -> None:
    command = add_command(
        commands,
        "init",
        "Make a git and DVC project with the workflow.",
        "init reviews --corpus reviews.csv --text body --label rating",
    )
    command.add_argument("folder", metavar="FOLDER", help="a new or empty folder")
    command.add_argument(
        "--corpus",
        metavar="TABLE|FOLDER",
        help="a table, or a folder laid out as <label>/<files>; it stays where it is (default: a small bundled one)",
    )
    add_columns(command)
    command.add_argument("--group", metavar="COLUMN", help="rows that share its value stay on one side of the split")
    add_table_reading(command)

    command = add_command(commands, "upgrade", "Bring a project from an earlier init up to date.", "upgrade reviews")
    command.add_argument("folder", metavar="FOLDER", nargs="?", default=".", help="the project (default: this folder)")
