"""A saved model: a folder whose model.json holds the settings and vouches for every other file."""

import codecs
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from hashlang.errors import HashlangError
from hashlang.files.atomic import replacing
from hashlang.rules import REMEDY, TEXT, ByName, check, check_keys, invalid, matching, whole

FORMAT_VERSION = 2  # what is written, unless a model needs more
NEWEST_VERSION = 4
MANIFEST = "model.json"
_BLANK = "0" * 64
_INSIDE = matching(r"\w[\w.-]*(/\w[\w.-]*)*", "a path inside its folder")


class StoredModel(NamedTuple):
    settings: dict[str, Any]
    files: dict[str, bytes]  # by path within the folder
    version: int = FORMAT_VERSION

    def file(self, name: str) -> bytes:
        if name not in self.files:
            raise invalid("manifest", f"does not list the file {name}")
        return self.files[name]

    def save(self, folder: Path) -> None:
        for name, content in self.files.items():
            with replacing(folder / name) as stream:
                stream.write(content)
        self.save_manifest(folder)

    def replace(self, folder: Path) -> None:
        """Save whole or not at all, and over nothing but an earlier model."""
        from hashlang.files.folders import first_stranger, is_vacant, replacing_folder  # filelock is slow to import

        def check() -> None:
            if is_vacant(folder):
                return
            own = [MANIFEST, *read_manifest(folder)["files"]] if (folder / MANIFEST).is_file() else []
            if not own or first_stranger(folder, own):
                raise HashlangError(f"{folder} holds something other than a model. Choose a new or empty folder.")

        with replacing_folder(folder, check) as new:
            self.save(new)

    def save_manifest(self, folder: Path) -> None:
        with replacing(folder / MANIFEST) as stream:
            stream.write(self._manifest())

    @property
    def size(self) -> int:
        """Of all its files, in bytes."""
        return sum(map(len, [self._manifest(), *self.files.values()]))

    def _manifest(self) -> bytes:
        checksums = {name: _checksum(content) for name, content in self.files.items()}
        manifest = {"format_version": self.version, **self.settings, "files": checksums}
        blank = json.dumps(manifest | {"checksum": _BLANK}, indent=1).encode() + b"\n"
        before, _, after = blank.rpartition(_BLANK.encode())
        return before + _checksum(blank).encode() + after

    @classmethod
    def load(cls, path: Path) -> "StoredModel":
        """Read the folder `path`, or the one that holds the model.json `path`."""
        folder = path.parent if path.name == MANIFEST else path
        settings = read_manifest(folder)
        files = {name: _read_checked(folder / name, checksum) for name, checksum in settings.pop("files").items()}
        version = settings.pop("format_version")
        return cls(settings, files, version)


def threshold_for(languages: Iterable[str], if_rejecting: float = 0.5) -> float:
    """A new model's `min_confidence`. Without a label for "none of these", it always gives its best label."""
    return if_rejecting if "text" in map(str.casefold, languages) else 0.0


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest = json.loads(written := path.read_bytes())
        newer = manifest["format_version"] > NEWEST_VERSION
    except OSError as error:
        raise HashlangError(
            f"No model at {folder} ({MANIFEST}: {error.strerror}). "
            "Give a folder that `dvc repro`, `dvc pull` or `hashlang train` wrote."
        ) from error
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise HashlangError(f"{path} is damaged or cut short. {REMEDY}") from error
    if newer:
        raise HashlangError(
            f"{path} has format version {manifest['format_version']}, newer than the {NEWEST_VERSION} "
            "that this hashlang reads. Upgrade hashlang."
        )
    stated = str(manifest.pop("checksum", None))
    found = _checksum_of_fields(manifest) if manifest["format_version"] == 1 else _checksum_of_text(written, stated)
    if stated != found:
        raise HashlangError(f"{path} is damaged or altered: it fails its checksum. {REMEDY}")
    check_keys(manifest, {"format_version": whole(1, NEWEST_VERSION), "files": ByName(TEXT)})
    for name in manifest["files"]:
        check(name, _INSIDE, "file")
    return manifest


def _read_checked(path: Path, checksum: str) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise HashlangError(f"Cannot read the model's file {path} ({error.strerror}). {REMEDY}") from error
    if path.suffix == ".txt":
        # A checkout on Windows may add carriage returns, on which LightGBM aborts the process.
        content = content.replace(b"\r\n", b"\n")
    if _checksum(content) != checksum:
        raise HashlangError(f"{path} is damaged, cut short or altered: it fails its checksum. {REMEDY}")
    return content


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checksum_of_fields(fields: dict[str, Any]) -> str:
    return _checksum(json.dumps(fields, sort_keys=True).encode())


def _checksum_of_text(written: bytes, stated: str) -> str:
    """Of the bytes, as ways of writing JSON differ between languages, without what Windows may add."""
    text = written.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"")
    before, _, after = text.rpartition(stated.encode(errors="replace") or b"0")
    return _checksum(before + _BLANK.encode() + after)
