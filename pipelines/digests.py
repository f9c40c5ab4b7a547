"""A digest of each stage's code, which the stage tracks as a parameter. Run it in a pipeline's folder."""

import ast
import hashlib
from pathlib import Path

from hashlang.files.atomic import write_json
from pipelines.imports import ROOT, shaping_files

DIGESTS = "code.json"


def digests(project: Path) -> dict[str, str]:
    """By the name of the stage's script."""
    scripts = sorted(path for path in project.resolve().glob("stages/[!_]*.py") if path.stem != "check")
    return {script.stem: _digest(script.relative_to(ROOT).as_posix()) for script in scripts}


def _digest(script: str) -> str:
    code = b"\0".join(_without_docstrings((ROOT / path).read_bytes()) for path in sorted(shaping_files(script)))
    return hashlib.sha256(code).hexdigest()[:16]


def _without_docstrings(source: bytes) -> bytes:
    statements = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Expr))
    texts = (node for node in statements if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str))
    left_out = {line for node in texts for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    return b"\n".join(line for at, line in enumerate(source.splitlines(), 1) if at not in left_out)


def main() -> None:
    write_json(Path(DIGESTS), digests(Path()))
