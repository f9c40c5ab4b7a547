"""The files that paths, URLs, folders and globs stand for, and the columns that their folders' names hold."""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import unquote

from hashlang.errors import HashlangError
from hashlang.tables.listing import Stamp, files_below, matches
from hashlang.tables.stores import Place, locate, without_login
from hashlang.tables.streams import DECOMPRESSORS

Report = Callable[[str], None]

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_FORMAT_OF = {
    **dict.fromkeys((".parquet", ".parq", ".pq"), "Parquet"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "JSON"),
    **dict.fromkeys((".csv", ".tsv", ".txt"), "CSV"),
    **dict.fromkeys(_WORKBOOKS, "Excel"),
}
# Beside other tables, a workbook is mostly a copy of them, and a .txt file no table at all.
_LAST_RESORTS = {**dict.fromkeys(_WORKBOOKS, 1), ".txt": 2}
# Spark, Jupyter and Excel keep logs, locks and unfinished copies under such names.
_HIDDEN = (".", "_", "~$")
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def ending_of(file: str | Place) -> str:
    """
    >>> ending_of("a.b.CSV.gz")
    '.csv'
    """
    stem, ending = os.path.splitext((file if isinstance(file, str) else file.name).lower())
    return os.path.splitext(stem)[1] if ending in DECOMPRESSORS else ending


def format_of(file: str | Place) -> str | None:
    return _FORMAT_OF.get(ending_of(file))


def find_files(patterns: Iterable[str | Place], report: Report) -> list[Place]:
    """Each table file once, in order. Every other file that the patterns cover is named in a report."""
    return list(find_stamped(patterns, report))


def find_stamped(
    patterns: Iterable[str | Place], report: Report, leave_out: Callable[[Place], bool] = lambda file: False
) -> dict[Place, Stamp]:
    found: dict[Hashable, tuple[Place, Stamp]] = {}
    for pattern in map(locate, patterns):
        stamps, skipped = _covered(pattern)
        files = sorted((file for file in stamps if not leave_out(file)), key=names_of)
        for file in _choose_tables(pattern, files, report):
            identity = os.path.realpath(file) if isinstance(file, Path) else (file.system, file.path)
            if str(first := found.setdefault(identity, (file, stamps[file]))[0]) != str(file):
                report(f"note: skipped {file}: Is the same file as {first}.")
        for name, cause in skipped.items():
            report(f"note: skipped {name}: {cause.rstrip('.')}.")
    _refuse_logged_tables(file for file, _ in found.values())
    return dict(found.values())


def _lineage(place: Place) -> list[Place]:
    return [*place.parents[::-1], place]


def names_of(place: Place) -> list[str]:
    return [each.name for each in _lineage(place) if each.name]


def _covered(pattern: Place) -> tuple[dict[Place, Stamp], dict[str, str]]:
    """The files, and why anything else was skipped."""
    files: dict[Place, Stamp] = {}
    skipped: dict[str, str] = {}
    spelt_out = [name for name in names_of(pattern) if name.startswith(_HIDDEN)]

    def is_hidden(place: Place, is_folder: bool) -> bool:
        """Unless the pattern spells a hidden name out, or at least its first character."""
        asked = spelt_out.copy()
        for each in _lineage(place):
            name = each.name
            if asked and (name == asked[0] or fnmatchcase(name, asked[0])):
                del asked[0]
            elif name.startswith(_HIDDEN) and not ("=" in name and (is_folder or each is not place)):
                skipped[str(each)] = f"Its name begins with {name[0]!r}, so it is read only if given by itself"
                return True
        return False

    def on_problem(path: str, cause: str) -> None:
        if format_of(path) or (os.path.isdir(path) and not os.access(path, os.R_OK)):
            raise HashlangError(f"Cannot read {path}: {cause}")
        skipped[path] = cause

    for match, stamp in matches(pattern).items():
        if not is_hidden(match, not (stamp or format_of(match))):
            files |= {match: stamp} if stamp else files_below(match, is_hidden, on_problem)
    return files, skipped


def _choose_tables(pattern: Place, files: Sequence[Place], report: Report) -> list[Place]:
    ranks = {file: _LAST_RESORTS.get(ending_of(file), 0) for file in files if format_of(file)}
    if not ranks:
        endings = ", ".join(_FORMAT_OF)
        raise HashlangError(f"{pattern} matches no file that ends in {endings}. Check the path or format.")
    best = min(ranks.values())
    for file in files:
        if file not in ranks:
            report(f"note: skipped {file}: Has no table's ending.")
        elif ranks[file] != best:
            report(f"note: skipped {file}: Beside other tables, it is read only if given by itself.")
    return [file for file, rank in ranks.items() if rank == best]


def _refuse_logged_tables(files: Iterable[Place]) -> None:
    """In these formats only a log tells which files are live. The others hold deleted and outdated rows."""
    real = (Path(os.path.realpath(file)) if isinstance(file, Path) else file for file in files)
    for folder in dict.fromkeys(above for file in real for above in file.parents if "=" not in above.name):
        logs = [("Delta Lake", folder, "_delta_log", ""), ("Hudi", folder, ".hoodie", "")]
        if folder.name == "data" and folder.parents:
            logs.append(("Iceberg", folder.parents[0], "metadata", ".metadata.json"))
        for kind, table, log, mark in logs:
            with suppress(PermissionError):  # access may end at the folder that was given
                if any(mark in file.name for file in files_below(table / log)):
                    raise HashlangError(
                        f"{table} is a table of {kind}, whose files also hold deleted rows. "
                        "Export its rows to plain Parquet."
                    )


def partitions_of(files: Sequence[Place]) -> list[dict[str, str | None]]:
    """For each file, the text that folders named key=value stand for."""
    paths = (file if isinstance(file, Path) else without_login(file.path) for file in files)
    folders = [Path(os.path.abspath(path)).parent for path in paths]
    base = Path(os.path.commonpath(folders))
    while "=" in base.name:
        base = base.parent
    partitions = []
    for folder in folders:
        try:
            names = [
                os.fsencode(name).decode().partition("=") for name in folder.relative_to(base).parts if "=" in name
            ]
            pairs = [(unquote(key, errors="strict"), unquote(value, errors="strict")) for key, _, value in names]
        except UnicodeError as error:
            raise HashlangError(f"The partition {folder} is not named in UTF-8. Rename it.") from error
        partitions.append({key: None if value == _NULL_PARTITION else value for key, value in pairs if key})
    return partitions
