"""Saying which extra a feature lacks."""

from collections.abc import Iterator
from contextlib import contextmanager

from hashlang.errors import HashlangError


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise HashlangError(
            f"{feature} needs the {extra} extra, as {error.name} is missing. "
            f'Install hashlang[{extra}]: in a clone, pip install ".[{extra}]".'
        ) from error
