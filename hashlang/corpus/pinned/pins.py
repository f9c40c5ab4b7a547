"""A pin: one commit of a public repository, the files taken from it, and their digest."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ruamel.yaml import YAML, YAMLError

from hashlang.errors import HashlangError


@dataclass(frozen=True)
class Pin:
    url: str
    commit: str
    include: tuple[str, ...]
    digest: str
    use: str
    reader: str = "fences"  # how the detector's pipeline finds the labels
    names: Mapping[str, str | None] = field(default_factory=dict)  # what a label means in this source alone
    path: Path | None = None

    @classmethod
    def load(cls, path: Path) -> "Pin":
        try:
            fields = YAML(typ="safe").load(path.read_bytes())
            return cls(
                url=str(fields["url"]),
                commit=str(fields["commit"]),
                include=tuple(fields["include"]),
                digest=str(fields["digest"]),
                use=fields.get("use", "train"),
                reader=str(fields.get("reader", "fences")),
                names={str(label): name and str(name) for label, name in dict(fields.get("names", {})).items()},
                path=path,
            )
        except (YAMLError, KeyError, TypeError, ValueError) as error:
            raise HashlangError(
                f"{path} is not a pin: it must be YAML with url, commit, include and digest, like sources/rosetta.yaml."
            ) from error


def digest_of(files: Mapping[str, bytes]) -> str:
    """The same for the same files, whether they came from git or from an archive."""
    digest = hashlib.sha256()
    for path in sorted(files, key=str.encode):
        digest.update(f"{path}\0{hashlib.sha256(files[path]).hexdigest()}\n".encode())
    return digest.hexdigest()
