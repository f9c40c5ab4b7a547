"""Flags that several commands take."""

import argparse
from collections.abc import Callable
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction"


def add_command(commands: Commands, name: str, summary: str, example: str) -> argparse.ArgumentParser:
    return commands.add_parser(name, help=summary, description=summary, epilog=f"Example: hashlang {example}")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def convert(word: str) -> int:
        if not word.isdecimal() or not least <= int(word) <= most:
            raise argparse.ArgumentTypeError(f"{word!r} is not a whole number from {least} to {most}")
        return int(word)

    return convert


def _comma_separated(words: str) -> list[str]:
    return [word for word in words.split(",") if word.strip()]


def add_model(command: argparse.ArgumentParser) -> None:
    command.add_argument("--model", metavar="PATH", help="a model's folder (default: the shipped model)")


def add_ignore(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--ignore", metavar="GLOB", action="append", help="pass over matching paths, as in .gitignore; may be repeated"
    )


def add_detection(command: argparse.ArgumentParser, min_confidence: float | None = None) -> None:
    add_model(command)
    for flag, effect in (("--only", "consider only"), ("--exclude", "rule out")):
        command.add_argument(
            flag, metavar="L,..", type=_comma_separated, action="extend", help=f"{effect} these languages or labels"
        )
    default = min_confidence or "the model's own"
    command.add_argument(
        "--min-confidence",
        metavar="P",
        type=float,
        default=min_confidence,
        help=f"give no answer below this probability (default: {default})",
    )
