"""Which of the repository's files a module imports, and so which code can change what a stage writes."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# These only read, check, refuse or write what they are given, so an edit to them cannot change an output.
INERT = (
    "hashlang/errors.py",
    "hashlang/files/",
    "hashlang/git.py",
    "hashlang/rules.py",
    "hashlang/settings.py",
    "hashlang/classifier/sparing.py",
    "hashlang/classifier/learners/lightgbm/settings.py",
    "hashlang/classifier/learners/lightgbm/trees_text.py",
    "hashlang/classifier/learners/linear/settings.py",
    "hashlang/detector/manifest_rules.py",
    "hashlang/workflow/checks.py",
    "hashlang/workflow/privacy.py",
    "hashlang/workflow/stage.py",
)
# Each imports a name on first use. Whoever uses the name imports its module, and not all the others.
_LAZY = {"hashlang": "hashlang/__init__.py", "hashlang.workflow": "hashlang/workflow/__init__.py"}


@cache
def direct_imports(path: str) -> set[str]:
    """By statement or by name, also inside functions."""
    if path in _LAZY.values():
        return set()
    package = path.rpartition("/")[0].replace("/", ".")
    nodes = ast.walk(ast.parse((ROOT / path).read_bytes()))
    stems = {_defined_in(name).replace(".", "/") for node in nodes for name in _named(node, package)} - set(_LAZY)
    files = (file for stem in stems for ending in (".py", "/__init__.py") for file in ROOT.glob(stem + ending))
    return {file.relative_to(ROOT).as_posix() for file in files} - set(_LAZY.values())


def _named(node: ast.AST, package: str) -> Iterator[str]:
    """Dotted names that may be modules. A * stands for a part that is only known at run time."""
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(str(module), names):
            yield from (module, *(f"{module}.{alias.name}" for alias in names))
        case ast.Attribute(ast.Name("hashlang" | "workflow" as owner), name):
            yield f"hashlang.{name}" if owner == "hashlang" else f"hashlang.workflow.{name}"
        case ast.Constant(str(text)) if text.startswith("hashlang.") and all(map(str.isidentifier, text.split("."))):
            yield text
        case ast.Call(ast.Name("import_module"), [ast.JoinedStr(parts)]):
            known = {"{__name__}": package, "{__package__}": package}
            yield "".join(
                str(part.value) if isinstance(part, ast.Constant) else known.get(ast.unparse(part), "*")
                for part in parts
            )


def _defined_in(name: str) -> str:
    owner, _, last = name.rpartition(".")
    module = import_module(owner)._MODULE_OF.get(last) if owner in _LAZY else None
    return f"hashlang.{module}" if module else name


def _shaping_imports(path: str) -> set[str]:
    if path == "hashlang/workflow/params.py":  # its defaults count, but it imports the rest only to check settings
        return set()
    # A detector also opens the workflow's models, which no stage gives it.
    unused = ("hashlang/classifier/",) if path.startswith("hashlang/detector/") else ()
    return {each for each in direct_imports(path) if not each.startswith(INERT + unused)}


def shaping_files(script: str) -> set[str]:
    """All that `script` imports, directly or not, but for the inert and the empty."""
    found: set[str] = set()
    pending = {script}
    while pending:
        found |= pending
        pending = set().union(*map(_shaping_imports, pending)) - found
    return {path for path in found if len(ast.parse((ROOT / path).read_bytes()).body) > 1}
