"""Where a run's work is done: in this process while it is small, and else on a Dask cluster."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from dask.system import CPU_COUNT

from hashlang.errors import needs_extra

if TYPE_CHECKING:
    from hashlang.labelling.dispatching import Dispatcher

# In the planner's unit. So much is labelled in less time than a cluster takes to start.
SMALL_COST = 25_000_000


class Workers(ExitStack):
    def __init__(self, scheduler: str | None, cores: int | None) -> None:
        super().__init__()
        self._scheduler = scheduler
        self._dispatcher: Dispatcher | None = None
        self.cores: int = cores or CPU_COUNT
        self.cores_per_machine = self.cores

    def prepare(self, tasks: int, cost: int, probe: Callable[[], object]) -> None:
        """Starts or reaches a cluster, if that work calls for one. `probe` has to succeed on each of its workers."""
        if self._dispatcher or not (self._scheduler or (tasks > 1 and cost > SMALL_COST)):
            return
        # Importing Dask's cluster takes longer than a small job.
        with needs_extra("dask", "hashlang label"):
            from hashlang.cluster import connect
            from hashlang.labelling.dispatching import Dispatcher

        client = self.enter_context(connect(self._scheduler, min(self.cores, tasks)))
        self._dispatcher = Dispatcher(client)
        if self._scheduler:
            self._dispatcher.check_workers(probe)
            threads = client.nthreads().values()
            self.cores, self.cores_per_machine = sum(threads), min(threads, default=1)

    def run(
        self,
        work: Callable[..., Any],
        calls: Sequence[tuple[Any, ...]],
        progress: Callable[[int], object] | None = None,
    ) -> list[Any]:
        """The result of `work` for each call's arguments. If there is a `progress`, it is passed as a last one."""
        if self._dispatcher:
            return self._dispatcher.run(work, calls, progress)
        return [work(*arguments, *([progress] if progress is not None else [])) for arguments in calls]
