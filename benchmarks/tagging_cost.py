"""Processor seconds of `tag` and `fence` on pages made to strain them: of 2 MB, and the largest they accept."""

import time
from collections.abc import Callable
from functools import partial

from benchmarks.measuring import report
from hashlang import fence, tag
from hashlang.markdown.blocks import MAX_STEPS, steps_of

_CHARACTERS = 1_990_000
_FENCE = "\n```\nfor name in sorted(names):\n    print(name, {})\n```\n"
_REPEATED = {
    "quotes between paragraphs": "> # h\nb\n",
    "deep quotes with lazy lines": ">" * 90 + " a\n" + "b\n" * 40,
    "a bullet list": "- a\n",
    "deep lists": "- " * 90 + "a\n",
    "short paragraphs": "a\n\n",
    "wide tables": "|a" * 256 + "\n" + "|-" * 256 + "\n" + "x\n" * 256 + "\n",
    "open tags on one line": "<Tab a='",
    "backticks on one line": "``` a ",
    "nothing but fences": _FENCE,
    "statements": "total += f({});\n",
    "code and prose in turn": "total += f({});\nThanks, that works.\n",
    "code and errors in turn": "total += f({});\nValueError: not so\n\n",
}


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return round(time.process_time() - start, 2)


def main() -> None:
    fence("The model is loaded before the clock starts.")
    figures = {}
    for name, unit in _REPEATED.items():
        in_2_mb = _CHARACTERS // len(unit.format(99_999))
        accepted = (MAX_STEPS - 10) // sum(map(steps_of, unit.splitlines())) if "\n" in unit else in_2_mb
        for count in sorted({in_2_mb, min(accepted, in_2_mb)}):
            page = "".join(map(unit.format, range(count))) + "\n" + _FENCE
            seconds = {function.__name__: _seconds(partial(function, page)) for function in (tag, fence)}
            figures[f"{name}, {len(page) // 1000} KB"] = seconds
    report("tagging_cost", figures)


if __name__ == "__main__":
    main()
