"""The `cli` fixture without a process per call. Import it into a test module to use it there."""

import io
import sys
from types import SimpleNamespace

import pytest

from hashlang.cli.main import main


@pytest.fixture
def cli(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        try:
            returned = main(list(map(str, arguments)))
        except SystemExit as stop:
            returned = stop.code
        out, err = capsysbinary.readouterr()
        assert returned == status, err
        return SimpleNamespace(stdout=out, out=out.decode(errors="replace"), err=err.decode(errors="replace"))

    return run
