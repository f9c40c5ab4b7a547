"""Wording the refusal of a name that is not known."""

from collections.abc import Iterable
from difflib import get_close_matches

from hashlang.errors import HashlangError

_MOST_NAMES_LISTED = 20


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
