"""What every stage shares: reading params.yaml, and turning a failure into one line. None of it shapes an output."""

import inspect
import os
import sys
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ruamel.yaml import YAML, YAMLError

from hashlang.classifier import sparing
from hashlang.errors import HashlangError

if TYPE_CHECKING:
    from hashlang.settings import Model

Stamps = dict[Path, tuple[int, int, int]]

# What the running stage has read. DVC locks a stage's inputs as they are after it has run, so these must not change.
_settings_read: dict[tuple[str, ...], Any] = {}
_files_read: dict[Path, Stamps] = {}


def read_params(*keys: str) -> Any:
    """The value under `keys` in params.yaml, read as DVC reads it: as UTF-8, and YAML 1.2."""
    try:
        value = YAML(typ="safe").load(Path("params.yaml").read_text("utf-8"))
        for key in keys:
            value = value[key]
    except UnicodeDecodeError as error:
        raise HashlangError("params.yaml is not UTF-8, which DVC needs. Save it as UTF-8.") from error
    except YAMLError as error:
        raise HashlangError(f"params.yaml is not valid YAML. Correct it: {' '.join(str(error).split())}") from error
    except (KeyError, TypeError) as error:
        raise HashlangError(f"params.yaml lacks {'.'.join(keys)}. Add it.") from error
    _settings_read.setdefault(keys, deepcopy(value))
    return value


def read_section(model: "type[Model]", *keys: str) -> "Model":
    from hashlang.settings import validate  # pydantic takes as long to import as `hash` takes to run

    return validate(model, read_params(*keys), *keys)


def watch(path: Path) -> Path:
    """Fail the stage if this file or folder changes before it ends. The settings and the code are watched anyway."""
    _files_read.setdefault(path, _stamps(path))
    return path


def run(main: Callable[..., None]) -> None:
    """Call `main` with the command line's words, each converted by its parameter's annotation.

    Bad input ends it with one line. So does a change to what it has read, which DVC would lock as if it had been used.
    """
    sparing.is_stage, started = True, time.time_ns()
    parameters = inspect.signature(main).parameters.values()
    try:
        if len(parameters) != len(sys.argv) - 1:
            raise HashlangError(f"Expected these arguments: {' '.join(p.name for p in parameters) or 'none'}.")
        main(*(parameter.annotation(word) for parameter, word in zip(parameters, sys.argv[1:], strict=True)))
        if "DVC_STAGE" in os.environ and (changed := next(_changes(started), None)):
            raise HashlangError(f"{changed} changed while the stage ran, so its result is out of date. Run it again.")
    except (HashlangError, OSError) as error:
        sys.exit(f"error: {error}")


def _changes(started: int) -> Iterator[str]:
    for keys, before in _settings_read.items():
        yield from (f"{key} in params.yaml" for key in _differing(before, read_params(*keys), keys))
    for path, stamps in _files_read.items():
        yield from sorted({str(file) for file, _ in stamps.items() ^ _stamps(path).items()})
    root, now = os.getcwd() + os.sep, time.time_ns()
    for module in list(sys.modules.values()):
        file = vars(module).get("__file__") if inspect.ismodule(module) else None
        if file and file.startswith(root) and started < os.stat(file).st_mtime_ns <= now:
            yield file.removeprefix(root)


def _differing(before: Any, after: Any, keys: tuple[str, ...]) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _differing(before.get(key), after.get(key), (*keys, str(key)))
    elif repr(before) != repr(after):
        yield ".".join(keys)


def _stamps(path: Path) -> Stamps:
    found = ((file, file.stat()) for file in (path, *path.rglob("*")) if file.is_file())
    return {file: (stat.st_size, stat.st_mtime_ns, stat.st_ino) for file, stat in found}


def stage_environment() -> dict[str, str]:
    """Stages call plain `python`, which has to be this one."""
    return os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])}
