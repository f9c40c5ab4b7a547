"""Running fits side by side: on this machine's cores, or on a Dask cluster."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import joblib

from hashlang.errors import HashlangError, needs_extra
from hashlang.workflow.library import library_version

if TYPE_CHECKING:
    from distributed import Client

Job = Callable[[Any], Any]  # is called with the data that all share
Jobs = Mapping[str, Job]  # by key
Outcome = tuple[str, Any, str | None]  # a job's key, and its result or else why it failed
Workers = Callable[[Jobs, Any], Iterator[Outcome]]  # gives each outcome as soon as it is known

_DIED = "Its worker died, perhaps for lack of memory."


@contextmanager
def workers(scheduler: str | None, count: int, scratch: Path) -> Iterator[Workers]:
    """`count` processes, which share their data through `scratch`, unless there is a scheduler."""
    if scheduler is None:
        yield partial(_on_cores, count, scratch)
        return
    with needs_extra("dask", "--scheduler"):
        from hashlang.cluster import connect
    if not scheduler.strip():
        raise HashlangError("--scheduler is empty. Give an address, such as tcp://HOST:8786.")
    with connect(scheduler, count) as client:
        yield partial(_on_cluster, client)


def _attempt(key: str, job: Job, data: Any) -> Outcome:
    try:
        return key, job(data), None
    except Exception as error:  # the other fits go on, whatever stopped this one
        return key, None, str(error) if isinstance(error, HashlangError) else f"{type(error).__name__}: {error}"


def _on_cores(count: int, scratch: Path, jobs: Jobs, data: Any) -> Iterator[Outcome]:
    if count == 1:
        return (_attempt(key, job, data) for key, job in jobs.items())
    # joblib would share large arrays by itself, but not through a path that is not ASCII.
    joblib.dump(data, path := scratch / f"{uuid4().hex}.shared")
    return _in_processes(count, jobs, path.absolute())


def _in_processes(count: int, jobs: Jobs, data: Path) -> Iterator[Outcome]:
    options = {"batch_size": 1, "max_nbytes": None, "initializer": _end_with, "initargs": (os.getpid(),)}
    parallel, left = joblib.Parallel(count, return_as="generator_unordered", **options), dict(jobs)
    try:
        with _ignoring_ctrl_c():
            outcomes = parallel(joblib.delayed(_attempt_on_file)(key, job, data) for key, job in jobs.items())
        for outcome in outcomes:
            del left[outcome[0]]
            yield outcome
    except BrokenExecutor:
        # One death takes all workers with it. Alone, each fit has the most memory, and can only stop itself.
        for key, job in left.items():
            yield from _in_processes(count, {key: job}, data) if len(jobs) > 1 else [(key, None, _DIED)]


def _attempt_on_file(key: str, job: Job, data: Path) -> Outcome:
    return _attempt(key, job, joblib.load(data, mmap_mode="r"))


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes started in the block go on ignoring it, and so print no traceback when joblib stops them."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _end_with(parent: int) -> None:
    """joblib's workers would outlive a sweep that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(client: "Client", jobs: Jobs, data: Any) -> Iterator[Outcome]:
    """joblib's Dask backend would scatter the data, which is then lost with a worker. As a task, it is sent again."""
    import cloudpickle
    from distributed import KilledWorker, as_completed

    if own_code := sys.modules.get("stages.tokenizers"):  # which the workers cannot import
        cloudpickle.register_pickle_by_value(own_code)
    attempt = partial(client.submit, _attempt_with, library_version(), pure=False)
    try:
        held = client.submit(_Held(data), pure=False)
        keys = {attempt(key, cloudpickle.dumps(job), held): key for key, job in jobs.items()}
        for future in as_completed(keys):
            try:
                yield future.result()
            except KilledWorker:
                yield keys[future], None, _DIED
    except (CancelledError, OSError) as error:
        raise HashlangError(f"Lost the Dask scheduler ({error}). The fits that had finished are kept.") from error
    except (ImportError, AttributeError, RuntimeError) as error:
        cause = str(error).partition("\n")[0]
        raise HashlangError(
            f"The cluster cannot run the fits ({cause}). Install this hashlang on all of it."
        ) from error


class _Held:
    """Keeps Dask from taking the data apart in search of tasks."""

    def __init__(self, data: Any) -> None:
        self._data = data

    def __call__(self) -> Any:
        return self._data


def _attempt_with(version: str, key: str, job: bytes, data: Any) -> Outcome:
    if (own := library_version()) != version:
        raise ImportError(f"a worker has hashlang {own.strip()}, and not {version.strip()}")
    return _attempt(key, pickle.loads(job), data)
