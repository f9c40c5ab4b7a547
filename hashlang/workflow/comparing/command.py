"""`python -m scripts.compare`."""

import argparse
import json
import sys
from collections.abc import Sequence

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.errors import HashlangError
from hashlang.workflow.comparing.comparison import Comparison

METRIC_HELP = f"{', '.join(METRICS)} (default: accuracy, or roc_auc on skewed labels)"
_DESCRIPTION = "Compare commits and experiments with the first of them. It trains nothing and needs no data."


def compare(arguments: Sequence[str] | None = None) -> None:
    """Print how commits and experiments differ from the first of them.

    Args:
        arguments: The words after `python -m scripts.compare`. By default, those of the command line.
    """
    parser = argparse.ArgumentParser(prog="python -m scripts.compare", description=_DESCRIPTION)
    add = parser.add_argument
    add("baseline", nargs="?", default="HEAD", help="a commit, an experiment or workspace; may end in :FEATURIZER")
    add("others", nargs="*", default=["workspace"], help="more of the same (default: workspace)")
    add("--metric", metavar="NAME", help=METRIC_HELP)
    add("--fail-if-worse", action="store_true", help="exit with 1 if a result is worse, or was not run")
    add("--allow-unpaired", action="store_true", help="let a worse score pass if it was made on other snippets")
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print JSON")
    forms.add_argument("--markdown", action="store_true", help="print Markdown, for a pull request")
    flags = parser.parse_intermixed_args(arguments)
    try:
        comparison = Comparison.of([flags.baseline, *flags.others], flags.metric, flags.allow_unpaired)
    except (HashlangError, OSError) as error:
        sys.exit(f"error: {error}")
    if flags.json:
        print(json.dumps(comparison.as_json(), indent=2, default=str))
    else:
        print(comparison.as_markdown() if flags.markdown else comparison.as_text())
    if flags.fail_if_worse and comparison.failure:
        sys.exit(comparison.failure)
