"""Matching the names of columns, where letter case and spaces around a name only matter if they tell two apart."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from hashlang.errors import HashlangError
from hashlang.tables.limits import MAX_COLUMNS
from hashlang.tables.stores import Place

_NAMES_LISTED = 40
_LONGEST_LISTED = 60


def folded(name: str) -> str:
    return name.strip().casefold()


def find_column(wanted: str, columns: Collection[str]) -> str | None:
    alike = [name for name in columns if folded(name) == folded(wanted)]
    return wanted if wanted in alike else alike[0] if len(alike) == 1 else None


def missing_column(wanted: str, columns: Sequence[str], path: Place, advice: str = "") -> HashlangError:
    listed = ", ".join(name[:_LONGEST_LISTED] for name in columns[:_NAMES_LISTED]) or "none"
    more = f" and {len(columns) - _NAMES_LISTED:,} more" if len(columns) > _NAMES_LISTED else ""
    return HashlangError(f"There is no column {wanted!r} in {path}. The columns are: {listed}{more}.{advice}")


def check_columns(columns: Collection[str], path: Place) -> None:
    if len(columns) > MAX_COLUMNS:
        raise HashlangError(f"With {path}, the table has more than {MAX_COLUMNS:,} columns. Leave some out.")
    if repeated := [name for name, count in Counter(columns).items() if count > 1]:
        raise HashlangError(f"{path} has two columns called {repeated[0]!r}. Rename one.")


def common_spellings(names_of_files: Iterable[Collection[str]]) -> list[dict[str, str]]:
    """For each file, what the whole table calls its columns.

    >>> common_spellings([["code"], ["Code", "a", "A"]])
    [{'code': 'code'}, {'Code': 'code', 'a': 'a', 'A': 'A'}]
    """
    files = list(names_of_files)
    told_apart = {name for names in files for name, count in Counter(map(folded, names)).items() if count > 1}
    first: dict[str, str] = {}
    return [
        {name: name if folded(name) in told_apart else first.setdefault(folded(name), name) for name in names}
        for names in files
    ]
