"""Clearing away what dropped stages left in a folder that another stage depends on."""

from collections.abc import Iterable
from pathlib import Path


def prune(folder: Path, current: Iterable[str]) -> None:
    """Keep only the files named in `current`, so that every clone locks the same folder."""
    for stale in set(folder.iterdir()) - {folder / name for name in current}:
        stale.unlink()
