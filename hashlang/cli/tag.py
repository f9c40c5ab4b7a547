"""hashlang tag"""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hashlang.cli.arguments import UsageError
from hashlang.cli.chosen_model import load_detector
from hashlang.cli.inputs import Inputs, standard_input
from hashlang.cli.terminal import counted, note, print_exactly, printable, without_controls
from hashlang.errors import HashlangError
from hashlang.markdown.auditing import Auditor
from hashlang.markdown.diffs import unified_diff
from hashlang.markdown.fences import Fence
from hashlang.markdown.files import MAX_BYTES, ExactText, clear_leftovers
from hashlang.markdown.pages import SEARCHED, belongs_to_a_tool, check_name, fences_of
from hashlang.markdown.tagging import Choice, Skipped, Tagger, with_tags


def _passed_over(root: Path, path: str, is_folder: bool) -> bool:
    if belongs_to_a_tool(Path(path)) if is_folder else not path.lower().endswith(SEARCHED):
        return True
    if not os.path.islink(path) or not os.path.exists(path):
        return False
    real = Path(path).resolve()
    if not real.is_relative_to(root) or any(
        belongs_to_a_tool(root / folder) for folder in real.relative_to(root).parents[:-1]
    ):
        note(f"note: {path} is passed over, as it links to something outside the folder's own pages.")
        return True
    return is_folder or real.name.lower().endswith(SEARCHED)  # the search meets it under its own name


def _pages(flags: Namespace, inputs: Inputs) -> Iterator[tuple[str, ExactText, list[Fence]]]:
    seen = set()
    for given in flags.paths:
        skip = partial(_passed_over, Path(os.path.realpath(given)))
        for path in inputs.files(given, skip):
            if (real := os.path.realpath(path)) in seen:
                continue
            seen.add(real)
            data = standard_input().read(MAX_BYTES + 1) if path == "-" else b""
            try:
                page = ExactText.decode(data) if path == "-" else ExactText.read(Path(path))
                check_name(path)
                check_name(real)
                fences = fences_of(page.text, path)
            except (HashlangError, OSError) as error:
                inputs.fail(path, error)
                # An editor that filters its text through this must get it back.
                while data and _is_filter(flags):
                    print_exactly(data)
                    data = standard_input().read(MAX_BYTES)
            else:
                yield path, page, fences


def _is_filter(flags: Namespace) -> bool:
    return "-" in flags.paths and not (flags.check or flags.audit)


def _list_skipped(path: str, choices: list[Choice]) -> None:
    for fence, _, skipped, guess in choices:
        if skipped:
            best = f"; best guess {guess.language} ({guess.probability:.0%})" if guess else ""
            note(f"{path}:{fence.line}: {skipped}{best}")


def _summary(flags: Namespace, outcomes: Counter[Skipped | None], changed: int, pages: int) -> str:
    left = outcomes.total() - outcomes[None]
    done = f"{'Tagged' if flags.write or _is_filter(flags) else 'Would tag'} {counted(outcomes[None], 'fence')}"
    rest = f"{left} more as {flags.fallback}" if flags.fallback else f"skipped {left}"
    reasons = ", ".join(f"{outcomes[reason]} {reason}" for reason in Skipped if outcomes[reason])
    return f"{done} in {changed} of {counted(pages, 'file')}; {rest}{f' ({reasons})' if reasons else ''}."


def _audit(flags: Namespace, inputs: Inputs, auditor: Auditor) -> int:
    """Returns the number of findings."""
    findings = tags = pages = 0
    for path, _, fences in _pages(flags, inputs):
        pages, tags = pages + 1, tags + sum(bool(fence.info) for fence in fences)
        for finding in auditor.findings(fences):
            print_exactly(f"{printable(f'{path}:{finding.fence.line}: {finding.describe()}')}\n".encode())
            findings += 1
    note(f"{counted(findings, 'finding')} among {counted(tags, 'tag')} in {counted(pages, 'file')}.")
    return findings


def _tag(flags: Namespace, inputs: Inputs, tagger: Tagger) -> int:
    """Returns the number of pages that change."""
    outcomes: Counter[Skipped | None] = Counter()
    changed = pages = 0
    for path, page, fences in _pages(flags, inputs):
        pages += 1
        if flags.write and path != "-":
            clear_leftovers(Path(path))
        choices = tagger.choose(fences)
        tagged = with_tags(page.text, choices, flags.fallback)
        if _is_filter(flags):
            print_exactly(page.encode(tagged), page.encoding)
        elif tagged != page.text and not flags.write:
            print_exactly(without_controls(unified_diff(path, page.text, tagged)).encode("utf-8", "surrogateescape"))
        elif tagged != page.text:
            try:
                page.rewrite(Path(path), tagged)
            except (HashlangError, OSError) as error:
                inputs.fail(path, error)
                continue
        changed += tagged != page.text
        outcomes.update(choice.skipped for choice in choices)
        if flags.verbose:
            _list_skipped(path, choices)
    note(_summary(flags, outcomes, changed, pages))
    return changed


def run(flags: Namespace) -> int:
    if _is_filter(flags) and len(flags.paths) > 1:
        raise UsageError("- prints the page itself, so it cannot stand beside other paths. Run tag twice.")
    if flags.audit and (flags.write or flags.fallback):
        raise UsageError("--audit changes nothing. Leave out --write and --fallback.")
    detector, options = load_detector(flags)
    inputs = Inputs(flags.ignore)
    if flags.audit:
        found = _audit(flags, inputs, Auditor(detector, flags.highlighter, **options))
    else:
        found = _tag(flags, inputs, Tagger(detector, flags.highlighter, **options))
    return int(inputs.failed or (flags.check and found > 0))
