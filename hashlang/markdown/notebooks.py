"""The fences in a Jupyter notebook's Markdown cells, placed in the notebook's own text."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from hashlang.errors import HashlangError
from hashlang.markdown.fences import Fence, check_markers, find_fences
from hashlang.markdown.pairing import Unpaired

_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?')
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL)


def looks_like_notebook(text: str) -> bool:
    return bool(re.match(r'\ufeff?\s*\{\s*"(?:cells|metadata|nbformat\w*)"', text))


def find_notebook_fences(text: str) -> list[Fence]:
    fences: list[Fence] = []
    line, counted_to = 1, 0
    cells = list(_markdown_cells(text))
    check_markers("".join(pieces) for _, pieces, _ in cells)
    for number, pieces, offsets in cells:
        try:
            found = find_fences("".join(pieces))
        except Unpaired as error:
            raise Unpaired(error.line, f"of cell {number} {error.problem}") from None
        ends = list(accumulate(map(len, pieces)))
        piece = -1
        for fence in found:
            if (holder := bisect_left(ends, fence.end_of_marker)) != piece:
                piece, read = holder, ends[holder] - len(pieces[holder])
                characters = _CHARACTER.finditer(text, offsets[piece] + 1)
            while read < fence.end_of_marker:
                at, read = next(characters).end(), read + 1
            line, counted_to = line + text.count("\n", counted_to, at), at
            fences.append(fence._replace(line=line, end_of_marker=at))
    return fences


def _markdown_cells(text: str) -> Iterator[tuple[int, list[str], list[int]]]:
    """Each one's number, the strings of its source, and where those are written."""
    body = text.replace("\ufeff", " ", 1) if text.startswith("\ufeff") else text
    cells = _cells(body)
    # With its offset in the place of each string, the same JSON says where everything stands.
    placed = _cells(_STRING.sub(lambda string: string[0] if string[2] else str(string.start()), body))
    for number, (cell, offsets) in enumerate(zip(cells, placed, strict=True), 1):
        if cell.get("cell_type") == "markdown":
            if not all(isinstance(piece, str) for piece in _listed(cell.get("source"))):
                raise HashlangError(f"Is a damaged notebook: the source of cell {number} is not text.")
            yield number, _listed(cell["source"]), _listed(offsets["source"])


def _cells(text: str) -> list[dict[str, Any]]:
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise HashlangError(f"Is a damaged notebook, as it is not valid JSON: {error}.") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise HashlangError("Is a damaged notebook, or older than format 4: it has no list of cells.")
    return cells


def _listed(source: Any) -> list[Any]:
    return source if isinstance(source, list) else [source]
