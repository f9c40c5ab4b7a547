"""The folder of Parquet files that holds a labelled table, and the proof that hashlang finished it.

Other tools refuse a folder in which anything but Parquet has content. So the proof is an empty, hidden file, the
seal, whose name holds a checksum of all parts.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from hashlang.errors import HashlangError
from hashlang.files.folders import LITTER
from hashlang.tables.finding import format_of, names_of
from hashlang.tables.listing import files_below
from hashlang.tables.stores import Place, Remote, opened

# A tag keeps a run's parts apart from those that an earlier run wrote, or is still writing, to the same folder.
PART = re.compile(r"part-\d{6,}(?P<tag>(-[0-9a-f]{8})?)\.parquet")
_SEAL = re.compile(r"\.hashlang-finished(?P<tag>(-[0-9a-f]{8})?)-(?P<patterns>[0-9a-f]{16})-(?P<digest>[0-9a-f]{64})")

Run = Callable[..., Iterable[Any]]


def part_name(number: int, count: int, tag: str) -> str:
    return f"part-{number:0{max(6, len(str(count)))}}{tag}.parquet"


def parts_among(names: Iterable[str], tag: str) -> list[str]:
    return [name for name in names if (part := PART.fullmatch(name)) and part["tag"] == tag]


def seal_name(tag: str, patterns: str, checksums: Mapping[str, str]) -> str:
    return f".hashlang-finished{tag}-{patterns}-{_digest(checksums)}"


def checksum(file: Place) -> str:
    with opened(file) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]


def _digest(checksums: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps(checksums, sort_keys=True).encode()).hexdigest()


def check_name(output: Place) -> None:
    if format_of(output.name) not in (None, "Parquet"):
        raise HashlangError(
            f"label writes a folder of Parquet files, not a file such as {output.name}. Name a folder as --output."
        )


def list_names(folder: Place) -> list[str]:
    """What a folder holds besides a file manager's litter. Links and folders end in a slash, so they match no part."""
    if isinstance(folder, Remote):
        files = files_below(folder)
        names = ["/".join(names_of(file)[len(names_of(folder)) :]) for file in files]
        is_file = folder in files
    else:
        is_file = folder.exists() and not folder.is_dir()
        entries = list(os.scandir(folder)) if folder.is_dir() else []
        names = [entry.name + "/" * (not entry.is_file(follow_symlinks=False)) for entry in entries]
    if is_file:
        raise refusal(folder, "it is a file")
    # macOS keeps a file's attributes in ._NAME on disks of other systems.
    return sorted(set(names) - LITTER - {f"._{name}" for name in names})


def find_seals(names: Iterable[str]) -> list[re.Match[str]]:
    return list(filter(None, map(_SEAL.fullmatch, names)))


def check_finished(folder: Place, names: Collection[str], overwrite: bool, run: Run | None) -> None:
    """`names` must be nothing, or finished output that may be replaced. `run` takes the checksums, if given."""
    if not names:
        return
    if not (seals := find_seals(names)):
        raise refusal(folder, "it has no seal")
    seal, parts = seals[0], parts_among(names, seals[0]["tag"])
    if strangers := sorted(set(names) - {seal[0], *parts}):
        raise refusal(folder, f"it also holds {strangers[0]}")
    if not overwrite:
        raise HashlangError(f"{folder} already holds output. Add --overwrite to replace it.")
    if run:
        base = folder.absolute() if isinstance(folder, Path) else folder
        if _digest(dict(zip(parts, run(checksum, [(base / part,) for part in parts]), strict=True))) != seal["digest"]:
            raise refusal(folder, "a part was changed, added or removed")


def refusal(folder: Place, doubt: str) -> HashlangError:
    return HashlangError(
        f"{folder} is not just finished output of hashlang label ({doubt}), so even --overwrite leaves it. "
        "Choose another --output."
    )
