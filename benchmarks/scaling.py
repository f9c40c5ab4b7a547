"""Start-up time, and how time and memory grow with the input."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import HASHLANG, cost_of, fastest_in_turns, fences, report
from hashlang import Detector

_SIZES = {"1_kb": 10**3, "1_mb": 10**6, "10_mb": 10**7, "1_gb": 10**9}


def main() -> None:
    texts = fences()
    costs: dict[str, dict[str, float]] = {}
    block = ("".join(texts) * 10).encode()[: 10**6]
    with TemporaryDirectory() as folder:
        for name, size in _SIZES.items():
            with (path := Path(folder, name)).open("wb") as stream:
                stream.writelines(block[:size] for _ in range(0, size, len(block)))
            with path.open("rb") as stream:
                both = {"file": cost_of(HASHLANG, "detect", path), "stdin": cost_of(HASHLANG, "detect", stdin=stream)}
            costs |= {f"{way}_{name}": {"seconds": cost.seconds, "peak_mb": cost.peak_mb} for way, cost in both.items()}
        run = partial(subprocess.run, check=True, capture_output=True)
        commands = {"detect": [HASHLANG, "detect", f"{folder}/1_kb"], "numpy": [sys.executable, "-c", "import numpy"]}
        startup = fastest_in_turns({name: partial(run, command) for name, command in commands.items()}, rounds=20)
    detect_many = Detector.load().detect_many
    many = fastest_in_turns({f"{len(texts) * n}": partial(detect_many, texts * n) for n in (5, 50)}, rounds=2)
    figures = {
        "startup_seconds": {name: round(seconds, 3) for name, seconds in startup.items()},
        "startup_times_numpy": round(startup["detect"] / startup["numpy"], 2),
        "detect": costs,
        "detect_many_seconds": {count: round(seconds, 2) for count, seconds in many.items()},
    }
    report("scaling", figures)


if __name__ == "__main__":
    main()
