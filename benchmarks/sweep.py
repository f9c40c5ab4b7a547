"""What a sweep advises on three tables, and its time, memory and safety. Each part is run by its name.

Usage: python -m benchmarks.sweep advice | speed CHECKOUT | workers | memory | kills
"""

import ctypes
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import large_table, tables
from benchmarks.measuring import cost_of, report, seconds_of
from hashlang.git import git
from hashlang.workflow.stage import stage_environment
from hashlang.workflow.yaml_files import set_params

WIDTHS = [str(2**bits) for bits in (8, 10, 12, 14, 16, 18)]
_ROOT = Path(__file__).parents[1]
_SWEEP = (sys.executable, "-m", "scripts.sweep")
_WORD_PAIRS = {
    "featurizers": {"words": {"tokenizer": "word", "ngram": [1, 2]}},
    "hash.seeds": [1],
    "train": {"model": "linear"},
    "recover": {"importance": "weight"},
}
_KILLS = 20
_PR_SET_CHILD_SUBREAPER = 36


@contextmanager
def _project(table: str | int, settings: Mapping[str, Any] = {}, checkout: Path = _ROOT) -> Iterator[None]:
    """Work in a committed project from that checkout's `init`, on a public table or so many generated megabytes."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as place:
        corpus, folder, before = Path(place, f"{table}.csv"), Path(place, "project"), Path.cwd()
        if isinstance(table, int):
            large_table.write_table(corpus, table)
        else:
            tables.write_csv(corpus, *tables.load(table))
        os.environ.update(stage_environment() | {"PYTHONPATH": str(checkout.resolve())})
        subprocess.run([sys.executable, "-P", "-m", "hashlang", "init", folder, "--corpus", corpus], check=True)
        os.chdir(folder)
        try:
            set_params(Path(), settings)
            git("add", "--all")
            git("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "commit", "-qm", "Start")
            yield
        finally:
            os.chdir(before)


def _swept(*words: str) -> Any:
    return json.loads(subprocess.check_output([*_SWEEP, *words, "--json"]))


def advice() -> dict[str, Any]:
    """With the settings that `init` writes. The advised width is scored again on a tenth of the rows."""
    figures = {}
    for name in ("banking", "news", "chinese"):
        with _project(name):
            found = _swept(*WIDTHS[2:])
            if name == "news":  # the example in the docs
                text = subprocess.check_output([*_SWEEP, *WIDTHS[2:]], text=True)
                shutil.copy("build/sweep.png", _ROOT / "docs/sweep.png")
            tenth = _swept(str(found["width"]), "--metric", found["metric"], "-S", "split.validation_share=0.1")
        advised, on_tenth = (
            next(run for run in own["runs"] if run["width"] == found["width"]) for own in (found, tenth)
        )
        figures[name] = {
            **{key: found[key] for key in ("width", "rule", "metric", "scored_rows", "as_small_and_better", "reason")},
            **{key: round(advised[key], 4) for key in ("score", "difference", "low", "high", "model_bytes")},
            "interval_over_a_tenths": round(
                (advised["high"] - advised["low"]) / (on_tenth["high"] - on_tenth["low"]), 2
            ),
        }
    return figures | {"example": text.splitlines()}


def speed(checkout: str) -> dict[str, Any]:
    """Processor seconds for six widths on `news`, against another checkout's sweep."""
    seconds = []
    for own in (_ROOT, Path(checkout)):
        with _project("news", _WORD_PAIRS, own):
            seconds.append(_processor_seconds([*_SWEEP, *WIDTHS]))
    commit = git("-C", checkout, "rev-parse", "--short", "HEAD").decode().strip()
    ratio = round(seconds[0] / seconds[1], 2)
    return {"seconds": round(seconds[0]), "other_commit": commit, "other_seconds": round(seconds[1]), "ratio": ratio}


def _processor_seconds(command: list[str]) -> float:
    """With those of processes that it leaves behind, as DVC's queue does. Linux only."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    with suppress(ChildProcessError):
        while os.wait():
            pass
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def workers() -> dict[str, Any]:
    """Seconds on the clock with one worker and with two, which needs an idle machine."""
    seconds = []
    with _project("news"):
        for jobs in ("1", "2"):
            shutil.rmtree("build", ignore_errors=True)
            seconds.append(seconds_of(partial(_swept, *WIDTHS, "--folds", "5", "--jobs", jobs)))
    return {"one": round(seconds[0]), "two": round(seconds[1]), "speedup": round(seconds[0] / seconds[1], 2)}


def memory(megabytes: str = "200") -> dict[str, Any]:
    """The most that the sweep and any one worker hold, with the settings of `benchmarks.large_table`'s word pairs."""
    with _project(int(megabytes), _WORD_PAIRS):
        cost = cost_of(*_SWEEP, WIDTHS[-1], "--jobs", "2", interval=0.05)
    return {"table_mb": int(megabytes), "sweep_mb": cost.peak_mb, "worker_mb": cost.largest_child_mb}


def kills() -> dict[str, Any]:
    """How many kills at random moments changed anything outside build/, git's own files included."""

    def state() -> dict[Path, bytes]:
        files = (path for path in Path().rglob("*") if path.is_file() and not {"build", "__pycache__"} & {*path.parts})
        return {path: path.read_bytes() for path in files}

    command, draw, landed, changed = [*_SWEEP, "256", "--folds", "2"], random.Random(0), 0, 0
    with _project("hindi", _WORD_PAIRS):
        before, whole = state(), seconds_of(lambda: subprocess.run(command, check=True))
        while landed < _KILLS:
            shutil.rmtree("build", ignore_errors=True)
            with subprocess.Popen(command, start_new_session=True) as process:
                time.sleep(draw.uniform(0, whole))
                if process.poll() is None:
                    os.killpg(process.pid, draw.choice([signal.SIGKILL, signal.SIGHUP, signal.SIGINT]))
                    landed += 1
            changed += state() != before
        subprocess.run(command, check=True)
    return {"kills": landed, "changed": changed}


def main() -> None:
    parts: dict[str, Callable[..., dict[str, Any]]] = {
        own.__name__: own for own in (advice, speed, workers, memory, kills)
    }
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    report(f"sweep_{sys.argv[1]}", parts[sys.argv[1]](*sys.argv[2:]))


if __name__ == "__main__":
    main()
