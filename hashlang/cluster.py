"""Starting a local Dask cluster, or reaching a running one."""

import logging
import signal
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker

import dask
from distributed import Client, LocalCluster
from distributed.versions import VersionMismatchWarning

from hashlang.errors import HashlangError

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 120
_SETTINGS: dict[str, object] = {
    "distributed.admin.large-graph-warning-threshold": "1GB",
    # Dask's default has glibc hand back memory after every batch, and fetch it again.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
    # Dask's watching of itself would take most of the command's processor time.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.worker.memory.monitor-interval": "1s",
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    started = ExitStack()
    try:
        started.enter_context(dask.config.set(_SETTINGS))
        # What goes wrong reaches the user as an error. Dask would log a traceback as well.
        started.callback(logging.disable, logging.NOTSET)
        logging.disable()
        warnings.filterwarnings("ignore", category=VersionMismatchWarning)
        if scheduler:
            client = started.enter_context(_reach(scheduler))
        else:
            with _holding_back_ctrl_c():
                client = started.enter_context(Client(started.enter_context(_start_cluster(workers))))
        try:
            client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except TimeoutError as error:
            raise HashlangError("The Dask cluster has no workers. Start one with `dask worker`.") from error
        yield client
    finally:
        with _holding_back_ctrl_c():
            started.close()


def _reach(scheduler: str) -> Client:
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError, RuntimeError) as error:
        raise HashlangError(f"Cannot reach the Dask scheduler ({error}). Check --scheduler.") from error


def _start_cluster(workers: int) -> LocalCluster:
    try:
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            # The scheduler listens for HTTP even without a dashboard, and would take port 8787.
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        )
    except (OSError, RuntimeError) as error:
        raise HashlangError(f"Cannot start Dask's local workers ({error}). Try fewer --workers.") from error


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """Ctrl-C acts only after the block. Processes started in it never see one, so they print no traceback."""
    if not hasattr(signal, "pthread_sigmask") or threading.current_thread() is not threading.main_thread():
        yield
        return
    resource_tracker.ensure_running()  # starting it lifts the mask
    pressed = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if pressed:
        signal.raise_signal(signal.SIGINT)
