"""The npm package's tools, for tests that need them."""

import os
import shutil
import subprocess

import pytest
from imports import ROOT

JS = ROOT / "js"


def need_node():
    if not shutil.which("npm") or not (JS / "node_modules").is_dir():
        refuse = pytest.fail if os.environ.get("HASHLANG_REQUIRE_NODE") else pytest.skip
        refuse("the JavaScript tests need Node 20, and `npm ci` in js/")


def run(program, *arguments, cwd=JS, stdin=None):
    need_node()
    command = [shutil.which(program), *map(str, arguments)]
    result = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_of_js(root):
    """What building needs and no more. Tests that run at once must not build in the same folder."""
    need_node()
    built = shutil.ignore_patterns("node_modules", "dist", "model", "LICENSE", "*.tgz")
    for folder in ("js", "hashlang/detector/shipped", "hashlang/web/static"):
        shutil.copytree(ROOT / folder, root / folder, ignore=built)
    for file in ("LICENSE", "hashlang/detector/highlighters.json"):
        shutil.copy(ROOT / file, root / file)
    (root / "js/node_modules").symlink_to(JS / "node_modules")
    return root / "js"
