"""Which of the project's files a module imports."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
# These only read, check, refuse or write what they are given, so an edit to them cannot change an output.
INERT = (
    "hashlang/errors.py",
    "hashlang/files/",
    "hashlang/rules.py",
    "hashlang/settings.py",
    "hashlang/detector/manifest_rules.py",
    "hashlang/workflow/stage.py",
    "hashlang/classifier/lightgbm_settings.py",
    "hashlang/classifier/model_checks.py",
    "stages/pruning.py",
)
_LEARNERS = "hashlang/classifier/learners"


@cache
def direct_imports(path):
    modules = []
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    stems = [module.replace(".", "/") for module in modules]
    # The package's own __init__.py only looks names up when they are used.
    paths = [*(f"{stem}.py" for stem in stems), *(f"{stem}/__init__.py" for stem in stems if "/" in stem)]
    if path == f"{_LEARNERS}/__init__.py":  # imports each learner by its name
        paths += [file.relative_to(ROOT).as_posix() for file in (ROOT / _LEARNERS).glob("*/*.py")]
    return {path for path in paths if (ROOT / path).is_file()}


def shaping_files(script):
    """The code that can change what `script` writes: all that it imports, directly or not, but for the inert."""
    found, pending = set(), {script}
    while pending:
        found |= pending
        pending = {each for path in pending for each in direct_imports(path) if not each.startswith(INERT)} - found
    return {path for path in found if len(ast.parse((ROOT / path).read_bytes()).body) > 1}
