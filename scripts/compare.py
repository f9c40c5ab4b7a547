"""Compare commits and experiments with the first of them. It trains nothing and needs no data."""

import argparse
import json
import sys

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.errors import HashlangError
from hashlang.workflow.comparing.comparison import compare


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.compare", description=__doc__)
    add = parser.add_argument
    add("baseline", nargs="?", default="HEAD", help="a commit, an experiment or workspace; may end in :FEATURIZER")
    add("others", nargs="*", default=["workspace"], help="more of the same (default: workspace)")
    add("--metric", metavar="NAME", help=f"{', '.join(METRICS)} (default: accuracy, or roc_auc on skewed labels)")
    add("--fail-if-worse", action="store_true", help="exit with 1 if a result is worse, or was not run")
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print JSON")
    forms.add_argument("--markdown", action="store_true", help="print Markdown, for a pull request")
    flags = parser.parse_intermixed_args()
    try:
        comparison = compare([flags.baseline, *flags.others], flags.metric)
    except (HashlangError, OSError) as error:
        sys.exit(f"error: {error}")
    if flags.json:
        print(json.dumps(comparison.as_json(), indent=2, default=str))
    else:
        print(comparison.as_markdown() if flags.markdown else comparison.as_text())
    if flags.fail_if_worse:
        sys.exit(comparison.failure)


if __name__ == "__main__":
    main()
