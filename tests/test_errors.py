"""Advice on a missing extra reaches the environment that hashlang runs in."""

import shlex
import sys

import pytest

from hashlang.errors import HashlangError, needs_extra


@pytest.mark.parametrize(
    ("has_pip", "installer"),
    [(True, ["{}", "-m", "pip", "install"]), (False, ["uv", "pip", "install", "--python", "{}"])],
)
def test_the_advice_names_this_interpreter(monkeypatch, has_pip, installer):
    monkeypatch.setattr(sys, "executable", python := "/my tools/hashlang/bin/python")
    monkeypatch.setitem(sys.modules, "pip", pytest if has_pip else None)
    with pytest.raises(HashlangError, match="as absent is missing") as caught, needs_extra("dask", "hashlang label"):
        import absent  # noqa: F401
    command = shlex.split(str(caught.value).partition("Run: ")[2])
    assert command == [*(word.format(python) for word in installer), "hashlang[dask]"]
