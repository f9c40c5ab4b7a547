"""Do what `dvc repro` does, with the stages that are ready running side by side."""

import argparse
import sys
from pathlib import Path

from joblib import cpu_count

from hashlang import HashlangError, workflow


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.repro", description=__doc__)
    parser.add_argument("stages", nargs="*", help="run only these, and what they need")
    parser.add_argument("--cd", type=Path, default=Path(), metavar="FOLDER", help="the DVC project (default: this one)")
    parser.add_argument("-j", "--jobs", type=int, default=cpu_count(), help="stages at a time (default: one per core)")
    flags = parser.parse_args()
    if flags.jobs < 1:
        parser.error("--jobs must be 1 or more")
    try:
        workflow.reproduce(flags.cd, flags.stages, flags.jobs)
    except (HashlangError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. What had finished is kept.")


if __name__ == "__main__":
    main()
