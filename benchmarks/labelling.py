"""`hashlang label` on 100,000 and 1,000,000 fences in Parquet, with one worker and with two."""

from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.measuring import HASHLANG, cost_of, fences, report

_SMALL, _LARGE = 100_000, 1_000_000


def main() -> None:
    runs = {}
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "snippets.parquet"), Path(folder, "labelled")
        for rows in (_SMALL, _LARGE):
            table = pa.table({"id": range(rows), "code": list(islice(cycle(fences()), rows))})
            # Real snippets do not repeat, so a dictionary would flatter the reading.
            pq.write_table(table, source, use_dictionary=False)
            for workers in (1, 2):
                flags = ("--column", "code", "--output", output, "--overwrite", "--workers", str(workers))
                runs[rows, workers] = cost_of(HASHLANG, "label", source, *flags, interval=0.5)
    figures = {
        f"{rows}_rows_{workers}_workers": {"seconds": seconds, "client_mb": client, "worker_mb": worker}
        for (rows, workers), (seconds, client, worker) in runs.items()
    }
    report("labelling", figures | {"two_workers_speedup": round(runs[_LARGE, 1].seconds / runs[_LARGE, 2].seconds, 2)})


if __name__ == "__main__":
    main()
