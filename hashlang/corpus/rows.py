"""A user's labelled texts as they are given: the files of a folder, or the rows of a table."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import webencodings

from hashlang.columns import joined
from hashlang.corpus.folder import MAX_FILE_BYTES
from hashlang.corpus.labels import is_list, label_key
from hashlang.errors import HashlangError
from hashlang.tables.stores import Place
from hashlang.tables.table import open_table, text_rows
from hashlang.text import decode, find_codec, is_binary

Report = Callable[[str], None]


class Row(NamedTuple):
    path: str
    number: int | None  # within a table's file
    label: str = ""
    text: str = ""
    task: str = ""  # rows that share one stay on one side of a split
    part: str | None = None  # of the user's own split
    left_out: str = ""  # why the text was not read

    @property
    def place(self) -> str:
        return self.path if self.number is None else f"{self.path}, row {self.number}"


class Columns(NamedTuple):
    text: Sequence[str] = ()
    label: str | None = None
    group: str | None = None
    part: str | None = None


class LabelledTable:
    unit = "row"

    def __init__(
        self,
        files: Sequence[Place],
        columns: Columns,
        report: Report,
        encoding: str = "utf-8",
        quoting: str | None = None,
        sheet: str | None = None,
    ) -> None:
        texts = columns.text or ["text"]
        others = [columns.label or "label", *filter(None, (columns.group, columns.part))]
        self._table = open_table(files, [*texts, *others], report, encoding, quoting, sheet)
        texts, label = self._table.wanted[: len(texts)], self._table.wanted[len(texts)]
        self.columns = columns._replace(text=texts, label=label)
        self.has_groups = bool(columns.group)
        if label in texts:
            raise HashlangError(f"--text and --label are both the column {label!r}. Give two columns.")
        if len(set(texts)) < len(texts):
            raise HashlangError(f"--text names the column {max(texts, key=texts.count)!r} twice. Name it once.")

    def rows(self) -> Iterator[Row]:
        texts = len(self.columns.text)
        for cells, path, number in text_rows(self._table):
            label = (cells[texts] or "").strip()
            task = label_key(cells[texts + 1] or "") if self.has_groups else ""
            part = (cells[-1] or "") if self.columns.part else None
            name = path.as_posix() if isinstance(path, Path) else str(path)
            row = Row(name, number, label, joined(cells[:texts]), task, part)
            if is_list(label):
                raise HashlangError(
                    f"{row.place}: the label {label!r:.60} is a list, but a text has one label. "
                    "Keep one for each row, or train a model for each label on a column of yes and no."
                )
            yield row


class Filing(NamedTuple):
    label: str
    task: str


class LabelledFolder:
    """Laid out as `Task/<task>/<label>/<file>`, or else as `<label>/[<task>/]<file>`."""

    unit = "file"

    def __init__(
        self, names: Collection[str], read: Callable[[str, int], bytes], report: Report, encoding: str = "utf-8"
    ) -> None:
        """`read(name, size)` gives at most the first `size` bytes of a file."""
        self._names, self.read, self._report, self._codec = names, read, report, find_codec(encoding)
        split = {name: name.split("/") for name in names}
        by_task = {
            name: Filing(parts[2], parts[1])
            for name, parts in split.items()
            if len(parts) >= 4 and parts[0].casefold() == "task"
        }
        self.places = by_task or {name: Filing(*parts[:2]) for name, parts in split.items() if len(parts) >= 2}
        self.has_groups = bool(by_task)

    def rows(self, sizes: Mapping[str, int] | None = None, why_not: str = "") -> Iterator[Row]:
        """A row for each file. `sizes` may say which are read, and how far; the others are left out for `why_not`."""
        sizes = dict.fromkeys(self.places, MAX_FILE_BYTES + 1) if sizes is None else sizes
        texts: Counter[str] = Counter()
        failed = []
        for name in self._names:
            if name not in self.places:
                yield Row(name, None, left_out="outside_layout")
                continue
            label, task = self.places[name]
            text, left_out = self._text(name, sizes[name]) if name in sizes else ("", why_not)
            if left_out == "wrong_encoding":
                failed.append(name)
            texts[label] += bool(text)
            yield Row(name, None, label, text, task, left_out=left_out)
        if failed:
            self._refuse_unless_few(failed, texts)

    def _text(self, name: str, size: int) -> tuple[str, str]:
        data = self.read(name, size)
        if len(data) > MAX_FILE_BYTES:
            return "", "too_large"
        try:
            # A read that stops early may stop inside a character.
            return webencodings.IncrementalDecoder(self._codec, "strict").decode(data, final=len(data) < size), ""
        except UnicodeError:
            return "", "binary" if is_binary(decode(data)) else "wrong_encoding"

    def _refuse_unless_few(self, failed: Sequence[str], texts: Counter[str]) -> None:
        """Few is at most a tenth of all, and not most of one label's, which would then hardly be learnt."""
        total = len(failed) + texts.total()
        message = (
            f"{len(failed):,} of {total:,} files cannot be read as {self._codec.name}, such as {failed[0]}. "
            "Convert them, or name the encoding of all files, such as --encoding cp1252."
        )
        by_label = Counter(self.places[name].label for name in failed)
        if len(failed) > total / 10 or any(count > max(texts[label], 1) for label, count in by_label.items()):
            raise HashlangError(message)
        self._report(f"note: {message}")


Labelled = LabelledTable | LabelledFolder
