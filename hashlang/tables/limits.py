"""What keeps the memory of reading a table bounded."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

MAX_ROW_CHARACTERS = 25_000_000
# Python keeps up to four bytes for each character of a text that is not all ASCII.
MAX_WIDE_ROW_CHARACTERS = 10_000_000
TOO_LONG = (
    f"a row has {MAX_ROW_CHARACTERS:,} characters or more, or {MAX_WIDE_ROW_CHARACTERS:,} that are not all ASCII. "
    "Shorten it, or look for a quote or bracket that is never closed."
)
MAX_COLUMNS = 10_000
MAX_WORKBOOK_BYTES = 2_000_000_000
MAX_EMPTY_CELLS = 20_000_000  # in a sheet, as each takes memory
BATCH_ROWS = 10_000
BATCH_BYTES = 4_000_000

Item = TypeVar("Item")


def is_too_long(*texts: str) -> bool:
    is_wide = not all(text.isascii() and "\\u" not in text for text in texts)
    return sum(map(len, texts)) >= (MAX_WIDE_ROW_CHARACTERS if is_wide else MAX_ROW_CHARACTERS)


def batched(sized: Iterable[tuple[Item, int]], most: int = BATCH_ROWS) -> Iterator[list[Item]]:
    """Groups of items, given each item's size."""
    batch: list[Item] = []
    total = 0
    for item, size in sized:
        batch.append(item)
        total += size
        if len(batch) == most or total >= BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
