"""From a bundled corpus to the workflow's split snippets."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from hashlang.corpus.cleaning import Cleaned, clean, list_dropped
from hashlang.corpus.folder import MAX_FILE_BYTES
from hashlang.corpus.labels import label_key
from hashlang.corpus.rows import Columns, LabelledFolder, LabelledTable
from hashlang.corpus.settings import CorpusSettings, check_parts
from hashlang.corpus.snippets import save_snippets
from hashlang.corpus.split import Split
from hashlang.errors import HashlangError, unknown_name
from hashlang.files.atomic import naming_full_disk
from hashlang.settings import BadKey
from hashlang.tables.finding import find_files, format_of


def extract_corpus(bundle: Path, output: Path, corpus: CorpusSettings, split: Split) -> dict[str, object]:
    """Write the snippets to `output`, and return their counts."""
    try:
        check_parts(corpus, split)
        unit, (usable, dropped, labels, near_copies) = _read(bundle, corpus)
    except HashlangError as error:
        raise HashlangError(f"{error.key} {error}" if isinstance(error, BadKey) else _with_keys(str(error))) from error
    apply = split.apply_to_table if unit == "row" else split.apply
    snippets = apply(usable, _spell(corpus.wanted, labels, unit), near_copies.bulky)
    dropped["too_few_tasks"] = len(usable) - len(snippets)
    if dropped.total():
        _note(f"Kept {len(snippets):,} {unit}s. Left out: {list_dropped(dropped)}.")
    if near_copies.texts and split.by == "task":
        _note(f"{near_copies.describe()}.")
    split.note_flaws(snippets, bool(corpus.group), _note)

    source = Path(corpus.source).stem
    save_snippets(output, (snippet._replace(source=source) for snippet in snippets))
    test, validation = sum(snippet.held_out for snippet in snippets), sum(snippet.validation for snippet in snippets)
    return {
        f"{unit}s": len(snippets) + dropped.total(),
        "languages": len({snippet.label for snippet in snippets}),
        "tasks": len({snippet.task for snippet in snippets}),
        "snippets": len(snippets),
        "near_copies": near_copies.texts,
        **({"repeats": len(snippets) - len({snippet.text for snippet in snippets})} if unit == "row" else {}),
        "train": len(snippets) - test - validation,
        "validation": validation,
        "test": test,
        "dropped": dropped,
    }


def _read(bundle: Path, corpus: CorpusSettings) -> tuple[str, Cleaned]:
    columns = Columns(corpus.text_columns, corpus.label, corpus.group, corpus.part)
    with ZipFile(bundle) as files:
        names = files.namelist()
        folder = LabelledFolder(names, lambda name, _: files.read(name), _note, corpus.encoding)
        if not (any(columns) or corpus.quoting or corpus.sheet or (not folder.places and any(map(format_of, names)))):
            wanted = set(map(label_key, corpus.wanted))
            chosen = (name for name, place in folder.places.items() if not wanted or label_key(place.label) in wanted)
            rows = folder.rows(dict.fromkeys(chosen, MAX_FILE_BYTES + 1), "other_language")
            return folder.unit, clean(folder, rows, _note)

        # Unpacked under its own name, so that messages and paths speak of the user's files.
        name, is_one_file = os.path.basename(os.path.abspath(corpus.source)), os.path.isfile(corpus.source)
        with TemporaryDirectory() as place, chdir(place):
            with naming_full_disk(place):
                files.extractall("." if is_one_file and format_of(name) else name)
            shards = find_files([name], _note)
            table = LabelledTable(shards, columns, _note, corpus.encoding, corpus.quoting, corpus.sheet)
            return table.unit, clean(table, table.rows(), _note, corpus.wanted)


def _spell(wanted: Iterable[str], labels: Mapping[str, str], unit: str) -> set[str]:
    """The corpus's own spelling of the wanted labels."""
    if len(labels) < 2:
        layout = "Lay it out as <label>/<files> or Task/<task>/<label>/<files>."
        remedy = "Check the label column." if unit == "row" else layout
        raise HashlangError(f"The corpus holds {len(labels)} label(s), and training needs two. {remedy}")
    for name in wanted:
        if label_key(name) not in labels:
            error = unknown_name("label", name, labels.values())
            whole = "table" if unit == "row" else "corpus"
            raise HashlangError(f"{error} To use every label of the {whole}, set corpus.languages to all.")
    return {labels[label_key(name)] for name in wanted}


def _note(message: str) -> None:
    print(_with_keys(message), file=sys.stderr)


def _with_keys(message: str) -> str:
    """The readers' remedies speak of the command line."""
    message = re.sub(r"--(encoding|quoting) ([\w-]+)", r"corpus.\1=\2", message)
    return re.sub(r"--(text|label|sheet)\b", r"corpus.\1", message)
