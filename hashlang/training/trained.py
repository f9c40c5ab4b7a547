"""A model of any kind from a user's folder or table, with its scores on a test set."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from hashlang.classifier.estimator import HashedClassifier
from hashlang.classifier.seeded import SeededModel
from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.corpus.cleaning import Cleaned, clean, list_dropped
from hashlang.corpus.labels import some_of
from hashlang.corpus.near_copies import NearCopies
from hashlang.corpus.rows import Labelled, LabelledTable, Report, Row
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split
from hashlang.detector.detecting import Detector
from hashlang.errors import HashlangError
from hashlang.manifest import StoredModel
from hashlang.training.evaluation import Tally, score
from hashlang.training.sample import Budget, sample

MAX_LABELS = 2000
_SPLIT = Split(test_share=0.2)
_TOP_TOKENS = 15


class Trained(NamedTuple):
    model: StoredModel
    test: Tally
    near_copies: NearCopies
    top_tokens: Sequence[str] = ()


def train_classifier(data: Labelled, kind: str, like: Mapping[str, Any] | None, report: Report) -> Trained:
    """Score a `HashedClassifier` on a test set, then fit it on everything. `like` has its settings, or else `kind`."""
    snippets, near_copies = _read_and_split(data, data.rows(), report)
    classifier = HashedClassifier(**like or (_for_trees(snippets) if kind == "lightgbm" else {}))

    def fit(part: list[Snippet], purpose: str) -> StoredModel:
        report(f"Fitting on {len(part):,} {data.unit}s, {purpose}.")
        return classifier.fit([each.text for each in part], [each.label for each in part]).stored(_text_columns(data))

    test = _score(fit([each for each in snippets if not each.held_out], "to score on the others"), snippets)
    model = fit(snippets, "for the model to save")
    has_top_tokens = kind == "lightgbm" and not like
    return Trained(model, test, near_copies, _top_tokens(classifier.model_, snippets) if has_top_tokens else ())


def train_detector(data: Labelled, report: Report) -> Trained:
    """Its test set also calibrates it, and so is never learnt."""
    from hashlang.training.detector_model import fit_detector  # numba takes seconds to import

    snippets, near_copies = _read_and_split(data, sample(data, Budget()), report)
    model = fit_detector(snippets, report)
    if columns := _text_columns(data):
        model.settings["text_columns"] = columns
    return Trained(model, _score(model, snippets), near_copies)


def _for_trees(snippets: list[Snippet]) -> dict[str, Any]:
    """Trees are slow on many buckets. Unlike LightGBM's defaults, these learn from a few texts and do not diverge."""
    rarest = min(Counter(each.label for each in snippets if not each.held_out).values())
    trees = {"max_bin": 31, "lambda_l2": 1.0, "min_data_in_bin": 1, "min_data_in_leaf": min(rarest // 20 + 1, 20)}
    return {"model": "lightgbm", "ngram": 1, "subwords": None, "width": 4098, "seeds": (1, 2, 3), **trees}


def _top_tokens(model: SeededModel, snippets: list[Snippet]) -> list[str]:
    from hashlang.workflow.best_words import best_words  # slow to import

    counted = tokenize((each._replace(held_out=False) for each in snippets), model.featurizer)
    return [each.feature for each in best_words(model, *counted, _TOP_TOKENS, importance="gain").overall]


def _text_columns(data: Labelled) -> list[str]:
    return list(data.columns.text) if isinstance(data, LabelledTable) else []


def _score(model: StoredModel, snippets: list[Snippet]) -> Tally:
    return score(Detector(model), (Row(each.path, None, each.label, each.text) for each in snippets if each.held_out))


def _read_and_split(data: Labelled, rows: Iterable[Row], report: Report) -> tuple[list[Snippet], NearCopies]:
    cleaned = snippets, dropped, labels, near_copies = clean(data, rows, report)
    _check_labels(data, cleaned)
    report(f"Read {len(snippets):,} of {len(snippets) + dropped.total():,} {data.unit}s with {len(labels)} labels.")
    if dropped.total():
        report(f"Left out: {list_dropped(dropped)}")
    if lost := set(labels.values()) - {each.label for each in snippets}:
        report(f"note: no usable text, so the model will not know: {some_of(lost)}")

    is_table = isinstance(data, LabelledTable)
    try:
        split = (_SPLIT.apply_to_table if is_table else _SPLIT.apply)(snippets, bulky=near_copies.bulky)
    except HashlangError as error:
        units = "rows or groups" if is_table else "files or tasks"
        raise HashlangError(
            f"Too little to train on: at least two labels need two different {units} each, so that one can be held out."
        ) from error
    kept = {each.label for each in split}
    split += [each for each in snippets if each.label not in kept]  # too small to split, but learnt all the same
    _SPLIT.note_flaws(split, data.has_groups, report)
    return split, near_copies


def _check_labels(data: Labelled, cleaned: Cleaned) -> None:
    labels = list(cleaned.labels.values())
    if not (cleaned.snippets or cleaned.dropped.total()):
        raise HashlangError("The table is empty: it has no rows.")
    if isinstance(data, LabelledTable):
        holder, remedy = f"The column {data.columns.label!r}", "Check --label."
    else:
        holder, remedy = "The folder", "Lay it out as <label>/<files>."
    if len(labels) < 2:
        found = f"a single label, {labels[0]!r:.60}" if labels else "no label"
        raise HashlangError(f"{holder} has {found}, and training needs two. {remedy}")
    if len(labels) > MAX_LABELS:
        raise HashlangError(f"{holder} has more than {MAX_LABELS:,} labels. {remedy}")
