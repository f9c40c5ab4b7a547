"""Saving a stage the imports that it has no use for."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

is_stage = False


@contextmanager
def sparing(*packages: str) -> Iterator[None]:
    """In a stage, hide slow packages from a library that imports them only to offer wrappers.

    In a user's own program they stay, as it may want those wrappers.
    """
    hidden = [name for name in packages if is_stage and name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
