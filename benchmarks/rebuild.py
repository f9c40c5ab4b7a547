"""A full rebuild of the workflow in a new clone, against its twelve fits alone. Run it on an idle machine."""

import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

from benchmarks.measuring import report, seconds_of
from hashlang.classifier.dataset import Dataset
from hashlang.classifier.fitting import fit
from hashlang.workflow.params import settings
from hashlang.workflow.stage import stage_environment

_STAGES = ("check", "clone", "extract", "tokenize", "hash", "train", "recover", "evaluate")


def _run(folder: Path, *arguments: str) -> float:
    """The processor seconds of a Python command."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *arguments], cwd=folder, env=stage_environment(), check=True, stdout=sys.stderr)
    return round(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, 2)


def _rebuild(folder: Path, *command: str) -> float:
    subprocess.run(["git", "clone", "--quiet", ".", folder], check=True)
    return seconds_of(lambda: _run(folder, "-m", *command))


def _fits(folder: Path) -> float:
    learner = settings().train
    inputs = [Dataset.load(path) for path in sorted(folder.glob("data/hashed/*.npz"))]
    return seconds_of(lambda: [fit(hashed, learner) for hashed in inputs])


def main() -> None:
    for name in ("HASHLANG_THREADS", "OMP_NUM_THREADS"):
        os.environ.pop(name, None)
    with TemporaryDirectory() as place:
        first, second = Path(place, "side_by_side"), Path(place, "plain")
        seconds = {"make_repro": _rebuild(first, "scripts.repro"), "fits": _fits(first)}
        seconds["dvc_repro"] = _rebuild(second, "dvc", "repro")
        locks = [YAML(typ="safe").load(folder / "dvc.lock") for folder in (first, second)]
        figures = {
            "seconds": {name: round(value) for name, value in seconds.items()},
            "over_fits": {name: round(value / seconds["fits"], 2) for name, value in seconds.items()},
            "same_lock": locks[0] == locks[1],
            "metrics_diff_processor_seconds": min(_run(first, "-m", "dvc", "metrics", "diff") for _ in range(3)),
            "import_processor_seconds": {stage: _run(first, "-c", f"import stages.{stage}") for stage in _STAGES},
        }
    report("rebuild", figures)


if __name__ == "__main__":
    main()
