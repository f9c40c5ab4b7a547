"""The stage `library` of a project from `init`, which notes the installed hashlang."""

import hashlib
from pathlib import Path

import hashlang
from hashlang.files.atomic import write_text

PACKAGE = Path(hashlang.__file__).parent


def library_version() -> str:
    """With a digest of the code, as two installs from git can differ under one number."""
    sources = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    digest = hashlib.sha256()
    for name in sources:
        if not name.startswith("templates/"):
            digest.update((PACKAGE / name).read_bytes())
    return f"{hashlang.__version__} {digest.hexdigest()[:16]}\n"


def note_library(output: Path) -> None:
    """Write the version of hashlang and a digest of its code, so that stages which read `output` rerun for another."""
    write_text(output, library_version())
