"""The one exception that stands for bad input, and its two commonest wordings."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.util import find_spec

_MOST_NAMES_LISTED = 20


class HashlangError(ValueError):
    """Input that cannot be used. The message names the cause and what would work."""


def unknown_name(what: str, name: object, known: Iterable[str], hint: str = "") -> HashlangError:
    """An error that offers the nearest known names, else all of them if few, else `hint`."""
    by_folded = {choice.casefold(): choice for choice in known}
    near = [by_folded[match] for match in get_close_matches(str(name).casefold(), by_folded)]
    if near:
        remedy = f"Did you mean {' or '.join(near)}?"
    elif len(by_folded) <= _MOST_NAMES_LISTED:
        remedy = f"Choose from {', '.join(by_folded.values())}."
    else:
        remedy = hint or "Check its spelling."
    return HashlangError(f"Unknown {what} {name!r}. {remedy}")


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        command = install_command(f"hashlang[{extra}]")
        raise HashlangError(f"{feature} needs the {extra} extra, as {error.name} is missing. Run: {command}") from error


def install_command(requirement: str) -> str:
    """Reaches this environment, also if it is one of pipx or `uv tool`, which a bare `pip` would miss."""
    python = f'"{sys.executable}"' if re.search(r"[^\w/\\:.-]", sys.executable) else sys.executable
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return f'{installer} "{requirement}"'
