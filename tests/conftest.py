import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from imports import ROOT
from project import Project

from hashlang import Detector

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
# The tests start a thousand interpreters, and each would compile the package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--list-skipped", type=Path, metavar="FILE", help="write the skipped tests, for `pytest @FILE`")


def pytest_terminal_summary(terminalreporter, config):
    """CI runs the tests that skipped for want of an extra once it has installed that."""
    if path := config.getoption("--list-skipped"):
        # Without its parameters, a test's name is always one line.
        names = {report.nodeid.partition("[")[0] for report in terminalreporter.stats.get("skipped", ())}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")


@pytest.fixture(scope="session")
def finished_project(tmp_path_factory):
    """Built once for all of pytest's workers, which only read it."""
    base = tmp_path_factory.getbasetemp()
    root = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "finished"
    with FileLock(root.with_suffix(".lock")):
        if not root.with_suffix(".done").exists():
            shutil.rmtree(root, ignore_errors=True)
            project = Project.create(root)
            project.repro()
            project.commit()
            root.with_suffix(".done").touch()
    return Project(root)


@pytest.fixture
def project(finished_project, tmp_path):
    """A project whose workflow has run, to change at will."""
    return finished_project.copy(tmp_path / "project")


@pytest.fixture
def new_project(tmp_path):
    return Project.create(tmp_path / "project")


@pytest.fixture(scope="session")
def shipped():
    return Detector.load()


@pytest.fixture(scope="session", params=["linear", "lightgbm"])
def either_kind(request):
    return Detector.load(None if request.param == "linear" else ROOT / "tests/saved/format-1/lightgbm")


@pytest.fixture
def cli(tmp_path):
    """Runs `hashlang` in `tmp_path`, and insists that it never ends in a traceback."""

    def run(*arguments, stdin=b"", status=0):
        command = [sys.executable, "-m", "hashlang", *map(str, arguments)]
        result = subprocess.run(command, input=stdin, cwd=tmp_path, capture_output=True)
        result.out, result.err = (stream.decode(errors="replace") for stream in (result.stdout, result.stderr))
        assert "Traceback" not in result.err, result.err
        assert result.returncode == status, result.err
        return result

    return run


@pytest.fixture(scope="session")
def server():
    """The address of a real `hashlang serve`."""
    command = [sys.executable, "-m", "hashlang", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()
        assert process.stdout.read() == "", "the server must log nothing about requests"
