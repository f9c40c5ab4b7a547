"""Changing a YAML file and keeping its comments."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from hashlang.files.atomic import write_text


def round_trip_yaml() -> YAML:
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = 120, True
    yaml.indent(sequence=4, offset=2)
    return yaml


def dumped(content: Any) -> str:
    round_trip_yaml().dump(content, text := io.StringIO())
    return text.getvalue()


@contextmanager
def editing(path: Path) -> Iterator[Any]:
    """A YAML file's content, which is written back when the block ends."""
    content = round_trip_yaml().load(path.read_text("utf-8"))
    yield content
    write_text(path, dumped(content))


def set_params(folder: Path, changes: Mapping[str, Any]) -> None:
    """`changes` go by dotted keys."""
    with editing(folder / "params.yaml") as params:
        for dotted, value in changes.items():
            *sections, key = dotted.split(".")
            section = params
            for name in sections:
                section = section[name]
            section[key] = value
