"""Lending queued experiments a corpus that git does not track, as they run in a copy of what it does."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from hashlang.errors import HashlangError
from hashlang.workflow.comparing.revisions import Experiment, git


@dataclass(frozen=True)
class Corpus:
    source: Path
    is_outside: bool  # of the project, where an experiment reads it in place
    untracked: list[str]  # the files and folders of it that an experiment would lack

    @classmethod
    def at(cls, source: Path) -> "Corpus":
        if source.is_absolute() or ".." in source.parts or not source.resolve().is_relative_to(Path.cwd()):
            return cls(source, True, [])
        # Without --exclude-standard, the others include what git ignores.
        others = _listed("--others", "--directory", source) if _listed("--cached", source) else [source.as_posix()]
        return cls(source, False, others)

    @contextmanager
    def options(self) -> Iterator[list[str]]:
        """Words for `dvc exp run`, which hold while the block lasts."""
        if self.is_outside and not self.source.is_absolute():
            yield ["-S", f'corpus.source="{Path(os.path.abspath(self.source)).as_posix()}"']
        elif self.untracked and self.source.is_file() and not _listed("--cached", self.source.parent):
            # DVC makes missing folders above a folder that it copies, but not above a file.
            with TemporaryDirectory(prefix=".sweep-", dir=self.source.parent) as empty:
                yield [f"--copy-paths={path}" for path in (os.path.relpath(empty), *self.untracked)]
        else:
            yield [f"--copy-paths={path}" for path in self.untracked]

    def withdraw_from(self, experiment: Experiment) -> None:
        """DVC commits every input with the experiment, from where `dvc exp push` would publish it."""
        if not self.untracked or not _listed("--cached", f"--with-tree={experiment.commit}", self.source):
            return
        with TemporaryDirectory() as folder:
            index = {"GIT_INDEX_FILE": str(Path(folder, "index")), "GIT_LITERAL_PATHSPECS": "1"}

            def must(*words: str, given: str = "") -> str:
                if (printed := git(*words, environment=index, given=given)) is None:
                    raise HashlangError(f"Cannot take {self.source} out of {experiment.name}. Do not push that.")
                return printed

            must("read-tree", experiment.commit)
            removal = ("rm", "-rf", "--cached", "--ignore-unmatch", "--pathspec-from-file=-", "--pathspec-file-nul")
            must(*removal, given="\0".join(self.untracked))
            rest = must("cat-file", "commit", experiment.commit).partition("\n")[2]
            commit = must("hash-object", "-w", "-t", "commit", "--stdin", given=f"tree {must('write-tree')}{rest}")
            must("update-ref", experiment.ref, commit.strip())


def _listed(*words: str | Path) -> list[str]:
    return (git("--literal-pathspecs", "ls-files", "-z", *words[:-1], "--", words[-1]) or "").split("\0")[:-1]
