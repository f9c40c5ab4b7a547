"""Fail unless every dvc.lock is current with code, parameters and metrics. It needs no data."""

import sys
from pathlib import Path

from hashlang import workflow


def main() -> None:
    found = workflow.lock_problems()
    if Path("pipelines").is_dir():
        from pipelines.locks import problems

        found += problems()
    if found:
        sys.exit("\n".join([*found, "error: A lock is stale. Run `dvc repro` beside it, and commit what changes."]))
    print("The locks are current.")


if __name__ == "__main__":
    workflow.run(main)
