"""What a run was asked to do. Only a run that is asked the same may go on with its work."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from hashlang import __version__
from hashlang.manifest import StoredModel
from hashlang.tables.listing import Stamp
from hashlang.tables.stores import Place

_MOST_LISTED = 3


class Job(NamedTuple):
    patterns: str  # their digest
    model: str  # likewise
    settings: dict[str, str]  # by what the user calls them
    files: list[list[Any]]  # each name with its stamp

    @classmethod
    def of(cls, patterns: str, files: Mapping[Place, Stamp], model: StoredModel, flags: Mapping[str, Any]) -> "Job":
        digest = hashlib.sha256(json.dumps(model.settings, sort_keys=True).encode())
        for name in sorted(model.files):
            digest.update(model.files[name])
        settings = {f"--{name.replace('_', '-')}": _as_typed(value) for name, value in flags.items()}
        stamps = [[str(file), *stamp] for file, stamp in files.items()]
        return cls(patterns, digest.hexdigest(), settings | {"hashlang's version": __version__}, stamps)

    def differences(self, earlier: "Job") -> str:
        now, then = ({name: stamp for name, *stamp in job.files} for job in (self, earlier))
        found = [
            *(["the model is another"] if self.model != earlier.model else []),
            *(
                f"{name} was {earlier.settings.get(name)} and is now {value}"
                for name, value in self.settings.items()
                if value != earlier.settings.get(name)
            ),
            *(f"{name} has changed" for name in now if name in then and now[name] != then[name]),
            *(f"{name} is new" for name in now if name not in then),
            *(f"{name} is gone" for name in then if name not in now),
        ]
        if not found and self.files != earlier.files:
            return "the inputs are in another order"
        more = [f"and {len(found) - _MOST_LISTED:,} more"] if len(found) > _MOST_LISTED else []
        return "; ".join(found[:_MOST_LISTED] + more)


def _as_typed(value: Any) -> str:
    if value in (None, "", []):
        return "not given"
    return repr(",".join(value) if isinstance(value, list) else value)
