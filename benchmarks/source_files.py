"""How many modules of this Python's standard library `fence` cuts apart. Its tests are left out."""

import platform
import sysconfig
from pathlib import Path

from benchmarks.measuring import report
from hashlang import fence
from hashlang.text import decode
from pipelines.detector.scoring.fencing import score_source_files

_LEFT_OUT = {"site-packages", "dist-packages", "test", "tests", "idle_test"}


def main() -> None:
    library = Path(sysconfig.get_path("stdlib"))
    paths = (path for path in sorted(library.rglob("*.py")) if _LEFT_OUT.isdisjoint(path.relative_to(library).parts))
    files = [text for path in paths if (text := decode(path.read_bytes())).strip()]
    scores = {key: round(share, 4) for key, share in score_source_files(files, fence).items()}
    report("source_files", {"python": platform.python_version(), "files": len(files), **scores})


if __name__ == "__main__":
    main()
