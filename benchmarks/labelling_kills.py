"""Kill a worker, the scheduler or `hashlang label` itself at random moments, run it again, and count the rows."""

import asyncio
import io
import logging
import multiprocessing
import random
import shutil
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from itertools import cycle, islice
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Scheduler, Worker

from benchmarks.measuring import report
from hashlang import Detector
from hashlang.cli.main import main as hashlang

_KILLS, _SHARDS, _ROWS = 20, 12, 200
_LONGEST_DELAY = 0.03
_ROOT = Path(__file__).resolve().parents[1]
_MODEL = _ROOT / "tests/saved/format-2/linear"  # which loads at once
# Processes start from one that has done the imports, which would take most of the time.
_PROCESSES = multiprocessing.get_context("forkserver")
_PRELOADED = ["__main__", "pandas", "hashlang.cli.label", "hashlang.labelling.dispatching"]


def serve(addresses: Any, scheduler: str | None, folder: str) -> None:
    async def run() -> None:
        options: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
        node: Any = (
            Worker(scheduler, nthreads=1, local_directory=folder, **options) if scheduler else Scheduler(**options)
        )
        async with node:
            addresses.put(node.address)
            await node.finished()

    logging.disable()
    asyncio.run(run())


class Cluster:
    def __init__(self, folder: str) -> None:
        self._folder, self._addresses = folder, _PROCESSES.SimpleQueue()
        self.scheduler, self.address = self._start(None)
        self.workers = [self._start(self.address)[0] for _ in range(2)]

    def _start(self, scheduler: str | None) -> tuple[BaseProcess, str]:
        return start(serve, self._addresses, scheduler, self._folder), self._addresses.get()

    def replace_first_worker(self) -> None:
        self.workers = [self.workers[1], self._start(self.address)[0]]

    def stop(self) -> None:
        for process in (*self.workers, self.scheduler):
            process.kill()


def start(target: Callable[..., object], *arguments: object) -> BaseProcess:
    (process := _PROCESSES.Process(target=target, args=arguments, daemon=True)).start()
    return process


def label(folder: Path, address: str) -> None:
    flags = ["--column", "code", "--output", str(folder / "out"), "--scheduler", address, "--model", str(_MODEL)]
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        sys.exit(hashlang(["label", str(folder / "in"), *flags]))


def parts(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_ino for path in folder.glob(".hashlang-*/new/part-*")}


def wait_for_moment(command: BaseProcess, folder: Path, draw: random.Random) -> None:
    """Some milliseconds after a random number of parts, or after the draft has begun."""
    wanted = draw.randrange(_SHARDS)
    while command.is_alive() and not (
        any(folder.glob(".hashlang-*/job")) and len(list(folder.glob("*/new/part-*"))) >= wanted
    ):
        time.sleep(0.01)
    time.sleep(draw.uniform(0, _LONGEST_DELAY))


def main() -> None:
    _PROCESSES.set_forkserver_preload(_PRELOADED)
    texts = [path.read_text("utf-8") for path in sorted(_ROOT.glob("examples/corpus/*/*/*/*.*"))]
    table = pa.table({"id": range(_SHARDS * _ROWS), "code": list(islice(cycle(texts), _SHARDS * _ROWS))})
    draw = random.Random(0)
    expected = list(enumerate(found.language for found in Detector.load(_MODEL).detect_many(table["code"])))
    figures = {victim: Counter[str]() for victim in ("worker", "scheduler", "command")}
    with TemporaryDirectory() as name, TemporaryDirectory() as scratch:
        (folder := Path(name)).joinpath("in").mkdir()
        for number in range(_SHARDS):
            pq.write_table(table.slice(number * _ROWS, _ROWS), folder / f"in/{number:02}.parquet")
        cluster = Cluster(scratch)
        for victim, counts in figures.items():
            while counts["kills"] < _KILLS:
                command = start(label, folder, cluster.address)
                wait_for_moment(command, folder, draw)
                target = {"worker": cluster.workers[0], "scheduler": cluster.scheduler, "command": command}[victim]
                target.kill()
                counts["kills"] += not (folder / "out").exists()  # or it came too late
                command.join()
                if victim == "worker":
                    cluster.replace_first_worker()
                elif victim == "scheduler":
                    cluster.stop()
                    cluster = Cluster(scratch)
                if needs_rerun := not (folder / "out").exists():
                    kept = parts(folder)
                    start(label, folder, cluster.address).join()
                    counts["parts_kept"] += len(kept)
                    counts["parts_redone"] += sum((folder / "out" / part).stat().st_ino != kept[part] for part in kept)
                rows = [(row["id"], row["language"]) for row in pq.read_table(folder / "out").to_pylist()]
                counts.update(reruns=needs_rerun, wrong_outputs=rows != expected)
                shutil.rmtree(folder / "out")
                print(victim, dict(counts), file=sys.stderr)
        cluster.stop()
    report(
        "labelling_kills", {victim: {key: int(n) for key, n in counts.items()} for victim, counts in figures.items()}
    )


if __name__ == "__main__":
    main()
