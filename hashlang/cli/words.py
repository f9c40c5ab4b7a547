"""hashlang words"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import webencodings

from hashlang.cli.arguments import UsageError
from hashlang.cli.terminal import note, print_exactly
from hashlang.cli.training_data import open_folder
from hashlang.columns import joined
from hashlang.csv_files import as_cell
from hashlang.errors import HashlangError, needs_extra
from hashlang.files.atomic import replacing
from hashlang.recovery.display import ROWS
from hashlang.recovery.explanation import WordExplanation
from hashlang.recovery.ranking import WordRanking
from hashlang.recovery.saved import load_model
from hashlang.recovery.words import explain_prediction, rank_words
from hashlang.tables.finding import ending_of, find_files, format_of
from hashlang.tables.listing import files_below
from hashlang.tables.stores import Place, locate
from hashlang.tables.streams import is_packed, read_bytes
from hashlang.tables.table import open_table, text_rows
from hashlang.text import find_codec

with needs_extra("words", "hashlang words"):
    from tqdm import tqdm

_STANDARD_OUTPUT = Path("-")
_LONGEST_LINE = 2**24
_MOST_BARS = 100

Result = WordRanking | WordExplanation


def run(flags: Namespace) -> int:
    _check_flags(flags)
    model = load_model(flags.model)
    inputs, files = (None, []) if flags.data is None else _open_data(locate(flags.data), model, flags)
    _check_outputs(flags, files)
    result: Result
    if flags.explain is None:
        result = rank_words(model, inputs, min_documents=flags.min_documents)
    else:
        result = explain_prediction(model, _one_text(flags), label=flags.label, inputs=inputs)

    if flags.plot:
        with replacing(flags.plot) as stream:
            _draw(result, min(flags.top or ROWS, _MOST_BARS), stream, flags.plot.suffix[1:])
    if flags.csv == _STANDARD_OUTPUT:
        print_exactly(_as_csv(result, flags.top))
        return 0
    if flags.csv:
        with replacing(flags.csv) as stream:
            stream.write(_as_csv(result, flags.top))
    print(result.to_text(flags.top or ROWS))
    return 0


def _check_flags(flags: Namespace) -> None:
    if flags.explain is None and flags.data is None:
        raise UsageError("A ranking needs DATA, best the training set. Give it, or --explain a text.")
    if flags.explain is None and flags.label is not None:
        raise UsageError("--for names the label to explain. Give --explain too.")
    if flags.explain is not None and flags.min_documents:
        raise UsageError("--min-documents is for a ranking. Leave it out with --explain.")


def _open_data(place: Place, model: Any, flags: Namespace) -> tuple[Iterator[str], list[Place]]:
    """The texts, and the files that they will be read from."""
    if _holds_lines(place, flags):
        return _lines(place, flags), [place]
    is_own = flags.model.is_dir()
    columns = flags.text or (model.model_.text_columns if is_own else ())
    if is_own and not (columns or flags.sheet) and isinstance(place, Path) and place.is_dir():
        folder, paths = open_folder(place, flags.encoding)
        if folder.places:
            return (row.text for row in folder.rows() if not row.left_out), list(paths.values())
    files = find_files([place], note)
    rows = text_rows(open_table(files, columns or ["text"], note, flags.encoding, flags.quoting, flags.sheet))
    return (joined(row.cells) for row in tqdm(rows, "Counting words", unit=" rows", leave=False, disable=None)), files


def _holds_lines(place: Place, flags: Namespace) -> bool:
    """fastText's lines may have a tab after the label, and so be called .tsv."""
    plain = (".txt",) if flags.model.is_dir() else (".txt", ".tsv")
    if flags.text or flags.sheet or format_of(place) and ending_of(place) not in plain:
        return False
    return place.exists() and not place.is_dir() if isinstance(place, Path) else place in files_below(place)


def _check_outputs(flags: Namespace, files: list[Place]) -> None:
    taken = {path.resolve() for path in (flags.model, *flags.model.glob("**/*"), *files) if isinstance(path, Path)}
    for output in filter(None, (flags.csv, flags.plot)):
        if output.resolve() in taken or output.exists() and not output.is_file():
            raise UsageError(f"{output} is an input, the other output or not a file. Write to another file.")
        taken.add(output.resolve())


def _one_text(flags: Namespace) -> str:
    if flags.explain != "-":
        return str(flags.explain)
    if len(data := sys.stdin.buffer.read(_LONGEST_LINE + 1)) > _LONGEST_LINE:
        raise HashlangError(f"Standard input has over {_LONGEST_LINE:,} bytes. Give one text.")
    return str(webencodings.decode(data, find_codec(flags.encoding), "replace")[0]).rstrip("\r\n")


def _chunks(place: Place) -> Iterator[bytes]:
    size = place.stat().st_size if isinstance(place, Path) and not is_packed(place) else None
    with tqdm(desc="Counting words", total=size, unit="B", unit_scale=True, leave=False, disable=None) as progress:
        for chunk in read_bytes(place):
            progress.update(len(chunk))
            yield chunk


def _lines(path: Place, flags: Namespace) -> Iterator[str]:
    """fastText and VW hash bytes, so those that are not UTF-8 pass unchanged. For them only LF ends a line."""
    errors = "strict" if flags.model.is_dir() else "surrogateescape"
    rest, has_line_feeds = "", False
    try:
        for text in webencodings.iter_decode(_chunks(path), find_codec(flags.encoding), errors)[0]:
            *whole, rest = (rest + text).split("\n")
            if len(rest) > _LONGEST_LINE:
                raise HashlangError(f"{path} has a line of over {_LONGEST_LINE:,} characters. Give one example a line.")
            has_line_feeds |= bool(whole)
            yield from whole
    except UnicodeError as error:
        raise HashlangError(
            f"{path} is not {flags.encoding}, or is cut short ({error}). Name its --encoding."
        ) from error
    if not has_line_feeds and "\r" in rest.strip():
        raise HashlangError(f"{path} ends its lines with CR alone, which the model reads as one line. Save it with LF.")
    if rest:
        yield rest


def _as_csv(result: Result, top: int | None) -> bytes:
    frame = result.to_frame(top) if isinstance(result, WordRanking) else result.to_frame()
    cells = frame.astype(object).map(lambda cell: as_cell(cell) if isinstance(cell, str) else cell)
    return cells.to_csv(index=False, lineterminator="\n").encode(errors="backslashreplace")


def _draw(result: Result, top: int, stream: BinaryIO, kind: str) -> None:
    with needs_extra("words", "--plot"):
        from matplotlib import pyplot

        from hashlang.figures import write_figure

    pyplot.switch_backend("agg")
    write_figure(figure := result.plot(top), stream, format=kind.lower(), dpi=150)
    pyplot.close(figure)
