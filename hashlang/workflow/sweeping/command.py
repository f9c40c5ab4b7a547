"""`python -m scripts.sweep`."""

import argparse
import json
import shlex
import signal
import sys
from collections.abc import Sequence

from joblib import cpu_count

from hashlang.errors import HashlangError
from hashlang.workflow.comparing.command import METRIC_HELP
from hashlang.workflow.comparing.differences import named_metric
from hashlang.workflow.sweeping.choice import Choice
from hashlang.workflow.sweeping.findings import Findings, described_failures
from hashlang.workflow.sweeping.planning import plan_trials
from hashlang.workflow.sweeping.report import write_report
from hashlang.workflow.sweeping.scoring import score_trials

_PROGRAM = "python -m scripts.sweep"
_DESCRIPTION = "Score several widths against no hashing, and recommend one. It writes only under build/."
_MOST_JOBS = 4  # by default, as each holds its own hashed counts
_MOST_FOLDS = 20


def sweep(arguments: Sequence[str] | None = None) -> None:
    """Score several widths against no hashing, print the advice, and write `build/sweep.html`.

    Args:
        arguments: The words after `python -m scripts.sweep`. By default, those of the command line.
    """
    words = sys.argv[1:] if arguments is None else list(arguments)
    flags = _parser().parse_intermixed_args(words)
    try:
        findings = _findings(flags)
        write_report(findings, f"{_PROGRAM} {shlex.join(words)}")
        print(json.dumps(findings.as_json(), indent=2) if flags.json else findings.as_text())
        if findings.failures:
            raise HashlangError(described_failures(findings.failures))
    except (HashlangError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        print("Stopped. The fits that had finished are kept for the next call.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=_PROGRAM, description=_DESCRIPTION)
    add = parser.add_argument
    add("widths", nargs="+", metavar="WIDTH")
    add("--vary", action="append", default=[], metavar="KEY=A,B", help="cross the widths with these values")
    add("-S", dest="settings", action="append", default=[], metavar="KEY=VALUE", help="a setting for every fit")
    add("--metric", metavar="NAME", help=METRIC_HELP)
    add("--tolerance", type=float, help="the loss that counts as little (default: 0.01, and 0.02 of log loss)")
    add("--folds", type=int, metavar="N", help="score all training rows in N folds; 1 scores a fifth of them")
    add("--jobs", "-j", type=int, metavar="N", help=f"fits at a time (default: one per core, at most {_MOST_JOBS})")
    add("--scheduler", metavar="ADDRESS", help="run the fits on this Dask cluster")
    add("--full", action="store_true", help="keep LightGBM's rounds and bins, instead of at most 40 and 15")
    add("--json", action="store_true", help="print JSON")
    return parser


def _findings(flags: argparse.Namespace) -> Findings:
    metric = named_metric(flags.metric)
    if flags.jobs is not None and flags.jobs < 1:
        raise HashlangError(f"--jobs is {flags.jobs}. Give 1 or more.")
    if flags.folds is not None and not 1 <= flags.folds <= _MOST_FOLDS:
        raise HashlangError(f"--folds is {flags.folds}. Give 2 to {_MOST_FOLDS}, or 1 to score a fifth of the rows.")
    if flags.tolerance is not None and not 0 <= flags.tolerance < 1:
        raise HashlangError(f"--tolerance is {flags.tolerance:g}. Give a fraction, such as 0.01 for one point.")
    trials = plan_trials(flags.widths, flags.vary, flags.settings, flags.full)
    points, failures = score_trials(trials, flags.folds, flags.scheduler, flags.jobs or min(cpu_count(), _MOST_JOBS))
    if not any(point.trial.is_candidate for point in points):
        raise HashlangError(described_failures(failures))
    return Findings(Choice.among(points, metric, flags.tolerance), failures)
