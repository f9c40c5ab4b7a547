"""A small copy of the project in its own git repository, driven through real DVC."""

import csv
import json
import re
import shutil
import subprocess
import sys

from imports import ROOT

from hashlang.workflow.project import SMALL_CORPUS
from hashlang.workflow.stage import stage_environment
from hashlang.workflow.yaml_files import set_params

FAST = {
    "featurizers": {
        "word_1gram": {"tokenizer": "word", "ngram": 1},
        "char_1gram": {"tokenizer": "char", "ngram": 1},
    },
    "hash.seeds": [1, 2],
    "hash.width": 512,
    "train.lightgbm.num_iterations": 10,
}
_SETTINGS = ("dvc.yaml", "params.yaml", ".dvcignore", ".gitattributes", ".gitignore", ".dvc/config", ".dvc/.gitignore")
_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "tests"), ("EMAIL", "tests@example.invalid"))
}


ONE_MODEL = {"featurizers": {"word_1gram": {"tokenizer": "word", "ngram": 1}}, "hash.seeds": [1]}


def stages_in(output):
    """The stages that really ran, but for the check of the settings and the digest of the code, which cost nothing."""
    return set(re.findall(r"^Running stage '(.+)':$", output, re.MULTILINE)) - {"check", "code"}


class Project:
    def __init__(self, root):
        self.root = root
        self.environment = stage_environment() | _IDENTITY
        self.environment.pop("HASHLANG_MIRROR", None)

    @classmethod
    def create(cls, root):
        """A checkout's workflow, with its own copy of the library, on the bundled corpus."""
        for name in ("hashlang", "stages", "scripts", "examples/corpus"):
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("*.bin", "static"))
        (root / ".dvc").mkdir()
        for name in _SETTINGS:
            shutil.copy(ROOT / name, root / name)
        project = cls(root)
        project.set(SMALL_CORPUS | FAST)
        project.run("git", "init", "-q")
        return project

    def inside(self, folder):
        return Project(self.root / folder)

    def copy(self, root):
        shutil.copytree(self.root, root, ignore=shutil.ignore_patterns("tmp"))
        return Project(root)

    def run(self, *command, check=True):
        result = subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True, encoding="utf-8")
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result

    def module(self, *arguments, check=True):
        return self.run(sys.executable, "-m", *arguments, check=check)

    def dvc(self, *arguments):
        return self.module("dvc", *arguments).stdout

    def repro(self, *targets):
        return stages_in(self.dvc("repro", *targets))

    def stale(self):
        return set(json.loads(self.dvc("status", "--json")))

    def refusal(self, *arguments):
        """The one line in which a module refuses its input."""
        result = self.module(*arguments, check=False)
        assert result.returncode == 1
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    def set(self, changes):
        set_params(self.root, changes)

    def append(self, path, text="# edited\n"):
        with (self.root / path).open("a", encoding="utf-8") as file:
            file.write(text)

    def commit(self):
        self.run("git", "add", "-A")
        self.run("git", "commit", "-qm", "A step")

    def json(self, path):
        return json.loads((self.root / path).read_bytes())

    def csv(self, path):
        with (self.root / path).open(encoding="utf-8", newline="") as table:
            return list(csv.DictReader(table))

    def outputs(self):
        files = (path for name in ("data", "models", "metrics") for path in (self.root / name).rglob("*"))
        return {
            path.relative_to(self.root): path.read_bytes()
            for path in files
            if path.is_file() and path.suffix != ".partial"
        }
