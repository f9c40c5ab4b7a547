"""What every stage shares: reading params.yaml, and turning a failure into one line. None of it shapes an output."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ruamel.yaml import YAML, YAMLError

from hashlang.errors import HashlangError

if TYPE_CHECKING:
    from hashlang.settings import Model

_is_stage = False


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
    return value


def read_section(model: "type[Model]", *keys: str) -> "Model":
    from hashlang.settings import validate  # pydantic takes as long to import as `hash` takes to run

    return validate(model, read_params(*keys), *keys)


def run(main: Callable[..., None]) -> None:
    """Call `main` with the command line's words, each converted by its parameter's annotation."""
    global _is_stage
    _is_stage = True
    parameters = inspect.signature(main).parameters.values()
    try:
        if len(parameters) != len(sys.argv) - 1:
            raise HashlangError(f"Expected these arguments: {' '.join(p.name for p in parameters) or 'none'}.")
        main(*(parameter.annotation(word) for parameter, word in zip(parameters, sys.argv[1:], strict=True)))
    except (HashlangError, OSError) as error:
        sys.exit(f"error: {error}")


@contextmanager
def sparing(*packages: str) -> Iterator[None]:
    """In a stage, hide slow packages from a library that imports them only to offer wrappers.

    In a user's own program they stay, as it may want those wrappers.
    """
    hidden = [name for name in packages if _is_stage and name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


def stage_environment() -> dict[str, str]:
    """Stages call plain `python`, which has to be this one."""
    return os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])}
