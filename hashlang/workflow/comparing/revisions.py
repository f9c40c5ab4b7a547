"""Commits, experiments and the workspace, through git."""

from pathlib import Path

from hashlang.errors import HashlangError
from hashlang.git import ask_git
from hashlang.workflow.locks import WORKSPACE


def commit_of(name: str) -> str | None:
    return (ask_git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}") or "").strip() or None


def resolve(name: str) -> str:
    """The commit that `name` stands for, or the workspace. Of experiments with one name, that on HEAD is meant."""
    if found := name if name == WORKSPACE else commit_of(name):
        return found
    named = _experiments(name)
    commits = [named[head]] if (head := commit_of("HEAD")) in named else list(named.values())
    if len(commits) > 1:
        listed = ", ".join(commit[:7] for commit in commits)
        raise HashlangError(f"Several experiments are called {name}. Give one of their commits: {listed}.")
    if commits:
        return commits[0]
    remote, _, branch = name.partition("/")
    if branch and remote in (ask_git("remote") or "").split():
        raise HashlangError(f"Cannot find {name}. Run `git fetch {remote} +{branch}:refs/remotes/{name}`.")
    raise HashlangError(f"Cannot find {name}. Give a commit, {WORKSPACE}, or a name from `dvc exp list -A`.")


def _experiments(name: str) -> dict[str | None, str]:
    """The commits of those so named, by the commit that each was run on. DVC keeps them as refs/exps/BA/SELINE/NAME."""
    listing = ask_git("for-each-ref", "--format=%(objectname)/%(refname)", "refs/exps/??/*/*") or ""
    refs = (line.split("/") for line in listing.splitlines())
    return {first + rest: commit for commit, _, _, first, rest, own in refs if own == name}


def read_text(revision: str, path: str) -> str:
    """Empty if there is no such file."""
    if revision == WORKSPACE:
        return Path(path).read_text("utf-8") if Path(path).exists() else ""
    return ask_git("show", f"{revision}:./{path}") or ""
