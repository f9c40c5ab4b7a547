"""Run one DVC experiment per width and one without hashing, and recommend a width on the validation tasks."""

import argparse
import json
import shlex
import signal
import sys

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.errors import HashlangError
from hashlang.workflow.checks import check_params
from hashlang.workflow.comparing.findings import described_failures
from hashlang.workflow.comparing.planning import plan_runs
from hashlang.workflow.comparing.report import write_report
from hashlang.workflow.comparing.sweeping import sweep


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.sweep", description=__doc__)
    add = parser.add_argument
    add("widths", nargs="+", metavar="WIDTH")
    add("--vary", action="append", default=[], metavar="KEY=A,B", help="cross the widths with these values")
    add("-S", dest="settings", action="append", default=[], metavar="KEY=VALUE", help="a setting for every run")
    add("--metric", metavar="NAME", help=f"{', '.join(METRICS)} (default: accuracy, or roc_auc on skewed labels)")
    add("--tolerance", type=float, help="the loss that counts as little (default: 0.01, and 0.02 of log loss)")
    add("--jobs", "-j", type=int, metavar="N", help="runs at a time (default: one per core, at most 4)")
    add("--full", action="store_true", help="keep your seeds and LightGBM's rounds, instead of one seed and 40")
    add("--json", action="store_true", help="print JSON")
    flags = parser.parse_intermixed_args()
    for stop in (signal.SIGINT, signal.SIGTERM):  # either takes the runs out of the queue
        signal.signal(stop, signal.default_int_handler)
    try:
        plans = plan_runs(flags.widths, flags.vary, flags.settings, flags.full, check_params)
        findings = sweep(plans, flags.metric, flags.tolerance, flags.jobs, f"{parser.prog} {shlex.join(sys.argv[1:])}")
        write_report(findings)
        print(json.dumps(findings.as_json(), indent=2) if flags.json else findings.as_text())
        if findings.failures:
            raise HashlangError(described_failures(findings.failures))
    except (HashlangError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()
