"""hashlang label"""

import os
from argparse import Namespace
from dataclasses import fields

from hashlang.cli.arguments import UsageError
from hashlang.cli.chosen_model import load_detector, read_model
from hashlang.cli.terminal import counted, note, printable
from hashlang.errors import needs_extra
from hashlang.tables.stores import locate

with needs_extra("dask", "hashlang label"):
    from hashlang.labelling.running import Request, label
    from hashlang.labelling.workers import Workers


def run(flags: Namespace) -> int:
    stored, output = read_model(flags), locate(flags.output)
    detector = load_detector(flags, stored)[0]
    if os.environ.get("DASK_SCHEDULER_ADDRESS") and not (flags.scheduler or flags.workers):
        note("note: working locally. To use the cluster in DASK_SCHEDULER_ADDRESS, give it as --scheduler.")
    flags.column = flags.column or stored.settings.get("text_columns")
    if not flags.column:
        raise UsageError("Name the column that holds the text with --column.")
    flags.add = list(dict.fromkeys(flags.add))
    request = Request(**{field.name: getattr(flags, field.name) for field in fields(Request)})
    workers = Workers(flags.scheduler, flags.workers)
    counts = label(flags.input, output, flags.overwrite, request, stored, detector, workers, note)

    for answer, rows in counts.most_common():
        print(printable(f"{rows:>12,}  {answer or '(none)'}"))
    note(f"Labelled {counted(counts.total(), 'row')} into {output}.")
    return 0
