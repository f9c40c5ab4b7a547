"""Bundle each pinned source that has no bundle yet."""

import hashlib
import os
from pathlib import Path

from hashlang.corpus.bundle import write_bundle
from hashlang.corpus.pinned.fetch import fetch
from hashlang.corpus.pinned.pins import Pin
from hashlang.errors import HashlangError, unknown_name
from hashlang.files.atomic import write_json
from hashlang.workflow.stage import read_params
from pipelines.detector.cloned import CLONED, INDEX, POSTS, Source

_PIN_FOLDERS = (Path("sources/pins"), Path("../../sources"))  # the second holds those that the workflow shares
_TEST_READERS = ("fences", "file name", "votes", *POSTS)


def load_pin(name: str, use: str) -> Pin:
    path = next((path for folder in _PIN_FOLDERS if (path := folder / f"{name}.yaml").is_file()), None)
    if path is None:
        raise HashlangError(f"{name} has no pin. Correct detector.sources.{use}, or add sources/pins/{name}.yaml.")
    pin = Pin.load(path)
    if pin.use != use:
        raise HashlangError(f"{path} is a {pin.use} source. Remove it from detector.sources.{use}.")
    if use == "test" and pin.reader not in _TEST_READERS:
        raise unknown_name(f"reader of the test source {name}", pin.reader, _TEST_READERS)
    return pin


def bundled(name: str, pin: Pin) -> Source:
    """The bundle is named after all that chooses its files, so a changed pin never finds an old one."""
    key = hashlib.sha256(repr((pin.url, pin.commit, pin.include, pin.digest)).encode()).hexdigest()[:12]
    source = Source(name, pin.url, pin.reader, pin.names, f"{pin.use}/{name}-{key}.zip")
    if not (CLONED / source.bundle).exists():
        print(f"Fetching {name}", flush=True)
        write_bundle(CLONED / source.bundle, sorted(fetch(pin, os.environ.get("HASHLANG_MIRROR")).items()))
    return source


def main() -> None:
    listed = read_params("detector", "sources")
    pins = {use: {name: load_pin(name, use) for name in listed[use]} for use in ("train", "test")}
    tested = {pin.url for pin in pins["test"].values()}
    if both := [name for name, pin in pins["train"].items() if pin.url in tested]:
        raise HashlangError(
            f"{both[0]} is from the repository of a test source. Remove it from detector.sources.train."
        )
    for use, own in pins.items():
        sources = [bundled(name, pin) for name, pin in own.items()]
        write_json(CLONED / use / INDEX, [source._asdict() for source in sources])
        # Without the bundles of former pins, every clone locks the same folder.
        for former in set((CLONED / use).glob("*.zip")) - {CLONED / source.bundle for source in sources}:
            former.unlink()
