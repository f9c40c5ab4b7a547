"""Getting a pin's files from a mirror or from git."""

import io
import lzma
import os
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from hashlang.corpus.pinned.git import from_clone, from_url
from hashlang.corpus.pinned.pins import Pin, digest_of
from hashlang.errors import HashlangError
from hashlang.git import GitError


def fetch(pin: Pin, mirror: Path | str | None) -> dict[str, bytes]:
    """The pinned files by path: from an archive or a clone in `mirror`, else from the pin's address.

    `mirror` lists folders as PATH does.
    """
    folders = [Path(folder) for folder in str(mirror or "").split(os.pathsep) if folder]
    for folder in folders:
        if not folder.is_dir():
            raise HashlangError(f"HASHLANG_MIRROR has {folder}, which is no folder. Give absolute paths, or unset it.")
    for archive in (path for folder in folders for path in sorted(folder.glob(_archive_pattern(pin)))):
        files = _from_archive(archive, pin)
        if not _is_another_pins(archive, pin):
            return _checked(files, pin, archive, "Replace the archive")
        if digest_of(files) == pin.digest:
            return files
    return _checked(_from_git(pin, folders), pin, pin.url, "Check the pin's commit and include")


def _checked(files: dict[str, bytes], pin: Pin, origin: Path | str, remedy: str) -> dict[str, bytes]:
    if (found := digest_of(files)) != pin.digest:
        raise HashlangError(
            f"The {len(files)} files from {origin} have the digest {found}, "
            f"not the pinned {pin.digest}. {remedy}, or correct the pin's digest."
        )
    return files


def _is_another_pins(archive: Path, pin: Pin) -> bool:
    """Two pins can take different files from one commit, and an archive holds only one pin's."""
    name = f"{archive.name.rpartition('-')[0]}.yaml"
    return pin.path is not None and pin.path.name != name and pin.path.with_name(name).exists()


def _archive_pattern(pin: Pin) -> str:
    return f"*-{pin.commit[:12]}.tar.xz"


def _from_archive(archive: Path, pin: Pin) -> dict[str, bytes]:
    wanted = GitIgnoreSpec.from_lines(pin.include)
    try:
        # Slices of the whole are much quicker than a stream for each of many small files.
        data = lzma.decompress(archive.read_bytes())
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8", errors="replace") as members:
            return {
                member.name: data[member.offset_data : member.offset_data + member.size]
                for member in members
                if member.isfile() and wanted.match_file(member.name)
            }
    except (tarfile.TarError, lzma.LZMAError, EOFError) as error:
        raise HashlangError(
            f"The archive {archive} is damaged ({error}). Copy it again, or unset HASHLANG_MIRROR to use git."
        ) from error


def _clones(pin: Pin, folder: Path) -> Iterator[Path]:
    """The git directories in `folder` that are named after the pin's repository, and its own."""
    *_, owner, name = ["", *re.split(r"[/\\:]", pin.url.rstrip("/").removesuffix(".git"))]
    stems = (name, f"{owner}/{name}", f"{owner}+{name}")
    for place in (*(f"{stem}{end}" for stem in stems for end in ("", ".git", "/repo")), ""):
        for path in (folder / place.lstrip("/") / ".git", folder / place.lstrip("/")):
            # In a linked work tree, .git is a file that points to the directory.
            if (path / "HEAD").is_file() or (path.name == ".git" and path.is_file()):
                yield path


def _from_git(pin: Pin, mirrors: list[Path]) -> dict[str, bytes]:
    passed_over = ""
    for clone in (clone for folder in mirrors for clone in _clones(pin, folder)):
        try:
            return from_clone(clone, pin)
        except GitError as error:
            passed_over += f" The clone {clone} cannot give that commit's files ({error})."
    try:
        return from_url(pin)
    except GitError as error:
        raise HashlangError(
            f"Cannot fetch {pin.url} ({error}). Connect to the network, or set HASHLANG_MIRROR to a folder "
            f"that holds {_archive_pattern(pin)} or a clone with the commit {pin.commit[:12]}.{passed_over}"
        ) from error
