"""What the tests of `hashlang label` share."""

import io
import json
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pyarrow as pa
import pyarrow.parquet as pq
from samples import GO, PYTHON

from hashlang.cli.main import main
from hashlang.labelling.labeller import Labeller


def label(*arguments, status=0):
    """In this process. The column is `code` and the output `out`, unless flags name others."""
    column = [] if "--column" in arguments else ["--column", "code"]
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        found = main(["label", *column, "--output", "out", *map(str, arguments)])
    assert found == status, err.getvalue()
    return SimpleNamespace(out=out.getvalue(), err=err.getvalue())


def write_lines(path, rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def write_shards(folder="in", shards=3, rows=2):
    """Numbered rows of Go and Python in turns."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number in range(shards):
        table = pa.table({"id": range(number * rows, (number + 1) * rows), "code": [GO, PYTHON] * (rows // 2)})
        pq.write_table(table, Path(folder, f"{number:03}.parquet"))


def assert_whole(table, rows=6):
    assert table["id"].to_pylist() == list(range(rows))
    assert table["language"].to_pylist() == ["Go", "Python"] * (rows // 2)


@contextmanager
def before_each_part(action):
    """Calls `action` with the number of parts so far, before a part's first rows are detected. Yields their list."""
    labelled, original = [], Labeller._labelled

    def watched(self, batches, threads):
        action(len(labelled))
        labelled.append(threads)
        return original(self, batches, threads)

    with patch.object(Labeller, "_labelled", watched):
        yield labelled


def interrupted(*arguments, after=2):
    """A run that gets Ctrl-C once it has finished so many parts."""

    def press(finished):
        if finished == after:
            raise KeyboardInterrupt

    with before_each_part(press):
        label(*arguments, status=130)


def parts_labelled(*arguments):
    with before_each_part(lambda finished: None) as labelled:
        label(*arguments)
    return len(labelled)
