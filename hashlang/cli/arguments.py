"""The parser of the whole command line."""

import argparse
import os
from typing import Any, NoReturn

from hashlang import __version__
from hashlang.cli.flags import detecting, labelling, markdown, project, recovering, serving, training
from hashlang.cli.terminal import printable
from hashlang.errors import HashlangError

_DESCRIPTION = (
    "Trains text classifiers on hashed tokens, tells what a hash size costs, and recovers which tokens decide. "
    "It also detects programming languages."
)
_EXIT_STATUS = "Exit status: 0 success (also without an answer), 1 a failed input or --check, 2 wrong usage."


class UsageError(HashlangError):
    """A flag's value that only turns out wrong once the command runs."""


class _Parser(argparse.ArgumentParser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """pre-commit and a shell's * put no -- before a file called -x.md."""
        if args and "--" not in args:
            args = [f"./{word}" if word[:1] == "-" and "." in word and os.path.isfile(word) else word for word in args]
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="hashlang", description=_DESCRIPTION, epilog=_EXIT_STATUS)
    parser.add_argument("--version", action="version", version=f"hashlang {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    for group in (project, recovering, detecting, training, markdown, labelling, serving):
        group.register(commands)
    return parser
