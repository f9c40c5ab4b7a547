"""Commits, experiments and the workspace, through git."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from hashlang.errors import HashlangError

WORKSPACE = "workspace"


class Experiment(NamedTuple):
    name: str
    baseline: str  # the commit that it was run on
    commit: str
    message: str
    ref: str


def git(*words: str | Path, environment: dict[str, str] | None = None, given: str = "") -> str | None:
    """What git prints, or None if it fails."""
    variables, text = os.environ | (environment or {}), given.encode(errors="surrogateescape")
    result = subprocess.run(["git", *words], input=text, capture_output=True, env=variables)
    return None if result.returncode else result.stdout.decode(errors="surrogateescape")


def commit_of(name: str) -> str | None:
    return (git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}") or "").strip() or None


def experiments() -> list[Experiment]:
    """The finished ones, which DVC keeps as refs/exps/BA/SELINE/NAME."""
    listing = git("for-each-ref", "--format=%(refname) %(objectname) %(subject)", "refs/exps/??/*/*") or ""
    lines = (line.split(" ", 2) for line in listing.splitlines())
    return [
        Experiment(ref.split("/")[-1], "".join(ref.split("/")[2:4]), commit, message, ref)
        for ref, commit, message in lines
    ]


def resolve(name: str) -> str:
    """The commit that `name` stands for, or the workspace. Of experiments with one name, that on HEAD is meant."""
    if found := name if name == WORKSPACE else commit_of(name):
        return found
    named, head = [experiment for experiment in experiments() if experiment.name == name], commit_of("HEAD")
    named = [experiment for experiment in named if experiment.baseline == head] or named
    if len(named) > 1:
        commits = ", ".join(experiment.commit[:7] for experiment in named)
        raise HashlangError(f"Several experiments are called {name}. Give one of their commits: {commits}.")
    if not named:
        raise HashlangError(f"Cannot find {name}. Give a commit, {WORKSPACE}, or a name from `dvc exp list -A`.")
    return named[0].commit


def read_text(revision: str, path: str) -> str:
    """Empty if there is no such file."""
    if revision == WORKSPACE:
        return Path(path).read_text("utf-8") if Path(path).exists() else ""
    return git("show", f"{revision}:./{path}") or ""
