"""Each stage's time and memory on generated tables of 20 and 200 MB, with the settings that `init` writes."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measuring import report
from hashlang.workflow.project import create_project
from hashlang.workflow.stage import stage_environment

_DVC = (sys.executable, "-m", "dvc")
_WORDS, _WORDS_PER_ROW, _ROWS_AT_ONCE = 200_000, 40, 10_000


def write_table(path: Path, megabytes: int) -> None:
    """Words follow Zipf's law and ignore their neighbours, which gives more distinct pairs than prose has."""
    draw = np.random.default_rng(0)
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    words = np.array(["".join(draw.choice(letters, int(2 + np.log10(rank + 1) * 1.3))) for rank in range(_WORDS)])
    chances = draw.lognormal(0, 0.3, (2, _WORDS)) / np.arange(1, _WORDS + 1) ** 1.05
    with path.open("w", encoding="utf-8") as table:
        table.write("text,label\n")
        while table.tell() < megabytes * 10**6:
            for label, own in enumerate(chances):
                rows = draw.choice(words, (_ROWS_AT_ONCE // 2, _WORDS_PER_ROW), p=own / own.sum())
                table.writelines(f"{' '.join(row)},label {label}\n" for row in rows.tolist())


def measure(project: Path) -> dict[str, dict[str, int]]:
    """Per kind of stage, the summed processor seconds and the greatest memory."""
    figures: dict[str, dict[str, int]] = {}
    for stage in subprocess.check_output([*_DVC, "stage", "list", "--name-only"], cwd=project, text=True).split():
        process = subprocess.Popen([*_DVC, "repro", "--quiet", "-s", stage], cwd=project, env=stage_environment())
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{stage} failed.")
        own = figures.setdefault(stage.partition("@")[0], {"seconds": 0, "peak_mb": 0})
        own["seconds"] += round(usage.ru_utime + usage.ru_stime)
        own["peak_mb"] = max(own["peak_mb"], usage.ru_maxrss * 1024 // 10**6)
        print(stage, own, file=sys.stderr)
    return figures


def main() -> None:
    figures = {}
    for megabytes in (20, 200):
        with TemporaryDirectory() as place:
            write_table(table := Path(place, "table.csv"), megabytes)
            create_project(project := Path(place, "project"), {"source": str(table)})
            figures[f"{megabytes} MB"] = measure(project)
    report("large_table", figures)


if __name__ == "__main__":
    main()
