"""One DVC experiment for each width and for no hashing, side by side, and what they found."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from hashlang.errors import HashlangError
from hashlang.workflow.comparing import queueing
from hashlang.workflow.comparing.choosing import Choice, Point
from hashlang.workflow.comparing.differences import named_metric
from hashlang.workflow.comparing.dvc_shell import Dvc, dvc_shell
from hashlang.workflow.comparing.findings import Findings, described_failures
from hashlang.workflow.comparing.locks import hash_on_disk
from hashlang.workflow.comparing.planning import Plan
from hashlang.workflow.comparing.revisions import Experiment, commit_of, experiments, git
from hashlang.workflow.comparing.runs import read_run
from hashlang.workflow.comparing.untracked import Corpus
from hashlang.workflow.project import library_version

_MOST_JOBS = 4  # by default, as each holds the corpus in memory


def sweep(
    plans: Sequence[Plan], metric_name: str | None, tolerance: float | None, jobs: int | None, command: str
) -> Findings:
    """Experiments that have already run on the same files and settings are taken as they are."""
    metric = None if metric_name is None else named_metric(metric_name)
    if jobs is not None and jobs < 1:
        raise HashlangError(f"--jobs is {jobs}. Give 1 or more.")
    if tolerance is not None and not 0 <= tolerance < 1:
        raise HashlangError(f"--tolerance is {tolerance:g}. Give a fraction, such as 0.01 for one point.")
    if not commit_of("HEAD") or git("ls-files", "--error-unmatch", "dvc.yaml", "params.yaml") is None:
        raise HashlangError("Experiments start from a commit of the project. Run `git add --all` and `git commit`.")

    corpora = {source: Corpus.at(Path(source)) for source in {plan.source for plan in plans}}
    messages = _messages(plans, corpora)
    todo = [plan for plan in plans if not _finished(messages[plan])]
    if len(todo) < len(plans):
        _say(f"{len(plans) - len(todo)} of {len(plans)} experiments have already run.")
    jobs = min(jobs or min(os.cpu_count() or 1, _MOST_JOBS), len(todo))
    try:
        outcomes = _run(todo, messages, corpora, jobs) if todo else []
    finally:
        for plan in plans:
            if experiment := _finished(messages[plan]):
                corpora[plan.source].withdraw_from(experiment)

    points: list[Point] = []
    settings = {}
    for plan in plans:
        if experiment := _finished(messages[plan]):
            run = read_run(experiment.name, experiment.commit)
            settings[run.name] = run.settings
            points += [Point(run.name, plan.width, name, plan.varied, result) for name, result in run.results.items()]
    if lost := [point for point in points if point.result.not_run]:
        raise HashlangError(f"Cannot read {lost[0].experiment}, as {lost[0].result.not_run}. Does git ignore metrics/?")
    failures = {outcome.name: outcome.failure for outcome in outcomes if outcome.failure}
    if not any(point.width for point in points):
        raise HashlangError(described_failures(failures))
    choice = Choice.among(points, metric, tolerance)
    for outcome in outcomes:
        for warning in dict.fromkeys(outcome.warnings) if outcome.name == choice.recommended.experiment else ():
            _say(f"warning: {warning}")
    return Findings(choice, settings[choice.recommended.experiment], failures, command)


def _messages(plans: Sequence[Plan], corpora: Mapping[str, Corpus]) -> dict[Plan, str]:
    """Each experiment's commit message, with a digest of all that goes into it."""
    shared = [commit_of("HEAD"), git("diff", "--binary", "--no-ext-diff", "--no-textconv", "HEAD"), library_version()]
    hashes = {source: hash_on_disk(Path(source)) for source in corpora}

    def digest(plan: Plan) -> str:
        return hashlib.sha256(json.dumps([shared, hashes[plan.source], plan.overrides]).encode()).hexdigest()[:16]

    return {plan: f"Sweep, inputs {digest(plan)}" for plan in plans}


def _finished(message: str) -> Experiment | None:
    return next((experiment for experiment in experiments() if experiment.message == message), None)


def _run(
    plans: Sequence[Plan], messages: Mapping[Plan, str], corpora: Mapping[str, Corpus], jobs: int
) -> list[queueing.Outcome]:
    named: dict[str, Plan] = {}
    started, outcomes = time.monotonic(), []
    with ExitStack() as stack:
        lent = {source: stack.enter_context(corpus.options()) for source, corpus in corpora.items()}
        try:
            with dvc_shell() as dvc:
                named = _named(dvc, plans)
                options = {
                    name: [*(f"-S{own}" for own in plan.overrides), *lent[plan.source], f"--message={messages[plan]}"]
                    for name, plan in named.items()
                }
                shared = [own.lstrip("+") for own in plans[0].overrides if all(own in p.overrides for p in plans)]
                _say(f"Running {len(plans)} experiments, {jobs} at a time, with {' '.join(shared) or 'your settings'}")
                for number, outcome in enumerate(queueing.run_queued(dvc, options, jobs), 1):
                    state = "failed" if outcome.failure else "done"
                    _say(f"[{number}/{len(plans)}] {outcome.name}: {state} after {time.monotonic() - started:.0f} s")
                    outcomes.append(outcome)
        except BaseException:
            if named:
                _say("Stopping the experiments. Those that have finished are kept for the next call.")
                queueing.cancel(named)
            raise
    return outcomes


def _named(dvc: Dvc, plans: Sequence[Plan]) -> dict[str, Plan]:
    if waiting := queueing.waiting_names(dvc):
        _say(f"DVC's queue already holds {', '.join(sorted(waiting))}, which will run first.")
    taken = waiting | {ref.rpartition("/")[2] for ref in (git("for-each-ref", "--format=%(refname)") or "").split()}
    named: dict[str, Plan] = {}
    for plan in plans:
        named[plan.free_name(taken | named.keys())] = plan
    return named


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
