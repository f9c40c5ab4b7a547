"""The flags of detect, explain and languages."""

import argparse

from hashlang.cli.flags.markdown import add_highlighter
from hashlang.cli.flags.shared import Commands, add_command, add_detection, add_ignore, add_model, whole_number


def register(commands: Commands) -> None:
    for name, summary, example in (
        ("detect", "Name the language of files or of standard input.", "detect -r src --json"),
        ("explain", "Mark what speaks for the answer and against the runner-up.", "explain main.go"),
    ):
        command = add_command(commands, name, summary, example)
        command.add_argument("paths", metavar="PATH", nargs="*", help="files, or - for standard input (the default)")
        command.add_argument("-r", "--recursive", action="store_true", help="read the files below folders")
        command.add_argument("--json", action="store_true", help="print one JSON object per input")
        command.add_argument("--top", metavar="N", type=whole_number(1, 10_000), help="show the N best candidates")
        command.add_argument(
            "--use-names",
            action=argparse.BooleanOptionalAction,
            help="let files' names and endings weigh in (default: yes, but not for a model of your own)",
        )
        add_ignore(command)
        command.add_argument("--gitignore", action="store_true", help="below folders, pass over what git ignores")
        if name == "detect":
            command.add_argument("--summary", action="store_true", help="print only files and bytes per language")
            command.add_argument("--tag", action="store_true", help="print only the tag, or text without an answer")
            add_highlighter(command)
        else:
            command.add_argument("--against", metavar="LANGUAGE", help="compare with this instead of the runner-up")
        add_detection(command)

    command = add_command(
        commands, "languages", "List the languages, or other labels, that a model knows.", "languages --json"
    )
    command.add_argument("--json", action="store_true", help="print each with its tag and aliases")
    add_model(command)
