"""From trials to their scores: reading the corpus, running the fits that are not yet known, and keeping them."""

import json
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import joblib
import numpy as np
from filelock import FileLock, Timeout

from hashlang.classifier.hashing import Hashing
from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.corpus.cloning import bundle_corpus
from hashlang.corpus.extracting import extract_corpus
from hashlang.errors import HashlangError
from hashlang.files.atomic import replacing, write_text
from hashlang.workflow.library import library_version
from hashlang.workflow.params import Recovering
from hashlang.workflow.sweeping.choice import Point
from hashlang.workflow.sweeping.fits import Counted, Description, Fit, Fitted
from hashlang.workflow.sweeping.planning import Trial
from hashlang.workflow.sweeping.rows import Rows
from hashlang.workflow.sweeping.workers import Workers, workers

_FOLDER = Path("build/sweep")
_SCRATCH = _FOLDER / "scratch"


def score_trials(
    trials: Sequence[Trial], folds: int | None, scheduler: str | None, jobs: int
) -> tuple[list[Point], dict[str, str]]:
    """The points of those that could be fitted, and by name why the others could not."""
    points: dict[Trial, Point] = {}
    failures: dict[str, str] = {}
    with workers(scheduler, jobs, _SCRATCH) as run, _alone():
        # All is read first, so that a mistake stops the sweep before any fit, and a later edit changes nothing.
        for rows, own in list(_read(trials, folds)):
            for alike in _grouped(
                own, lambda trial: (trial.featurizer, repr(trial.params.featurizers[trial.featurizer]))
            ):
                for trial, outcome in _score(alike, rows, run):
                    if isinstance(outcome, Point):
                        points[trial] = outcome
                    else:
                        is_alone = len(trial.params.featurizers) == 1
                        failures[trial.name if is_alone else f"{trial.name} of {trial.featurizer}"] = outcome
    return [points[trial] for trial in trials if trial in points], failures


@contextmanager
def _alone() -> Iterator[None]:
    """One sweep at a time has the folder. Its scratch holds a copy of the corpus, which git must never see."""
    write_text(_FOLDER / ".gitignore", "*\n")
    lock = FileLock(_FOLDER / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        _say("Waiting for another sweep of this project.")
        lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(_SCRATCH, ignore_errors=True)
        lock.release()


def _grouped(trials: Sequence[Trial], key: Callable[[Trial], Hashable]) -> list[list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[key(trial)].append(trial)
    return list(groups.values())


def _read(trials: Sequence[Trial], folds: int | None) -> Iterator[tuple[Rows, list[Trial]]]:
    is_slow = any(trial.shortcuts for trial in trials)
    for of_source in _grouped(trials, lambda trial: trial.params.corpus.source):
        bundle = _bundle(Path(of_source[0].params.corpus.source))
        for own in _grouped(of_source, lambda trial: repr((trial.params.corpus, trial.params.split))):
            corpus, split = own[0].params.corpus, own[0].params.split
            snippets = _SCRATCH / f"{trials.index(own[0])}.jsonl"
            extract_corpus(bundle, snippets, corpus, split)
            yield Rows(snippets, split, folds, is_slow), own


def _bundle(source: Path) -> Path:
    is_pin = source.suffix.lower() in (".yaml", ".yml")  # its files never change, and are slow to fetch
    bundle = _FOLDER / f"{joblib.hash(source.read_bytes())}.zip" if is_pin else _SCRATCH / "corpus.zip"
    if not (is_pin and bundle.exists()):
        bundle_corpus(source, bundle)
    return bundle


def _score(trials: Sequence[Trial], rows: Rows, run: Workers) -> Iterator[tuple[Trial, Point | str]]:
    """These trials share their counts. Each gets its point, or the cause of its failure."""
    name = trials[0].featurizer
    try:
        counted = Counted(*tokenize(rows.snippets(), trials[0].params.featurizers[name].build()), rows.fold_of)
    except HashlangError as error:
        yield from ((trial, str(error)) for trial in trials)
        return
    # A result goes by all that went into it, so it is reused only for the very same.
    inputs = joblib.hash([library_version(), counted])
    fits = {trial: {joblib.hash([inputs, fit]): fit for fit in _fits(trial, rows, counted)} for trial in trials}
    wanted = {key: fit for own in fits.values() for key, fit in own.items()}
    todo = {key: fit.run for key, fit in wanted.items() if not _path(key).exists()}
    known = len(wanted) - len(todo)
    _say(f"{name}: {len(todo)} fits to run" + f", and {known} are known" * (known > 0))

    causes, left, started = dict[Trial, str](), set(todo), time.monotonic()
    for key, fitted, cause in run(todo, counted) if todo else ():
        if cause is None:
            _keep(fitted, _path(key))
        left.remove(key)
        for trial in (trial for trial in trials if key in fits[trial]):
            causes |= {} if cause is None else {trial: cause}
            if left.isdisjoint(fits[trial]):
                state = f"{'failed' if trial in causes else 'done'} after {time.monotonic() - started:.0f} s"
                _say(f"[{len(todo) - len(left)}/{len(todo)}] {trial.name}: {state}")
    for trial in trials:
        yield trial, causes.get(trial) or _point(trial, rows, [_kept(_path(key)) for key in fits[trial]])


def _fits(trial: Trial, rows: Rows, counted: Counted) -> list[Fit]:
    """The model that the user would get, and if there are folds to score, one without each."""
    params = trial.params
    featurizer, hashing, learner = (
        params.featurizers[trial.featurizer].build(),
        params.hash.build(),
        params.train.build(),
    )
    if trial.by is None or (trial.by == "frequency" and (trial.width or 0) >= counted.tokens.counts.width):
        hashing = Hashing(None, hashing.seeds)  # every feature is kept, so these share their fits
    learner = learner._replace(settings={**learner.settings, **trial.shortcuts})
    recovering = Recovering(**params.recover.model_dump()) if trial.is_main or not hashing.width else None
    whole = Fit(featurizer, hashing, learner, params.corpus.text_columns, recovering)
    folds = np.unique(rows.fold_of[rows.fold_of >= 0]).tolist() if rows.folds > 1 else []
    return [whole, *(whole._replace(recovering=None, fold=fold) for fold in folds)]


def _point(trial: Trial, rows: Rows, results: Sequence[Fitted]) -> Point:
    whole, *folds = results
    assert whole.description
    probabilities = np.concatenate([each.probabilities for each in folds or [whole]])
    return Point(trial, rows.score(probabilities), whole.description, rows.folds)


def _path(key: str) -> Path:
    return _FOLDER / f"{key}.npz"


def _keep(fitted: Fitted, path: Path) -> None:
    with replacing(path) as stream:
        np.savez(stream, fitted.probabilities, np.frombuffer(json.dumps(fitted.description).encode(), np.uint8))


def _kept(path: Path) -> Fitted:
    with np.load(path) as saved:
        probabilities, encoded = saved.values()
    description = json.loads(encoded.tobytes())
    return Fitted(probabilities, description and Description(*description))


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
