"""The flags of tag and fence."""

import argparse

from hashlang.cli.flags.shared import Commands, add_command, add_detection, add_ignore
from hashlang.detector.highlighters import HIGHLIGHTERS
from hashlang.markdown.options import PLAIN_WORD, TAG_MIN_CONFIDENCE


def _tag(word: str) -> str:
    if not PLAIN_WORD.fullmatch(word):
        raise argparse.ArgumentTypeError(f"{word!r} is not one plain word such as text")
    return word


def add_highlighter(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--highlighter", type=str.lower, choices=HIGHLIGHTERS, help="write only tags that this highlighter knows"
    )


def _add_tags(command: argparse.ArgumentParser) -> None:
    command.add_argument("--fallback", metavar="TAG", type=_tag, help="the tag where there is no answer, such as text")
    add_highlighter(command)


def register(commands: Commands) -> None:
    command = add_command(
        commands, "tag", "Add the language to Markdown code fences that have none.", "tag docs --write"
    )
    command.add_argument(
        "paths",
        metavar="PATH",
        nargs="+",
        help="Markdown files, notebooks or folders; - reads a page from standard input and prints it with its tags",
    )
    mode = command.add_mutually_exclusive_group()
    mode.add_argument("--write", action="store_true", help="change the files instead of printing a diff")
    mode.add_argument("--check", action="store_true", help="print the diff, and exit 1 if there is one")
    command.add_argument(
        "--audit", action="store_true", help="only list tags that are surely wrong or misspelt; --check exits 1 on any"
    )
    command.add_argument("-v", "--verbose", action="store_true", help="list each skipped fence with its best guess")
    add_ignore(command)
    _add_tags(command)
    add_detection(command, TAG_MIN_CONFIDENCE)

    command = add_command(commands, "fence", "Print a message with its code fenced and tagged.", "fence question.txt")
    command.add_argument("path", metavar="PATH", nargs="?", help="a file, or - for standard input (the default)")
    command.add_argument("--json", action="store_true", help="print the segments instead")
    _add_tags(command)
    add_detection(command)
