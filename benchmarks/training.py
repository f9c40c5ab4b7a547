"""What each kind of `hashlang train` costs on the table `news`, and how it scores on the test part."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import tables
from benchmarks.measuring import HASHLANG, report


def cost_of(*command: str | Path) -> dict[str, float]:
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{command} failed.")
    return {"processor_seconds": round(usage.ru_utime + usage.ru_stime, 1), "peak_mb": usage.ru_maxrss * 1024 // 10**6}


def main() -> None:
    figures, table = {}, tables.load("news")
    with TemporaryDirectory() as folder:
        tables.write_csv(training := Path(folder, "training.csv"), table.training)
        tables.write_csv(test := Path(folder, "test.csv"), table.test)
        for kind in ("linear", "lightgbm", "detector"):
            model = Path(folder, kind)
            figures[kind] = cost_of(HASHLANG, "train", training, "--kind", kind, "--output", model)
            scores = json.loads(subprocess.check_output([HASHLANG, "evaluate", test, "--model", model, "--json"]))
            figures[kind]["accuracy"] = round(scores["accuracy"], 4)
    report("training", figures)


if __name__ == "__main__":
    main()
