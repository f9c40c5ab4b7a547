"""Running a project's ready stages side by side, each through DVC's own command line."""

import json
import re
import subprocess
import sys
from collections.abc import Collection, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path

import networkx

from hashlang.errors import HashlangError
from hashlang.workflow.stage import stage_environment

_DVC = (sys.executable, "-m", "dvc", "--wait-for-lock")
_ADVICE = ("To track the changes with git", "Use `dvc push`")  # DVC ends each call with these


def reproduce(folder: Path, targets: Sequence[str], jobs: int) -> None:
    """What `dvc repro TARGETS` does in `folder`, with the same outputs and lock."""
    graph = _graph(folder, targets)
    # These check the settings and the installed version, so DVC can tell what is stale only after them.
    first = [stage for stage in graph if not graph.in_degree(stage)]
    if not _run(folder, first):
        raise HashlangError(f"The stage {' or '.join(first)} failed.")
    graph.remove_nodes_from(first)
    stale = json.loads(_ask(folder, "status", "--json")).keys() & set(graph)
    affected = stale.union(*(networkx.descendants(graph, stage) for stage in stale))
    graph.remove_nodes_from(set(graph) - affected)
    _run_all(folder, graph, jobs)
    print("All stages are up to date.")


def _graph(folder: Path, targets: Sequence[str]) -> networkx.DiGraph:
    """The stages that `targets` need, with an edge to each stage from those that it reads."""
    graph = networkx.DiGraph()
    for line in _ask(folder, "dag", "--dot").splitlines():
        if stages := re.findall(r'"([^"]+)"', line):
            networkx.add_path(graph, stages)
    targets = targets or ["dvc.yaml"]
    named = [[stage for stage in graph if target in _names(stage)] for target in targets]
    if not all(named):
        raise HashlangError(f"There is no stage {targets[named.index([])]}. `dvc stage list` names them.")
    needed = {each for stages in named for stage in stages for each in (stage, *networkx.ancestors(graph, stage))}
    graph.remove_nodes_from(set(graph) - needed)
    return graph


def _names(stage: str) -> set[str]:
    """The targets that mean `stage`. The graph also has .dvc files and other pipelines, which run only if needed."""
    if stage.endswith(".dvc"):
        return {stage}
    file, _, name = stage.partition("dvc.yaml:") if "dvc.yaml:" in stage else ("", "", stage)
    return {stage, stage.partition("@")[0], f"{file}dvc.yaml", f"{file}dvc.yaml:{name}"}


def _run_all(folder: Path, waiting: networkx.DiGraph, jobs: int) -> None:
    running: dict[Future[bool], list[str]] = {}
    failed: list[str] = []
    depth = {stage: len(networkx.descendants(waiting, stage)) for stage in waiting}
    with ThreadPoolExecutor(jobs) as pool:
        while True:
            started = {stage for chain in running.values() for stage in chain}
            ready = [stage for stage in waiting if not waiting.in_degree(stage) and stage not in started]
            # What most others wait for goes first, which leaves the short last stages to fill the gaps.
            ready.sort(key=lambda stage: (-depth[stage], stage.partition("@")[2], stage))
            for stage in () if failed else ready[: jobs - len(running)]:
                chain = _chain(waiting, stage)
                running[pool.submit(_run, folder, chain)] = chain
            if not running:
                break
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                waiting.remove_nodes_from(chain := running.pop(done))
                failed += [] if done.result() else chain
    if failed:
        raise HashlangError(f"The stage {' or '.join(failed)} failed. What had finished is kept.")


def _chain(graph: networkx.DiGraph, stage: str) -> list[str]:
    """`stage` and those that can only follow it. They share one start of DVC, which takes a second."""
    after = list(graph.successors(stage))
    return [stage, *(_chain(graph, after[0]) if len(after) == 1 and graph.in_degree(after[0]) == 1 else ())]


def _run(folder: Path, stages: Collection[str]) -> bool:
    command = [*_DVC, "repro", "--single-item", *stages]
    with subprocess.Popen(command, cwd=folder, env=stage_environment(), stdout=subprocess.PIPE, text=True) as process:
        is_advice = False
        for line in process.stdout or ():
            is_advice |= line.startswith(_ADVICE)
            if line.strip() and not is_advice and not line.startswith(("Updating lock", "Data and pipelines")):
                print(line, end="", flush=True)
    return not process.returncode


def _ask(folder: Path, *arguments: str) -> str:
    result = subprocess.run([*_DVC, *arguments], cwd=folder, capture_output=True, text=True)
    if result.returncode:
        raise HashlangError(f"DVC cannot read the project: {result.stderr.strip().removeprefix('ERROR: ')}")
    return result.stdout
