"""Vowpal Wabbit's model file. The library takes a cut one for a whole one."""

import struct
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from vowpalwabbit import Workspace

from hashlang.errors import HashlangError

_RECORD_BYTES = range(8, 44, 4)  # a bucket, its weight, and what the learner needs to go on
_MOST_BITS = 31


def read_header(path: Path) -> tuple[tuple[float, float], int]:
    """The range to which the model clips its scores, and its number of bits."""
    with path.open("rb") as saved:
        for _ in ("version", "id"):
            saved.seek(int.from_bytes(saved.read(4), "little"), 1)
        if len(fields := saved.read(13)) < 13:
            raise EOFError
    lowest, highest, bits = struct.unpack("<xffI", fields)
    return (lowest, highest), bits


def check_bits(bits: int, subject: str) -> None:
    if bits > _MOST_BITS:
        raise HashlangError(
            f"{subject} has -b {bits}, but its Python package shows weights only up to -b {_MOST_BITS}."
        )


def load(path: Path) -> Any:
    check_bits(read_header(path)[1], str(path))
    workspace = Workspace(arg_list=["--quiet", "--initial_regressor", str(path.absolute())])
    with path.open("rb") as stream:
        stream.seek(max(path.stat().st_size - 2 * _RECORD_BYTES[-1], 0))
        tail = stream.read()
    layout = "<If" if workspace.num_weights() < 2**31 else "<Qf"

    def is_record(start: int) -> bool:
        if start + struct.calcsize(layout) > len(tail) or start < 0:
            return False
        bucket, weight = struct.unpack_from(layout, tail, start)
        return 0 < bucket < workspace.num_weights() and workspace.get_weight(bucket) == weight

    if any(is_record(len(tail) - size) and is_record(len(tail) - 2 * size) for size in _RECORD_BYTES):
        return workspace
    with TemporaryDirectory() as folder:  # it may be whole, and have hardly any weights
        workspace.save(f"{folder}/model")
        if Path(folder, "model").stat().st_size != path.stat().st_size:
            raise EOFError
    return workspace
