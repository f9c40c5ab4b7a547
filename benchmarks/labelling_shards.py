"""`hashlang label` on many shards: from one worker to two, and against a plain loop."""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.labelling import snippets
from benchmarks.measuring import report

_SHARDS, _ROWS = 24, 40_000
_LABEL = "from hashlang.cli.main import main; assert not main(sys.argv[1:])"
_PLAIN_LOOP = """
from pathlib import Path
import hashlang, pyarrow as pa, pyarrow.parquet as pq
detector, (source, output) = hashlang.Detector.load(), map(Path, sys.argv[1:])
output.mkdir()
for path in sorted(source.iterdir()):
    table = pq.read_table(path, use_threads=False)
    found = detector.detect_many(table["code"].to_pylist(), top=1)
    table = table.append_column("language", pa.array([each.language for each in found], pa.string()))
    table = table.append_column("confidence", pa.array([each.confidence for each in found]))
    pq.write_table(table, output / path.name, compression="zstd")
"""


def times_of(code: str, *arguments: object) -> dict[str, float]:
    """Seconds on the clock, of the process's own processor time, and of its children's."""
    program = f"import os, sys\n{code}\nprint(list(os.times()))"
    start = time.perf_counter()
    printed = subprocess.run([sys.executable, "-c", program, *map(str, arguments)], check=True, stdout=subprocess.PIPE)
    used = json.loads(printed.stdout.splitlines()[-1])
    seconds = {"clock": time.perf_counter() - start, "command": sum(used[:2]), "workers": sum(used[2:4])}
    return {name: round(value, 2) for name, value in seconds.items()}


def label(folder: Path, workers: int) -> dict[str, float]:
    flags = ("--column", "code", "--output", folder / f"out-{workers}", "--workers", workers)
    return times_of(_LABEL, "label", folder / "in", *flags)


def write_shards(folder: Path, shards: int, rows: int) -> None:
    folder.mkdir()
    table = pa.Table.from_pylist(snippets(rows))
    pq.write_table(table, folder / "shard", use_dictionary=False)
    content = (folder / "shard").read_bytes()
    (folder / "shard").unlink()
    for number in range(shards):
        (folder / f"{number:05}.parquet").write_bytes(content)


def scaling(folder: Path) -> dict[str, object]:
    write_shards(folder / "in", _SHARDS, _ROWS)
    two, one, plain = label(folder, 2), label(folder, 1), times_of(_PLAIN_LOOP, folder / "in", folder / "plain")
    answers = [pq.read_table(folder / name, columns=["id", "language"]) for name in ("plain", "out-1", "out-2")]
    assert answers[0] == answers[1] == answers[2]
    return {
        "shards": _SHARDS,
        "rows": _SHARDS * _ROWS,
        "seconds": {"plain_loop": plain, "one_worker": one, "two_workers": two},
        "one_to_plain": round(one["clock"] / plain["clock"], 2),
        "two_to_one": round(one["clock"] / two["clock"], 2),
        "command_percent": round(100 * two["command"] / (two["command"] + two["workers"]), 1),
        "rows_per_core_second": int(round(_SHARDS * _ROWS / two["workers"], -3)),
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        report("labelling_scaling", scaling(Path(folder)))


if __name__ == "__main__":
    main()
