"""Loading a saved model of hashlang, fastText or Vowpal Wabbit."""

import re
import struct
from importlib import import_module
from pathlib import Path
from typing import Any

from hashlang.errors import HashlangError, install_command, needs_extra

_MARKS = {
    "fasttext": re.compile(re.escape(struct.pack("<i", 793712314))),
    "vowpal_wabbit": re.compile(rb"[\x06-\x20]\0\0\0\d+\."),  # the length and start of its version
}


def load_model(path: Path) -> Any:
    if path.is_dir():
        from hashlang.classifier.estimator import HashedClassifier

        return HashedClassifier.load(path)
    if not path.is_file() and path.exists():
        raise HashlangError(f"{path} is neither a file nor a folder. Give a saved model.")
    with path.open("rb") as stream:
        start = stream.read(8)
    framework = next((name for name, mark in _MARKS.items() if mark.match(start)), None)
    if framework is None and len(start) == 8:
        raise HashlangError(
            f"{path} is not a model's folder, or a file that fastText or Vowpal Wabbit saved. A pickle is never "
            "loaded, as it can run any code: load it yourself, and call hashlang.rank_words."
        )
    with needs_extra("words", f"Reading {path}"):
        import_module("scipy")
    try:
        if framework is None:
            raise EOFError
        return import_module(f"hashlang.recovery.frameworks.{framework}.saved").load(path)
    except ModuleNotFoundError as error:
        package = str(error.name).removesuffix("_pybind")
        raise HashlangError(f"{path} needs the package {package}. Install it: {install_command(package)}") from error
    except HashlangError:
        raise
    except EOFError:
        raise HashlangError(f"{path} is cut short. Copy or save the model again.") from None
    except (RuntimeError, ValueError, MemoryError) as error:
        raise HashlangError(f"{path} is damaged or cut short ({str(error).strip()}). Copy or save it again.") from error
