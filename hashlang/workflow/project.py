"""A new project with the workflow, made from the repository's own files."""

import hashlib
import io
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

import hashlang
from hashlang.errors import HashlangError
from hashlang.files.atomic import write_text

_PACKAGE = Path(hashlang.__file__).parent
# A wheel holds them there (see pyproject.toml), and a checkout at its root.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_COPIED = (
    *("dvc.yaml", "params.yaml", ".dvcignore", ".gitattributes", ".dvc/config", "stages/*.py"),
    *(f"scripts/{name}.py" for name in ("__init__", "repro", "sweep", "compare")),
)
_IGNORED = ("/.venv/", "/build/", "/data/", "/dvc_plots/", "/models/", "*.partial", "__pycache__/")
BUNDLED = "examples/corpus"
SMALL_CORPUS = {
    "corpus.source": BUNDLED,
    "corpus.languages": "all",
    "train.lightgbm.min_data_in_leaf": 5,
    "train.lightgbm.num_iterations": 40,
    "train.lightgbm.feature_fraction": 0.3,
}
_VERSION_FILE = "data/hashlang.txt"
_LIBRARY_STAGE = {
    "desc": "Note the installed hashlang, so that another version reruns the stages.",
    "cmd": f"python -m hashlang.workflow.project {_VERSION_FILE}",
    "always_changed": True,
    "outs": [{_VERSION_FILE: {"cache": False}}],
}


def create_project(folder: Path, corpus: Mapping[str, str]) -> None:
    """`corpus` has keys of that section. Without any, the project gets the bundled corpus."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise HashlangError(f"{folder} exists and is not an empty folder. Choose a new one.")
    if not shutil.which("git"):
        raise HashlangError("A project needs git, which is not installed.")
    with _removed_on_failure(folder):
        for command in (["git", "init", "--quiet"], [sys.executable, "-P", "-m", "dvc", "init"]):
            if (result := subprocess.run(command, cwd=folder, capture_output=True, text=True)).returncode:
                raise HashlangError(f"Cannot make a repository in {folder}: {' '.join(result.stderr.split())}")
        for pattern in (*_COPIED, *([] if corpus else [f"{BUNDLED}/*/*/*/*.*"])):
            for template in TEMPLATES.glob(pattern):
                copy = folder / template.relative_to(TEMPLATES)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(template, copy)
        write_text(folder / ".gitignore", "".join(f"{pattern}\n" for pattern in _IGNORED))
        own = {f"corpus.{key}": value for key, value in corpus.items()} | {"corpus.languages": "all"}
        set_params(folder, own if corpus else SMALL_CORPUS)
        with editing(folder / "dvc.yaml") as pipeline:
            _depend_on_the_version(pipeline["stages"])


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


def _depend_on_the_version(stages: Any) -> None:
    for entry in stages.values():
        stage = entry.get("do", entry)
        if library := [path for path in stage["deps"] if path.startswith("hashlang/")]:
            stage["deps"] = [*(path for path in stage["deps"] if path not in library), _VERSION_FILE]
    stages.insert(0, "library", _LIBRARY_STAGE)


def round_trip_yaml() -> YAML:
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = 120, True
    yaml.indent(sequence=4, offset=2)
    return yaml


@contextmanager
def editing(path: Path) -> Iterator[Any]:
    """A YAML file's content, which is written back with its comments."""
    yaml, text = round_trip_yaml(), io.StringIO()
    content = yaml.load(path.read_text("utf-8"))
    yield content
    yaml.dump(content, text)
    write_text(path, text.getvalue())


def set_params(folder: Path, changes: Mapping[str, Any]) -> None:
    """`changes` go by dotted keys."""
    with editing(folder / "params.yaml") as params:
        for dotted, value in changes.items():
            *sections, key = dotted.split(".")
            section = params
            for name in sections:
                section = section[name]
            section[key] = value


def library_version() -> str:
    """With a digest of the code, as two installs from git can differ under one number."""
    sources = sorted(path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.rglob("*.py"))
    digest = hashlib.sha256()
    for name in sources:
        if not name.startswith("templates/"):
            digest.update((_PACKAGE / name).read_bytes())
    return f"{hashlang.__version__} {digest.hexdigest()[:16]}\n"


if __name__ == "__main__":
    write_text(Path(sys.argv[1]), library_version())
