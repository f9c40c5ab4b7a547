"""Every command and example of the README and the tutorial, as printed, from a wheel installed outside the checkout."""

import doctest
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest
from imports import ROOT
from project import Project

README = (ROOT / "README.md").read_text("utf-8")
# Each of the README's uses starts in the clone, while the tutorial is one path.
SESSIONS = {part.partition("\n")[0].strip("# "): part for part in README.split("\n## ") if "```" in part}
SESSIONS["tutorial"] = (ROOT / "docs/tutorial.md").read_text("utf-8")
NEXT_STEP = "--- next step ---"
LAST_DIGITS = re.compile(r"(?<=\.\d)\d\d(?= )")  # of a word's score, which differ between kinds of processor
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def steps(page):
    """Each command, with the output that the page shows for it."""
    for _, kind, block in re.findall(r"^(`{3,})(\w*)\n(.*?)^\1$", page, re.S | re.M):
        if kind == "sh":
            yield from ((line, "") for line in block.splitlines())
        elif kind == "console":
            yield from (step.split("\n", 1) for step in re.split(r"^\$ ", block, flags=re.M)[1:])
        else:
            assert kind == "pycon", f"nothing runs a block of {kind!r}"
            yield f"printf %s {shlex.quote(block)} >example.txt; python -m doctest example.txt", ""


def run(*command, **options):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **options)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    if built := os.environ.get("HASHLANG_WHEEL"):
        return built
    source = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return str(next(source.glob("dist/*.whl")))


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    """It borrows the other packages from this environment. `.ci/lowest` installs each extra for real."""
    venv = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    next(venv.glob("lib/*/site-packages")).joinpath("borrowed.pth").write_text(site.getsitepackages()[0], "utf-8")
    variables = Project(venv).environment | {"WHEEL": wheel, "PIP_NO_INDEX": "1"}
    variables["PATH"] = os.pathsep.join([str(venv / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    variables.pop("PYTHONPATH", None)
    run("python", "-m", "pip", "install", "--no-deps", "--ignore-installed", wheel, cwd=venv, env=variables)
    assert run("python", "-c", "import hashlang; print(hashlang.__file__)", cwd=venv, env=variables).startswith(
        str(venv)
    )
    return variables


def test_ci_runs_the_make_targets():
    targets = {
        found for page in SESSIONS.values() for step, _ in steps(page) for found in re.findall(r"^make \w+", step)
    }
    assert targets == {"make demo", "make test"}
    assert all(re.search(f"{target}$", (ROOT / ".ci/run").read_text("utf-8"), re.M) for target in targets)


@pytest.mark.skipif(sys.platform == "win32", reason="the pages are written for a POSIX shell")
@pytest.mark.parametrize("name", SESSIONS)
def test_the_commands_print_what_is_shown(name, environment, tmp_path, subtests):
    clone = tmp_path / "hashlang"
    shutil.copytree(ROOT / "examples", clone / "examples")
    own = [(command, shown) for command, shown in steps(SESSIONS[name]) if not command.startswith("make ")]
    script = ['pip() { python -m pip "$1" "$WHEEL${2#.}"; }']
    script += [f"echo {NEXT_STEP}\n{{ {command}\n}} || exit" for command, _ in own]
    outputs = run("bash", "-o", "pipefail", "-c", "\n".join(script), cwd=clone, env=environment)
    assert "does not provide the extra" not in outputs
    for (command, shown), output in zip(own, outputs.split(f"{NEXT_STEP}\n")[1:], strict=True):
        with subtests.test(command):
            wanted, got = (LAST_DIGITS.sub("", text) for text in (shown, output))
            assert not shown or doctest.OutputChecker().check_output(wanted, got, LOOSELY), output
