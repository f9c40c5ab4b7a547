"""A new project with the workflow."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hashlang.errors import HashlangError
from hashlang.git import ask_git, git
from hashlang.workflow.templates import copies, workflow_files
from hashlang.workflow.yaml_files import editing, set_params

_IGNORED = ("/.venv/", "/build/", "/data/", "/dvc_plots/", "/models/", "*.partial", "__pycache__/")
_OWN_PARAMS = Path(__file__).with_name("own_params.yaml")
BUNDLED = "examples/corpus"
SMALL_CORPUS = {
    "corpus.source": BUNDLED,
    "corpus.languages": "all",
    "train.lightgbm.min_data_in_leaf": 5,
    "train.lightgbm.num_iterations": 40,
    "train.lightgbm.feature_fraction": 0.3,
}


def create_project(folder: Path, corpus: Mapping[str, Any]) -> None:
    """Make a DVC project. `corpus` has keys of that section; without any, the project gets the bundled corpus."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise HashlangError(f"{folder} exists and is not an empty folder. Choose a new one.")
    files = workflow_files() | copies(".gitattributes", ".dvc/config")
    files[".gitignore"] = "".join(f"{pattern}\n" for pattern in _IGNORED).encode()
    files |= {"params.yaml": _OWN_PARAMS.read_bytes()} if corpus else copies("params.yaml", f"{BUNDLED}/*/*/*/*.*")
    with _removed_on_failure(folder):
        _make_repository(folder)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        if corpus:
            with editing(folder / "params.yaml") as params:
                for at, (key, value) in enumerate(corpus.items()):
                    params["corpus"].insert(at, key, value)
        else:
            set_params(folder, SMALL_CORPUS)


def _make_repository(folder: Path) -> None:
    """Inside a git repository the project becomes part of it, unless that ignores the folder."""
    is_inside = ask_git("-C", folder, "rev-parse", "--is-inside-work-tree") == "true"
    if not is_inside or ask_git("-C", folder, "check-ignore", "dvc.yaml"):
        git("-C", folder, "init", "--quiet")
    # This is all that `dvc init` writes beside its config, and starting it takes longer than a small fit.
    (folder / ".dvc").mkdir()
    (folder / ".dvc/.gitignore").write_bytes(b"/config.local\n/tmp\n/cache\n")


@contextmanager
def _removed_on_failure(folder: Path) -> Iterator[None]:
    """`folder` is empty or missing, and is so again if the block fails."""
    existed = folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        for path in list(folder.iterdir()) if existed else [folder]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise
