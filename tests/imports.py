"""Which of the project's files a stage imports, directly or not."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def imported_files(module):
    found = set()
    pending = [module]
    while pending:
        path = pending.pop().replace(".", "/") + ".py"
        if path in found or not (ROOT / path).is_file():
            continue
        found.add(path)
        for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
            if isinstance(node, ast.Import):
                pending += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                pending += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return found
