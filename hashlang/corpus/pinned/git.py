"""Reading a pin's files with git: from a local clone, or from a partial one made for the purpose."""

import io
import tempfile
from pathlib import Path

from pathspec import GitIgnoreSpec

from hashlang.corpus.pinned.pins import Pin
from hashlang.git import GitError, git

_REGULAR_FILE_MODES = (b"100644", b"100755")
_GIVE_UP_WHEN_STALLED = ("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60")
_SHA_256_DIGITS = 64


def _git(repository: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    options = ("--no-replace-objects", "--git-dir", repository, *_GIVE_UP_WHEN_STALLED)
    # Without the second, a partial clone would fetch each missing file by itself.
    return git(*options, *arguments, stdin=stdin, environment={"GIT_TERMINAL_PROMPT": "0", "GIT_NO_LAZY_FETCH": "1"})


def _included_blobs(repository: Path, pin: Pin) -> dict[str, bytes]:
    wanted, blobs = GitIgnoreSpec.from_lines(pin.include), {}
    for entry in _git(repository, "ls-tree", "-r", "-z", "--end-of-options", pin.commit).split(b"\0")[:-1]:
        header, raw_path = entry.split(b"\t", 1)
        mode, _, blob = header.split()
        path = raw_path.decode(errors="replace")
        if mode in _REGULAR_FILE_MODES and wanted.match_file(path):
            blobs[path] = blob + b"\n"
    return blobs


def _contents(repository: Path, blobs: dict[str, bytes]) -> dict[str, bytes]:
    batch, files = io.BytesIO(_git(repository, "cat-file", "--batch", stdin=b"".join(blobs.values()))), {}
    for path in blobs:
        # Each answer is a header that ends in the size, then the content and a line feed.
        size = batch.readline().split()[-1]
        if not size.isdigit():
            raise GitError(f"{path} is missing")
        files[path] = batch.read(int(size) + 1)[:-1]
    return files


def from_clone(repository: Path, pin: Pin) -> dict[str, bytes]:
    """From the commit's objects, so that the clone's branch and work tree do not matter."""
    return _contents(repository, _included_blobs(repository, pin))


def from_url(pin: Pin) -> dict[str, bytes]:
    """Fetch the commit's folders without any content, and then the included files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        repository = Path(folder)
        # The commit tells the format; the user's default may be the other one.
        object_format = "sha256" if len(pin.commit) == _SHA_256_DIGITS else "sha1"
        _git(repository, "init", "--bare", f"--object-format={object_format}")
        _git(repository, "remote", "add", "--", "origin", pin.url)
        partial = ("-c", "fetch.negotiationAlgorithm=noop", "fetch", "--no-tags", "--filter=blob:none")
        _git(repository, *partial, "--depth=1", "--", "origin", pin.commit)
        blobs = _included_blobs(repository, pin)
        # A server that cannot filter has sent everything already.
        stored = _git(repository, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)")
        if missing := sorted(set(blobs.values()) - set(stored.splitlines(keepends=True))):
            _git(repository, *partial, "--stdin", "origin", stdin=b"".join(missing))
        return _contents(repository, blobs)
