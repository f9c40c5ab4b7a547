"""Bundling a corpus: a pinned commit, or a user's folder or table."""

import os
import sys
from pathlib import Path

from hashlang.corpus.bundle import write_bundle
from hashlang.corpus.folder import list_folder, read_start
from hashlang.corpus.pinned.fetch import fetch
from hashlang.corpus.pinned.pins import Pin
from hashlang.errors import HashlangError
from hashlang.tables.finding import format_of

MAX_TABLE_BYTES = 1_000_000_000


def bundle_corpus(source: Path, output: Path) -> None:
    """Gather the files of a pin, a folder or a table into the zip file `output`."""
    if not source.exists():
        raise HashlangError(f"{source} does not exist. Set corpus.source to a pin in sources/, a folder or a table.")
    if source.is_dir():
        write_bundle(output, ((name, _read(path)) for name, path in _list_as_dvc_does(source).items()))
    elif format_of(source):
        write_bundle(output, [(source.name, _read(source))])
    elif source.suffix.lower() in (".yaml", ".yml", ""):
        write_bundle(output, sorted(fetch(Pin.load(source), os.environ.get("HASHLANG_MIRROR")).items()))
    else:
        raise HashlangError(f"{source} is no pin (.yaml) and no table. Save it as CSV, TSV, JSON Lines or Parquet.")


def _list_as_dvc_does(folder: Path) -> dict[str, Path]:
    """Only files that DVC watches, or it would miss a change in the corpus."""
    from dvc.fs import localfs
    from dvc.ignore import DvcIgnoreFilter

    ignore, ignored = DvcIgnoreFilter(localfs, os.getcwd()), []

    def skip(path: str, is_folder: bool) -> bool:
        if ignore.is_ignored_dir(path) if is_folder else ignore.is_ignored_file(path):
            ignored.append(path)
            return True
        if is_folder and os.path.islink(path):
            raise HashlangError(
                f"{path} is a link to a folder, in which DVC would miss every change. "
                "Put the folder itself there, or list the link in .dvcignore."
            )
        return False

    files = list_folder(folder, skip)
    if ignored:
        print(f"note: .dvcignore leaves out {len(ignored)} path(s), such as {ignored[0]}.", file=sys.stderr)
    return files


def _read(path: Path) -> bytes:
    if not format_of(path):
        return read_start(path)
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise HashlangError(
            f"{path} is over {MAX_TABLE_BYTES:,} bytes, and training holds all in memory. Use a sample."
        )
    return path.read_bytes()
