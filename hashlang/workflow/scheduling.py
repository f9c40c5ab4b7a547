"""Running a project's ready stages side by side, each through DVC."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir, contextmanager
from pathlib import Path

import networkx
from dvc.exceptions import DvcException
from dvc.repo import Repo
from dvc.repo.reproduce import collect_stages, get_active_graph, plan_repro

from hashlang.errors import HashlangError
from hashlang.workflow.stage import stage_environment

# Importing DVC takes longer than a small stage. Where forking is safe, the workers inherit it.
_START = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def reproduce(folder: Path, targets: Sequence[str], jobs: int) -> None:
    """Do what `dvc repro TARGETS` does in `folder`, with up to `jobs` stages at a time."""
    with chdir(folder):
        graph = _graph(targets or ["dvc.yaml"])
        # These check the settings and the code, so DVC can tell what is stale only after them.
        first = [stage for stage in graph if not graph.in_degree(stage)]
        _run_all(graph.subgraph(first).copy(), jobs)
        graph.remove_nodes_from(first)
        with _project() as repo:
            stale = set(repo.status(list(graph)) if graph else ()) & set(graph)
        _run_all(graph.subgraph(stale.union(*(networkx.descendants(graph, stage) for stage in stale))).copy(), jobs)
    print("All stages are up to date.")


@contextmanager
def _project() -> Iterator[Repo]:
    try:
        with Repo(_wait_for_lock=True) as repo:
            repo.scm_context.quiet = True  # or it advises `git add` after every stage
            yield repo
    except DvcException as error:
        cause = f": {error.__cause__}" if error.__cause__ else ""
        raise HashlangError(" ".join(f"DVC: {error}{cause}".split())) from None


def _graph(targets: Sequence[str]) -> networkx.DiGraph:
    """The stages that DVC would go through, with an edge to each from those that it reads."""
    with _project() as repo:
        whole = get_active_graph(repo.index.graph)
        needed = whole.subgraph(plan_repro(whole, collect_stages(repo, targets)))
        return networkx.relabel_nodes(needed.reverse(), lambda stage: stage.addressing)


def _run_all(waiting: networkx.DiGraph, jobs: int) -> None:
    running: dict[Future[None], str] = {}
    failures: list[str] = []
    depth = {stage: len(networkx.descendants(waiting, stage)) for stage in waiting}
    with ProcessPoolExecutor(min(jobs, len(waiting) or 1), _START, _prepare_worker) as pool:
        while True:
            ready = [stage for stage in waiting if not waiting.in_degree(stage) and stage not in running.values()]
            # What most others wait for goes first, which leaves the short last stages to fill the gaps.
            ready.sort(key=lambda stage: (-depth[stage], stage.partition("@")[2], stage))
            for stage in () if failures else ready[: jobs - len(running)]:
                running[pool.submit(_run, stage)] = stage
            if not running:
                break
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                waiting.remove_node(stage := running.pop(done))
                try:
                    done.result()
                except HashlangError as error:
                    failures.append(f"{error}.")
                except BrokenProcessPool:
                    failures.append(f"The process that ran {stage} was killed.")
    if failures:
        raise HashlangError(f"{' '.join(failures)} What had finished is kept.")


def _prepare_worker() -> None:
    os.environ.update(stage_environment())
    # Ctrl-C reaches the stages themselves. Unlike ignoring it, a handler is not passed on to them.
    signal.signal(signal.SIGINT, lambda *_: None)


def _run(stage: str) -> None:
    with _project() as repo:
        repo.reproduce(stage, single_item=True)
