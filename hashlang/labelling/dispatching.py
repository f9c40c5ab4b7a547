"""Running calls on a Dask cluster, and saying in one line why that failed."""

import pickle
import queue
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast
from uuid import uuid4

from distributed import Client, Future, KilledWorker, WorkerPlugin, get_worker
from distributed.client import ClosedClientError

from hashlang import __version__
from hashlang.errors import HashlangError

# Enough for a worker that died to be started again.
WORKERLESS_SECONDS = 30
_POLL_SECONDS, _FETCH_SECONDS = 1, 10
# A task costs Dask some milliseconds, so a great many calls travel in bundles.
_TASKS_PER_THREAD, _MOST_CALLS_PER_TASK = 32, 50
_ROWS_PER_REPORT = 1000
_INSTALL = "Install this version of hashlang[dask] on every worker."
_AGAIN = "Run the command again to go on with the finished parts."


class Dispatcher:
    def __init__(self, client: Client) -> None:
        self._client = client

    def check_workers(self, probe: Callable[[], object]) -> None:
        with self._explaining():
            versions: Any = self._client.get_versions()
            for name, found in {"scheduler": versions["scheduler"], **versions["workers"]}.items():
                theirs, ours = ".".join(found["host"]["python"].split(".")[:2]), "{}.{}".format(*sys.version_info)
                if theirs != ours:
                    who = "The Dask scheduler" if name == "scheduler" else f"The worker {name}"
                    raise HashlangError(
                        f"{who} runs Python {theirs}, and this command {ours}. Use one version for all."
                    )
            outcomes = self._client.run(pickle.loads, _packed(_attempt, __version__, pickle.dumps(probe)))
            for address, outcome in outcomes.items():
                try:
                    _result_of(outcome)
                except HashlangError as error:
                    raise HashlangError(
                        f"The worker {address} cannot reach the input or the output ({str(error).rstrip('.')}). "
                        "Use a disk or an object store that all workers share."
                    ) from error

    def run(
        self, work: Callable[..., Any], calls: Sequence[tuple[Any, ...]], progress: Callable[[int], object] | None
    ) -> list[Any]:
        name = f"hashlang-{uuid4()}"
        with self._explaining(), self._sharing(work, name):
            threads = max(sum(self._client.nthreads().values()), 1)
            size = min(len(calls) // (_TASKS_PER_THREAD * threads) + 1, _MOST_CALLS_PER_TASK)
            bundles = {f"{name}-{start}": calls[start : start + size] for start in range(0, len(calls), size)}
            tasks = (pickle.dumps(partial(_call_each, name, each, progress is not None)) for each in bundles.values())
            if progress is not None:
                self._client.subscribe_topic(name, lambda event: progress(event[1]))
            # The scheduler unpacks every task, but needs no hashlang for a call of pickle.loads.
            packed = [_packed(_attempt, __version__, task) for task in tasks]
            futures = self._client.map(pickle.loads, packed, key=list(bundles))
            try:
                results = self._results(futures)
            finally:
                for future in futures:
                    future.release()
        return [result for key in bundles for result in results[key]]

    @contextmanager
    def _sharing(self, work: Callable[..., Any], name: str) -> Iterator[None]:
        try:
            try:
                self._client.register_plugin(_Shared(work), name=name)
            except (OSError, ClosedClientError):
                raise
            except Exception as error:  # the scheduler passes a worker's error on as a bare Exception
                raise ImportError(error) from error
            yield
        finally:
            if self._client.status == "running":
                # A worker that failed to load the plugin also fails to remove it.
                with suppress(Exception):
                    self._client.unregister_worker_plugin(name)

    def _results(self, futures: list[Future]) -> dict[Any, Any]:
        """By key. The first error ends the wait, as does a lack of workers, which Dask would bear for ever."""
        done: queue.SimpleQueue[Future] = queue.SimpleQueue()
        for future in futures:
            future.add_done_callback(done.put)
        results: dict[Any, Any] = {}
        last_worker = time.monotonic()
        while len(results) < len(futures):
            try:
                future = done.get(timeout=_POLL_SECONDS)
                results[future.key] = _result_of(future.result(timeout=_FETCH_SECONDS))
                future.release()
                last_worker = time.monotonic()
                continue
            except TimeoutError:  # its worker has died since, and another does it again
                done.put(future)
            except queue.Empty:
                pass
            if self._client.nthreads():
                last_worker = time.monotonic()
            elif time.monotonic() - last_worker > WORKERLESS_SECONDS:
                raise HashlangError(f"The Dask cluster has no workers left, so start some. {_AGAIN}")
        return results

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except ImportError as error:
            raise HashlangError(f"A Dask worker cannot load hashlang or the model ({error}). {_INSTALL}") from error
        except KilledWorker as error:
            raise HashlangError(f"Several workers died on one shard, perhaps for lack of memory. {_AGAIN}") from error
        except (CancelledError, ClosedClientError, OSError) as error:
            raise HashlangError(f"The Dask scheduler went away or cancelled the work. {_AGAIN}") from error


class _Shared(WorkerPlugin):
    """Dask hands a plugin to every worker once, also to those that join or restart later."""

    def __init__(self, work: Callable[..., Any]) -> None:
        self.work = work


def _call_each(name: str, calls: Sequence[tuple[Any, ...]], has_progress: bool) -> list[Any]:
    worker, unreported = get_worker(), 0

    def work() -> Callable[..., Any]:
        if name not in worker.plugins:  # which also stops a task whose run has ended
            raise ImportError("one that joined later has not loaded it")
        return cast(_Shared, worker.plugins[name]).work

    def progress(rows: int) -> None:
        nonlocal unreported
        work()
        if (unreported := unreported + rows) >= _ROWS_PER_REPORT:
            worker.log_event(name, unreported)
            unreported = 0

    results = [work()(*arguments, *([progress] if has_progress else [])) for arguments in calls]
    if unreported:
        worker.log_event(name, unreported)
    return results


def _attempt(version: str, call: bytes) -> bytes:
    """An error returns as a value, since Dask would log it with the task, in which a URL may hold a password."""
    try:
        if version != __version__:
            raise ImportError(f"it has version {__version__}, not {version}")
        return pickle.dumps(pickle.loads(call)())
    except OSError as error:
        return pickle.dumps(HashlangError(f"{error.filename}: {error.strerror}" if error.filename else str(error)))
    except (HashlangError, ImportError) as error:
        return pickle.dumps(error)


def _result_of(outcome: bytes) -> Any:
    if isinstance(result := pickle.loads(outcome), Exception):
        raise result
    return result


def _packed(function: Callable[..., Any], *arguments: Any) -> bytes:
    """Bytes that make the call when they are unpickled."""

    class Call:
        def __reduce__(self) -> tuple[Any, ...]:
            return function, arguments

    return pickle.dumps(Call())
