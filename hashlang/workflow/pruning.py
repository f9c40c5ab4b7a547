"""Clearing away what dropped stages left behind, which DVC never does."""

import hashlib
from collections.abc import Collection, Iterable
from pathlib import Path

from ruamel.yaml import YAML

from hashlang.workflow.stage import read_params


def prune(folder: Path, current: Iterable[str]) -> None:
    """Of the files that stages write there, keep only the `current`, so that every clone locks the same folder."""
    current = set(current)
    endings = {".partial", *(Path(name).suffix for name in current)}
    for path in list(folder.iterdir()):
        if path.suffix in endings and path.name not in current:
            path.unlink(missing_ok=True)


def clear_leftovers() -> None:
    """Remove what stages wrote for seeds and featurizers that params.yaml has dropped."""
    featurizers, seeds = read_params("featurizers"), read_params("hash", "seeds")
    for name in featurizers:
        for folder, ending in ((Path("models", name, "seeds"), "txt"), (Path("data/losses", name), "json")):
            if folder.is_dir():
                prune(folder, (f"{seed}.{ending}" for seed in seeds))
    _prune_metrics(featurizers)


def _prune_metrics(featurizers: Collection[str]) -> None:
    """Remove other featurizers' metrics and plots, but only files that still are as a stage wrote them."""
    if all(path.stem in featurizers for path in Path("metrics").glob("*/*")) or not Path("dvc.lock").exists():
        return
    for stage, entry in YAML(typ="safe").load(Path("dvc.lock"))["stages"].items():
        step, _, featurizer = stage.partition("@")
        if step in ("recover", "evaluate") and featurizer not in featurizers:
            for output in entry.get("outs", ()):
                path = Path(output["path"])
                if path.parts[0] == "metrics" and path.is_file() and _md5(path) == output["md5"]:
                    path.unlink()


def _md5(path: Path) -> str:
    return hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()
