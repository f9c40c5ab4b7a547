"""hashlang explain"""

import json
from argparse import Namespace
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

from hashlang.cli.arguments import UsageError
from hashlang.cli.detect import headline
from hashlang.cli.files_to_detect import prepare
from hashlang.cli.terminal import note, printable, wants_colour
from hashlang.detector.detecting import HEAD_BYTES, head_of
from hashlang.detector.results import Explanation, Span
from hashlang.errors import HashlangError
from hashlang.text import LINE_END, split_lines

_FOR, _WEAKLY_FOR, _AGAINST, _RESET = "\x1b[30;42m", "\x1b[1;32m", "\x1b[4;31m", "\x1b[0m"
_STRONG, _WEAK = 0.5, 0.2  # as shares of the largest weight
_PIECES_LISTED = 8
_WIDEST_PIECE = 30
_LINES_SHOWN = 60


def _style(share: float) -> str:
    if share >= _WEAK:
        return _FOR if share >= _STRONG else _WEAKLY_FOR
    return _AGAINST if share <= -_WEAK else ""


def _highlighted(text: str, spans: tuple[Span, ...]) -> Iterator[str]:
    largest = max(abs(span.weight) for span in spans)
    pieces, position = [], 0
    for span in spans:
        style = _style(span.weight / largest)
        pieces += [printable(text[position : span.start], keep="\r\n\t"), style, printable(span.text)]
        pieces.append(_RESET if style else "")
        position = span.end
    lines = split_lines("".join(pieces))
    shown = lines if len(lines) <= _LINES_SHOWN else [line for line in lines if _RESET in line][:_LINES_SHOWN]
    yield from (f"  {line}" for line in shown)
    if len(shown) < len(lines):
        yield "  (only marked lines are shown)"


def _strongest(explanation: Explanation) -> Iterator[str]:
    totals: dict[str, float] = defaultdict(float)
    for span in explanation.spans:
        totals[span.text] += span.weight
    for language, sign in ((explanation.detection.candidates[0].language, 1), (explanation.runner_up, -1)):
        best = sorted(totals.items(), key=lambda item: -sign * item[1])[:_PIECES_LISTED]
        listed = [f"{text[:_WIDEST_PIECE]} {sign * weight:.2f}" for text, weight in best if sign * weight >= 0.005]
        yield printable(f"for {language}: {'   '.join(listed) or 'nothing'}")


def _lines_read(text: str, explanation: Explanation, is_cut: bool) -> str | None:
    """Nothing if all was read."""
    if explanation.read == ((0, len(text)),) and not is_cut:
        return None
    line_starts = [0, *(end.end() for end in LINE_END.finditer(text))]
    ranges = ((bisect(line_starts, start), bisect(line_starts, end - 1)) for start, end in explanation.read)
    return "read only in lines " + ", ".join(dict.fromkeys(f"{a}-{b}" if a < b else str(a) for a, b in ranges))


def run(flags: Namespace) -> int:
    detector, options, inputs, files = prepare(flags)
    try:
        detector.names.labels(() if flags.against is None else flags.against)
    except HashlangError as error:
        raise UsageError(str(error)) from error
    for path, head, filename in files:
        explanation = detector.explain(head, filename, against=flags.against, **options)
        if flags.against and explanation.runner_up not in (None, detector.names.find(flags.against)):
            note(f"note: {path}: {flags.against} is the first candidate, so it is set against the next.")
        if flags.json:
            print(json.dumps({"path": path} | explanation.to_dict()))
            continue
        print(headline(path, explanation.detection, flags.top))
        if explanation.spans:
            text = head_of(head)
            if wants_colour():
                print("", *_highlighted(text, explanation.spans), "", sep="\n")
            print(*_strongest(explanation), sep="\n")
            if lines := _lines_read(text, explanation, len(head) == HEAD_BYTES):
                print(lines)
    return int(inputs.failed)
