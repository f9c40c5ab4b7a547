"""A run of `label`: find the inputs, plan, let the workers label, and publish."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from hashlang.detector.detecting import Detector
from hashlang.errors import HashlangError
from hashlang.labelling.columns import check_text_column, labelled_schema
from hashlang.labelling.disk_draft import DiskDraft
from hashlang.labelling.drafts import Draft
from hashlang.labelling.inputs import digest_of_patterns, find_inputs, refuse_inputs_inside
from hashlang.labelling.job import Job
from hashlang.labelling.labeller import Labeller, Part
from hashlang.labelling.output import check_name
from hashlang.labelling.planning import Task, cost_of_opening, plan_tasks
from hashlang.labelling.workers import Workers
from hashlang.manifest import StoredModel
from hashlang.tables.batches import common_layout
from hashlang.tables.finding import Report
from hashlang.tables.stores import Place, locate, opened
from hashlang.tables.table import Table, open_table

_MOST_PROBED = 20
_CODE_SHARE_COST = 10  # times that of detecting


@dataclass(frozen=True)
class Request:
    """The flags that change the output, under their own names."""

    column: list[str]
    filename_column: str | None
    add: list[str]
    prefix: str
    encoding: str
    quoting: str | None
    sheet: str | None
    only: list[str] | None
    exclude: list[str] | None
    min_confidence: float | None


def label(
    sources: Sequence[str],
    output: Place,
    overwrite: bool,
    request: Request,
    model: StoredModel,
    detector: Detector,
    workers: Workers,
    report: Report,
) -> Counter[str | None]:
    """The rows by answer."""
    check_name(output)
    draft = DiskDraft(output, overwrite) if isinstance(output, Path) else Draft(output, overwrite)
    digest = digest_of_patterns(list(map(locate, sources)), output)
    stamps = find_inputs(sources, output, digest in draft.earlier_patterns(), report)
    files = list(stamps)
    for folder in {output, draft.folder}:
        refuse_inputs_inside(folder, files)
    probe = partial(_probe, draft, list({tuple(file.parents): file for file in files}.values())[:_MOST_PROBED])

    with draft.working_on(Job.of(digest, stamps, model, asdict(request)), report), workers:
        workers.prepare(len(files), cost_of_opening(stamps), probe)
        draft.check(workers.run)
        wanted = [*request.column, *filter(None, [request.filename_column])]
        table = open_table(files, wanted, report, request.encoding, request.quoting, request.sheet, workers.run)
        labeller = _labeller(table, request, detector, draft, report)
        tasks, finished = plan_tasks(table, stamps, draft.tag), set(draft.finished_parts())
        costs = [0 if task.part in finished else task.cost for task in tasks]
        factor = _CODE_SHARE_COST if "code_share" in request.add else 1
        workers.prepare(sum(map(bool, costs)), factor * sum(costs), probe)
        parts = _run_tasks(labeller, tasks, costs, workers)

        now = find_inputs(sources, output, True, lambda note: None)
        if changed := next((file for file in files if now.get(file) != stamps[file]), None):
            raise HashlangError(f"{changed} changed during the run. Add --overwrite to start again.")
        draft.publish(digest, {task.part: part.checksum for task, part in zip(tasks, parts, strict=True)}, workers.run)
    return sum((part.counts for part in parts), Counter())


def _probe(draft: Draft, files: list[Place]) -> None:
    for file in files:
        with opened(file):
            pass
    draft.probe()


def _labeller(table: Table, request: Request, detector: Detector, draft: Draft, report: Report) -> Labeller:
    layout = common_layout(table, report)
    texts, filenames = table.wanted[: len(request.column)], table.wanted[-1] if request.filename_column else None
    for name, count in Counter(table.wanted).items():
        if name == filenames or len(texts) == 1:  # a number may be one of several, as in training
            check_text_column(layout.schema.field(name), "--column" if name in texts else "--filename-column")
        if count > 1:
            raise HashlangError(f"--column or --filename-column names {name!r} again. Give two columns.")
    added = ["language", "confidence", *request.add]
    by_label = {"probabilities": [f"probability_{label}" for label in detector.languages]}
    names = [column for name in added for column in by_label.get(name, [name])]
    schema = labelled_schema(table, layout.schema, request.prefix, names)
    top = len(detector.languages) if "probabilities" in added else 1
    options = {"only": request.only, "exclude": request.exclude, "min_confidence": request.min_confidence, "top": top}
    return Labeller(detector, options, texts, filenames, added, f"{request.prefix}language", layout, schema, draft)


def _run_tasks(labeller: Labeller, tasks: list[Task], costs: list[int], workers: Workers) -> list[Part]:
    """A task that is a large share of the work gets threads, enough for the cores that others leave idle in the end."""
    per_cost = 2 * workers.cores / max(sum(costs), 1)
    threads = [min(max(math.ceil(cost * per_cost), 1), workers.cores_per_machine) for cost in costs]
    rows = [task.rows for task in tasks if task.rows is not None]
    with tqdm(total=sum(rows) or None, unit="row", unit_scale=True, disable=None) as bar:
        return workers.run(labeller, list(zip(tasks, threads, strict=True)), bar.update)
