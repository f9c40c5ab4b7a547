"""The files that hashlang gives a project. They are the repository's own, so that the two never differ."""

from typing import Any

from hashlang.workflow.library import PACKAGE
from hashlang.workflow.yaml_files import dumped, round_trip_yaml

# A wheel holds them there (see pyproject.toml), and a checkout at its root.
TEMPLATES = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent
_SCRIPTS = ("stages/*.py", *(f"scripts/{name}.py" for name in ("__init__", "repro", "sweep", "compare")))
_DVCIGNORE = "__pycache__\n*.partial\nnode_modules\n/.venv\n/build\n"
_VERSION_FILE = "data/hashlang.txt"
_LIBRARY_SCRIPT = '''"""Note the installed hashlang, so that another version reruns the stages."""

from hashlang import workflow

if __name__ == "__main__":
    workflow.run(workflow.note_library)
'''
_LIBRARY_STAGE = {
    "desc": "Note the installed hashlang, so that another version reruns the stages.",
    "cmd": f"python -m stages.library {_VERSION_FILE}",
    "always_changed": True,
    "outs": [{_VERSION_FILE: {"cache": False}}],
}


def copies(*patterns: str) -> dict[str, bytes]:
    """By path in the project."""
    files = (file for pattern in patterns for file in sorted(TEMPLATES.glob(pattern)))
    return {file.relative_to(TEMPLATES).as_posix(): file.read_bytes() for file in files}


def workflow_files() -> dict[str, bytes]:
    """Those that change from release to release, by path in the project."""
    pipeline = round_trip_yaml().load((TEMPLATES / "dvc.yaml").read_text("utf-8"))
    _depend_on_the_version(pipeline["stages"])
    made = {".dvcignore": _DVCIGNORE, "stages/library.py": _LIBRARY_SCRIPT, "dvc.yaml": dumped(pipeline)}
    return copies(*_SCRIPTS) | {name: text.encode() for name, text in made.items()}


def _depend_on_the_version(stages: Any) -> None:
    for entry in stages.values():
        stage = entry.get("do", entry)
        if library := [path for path in stage["deps"] if path.startswith("hashlang/")]:
            stage["deps"] = [*(path for path in stage["deps"] if path not in library), _VERSION_FILE]
    stages.insert(0, "library", _LIBRARY_STAGE)
