"""Experiments side by side in DVC's queue. Others that wait there run too, and are never stopped or removed."""

import re
import subprocess
import sys
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from hashlang.errors import HashlangError
from hashlang.workflow.comparing.dvc_shell import Dvc, detached, dvc_shell
from hashlang.workflow.comparing.revisions import experiments

_QUEUED, _RUNNING, _FAILED = "Queued", "Running", "Failed"
_STATUS_ROW = re.compile(r"^([0-9a-f]{7}) +(\S+) .* (Queued|Running|Failed|Success) *\r?$", re.MULTILINE)
_PAUSE = 0.25
_PAUSES_PER_STATUS = 16  # asking for it takes over a second
_MOST_STARTS = 3
_MOST_STOPS = 10
_LAST_LINES = 5


class Task(NamedTuple):
    id: str
    name: str
    status: str


class Outcome(NamedTuple):
    name: str
    failure: str | None
    warnings: Sequence[str] = ()


def waiting_names(dvc: Dvc) -> set[str]:
    return {task.name for task in _tasks(dvc) if task.status in (_QUEUED, _RUNNING)}


def _tasks(dvc: Dvc) -> list[Task]:
    return [Task(*row) for row in _STATUS_ROW.findall(dvc("queue", "status"))]


def run_queued(dvc: Dvc, options: Mapping[str, Sequence[str]], jobs: int) -> Iterator[Outcome]:
    """Each named experiment as it ends. `options` are its words for `dvc exp run`."""
    for name, own in options.items():
        dvc("exp", "run", "--queue", "--name", name, *own)
    # An earlier task of the same name may have failed, so these go by their ids.
    left = {task.name: task.id for task in _tasks(dvc) if task.name in options and task.status in (_QUEUED, _RUNNING)}
    if missing := options.keys() - left.keys() - {experiment.name for experiment in experiments()}:
        raise HashlangError(f"{min(missing)} has left DVC's queue. See `dvc queue status`.")
    yield from (Outcome(name, None) for name in options.keys() - left.keys())
    _start_workers(jobs)
    idle_starts = 1
    for pauses in count(1):
        if not left:
            return
        time.sleep(_PAUSE)
        ended: dict[str, str | None] = {}
        if not pauses % _PAUSES_PER_STATUS:
            is_served = _has_workers()
            statuses = {task.id: task.status for task in _tasks(dvc)}
            may_go_on = (_QUEUED, _RUNNING) if is_served else (_QUEUED,) if idle_starts < _MOST_STARTS else ()
            ended = {
                name: statuses.get(id, "Removed") for name, id in left.items() if statuses.get(id) not in may_go_on
            }
            # A worker that was just leaving for lack of work counted as started.
            if not is_served and len(ended) < len(left):
                _start_workers(jobs)
                idle_starts += 1
        ended |= {experiment.name: None for experiment in experiments() if experiment.name in left}
        for name, status in ended.items():
            idle_starts = 0
            yield _outcome(dvc, name, left.pop(name), status)


def _start_workers(jobs: int) -> None:
    # The workers outlive this command, and would hold a pipe open. They leave once the queue is empty.
    silent: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run([sys.executable, "-m", "dvc", "queue", "start", "--jobs", str(jobs)], **silent, **detached())


def _has_workers() -> bool:
    """DVC's own count misses a worker that takes over a second to answer, as on a busy machine."""
    return any(
        "queue-worker" in (process.info["cmdline"] or ()) and Path(process.info["cwd"] or "/") == Path.cwd()
        for process in psutil.process_iter(["cmdline", "cwd"])
    )


def _outcome(dvc: Dvc, name: str, task: str, status: str | None) -> Outcome:
    """`status` is None for an experiment that has its commit."""
    try:
        lines = [line.strip() for line in dvc("queue", "logs", task).splitlines() if line.strip()]
    except HashlangError as error:
        lines = [str(error)]
    warnings = [line.removeprefix("warning: ") for line in lines if line.startswith("warning: ")]
    if status is None:
        return Outcome(name, None, warnings)
    errors = [line.removeprefix("error: ") for line in lines if line.startswith("error: ")]
    causes = {
        _FAILED: " ".join(errors or lines[-_LAST_LINES:]),
        _QUEUED: "No worker took it up. See whether `dvc queue start` works.",
        _RUNNING: "Its worker died, perhaps for lack of memory. Try fewer --jobs.",
    }
    return Outcome(name, causes.get(status, "It left the queue without a result."), warnings)


def cancel(names: Collection[str]) -> None:
    """Take these experiments out of the queue, and stop those that run."""
    with dvc_shell() as dvc:
        stopped: set[str] = set()
        # In rounds, as a worker may take up a task at any moment.
        for _ in range(_MOST_STOPS):
            own = [task for task in _tasks(dvc) if task.name in names]
            queued, running = ([task.id for task in own if task.status == status] for status in (_QUEUED, _RUNNING))
            with suppress(HashlangError):
                if dropped := queued + [task.id for task in own if task.status == _FAILED and task.id in stopped]:
                    dvc("queue", "remove", *dropped)
                if running:
                    stopped.update(running)
                    dvc("queue", "kill", *running)
            if not queued and not running:
                return
